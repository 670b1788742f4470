"""What is typed over anyone's health: damage, healing or a condition."""

from collections.abc import Sequence

from companion.model.rules.conditions import AddCondition
from companion.model.rules.powers import UsePower
from companion.reading.numbers import is_dice, read_amount
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import Place
from companion.ui.kit.inline import InlineField
from companion.ui.kit.look.scale import px


def amount_hint() -> str:
    return _("Click, then type 5 for damage, +5 for healing, or a condition: “poison d4 3 rounds”.")


def say_unread(desk: Desk, unread: Sequence[str]) -> None:
    desk.say(_("Not understood: {pieces}. Nothing is done.").format(pieces=", ".join(unread)))


def apply_to(desk: Desk, target_id: str, text: str) -> bool:
    """False if the text must be corrected. Raises Refusal."""
    if command := read_amount(text, target_id):
        desk.run(command)
        return True
    from companion.reading.conditions import read_condition
    from companion.reading.powers import read_power

    if is_dice(text):
        power, unread = read_power(text.lstrip("+=-−–"))
        healing = text[0] in "+=" and power.damage
        use = UsePower(
            power=power.but(damage=None, heal=power.damage) if healing else power, targets=(target_id,)
        )
    elif text[:1].isalpha() or text[:1] in "+-−–":
        condition, unread = read_condition(text)
    else:
        desk.say(_("Type a number: 5 for damage, +5 for healing."))
        return False
    if unread:
        say_unread(desk, unread)
        return False
    desk.run(use if is_dice(text) else AddCondition.of(condition, target_id))
    return True


def ask_amount(desk: Desk, place: Place, target_id: str) -> None:
    roomy = place.rect.width() > px(130)
    hint = _("5, +5 or a condition") if roomy else "5 / +5"
    InlineField(place, hint, lambda text: desk.do(apply_to, desk, target_id, text))
