"""Draw the manual's pictures: the sample's window, what its players see, the dungeon, and notes."""

import os
import shutil
import tempfile
from functools import partial
from pathlib import Path
from typing import Literal

from playwright.sync_api import sync_playwright
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter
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
from companion.phones import Allowed
from companion.session.session import Session
from companion.text.language import language
from companion.text.powers import usual_conditions
from companion.ui.desk.desk import Desk
from companion.ui.desk.settings import Settings
from companion.ui.kit.look.appearance import apply_appearance
from companion.ui.parts.verdicts.finding import Verdicts
from companion.ui.shell.campaigns import sample_campaign
from companion.ui.shell.window import Window
from companion.ui.tools.dungeon.dialog import DungeonDialog
from companion.ui.tools.notes.preview import NotesPreview
from companion.ui.tools.players.drawing import draw_view
from companion.ui.tools.players.host import PhoneHost
from companion.ui.tools.players.networks import LOOPBACK

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
NOTES = IMAGES.parent.parent / "tests" / "exchange" / "notes" / "samples"
NOTES_IN = {"ru": "monastery.md", "en": "ferry.html"}
BOSS, WINCH = "s41", "s44"
PHONE_WIDTH, PLAYERS_HEIGHT = 360, 560
THEME_IN: dict[str, Literal["dark", "light"]] = {"ru": "dark", "en": "light"}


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


def phone_picture(link: str, theme: Literal["dark", "light"]) -> QImage:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": PHONE_WIDTH, "height": PLAYERS_HEIGHT}, color_scheme=theme)
        page.goto(link)
        page.wait_for_selector(".slot")
        page.wait_for_timeout(1_000)  # For its icons and fonts.
        return QImage.fromData(page.screenshot())


def save_what_players_see(desk: Desk, theme: Literal["dark", "light"]) -> None:
    """The table screen, and beside it a phone."""
    host = PhoneHost(desk, LOOPBACK, 0, Allowed(roll=True))
    phone = phone_picture(host.server.link("tikhon"), theme)
    host.stop()
    picture = QImage(1366, PLAYERS_HEIGHT, QImage.Format.Format_RGB32)
    picture.fill("gray")
    with QPainter(picture) as painter:
        screen = QRect(0, 0, picture.width() - PHONE_WIDTH - 10, PLAYERS_HEIGHT)
        draw_view(painter, screen, desk.table.players_view(), desk.picture_path)
        painter.drawImage(picture.width() - PHONE_WIDTH, 0, phone)
    picture.save(str(IMAGES / f"players-{language()}.png"))


def main() -> None:
    QApplication(["companion", "-style", "fusion", "-platform", "offscreen"])
    for code, theme in THEME_IN.items():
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
        save_what_players_see(desk, theme)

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
    # The phone's link is written to the data folder, and the user's own library must not show.
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COMPANION_DATA_DIR"] = folder
        main()
