"""Items made by typing their names."""

from functools import partial

from companion.model.basics.values import SlotArea, new_id
from companion.model.rules.gear import AddItem
from companion.model.rules.play import Batch
from companion.model.state.item import ItemSpec
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import WayOut


def typed_item(desk: Desk, text: str) -> ItemSpec:
    from companion.reading.typed_item import read_typed_item

    return read_typed_item(text, desk.tools.library.item).spec


def _add(desk: Desk, text: str, hero: str | None, area: SlotArea | None, slot: int | None) -> bool:
    from companion.reading.typed_item import read_typed_item, split_items

    names = [text] if desk.tools.library.item(text) else split_items(text)
    typed = {new_id(): read_typed_item(name, desk.tools.library.item) for name in names}
    commands = tuple(
        AddItem.of(one.spec, id=item_id, hero=hero, area=area, slot=None if index else slot)
        for index, (item_id, one) in enumerate(typed.items())
    )
    if not commands or not desk.run(Batch(commands=commands) if commands[1:] else commands[0]):
        return False
    for item_id, one in typed.items():
        if one.unread:
            text = _("“{numbers}” stayed in the name, and has no effect.")
            edit = WayOut(_("Edit…"), partial(desk.forms.edit_item, desk.campaign.locate(item_id).item))
            desk.say(text.format(numbers=" ".join(one.unread)), [edit], "notice")
    return True


def add_typed_items(
    desk: Desk, text: str, hero: str | None = None, area: SlotArea | None = None, slot: int | None = None
) -> bool:
    return bool(text) and desk.attempt(partial(_add, desk, text, hero, area, slot))
