"""The GM's last word on an amount, as the controls for it are worded."""

from companion.model.questions.amounts import Bend, Share
from companion.model.questions.redactor import open_mention
from companion.model.state.campaign import Campaign
from companion.text import words
from companion.text.language import _, pgettext


def amount_title(share: Share) -> str:
    if share.event.heals:
        return pgettext("amount", "Healing")
    return _("Progress") if share.event.target_kind == "task" else pgettext("button", "Damage")


def bend_name(bend: Bend) -> str:
    if not bend.times:
        return _("None at all")
    return _("Double it") if bend.times > 1 else _("Halve it")


def share_name(campaign: Campaign, share: Share) -> str:
    """Whose it is and, of a tick, which condition's."""
    target = share.event.target
    assert target
    name = words.open_name((open_mention(campaign, target.id) or target).name)
    cause = vars(share.event).get("cause")
    return f"{name}: {words.condition_name(cause)}" if cause and not share.event.secret else name
