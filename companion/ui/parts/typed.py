"""Items, foes and tasks made by typing them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.rules.gear import AddItem
from companion.model.state.item import ItemSpec
from companion.text.language import _
from companion.text.reading import diverted_notes, rolled_note, unread_note
from companion.text.refusals import explain
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import WayOut
from companion.ui.kit.field_hint import Hint

if TYPE_CHECKING:
    from companion.reading.fields import Typed


def understanding(read: Callable[[str], Hint]) -> Callable[[str], Hint]:
    """A line that would be refused says so before Enter is pressed."""

    def understand(text: str) -> Hint:
        try:
            with refusing_invalid():
                return read(text)
        except Refusal as refusal:
            return Hint(warning=explain(refusal))

    return understand


def tell_of_leftovers(desk: Desk, typed: "Typed") -> None:
    """Once a line is carried out, say what was rolled, and again what had no effect or no room."""
    if notes := [*filter(None, [rolled_note(typed), unread_note(typed.unread)]), *diverted_notes(typed)]:
        command = typed.command
        place = desk.campaign.find_item(command.id) if isinstance(command, AddItem) else None
        ways = [WayOut(_("Edit…"), partial(desk.tools.edit_item, place.item))] if place else []
        desk.say(" ".join(notes), ways, "notice")


def add_typed(desk: Desk, read: "Callable[[], Typed]") -> bool:
    """False if the line is to stay in its field."""

    def add() -> bool:
        typed = read()
        if (command := typed.command) is None or not desk.run(command):
            return False
        tell_of_leftovers(desk, typed)
        return True

    return desk.attempt(add)


def typed_specs(desk: Desk, text: str) -> list[ItemSpec]:
    """For what is not put in play at once. Raises Refusal."""
    return [thing for thing in desk.tools.reader.items(text).things if isinstance(thing, ItemSpec)]


def unread_numbers(unread: Sequence[str]) -> list[str]:
    """These stop a line that acts at once, since a slip in its dice would be played wrongly."""
    return [clause for clause in unread if any(map(str.isdigit, clause))]
