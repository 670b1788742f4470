"""A forecast in words, for the window and the command line."""

from companion.model.questions.forecast import Estimate, Outlook
from companion.text.language import _
from companion.text.words import decimals


def measure_names() -> list[str]:
    return [_("Win"), _("Someone falls"), _("Someone dies"), _("Rounds")]


def measures(row: Outlook) -> list[tuple[Estimate, str]]:
    """In the order of their names, each with its text."""
    shares, rounds = (row.win, row.someone_falls, row.someone_dies), row.rounds
    chances = [(one, f"{one.value:.0%} ({one.low * 100:.0f}–{one.high * 100:.0f})") for one in shares]
    return [*chances, (rounds, decimals(f"{rounds.value:.1f} ({rounds.low:.1f}–{rounds.high:.1f})"))]


def tactic() -> str:
    return _(
        "The tactic: a hero helps a dying ally, or else makes the best attack on the weakest foe; "
        "foes strike at random. Nobody spends a coin or opens a backpack, and special powers do "
        "nothing. Errors are 95% intervals."
    )


def no_fight() -> str:
    return _("A forecast needs a standing foe in the scene and a conscious hero.")
