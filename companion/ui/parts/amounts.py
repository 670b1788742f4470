"""Typed damage, healing and faces."""

import re
from functools import partial

from companion.model.rules.health import Damage, Heal
from companion.model.rules.play import Command
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import Place
from companion.ui.kit.inline import InlineField
from companion.ui.kit.look.scale import px

_AMOUNT = re.compile(r"([-+=−–]?)\s*([0-9]{1,6})")


_FACES = re.compile(r"[0-9\s,;]*")


def typed_faces(text: str) -> list[int] | None:
    """`14 5` as faces, or None for anything else."""
    return [int(face[:7]) for face in re.findall("[0-9]+", text)] if _FACES.fullmatch(text) else None


def amount_command(target_id: str, text: str) -> Command | None:
    """`5` and `-5` hurt, and `+5` heals; so does `=5`, which is `+5` without Shift."""
    match = _AMOUNT.fullmatch(text.strip())
    if match is None:
        return None
    return (Heal if match[1] in ("+", "=") else Damage)(target=target_id, amount=int(match[2]))


def amount_hint() -> str:
    return _("Click, then type 5 for damage or +5 for healing.")


def _apply(desk: Desk, target_id: str, text: str) -> bool:
    command = amount_command(target_id, text)
    if command is None:
        desk.say(_("Type a number: 5 for damage, +5 for healing."))
        return False
    desk.run(command)
    return True


def ask_amount(desk: Desk, place: Place, target_id: str) -> None:
    roomy = place.rect.width() > px(130)
    hint = _("5 hurts, +5 heals") if roomy else "5 / +5"
    InlineField(place, hint, partial(_apply, desk, target_id))
