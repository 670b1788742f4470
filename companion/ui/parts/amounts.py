"""What is typed over anyone's health: damage, healing or a condition."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from companion.model.rules.conditions import AddCondition
from companion.model.rules.use_commands import UsePower
from companion.model.state.condition import ConditionSpec
from companion.model.state.power import Power
from companion.reading.numbers import is_dice, read_amount
from companion.text.language import _
from companion.text.reading import not_understood
from companion.ui.desk.desk import Desk
from companion.ui.kit.field_hint import Hint
from companion.ui.parts.typed import unread_numbers

if TYPE_CHECKING:
    from companion.reading.draft import Read


def amount_hint() -> str:
    return _("Type 5 for damage, +5 for healing, or a condition: “poison d4 3 rounds”.")


def say_unread(desk: Desk, unread: Sequence[str]) -> None:
    desk.say(_("Not understood: {pieces}. Nothing is done.").format(pieces=", ".join(unread)))


def _read(desk: Desk, text: str) -> "Read[Power] | Read[ConditionSpec] | None":
    """Dice, which heal after a plus, or a condition."""
    if is_dice(text):
        return desk.tools.reader.power(text.lstrip("+=-−–"), heals=text[0] in "+=")
    if text[:1].isalpha() or text[:1] in '+-−–«“"':
        return desk.tools.reader.condition(text)
    return None


def hint_of(desk: Desk, read: "Read[Any]") -> Hint:
    return desk.tools.reader.hint(read, not_understood(unread_numbers(read.unread)))


def understand_amount(desk: Desk, text: str) -> Hint:
    """A number, or the start of one, needs no explaining."""
    read = _read(desk, text) if any(map(str.isalpha, text)) else None
    return hint_of(desk, read) if read else Hint()


def apply_to(desk: Desk, target_id: str, text: str) -> bool:
    """False if the text must be corrected. Raises Refusal."""
    if amount := read_amount(text, target_id):
        desk.run(amount)
        return True
    read = _read(desk, text)
    if read is None:
        desk.say(_("Type a number: 5 for damage, +5 for healing."))
    elif unread := unread_numbers(read.unread):
        say_unread(desk, unread)
    else:
        spec = read.spec
        desk.run(
            UsePower(power=spec, targets=(target_id,))
            if isinstance(spec, Power)
            else AddCondition.of(spec, target_id)
        )
        return True
    return False
