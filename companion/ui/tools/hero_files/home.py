"""A hero file as one wide sheet, on a desk of its own. Every change is written back to the file."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from companion.exchange.hero_file import write_hero_file
from companion.model.rules.hero_return import HeroFile
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.storage.errors import StorageError
from companion.storage.paths import rescue_dirs
from companion.text.language import _
from companion.text.storage import explain_storage, rescue_note
from companion.text.words import area_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.action import bind_keys
from companion.ui.kit.controls import Button, Label, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.look.scale import px
from companion.ui.kit.spot import Spot
from companion.ui.parts.files import HERO_SUFFIX, ask_save
from companion.ui.parts.gear.pile import Pile
from companion.ui.parts.hero.sheet import Sheet
from companion.ui.parts.hero.vitals import StatLook

_GEAR = ("equipped:", "backpack:", "absorbed:")


class _GearSheet(Sheet):
    """There is nothing to roll at home, so only the gear answers the mouse, and no stat has a face needed."""

    def build(self) -> Iterator[Spot]:
        for spot in super().build():
            if isinstance(spot.looks, StatLook):
                spot.looks = spot.looks._replace(face="")
            if not spot.key.startswith(_GEAR):
                yield Spot(spot.key, spot.rect, spot.looks, name=spot.name)
                continue
            if spot.drag:
                spot.click = None
            yield spot


class HomeSheet(Dialog):
    outlives_campaign = True
    holds_forms = True

    def __init__(self, main: Desk, path: Path, file: HeroFile) -> None:
        super().__init__(main.shell.dialog_parent(), file.hero.name)
        self._path, self._file = path, file
        carried = {item.id for item in file.hero.items()}
        left = tuple(item for item in file.as_exported.items() if item.id not in carried)
        self.desk = desk = main.another(self, Campaign(heroes=(file.hero,), stash=left))
        self.sheet = _GearSheet(desk, file.hero)
        self.pile = Pile(desk, _("Drag here what you leave for the party's stash."))
        self.pile.setFixedHeight(px(35))
        self.status = Label(_("Changes are saved to the file. Send it back to the GM."), "muted", 12)
        self.problem = Label(tone="bad", wrap=True)
        self.elsewhere = Button(_("Save elsewhere…"), self._save_elsewhere)
        self.lose = Button(_("Go on and lose them"), self.dismiss)
        self._is_saved = True
        undo = Button("", desk.undo, "ui/undo-2", "tight", _("Undo"))
        edit = Button(_("Edit the sheet…"), partial(desk.tools.edit_hero, file.hero.id), "ui/pencil")
        self.body.addWidget(self.sheet, 1)
        left_behind = row(Label(area_name("stash"), "muted", 12), self.pile, spacing=10)
        left_behind.setStretchFactor(self.pile, 1)
        self.body.addLayout(left_behind)
        self.body.addWidget(self.problem)
        self.body.addLayout(row(self.status, None, undo, edit, self.lose, self.elsewhere))
        self.problem.hide()
        self.lose.hide()
        bind_keys(self, "Ctrl+Z", desk.undo)
        bind_keys(self, "Ctrl+Y Ctrl+Shift+Z", desk.redo)
        desk.note_widget(undo)
        desk.changed.connect(self._save)
        desk.drag_changed.connect(self.sheet.light)
        self.size_to(900, 640)
        self._show()

    @property
    def hero(self) -> Hero:
        return self.desk.campaign.heroes[0]

    def _show(self) -> None:
        self.sheet.show_hero(self.hero)
        self.pile.refresh()

    def _save(self) -> None:
        self._show()
        file = self._file.but(hero=self.hero)
        try:
            if not self._path.parent.is_dir():
                raise StorageError("folder_gone", path=self._path, folder=self._path.parent)
            write_hero_file(self._path, file)
            self._is_saved = True
        except StorageError as error:
            self._is_saved, said = False, explain_storage(error)
            with suppress(StorageError):
                write_hero_file(copy := rescue_dirs()[0] / self._path.name, file)
                said += " " + rescue_note(copy)
            self.problem.setText(said)
        self.problem.setVisible(not self._is_saved)
        self.status.setVisible(self._is_saved)
        self.lose.setVisible(self.lose.isVisible() and not self._is_saved)

    def settle(self) -> bool:
        self.desk.keep_typed()
        if not self._is_saved:
            self._save()
        if not self._is_saved:
            self.problem.setText(f"{_('The last changes are not saved')}. {self.problem.text()}")
            self.lose.show()
            self.present()
        return self._is_saved

    def _save_elsewhere(self) -> None:
        if path := ask_save(self, _("Save elsewhere…").rstrip("…"), self.hero.name, HERO_SUFFIX):
            self._path = path
            self._save()
