"""What the tray's one field means: faces, an expression, a power, or something for the picked target."""

import re

from companion.model.basics.expression import parse_expression
from companion.model.rules.table import Roll
from companion.reading.numbers import read_amount, read_faces
from companion.session.aim import NOTHING, Aim
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.parts.amounts import apply_to, say_unread


def roll_freely(desk: Desk, expression: str, faces: list[int]) -> None:
    """The program rolls what is not typed, whoever rolls otherwise: it was asked to. Raises Refusal."""
    desk.session.perform(Roll(expression=str(parse_expression(expression))), faces, asks=False)


def _submit_faces(desk: Desk, faces: list[int]) -> bool:
    picks = desk.picks
    if desk.pending:
        picks.give_faces(faces)
    elif picks.command() or picks.aim.is_armed:
        picks.typed = faces
        picks.confirm()
    else:
        asked = _("Now click the stat, the weapon or the die that was rolled.")
        desk.say(asked if faces else _("Click a hero's stat to roll a check."), look="notice")
        return False
    return True


def _submit_words(desk: Desk, text: str, target: str | None) -> bool:
    from companion.reading.powers import read_power

    power, unread = read_power(text)
    if not (power.has_effect or power.save) or (
        target and power.name and not power.save and power.at == "one"
    ):
        if target:
            return apply_to(desk, target, text)
        desk.say(_("Type a face, a roll such as 2d6+3, or an effect: “all dex or d6”."))
    elif unread:
        say_unread(desk, unread)
    else:
        desk.picks.make_up(power)
        return True
    return False


def submit(desk: Desk, text: str) -> bool:
    """False if the text is to stay in the field. Raises Refusal."""
    faces, picks = read_faces(text), desk.picks
    target = picks.aim.target if picks.aim == Aim(target=picks.aim.target) and not desk.pending else None
    if target and (amount := read_amount(text, target)):
        picks.set(NOTHING)
        return desk.run(amount)
    if faces is not None:
        return _submit_faces(desk, faces)
    if re.search(r"[^\W\d]{2}", text):
        return _submit_words(desk, text, target)
    expression, _sign, given = text.partition("=")
    if (faces := read_faces(given)) is None:
        desk.say(_("After “=” come the faces: 2d6+3 = 4 5."))
        return False
    roll_freely(desk, expression, faces)
    return True
