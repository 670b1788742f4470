"""Draw the manual's pictures: a room of the sample, its fight, the foes' turn, the dungeon, and notes."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from companion.exchange.notes.files import read_source
from companion.exchange.starter import starter_set
from companion.model.rules.conditions import AddCondition
from companion.model.rules.dungeon import EnterScene
from companion.model.rules.play import Command
from companion.model.rules.rounds import NextTurn, StartRounds
from companion.model.rules.targets import AddFoe
from companion.model.rules.use_commands import Check, FoeAttack
from companion.model.state.scene import FoeSpec
from companion.session.session import Session
from companion.text.language import language
from companion.text.powers import usual_conditions
from companion.ui.desk.settings import Settings
from companion.ui.kit.look.appearance import apply_appearance
from companion.ui.parts.verdicts.finding import Verdicts
from companion.ui.shell.campaigns import sample_campaign
from companion.ui.shell.window import Window
from companion.ui.tools.dungeon.dialog import DungeonDialog
from companion.ui.tools.notes.preview import NotesPreview

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
NOTES = IMAGES.parent.parent / "tests" / "exchange" / "notes" / "samples"
NOTES_IN = {"ru": "monastery.md", "en": "ferry.html"}
BOSS, WINCH = "s41", "s44"


def fight() -> list[tuple[Command, list[int]]]:
    """Each command with the faces rolled for it."""
    poisoned, *_others, blessed, _helped = usual_conditions()
    dog = next(one for one in starter_set(language()) if isinstance(one, FoeSpec) and one.ally)
    return [
        (AddFoe.of(dog, count=1), []),
        (StartRounds(), []),
        (Check(hero="tikhon", stat="dex", target=WINCH, die=6), [13, 6]),
        (NextTurn(), []),
        (FoeAttack(foe=BOSS, hero="lyutik"), [15, 4]),
        (AddCondition.of(poisoned, "lyutik"), []),
        (NextTurn(), [2]),
        (AddCondition.of(blessed, "miroslava"), []),
        (Check(hero="yaropolk", stat="str", item="yaropolk-greatsword", target=BOSS), [14, 6]),
    ]


def save(widget: QWidget, name: str) -> None:
    # Docks take a few turns of the event loop to settle.
    for _turn in range(3):
        QApplication.processEvents()
    window = widget.parentWidget() or widget
    while any(verdicts.is_busy for verdicts in window.findChildren(Verdicts)):
        QApplication.processEvents()
    widget.grab().save(str(IMAGES / f"{name}-{language()}.png"))


def main() -> None:
    QApplication(["companion", "-style", "fusion", "-platform", "offscreen"])
    for code, theme in (("ru", "dark"), ("en", "light")):
        apply_appearance(code, theme)
        window = Window(Settings(table_rolls=["foes"]), remembers=False)
        window.setFixedSize(1366, 688)
        window.take(Session(sample_campaign()))
        window.show()
        window.finish_starting()
        desk = window.desk
        desk.session.perform(EnterScene(scene="pool"))
        desk.hush()
        window.open_drawer("room", secrets=True)
        window.docks.tray.tray.everyone.toggle()
        save(window, "room")

        window.docks.tray.tray.everyone.toggle()
        window.close_drawer()
        for command, faces in fight():
            desk.session.perform(command, faces)
        desk.hush()
        save(window, "window")

        desk.pass_turn()
        desk.foes.type_faces([15, 4, 3])
        window.sync()
        save(window, "foes")

        desk.session.perform(EnterScene(scene="granary"))
        dungeon = DungeonDialog(desk)
        dungeon.setFixedSize(1000, 610)
        dungeon.show()
        save(dungeon, "dungeon")

        preview = NotesPreview(desk, partial(read_source, NOTES / NOTES_IN[code]))
        preview.setFixedSize(1240, 640)
        preview.begin(at_once=True)
        save(preview, "notes")
        preview.dismiss()
        window.close()


if __name__ == "__main__":
    main()
