"""What every roll of a d20 shares: easy and hard, the verdict, and its events."""

from typing import Literal, TypedDict

from companion.model.rules.contest import Odds
from companion.model.rules.event import Named
from companion.model.rules.health import Effect
from companion.model.rules.play import Command


class Shifted(Command):
    """A command whose d20s can be easy or hard."""

    easy: bool = False
    hard: bool = False


class Verdict(TypedDict):
    face: int
    bonus: int
    shift: int
    total: int
    against: int
    success: bool
    decided_by: Literal["twenty", "tie"] | None
    causes: list[str] | None


class D20(Effect):
    """`decided_by` is set where a ruling, not the sum, decided it. `causes` are the conditions that counted.

    A save that the table settled has no `face`, and players are not told a foe's `total`.
    """

    success: bool
    face: int | None = None
    bonus: int = 0
    shift: int = 0
    total: int | None = None
    against: int | None = None
    decided_by: Literal["twenty", "tie"] | None = None
    causes: list[str] | None = None


class HerosD20(D20):
    hero: Named
    stat: str


class Checked(HerosD20):
    code = "check"
    item: Named | None = None


class Saved(HerosD20):
    code = "save"


class Attacked(D20):
    code = "foe_attack"
    foe: Named


def judge(odds: Odds, face: int) -> Verdict:
    contest = odds.contest
    total, success = face + contest.bonus, contest.wins(face)
    by_twenty = success and not contest._replace(twenty_wins=False).wins(face)
    return {
        "face": face,
        "bonus": contest.bonus - odds.shift,
        "shift": odds.shift,
        "total": total,
        "against": contest.against,
        "success": success,
        "decided_by": "twenty" if by_twenty else "tie" if total == contest.against else None,
        "causes": [cause.condition.name for cause in odds.causes] or None,
    }
