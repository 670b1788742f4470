"""What can be done instead of a refused command, in words."""

from companion.model.rules.gear import AddItem, MoveItem
from companion.model.rules.health import Revive
from companion.model.rules.play import Command
from companion.model.rules.stacks import SetCount, ShareItem, SplitItem
from companion.model.state.campaign import Campaign
from companion.text.language import _


def way_name(campaign: Campaign, way: Command) -> str:
    match way:
        case MoveItem(hero=str(hero), slot=int(slot)) | AddItem(hero=str(hero), slot=int(slot)):
            held = campaign.hero(hero).equipped[slot]
            return _("Swap for “{item}”").format(item=held.name) if held else _("Equip")
        case MoveItem(area=area) | AddItem(area=area):
            return {"equipped": _("Equip"), "backpack": _("To the backpack")}.get(
                area or "", _("To the stash")
            )
        case SplitItem():
            return _("Equip {count} of them").format(count=way.uses)
        case ShareItem():
            return _("Share among those who have room")
        case SetCount():
            return _("Add a charge")
        case Revive():
            return _("Revive")
    return _("Take out and use (2 actions)")
