"""Numbers typed during play: the faces of real dice, and damage or healing."""

import re
from collections.abc import Sequence

from companion.model.basics.values import MAX_AMOUNT
from companion.model.rules.health import Damage, Heal

_FACES = re.compile(r"[0-9\s,;]*")
_DICE = re.compile(r"[-+=−–]?\s*[0-9]*[dkкдв][0-9%]", re.IGNORECASE)
_AMOUNT = re.compile(r"([-+=−–]?)\s*([0-9]{1,6}(?:\s*[-+−–]\s*[0-9]{1,6}){0,20})")


def read_faces(text: str) -> list[int] | None:
    """None for anything but numbers.

    >>> read_faces("14, 5"), read_faces("2d6")
    ([14, 5], None)
    """
    return [int(face[:7]) for face in re.findall("[0-9]+", text)] if _FACES.fullmatch(text) else None


def read_face_line(text: str) -> list[int | None] | None:
    """Faces, where `?` keeps the place of one that is yet to come.

    >>> read_face_line("14 ? 5"), face_line([14, None, 5])
    ([14, None, 5], '14 ? 5 ')
    >>> read_face_line("14 ?3 5")
    [14, 3, 5]
    """
    if read_faces(text.replace("?", " ")) is None:
        return None
    # A number that is typed right beside the mark takes its place.
    faces = re.findall(r"\??[0-9]+\??|\?", text)
    return [None if face == "?" else int(face.strip("?")[:7]) for face in faces]


def face_line(faces: Sequence[int | None]) -> str:
    return "".join("? " if face is None else f"{face} " for face in faces)


def read_amount(text: str, target_id: str) -> Damage | Heal | None:
    """`5`, `-5` and `4+3` hurt, and `+5` heals; so does `=5`, which is `+5` without Shift.

    >>> read_amount("4 + 3", "anya"), read_amount("+5-1", "anya")
    (Damage(target='anya', amount=7), Heal(target='anya', amount=4))
    """
    match = _AMOUNT.fullmatch(text.strip())
    if match is None:
        return None
    # After a leading minus, another one is more of the same: `-4-3` is 7 damage.
    terms = re.sub("[-−–]", "+" if match[1] in ("-", "−", "–") else "-", "".join(match[2].split()))
    amount = min(MAX_AMOUNT, max(0, sum(map(int, re.findall("-?[0-9]+", terms)))))
    return (Heal if match[1] in ("+", "=") else Damage)(target=target_id, amount=amount)


def is_dice(text: str) -> bool:
    """It begins with dice, as `2d6` or `+к4` does."""
    return bool(_DICE.match(text))
