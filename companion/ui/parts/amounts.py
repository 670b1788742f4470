"""What is typed over anyone's health: damage, healing or a condition."""

from collections.abc import Sequence

from companion.model.rules.conditions import AddCondition
from companion.model.rules.use_commands import UsePower
from companion.reading.numbers import is_dice, read_amount
from companion.text.language import _
from companion.text.powers import condition_sentence, power_sentence
from companion.text.reading import not_understood
from companion.ui.desk.desk import Desk
from companion.ui.kit.field_hint import Hint


def amount_hint() -> str:
    return _("Type 5 for damage, +5 for healing, or a condition: “poison d4 3 rounds”.")


def say_unread(desk: Desk, unread: Sequence[str]) -> None:
    desk.say(_("Not understood: {pieces}. Nothing is done.").format(pieces=", ".join(unread)))


def _read(desk: Desk, target_id: str, text: str) -> tuple[UsePower | AddCondition | None, list[str]]:
    """Dice or a condition, with what was not understood."""
    if is_dice(text):
        power, unread = desk.tools.reader.power(text.lstrip("+=-−–"))
        healing = text[0] in "+=" and power.damage
        power = power.but(damage=None, heal=power.damage) if healing else power
        return UsePower(power=power, targets=(target_id,)), unread
    if text[:1].isalpha() or text[:1] in "+-−–":
        condition, unread = desk.tools.reader.condition(text)
        return AddCondition.of(condition, target_id), unread
    return None, []


def understand_amount(desk: Desk, target_id: str, text: str) -> Hint:
    """A number, or the start of one, needs no explaining."""
    command, unread = _read(desk, target_id, text) if any(map(str.isalpha, text)) else (None, [])
    if isinstance(command, UsePower) and command.power:
        return Hint([power_sentence(command.power)], not_understood(unread))
    if isinstance(command, AddCondition):
        return Hint([condition_sentence(command)], not_understood(unread))
    return Hint()


def apply_to(desk: Desk, target_id: str, text: str) -> bool:
    """False if the text must be corrected. Raises Refusal."""
    if amount := read_amount(text, target_id):
        desk.run(amount)
        return True
    command, unread = _read(desk, target_id, text)
    if command is None:
        desk.say(_("Type a number: 5 for damage, +5 for healing."))
    elif unread:
        say_unread(desk, unread)
    else:
        desk.run(command)
    return command is not None and not unread
