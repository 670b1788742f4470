"""What was understood of a typed line, and what was not."""

from typing import Any

from companion.text.language import _


def explain_dice(params: dict[str, Any]) -> str:
    """From the parameters of a `bad_expression` refusal."""
    if params["problem"] == "too_long":
        return _("The expression is longer than {limit} characters.").format(**params)
    return {
        "term_expected": _("A number or a die is missing. Write it like 2d6+3."),
        "sides_expected": _("The die needs its number of sides. Write it like 2d6 or d%."),
        "sign_expected": _("Join dice and whole numbers with + or −, like 2d6+3, d8+d4 or 2d6*10."),
        "sides": _("A die has from 1 to {limit} sides, like d6 or d100."),
        "dice": _("From 1 to {limit} dice can be rolled, like 3d6."),
        "factor": _("Multiply by a number from 1 to {limit}, like 2d6*10."),
    }[params["problem"]].format(**params)
