"""What every roll of a d20 shares: easy and hard, and the judgement."""

from typing import Literal, TypedDict

from companion.model.basics.odds import Odds
from companion.model.rules.play import Command
from companion.model.state.campaign import Campaign


class D20Command(Command):
    """A command whose d20s can be easy or hard."""

    easy: bool = False
    hard: bool = False

    def odds(self, campaign: Campaign) -> Odds | None:
        """Of its first d20, at its first target; None if it rolls none."""
        raise NotImplementedError


class Judgement(TypedDict):
    face: int
    bonus: int
    shift: int
    total: int
    against: int
    success: bool
    decided_by: Literal["twenty", "tie"] | None
    causes: list[str] | None


def judge(odds: Odds, face: int) -> Judgement:
    contest = odds.contest
    total, success = face + contest.bonus, contest.wins(face)
    decided_by: Literal["twenty", "tie"] | None = None
    if success and face == 20 and not contest._replace(twenty_wins=False).wins(face):
        decided_by = "twenty"
    elif total == contest.against:
        decided_by = "tie"
    return {
        "face": face,
        "bonus": odds.unshifted.bonus,
        "shift": contest.bonus - odds.unshifted.bonus,
        "total": total,
        "against": contest.against,
        "success": success,
        "decided_by": decided_by,
        "causes": [cause.name for cause in odds.causes] or None,
    }
