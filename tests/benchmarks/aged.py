"""A campaign's file with a long log."""

from companion.storage.campaign_file import CampaignFile


def write_aged(path, campaign, entry, count=50_000):
    """The log is `entry` over and over."""
    CampaignFile.create(path, campaign, (entry.but(number=number + 1) for number in range(count))).close()
