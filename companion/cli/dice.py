"""`companion roll` and `companion odds`."""

import json

from companion.model.basics.dice import Dice
from companion.model.basics.expression import parse_expression
from companion.model.rules.contest import check_contest
from companion.model.state.campaign import Options
from companion.text.language import _
from companion.text.words import percent


def roll(text: str, faces: list[int], as_json: bool) -> int:
    expression = parse_expression(text)
    rolled = expression.roll(Dice(faces))
    if as_json:
        print(json.dumps({"total": rolled.total, "expression": str(expression), "dice": rolled.faces}))
    else:
        print(f"{expression}: {rolled.arithmetic} = {rolled.total}")
    return 0


def odds(bonus: int, difficulty: int, die: int, effort: int | None, as_json: bool) -> int:
    contest = check_contest(Options(), bonus, difficulty)
    answer = {"success": contest.chance, "face_needed": contest.face_needed}
    if effort:
        answer["mean_attempts"] = contest.mean_attempts(die, effort)
    if as_json:
        print(json.dumps(answer))
        return 0
    print(_("Chance of success: {chance}").format(chance=percent(contest.chance)))
    if answer.get("mean_attempts"):
        print(_("Tries, on average: {mean:.2f}").format(mean=answer["mean_attempts"]))
    return 0
