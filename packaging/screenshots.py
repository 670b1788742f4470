"""Draw the manual's pictures: the sample, a few turns into its first fight, and its dungeon."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from companion.model.rules.conditions import AddCondition
from companion.model.rules.dungeon import EnterScene
from companion.model.rules.play import Command
from companion.model.rules.rounds import NextTurn, StartRounds
from companion.model.rules.use_commands import Check, FoeAttack
from companion.session.session import Session
from companion.text.powers import usual_conditions
from companion.ui.desk.settings import Settings
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.look.appearance import apply_appearance
from companion.ui.shell.campaigns import sample_campaign
from companion.ui.shell.window import Window
from companion.ui.tools.dungeon.dialog import DungeonDialog

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"


def fight() -> list[tuple[Command, list[int]]]:
    """Each command with the faces rolled for it."""
    poisoned, *_others, blessed, _helped = usual_conditions()
    return [
        (StartRounds(), []),
        (Check(hero="yaropolk", stat="str", item="yaropolk-greatsword", target="s2"), [16, 6]),
        (Check(hero="tikhon", stat="dex", target="s7", die=6), [13, 6]),
        (NextTurn(), []),
        (FoeAttack(foe="s6", hero="lyutik"), [15, 4]),
        (AddCondition.of(poisoned, "lyutik"), []),
        (NextTurn(), [2]),
        (AddCondition.of(blessed, "yaropolk"), []),
        (Check(hero="yaropolk", stat="str", item="yaropolk-greatsword", target="s6"), [9, 7]),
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
        for dialog in window.findChildren(Dialog):
            dialog.close()
        app.processEvents()
        window.grab().save(str(IMAGES / f"window-{language}.png"))
        window.desk.session.perform(EnterScene(scene="granary"))
        dungeon = DungeonDialog(window.desk)
        dungeon.setFixedSize(1000, 610)
        dungeon.show()
        app.processEvents()
        dungeon.grab().save(str(IMAGES / f"dungeon-{language}.png"))
        window.close()


if __name__ == "__main__":
    main()
