"""Draw the manual's pictures of the main window: the sample, a few turns into its first fight."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from companion.model.rules.checks import Check
from companion.model.rules.foes import FoeAttack
from companion.model.rules.play import Command
from companion.model.rules.rounds import NextTurn, StartRounds
from companion.session.session import Session
from companion.ui.desk.settings import Settings
from companion.ui.kit.look.appearance import apply_appearance
from companion.ui.shell.keeper import sample_campaign
from companion.ui.shell.window import Window

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"


def fight() -> list[tuple[Command, list[int]]]:
    """Each command with the faces rolled for it."""
    turn: tuple[Command, list[int]] = (NextTurn(), [])
    return [
        (StartRounds(), []),
        (Check(hero="yaropolk", stat="str", item="yaropolk-greatsword", target="s2"), [16, 6]),
        turn,
        turn,
        (Check(hero="tikhon", stat="dex", target="s7", die=6), [13, 6]),
        *[turn] * 3,
        (FoeAttack(foe="s1", hero="yaropolk"), [12]),
        (FoeAttack(foe="s6", hero="lyutik"), [20, 7, 5, 2]),
        turn,
        (Check(hero="yaropolk", stat="str", item="yaropolk-greatsword", target="s6"), [14, 7]),
    ]


def main() -> None:
    app = QApplication(["companion", "-style", "fusion", "-platform", "offscreen"])
    for language, theme in (("ru", "dark"), ("en", "light")):
        apply_appearance(language, theme)
        window = Window(Settings(), remembers=False)
        window.setFixedSize(1366, 688)
        window.take(Session(sample_campaign()))
        window.show()
        for command, faces in fight():
            window.desk.session.perform(command, faces)
        app.processEvents()
        window.grab().save(str(IMAGES / f"window-{language}.png"))
        window.close()


if __name__ == "__main__":
    main()
