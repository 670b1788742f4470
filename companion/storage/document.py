"""The campaign file's content: the state, and those log entries that the log may not have yet."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from companion.model.state.campaign import Campaign
from companion.model.state.log import Entry
from companion.storage.errors import Notice
from companion.storage.formats import Fields, Format
from companion.storage.json_text import MEGABYTE, Limits, read_bytes
from companion.storage.repair import stash_excess


def _only_fields_were_added(fields: Fields) -> Fields:
    return fields


# Wider than the limits of the state alone, since an export carries the whole log.
CAMPAIGN_FORMAT = Format(
    "companion-campaign",
    (_only_fields_were_added,),
    limits=Limits(size=24 * MEGABYTE, values=2_000_000, containers=500_000),
)


class Loaded(NamedTuple):
    campaign: Campaign
    entries: list[Entry]
    notices: list[Notice]
    migrated: bool


def read_campaign(path: Path) -> Campaign:
    """Takes no lock and writes nothing."""
    return parse_campaign(read_campaign_bytes(path), path, with_log=False).campaign


def read_campaign_bytes(path: Path) -> bytes:
    return read_bytes(path, CAMPAIGN_FORMAT.limits)


def parse_campaign(data: bytes, path: Path, with_log: bool = True) -> Loaded:
    document = CAMPAIGN_FORMAT.parse(data, path)
    notices = stash_excess(document.fields.get("campaign"))
    campaign = document.part("campaign", Campaign)
    entries = document.parts("log", Entry) if with_log else []
    return Loaded(campaign, entries, notices, document.version < CAMPAIGN_FORMAT.version)


def dump_campaign(path: Path, campaign: Campaign, entries: Iterable[Entry] = ()) -> bytes:
    return CAMPAIGN_FORMAT.dump(path, campaign=campaign, log=list(entries))
