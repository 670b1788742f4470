"""Numbers typed during play: the faces of real dice, damage or healing, and counts."""

import re
from collections.abc import Sequence

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_AMOUNT
from companion.model.questions.amounts import Bend
from companion.model.rules.health import Damage, Heal

_FACES = re.compile(r"[0-9\s,;]*")
_DICE = re.compile(r"[-+=−–]?\s*[0-9]*[dkкдв][0-9%]", re.IGNORECASE)
_COUNT = re.compile(r"[-+]?\s*[0-9]{1,7}(?:\s*[-+]\s*[0-9]{1,7}){0,20}")
_BEND = re.compile(r"([=/*×xXхХ])\s*([0-9]{1,6})")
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

    >>> read_amount("4 + 3", "anya").as_script(), read_amount("+5-1", "anya").amount
    ({'do': 'damage', 'target': 'anya', 'amount': 7}, 4)
    """
    match = _AMOUNT.fullmatch(text.strip())
    if match is None:
        return None
    # After a leading minus, another one is more of the same: `-4-3` is 7 damage.
    terms = re.sub("[-−–]", "+" if match[1] in ("-", "−", "–") else "-", "".join(match[2].split()))
    amount = min(MAX_AMOUNT, max(0, sum(map(int, re.findall("-?[0-9]+", terms)))))
    return (Heal if match[1] in ("+", "=") else Damage)(target=target_id, amount=amount)


def read_count(text: str, current: int) -> int:
    """A count, or with a sign before it a change of the `current` one. Raises Refusal.

    >>> [read_count(text, 35) for text in ("15", "-20", "+5", "35 − 20", "1 250")]
    [15, 15, 40, 15, 1250]
    """
    text = re.sub("[−–]", "-", re.sub(r"(?<=[0-9])\s(?=[0-9]{3}\b)", "", text.strip()))
    if not _COUNT.fullmatch(text):
        raise Refusal("not_a_count")
    count = sum(map(int, re.findall("-?[0-9]+", "".join(text.split()))))
    if text[0] in "+-":
        count += current
    if count < 0:
        raise Refusal("too_few", count=current)
    return count


def read_bend(text: str) -> Bend | None:
    """What the last damage or healing is to be. A Russian keyboard has its own letter for x.

    >>> read_bend("=9"), read_bend("х2"), read_bend("/2"), read_bend("9")
    (Bend(times=0, number=9), Bend(times=2, number=0), Bend(times=0.5, number=0), None)
    """
    match = _BEND.fullmatch(text.strip())
    if match is None:
        return None
    sign, number = match[1], int(match[2])
    if sign == "=":
        return Bend(number=number)
    if sign == "/":
        return Bend(times=1 / number) if number in (2, 4) else None
    return Bend(times=number)


def is_dice(text: str) -> bool:
    """It begins with dice, as `2d6` or `+к4` does."""
    return bool(_DICE.match(text))
