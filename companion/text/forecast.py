"""A forecast in words, for the window and the command line."""

from companion.model.questions.fights import Estimate, Outlook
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
        "The tactic: a hero helps a dying ally, or else deals the most damage with what is at hand, to the "
        "weakest foe; an effect for several catches three. Foes strike at random, and use their effects as "
        "these come due; so do timers. Nobody spends a coin, opens a backpack or casts a blessing. Errors "
        "are 95% intervals."
    )


def no_fight() -> str:
    return _("A forecast needs a standing foe in the room and a conscious hero.")
