"""What the tray's one field means: faces, damage for the picked target, or an expression."""

import re

from companion.model.basics.dice import Dice
from companion.model.basics.expression import parse_expression
from companion.model.rules.table import Roll
from companion.text.language import _
from companion.ui.desk.aim import Aim
from companion.ui.desk.desk import Desk
from companion.ui.parts.amounts import amount_command, typed_faces


def roll_freely(desk: Desk, expression: str, faces: list[int]) -> None:
    """The program rolls what is not typed, whoever rolls otherwise: it was asked to. Raises Refusal."""
    command = Roll(expression=str(parse_expression(expression)))
    desk.commit(desk.session.game.apply(command, Dice(faces, zero_is_ten=True)))


def submit(desk: Desk, text: str) -> bool:
    faces, aiming = typed_faces(text), desk.aiming
    if desk.pending and faces is not None:
        return desk.give_faces(faces)
    target = aiming.aim.target
    if target and aiming.aim == Aim(target=target) and (amount := amount_command(target, text)):
        aiming.unpick()
        return desk.run(amount)
    if faces is None and not re.search("[0-9]", text):
        desk.say(_("Type a face, or a roll such as 2d6+3."))
        return False
    if faces is None:
        expression, _sign, given = text.partition("=")
        if (faces := typed_faces(given)) is not None:
            return desk.attempt(lambda: roll_freely(desk, expression, faces))
        desk.say(_("After “=” come the faces: 2d6+3 = 4 5."))
        return False
    if command := aiming.command():
        aiming.typed = faces
        return aiming.roll(command)
    desk.say(
        _("Now click the stat, the weapon or the die that was rolled.")
        if faces
        else _("Click a hero's stat to roll a check."),
        look="notice",
    )
    return False
