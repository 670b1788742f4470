"""What the tray's one field means: faces, dice, a power, a new amount, or something for the picked one."""

import re

from companion.model.state.power import Power
from companion.reading.numbers import read_amount, read_bend, read_faces
from companion.session.aim import NOTHING, Aim
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.field_hint import Hint
from companion.ui.parts.amounts import apply_to, hint_of, say_unread, understand_amount
from companion.ui.parts.rolling import roll_freely
from companion.ui.parts.typed import unread_numbers


def _submit_faces(desk: Desk, faces: list[int]) -> bool:
    picks = desk.picks
    if picks.command() or picks.aim.is_armed:
        picks.typed = faces
        picks.confirm()
    else:
        asked = _("Now click the stat, the weapon or the die that was rolled.")
        desk.say(asked if faces else _("Click a hero's stat to roll a check."), look="notice")
        return False
    return True


def _has_words(text: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}", text))


def _lone_target(desk: Desk) -> str | None:
    aim = desk.picks.aim
    return aim.target if aim == Aim(target=aim.target) and not desk.need else None


def _is_a_power(power: Power, target: str | None) -> bool:
    """At a picked target, a name with dice is a condition: “poison d4”."""
    is_condition = target and power.name and not power.save and power.at == "one"
    return bool(power.has_effect or power.save) and not is_condition


def understand(desk: Desk, text: str) -> Hint:
    """Faces and dice need no explaining."""
    if not _has_words(text):
        return Hint()
    read, target = desk.tools.reader.power(text), _lone_target(desk)
    if _is_a_power(read.spec, target):
        return hint_of(desk, read)
    return understand_amount(desk, text) if target else Hint()


def _submit_words(desk: Desk, text: str, target: str | None) -> bool:
    read = desk.tools.reader.power(text)
    power, unread = read.spec, unread_numbers(read.unread)
    if not _is_a_power(power, target):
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
    target = _lone_target(desk)
    if target and (amount := read_amount(text, target)):
        picks.set(NOTHING)
        return desk.run(amount)
    if bend := read_bend(text):
        return desk.tools.bend_shown_roll(bend)
    if faces is not None:
        return _submit_faces(desk, faces)
    if _has_words(text):
        return _submit_words(desk, text, target)
    expression, _sign, given = text.partition("=")
    if (faces := read_faces(given)) is None:
        desk.say(_("After “=” come the faces: 2d6+3 = 4 5."))
        return False
    roll_freely(desk, expression, faces)
    return True
