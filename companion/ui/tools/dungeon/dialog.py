"""The dungeon: floors, scenes and loot tables on the left, and the chosen one on the right."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QStackedWidget

from companion.model.basics.values import MAX_FLOOR, MAX_NAME, new_id
from companion.model.rules.dungeon import (
    AddScene,
    EditScene,
    EnterScene,
    NameFloor,
    RemoveLootTable,
    RemoveScene,
    RollLoot,
    SetLootTable,
)
from companion.model.rules.play import Command
from companion.model.rules.reuse import CopyScene
from companion.model.state.scene import LootTable, Scene
from companion.storage.paths import NOTES_SUFFIXES
from companion.text import words
from companion.text.language import _, ngettext, pgettext
from companion.ui.desk.desk import Desk
from companion.ui.kit.action import bind_keys
from companion.ui.kit.controls import Button, Field, PromptField, column, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.lists import ListRow, RowButton
from companion.ui.kit.look.pictures import pastes_picture
from companion.ui.kit.look.scale import in_units, px
from companion.ui.kit.menu import Menu, show_menu
from companion.ui.parts.forms.form import Question
from companion.ui.parts.listing import Listing
from companion.ui.parts.scenes import add_reset_entry, scene_name
from companion.ui.parts.verdicts.finding import verdicts_of
from companion.ui.parts.verdicts.line import VerdictLine, with_verdict
from companion.ui.tools.dungeon.files import save_dungeon
from companion.ui.tools.dungeon.loot_page import LootPage
from companion.ui.tools.dungeon.scene_page import ScenePage

# The outline lists floors by their numbers. This one heads the loot tables.
_LOOT = 0

_UP, _DOWN = "Alt+Up", "Alt+Down"
Part = Scene | LootTable


def _contents(scene: Scene) -> str:
    foes = sum(target.side == "foes" for target in scene.targets)
    allies = sum(target.side == "party" for target in scene.targets)
    tasks = sum(target.kind == "task" for target in scene.targets)
    parts = [_("difficulty {value}").format(value=scene.difficulty)]
    parts += [ngettext("{n} foe", "{n} foes", foes).format(n=foes)] * bool(foes)
    parts += [ngettext("{n} task", "{n} tasks", tasks).format(n=tasks)] * bool(tasks)
    parts += [ngettext("{n} ally", "{n} allies", allies).format(n=allies)] * bool(allies)
    return " · ".join(parts)


def _icon(scene: Scene) -> str:
    if scene.visited and not any(target.left and target.kind in ("foe", "task") for target in scene.targets):
        return "ui/check"
    return "ui/boss" if any(target.boss for target in scene.targets) else "ui/dungeon"


def _notes_in(dropped: QMimeData) -> Path | None:
    files = (Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile())
    return next((file for file in files if file.suffix.lower() in NOTES_SUFFIXES), None)


class DungeonDialog(Dialog):
    holds_forms = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.shell.dialog_parent(), _("Dungeon"))
        self._desk = desk
        self.part: Part = desk.campaign.scene
        self.outline = Listing(desk, self._describe)
        self.outline.setFixedWidth(px(290))
        self.scene_page, self.loot_page = ScenePage(desk), LootPage(desk)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.scene_page)
        self._pages.addWidget(self.loot_page)
        self.add_scene = Button(_("Room"), lambda: self.add_room(self._floor), "ui/plus", "tight")
        self.add_floor = Button(_("Floor"), self._add_floor, "ui/plus", "tight")
        self.add_table = Button(_("Loot table"), self._add_table, "ui/plus", "tight")
        self.remove = Button(_("Delete"), lambda: self._remove(self.part), "ui/trash-2")
        self.sheets = Button(
            pgettext("button", "Files"), lambda: show_menu(self.sheets, self._fill_sheets), "ui/download"
        )
        self.verdict = VerdictLine(desk)
        self.verdict.setFixedHeight(px(34))
        self.up = Button(_("Move up"), lambda: self._shift(self.part, -1), "ui/chevron-up", "tight", _UP)
        self.down = Button(
            _("Move down"), lambda: self._shift(self.part, 1), "ui/chevron-down", "tight", _DOWN
        )
        self.copy = Button(
            pgettext("room", "Copy"), lambda: self._copy(self.part), "ui/copy", "tight", _("Copy the room")
        )
        self.go = Button("", lambda: self._use(self.part), "ui/play", "primary")
        self.from_notes = Button(_("From my notes…"), self._import_notes, "ui/sticky-note", "tight")
        arranging = row(self.up, self.down, self.copy, spacing=4)
        adding = row(self.add_scene, self.add_floor, self.add_table, spacing=4)
        left = column(self.outline, arranging, adding, self.from_notes)
        buttons = row(self.remove, self.sheets, self.verdict, None, self.go)
        buttons.setStretchFactor(self.verdict, 1)
        right = column(self._pages, buttons, spacing=10)
        left.setStretchFactor(self.outline, 1)
        parts = row(left, right, spacing=18)
        parts.setStretchFactor(right, 1)
        self.body.addLayout(parts)
        self._sync()
        self._stand_beside_library()
        self.outline.moved.connect(self._follow_outline)
        self.outline.setFocus()
        self.setAcceptDrops(True)
        desk.changed.connect(self._sync)
        self._follow_verdicts()
        bind_keys(self, "Ctrl+Z", desk.undo)
        bind_keys(self, "Ctrl+Y Ctrl+Shift+Z", desk.redo)
        bind_keys(self, _UP, lambda: self._shift(self.part, -1))
        bind_keys(self, _DOWN, lambda: self._shift(self.part, 1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste) and not pastes_picture(event):
            self._paste_a_room(self.part)
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _notes_in(event.mimeData()):
            # Taken as a move, the file would be deleted by the program that it came from.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        QTimer.singleShot(0, self, partial(self._import_notes, _notes_in(event.mimeData())))

    def _import_notes(self, path: Path | None = None) -> None:
        self._desk.note_widget(self.from_notes)
        self._desk.tools.import_notes(path)

    def _paste_a_room(self, part: Part) -> None:
        if self.settle():
            self._desk.note_widget(self.from_notes)
            self._desk.tools.paste_notes(part.id if isinstance(part, Scene) else None)

    def _follow_verdicts(self) -> None:
        verdicts, scroll_bar = verdicts_of(self._desk), self.outline.verticalScrollBar()
        verdicts.watch(self.outline, self._scenes_in_sight)
        verdicts.changed.connect(self.outline.viewport().update)
        scroll_bar.valueChanged.connect(verdicts.look_again)
        scroll_bar.rangeChanged.connect(verdicts.look_again)

    def _scenes_in_sight(self) -> list[str]:
        return [row.value.id for row in self.outline.rows_in_sight() if isinstance(row.value, Scene)]

    def _stand_beside_library(self) -> None:
        """Things are dragged here from the main window's right column, so that stays in sight."""
        room = self._desk.shell.free_room()
        self.size_to(min(1000, in_units(room.width())), 610)
        spare = room.size() - self.size()
        self.move(room.x() + max(0, spare.width() // 2), room.y() + max(0, spare.height() // 2))

    @property
    def _floor(self) -> int:
        chosen = self.outline.current.value if self.outline.current else None
        if isinstance(chosen, int) and chosen != _LOOT:
            return chosen
        return (self.part if isinstance(self.part, Scene) else self._desk.campaign.scene).floor

    def settle(self) -> bool:
        """Before its page is left, too. A line that was typed there and not sent is added now."""
        page = self.scene_page if isinstance(self.part, Scene) else self.loot_page
        unsent = [field for field in page.findChildren(PromptField) if field.text().strip()]
        return page.commit() and all(field.submit() for field in unsent)

    def _sync(self) -> None:
        campaign = self._desk.campaign
        things: list[int | Part] = []
        for scene in sorted(campaign.scenes, key=lambda scene: scene.floor):
            if not things or getattr(things[-1], "floor", None) != scene.floor:
                things.append(scene.floor)
            things.append(scene)
        things += [_LOOT, *campaign.loot_tables] if campaign.loot_tables else []
        peers = campaign.scenes if isinstance(self.part, Scene) else campaign.loot_tables
        self.part = part = next((peer for peer in peers if peer.id == self.part.id), campaign.scene)
        self.outline.show_things(things, next(place for place, thing in enumerate(things) if thing is part))
        if isinstance(part, Scene):
            self.scene_page.show_scene(part)
            self.verdict.show_scene(part.id)
        else:
            self.loot_page.show_table(part)
        is_scene = isinstance(part, Scene)
        self._pages.setCurrentIndex(0 if is_scene else 1)
        self.verdict.setVisible(is_scene)
        self.copy.setEnabled(is_scene)
        self.up.setEnabled(self._shifting(part, -1) is not None)
        self.down.setEnabled(self._shifting(part, 1) is not None)
        self.remove.setEnabled(part is not campaign.scene)
        self.go.set_text(self._verb(part))

    def _verb(self, part: Part) -> str:
        if isinstance(part, LootTable):
            return _("Draw an item")
        return _("Back to play") if part.id == self._desk.campaign.current else _("Enter the room")

    def _follow_outline(self) -> None:
        chosen = self.outline.current.value if self.outline.current else None
        if isinstance(chosen, Scene | LootTable) and chosen is not self.part:
            if self.settle():
                self.part = chosen
            self._sync()

    def _describe(self, thing: int | Part) -> ListRow:
        if isinstance(thing, int):
            return ListRow(_("Loot tables"), is_heading=True) if thing == _LOOT else self._floor_row(thing)
        use, verb = partial(self._use, thing), self._verb(thing)
        if isinstance(thing, LootTable):
            shown = ListRow(thing.name, words.things(len(thing.rows)), "ui/chest")
            button = RowButton("ui/d20", pgettext("loot", "Draw"), use, verb)
        elif thing.id == self._desk.campaign.current:
            shown = ListRow(scene_name(thing), _contents(thing.without_allies()), "ui/swords", "accent")
            button = RowButton("ui/play", pgettext("room", "Play"), use, verb)
        else:
            shown = ListRow(scene_name(thing), _contents(thing), _icon(thing))
            button = RowButton("ui/play", pgettext("room", "Enter"), use, verb)
        if isinstance(thing, Scene):
            shown = with_verdict(self._desk, thing, shown)
        return shown._replace(
            choose=use,
            menu=partial(self._fill_menu, thing),
            delete=partial(self._remove, thing),
            buttons=(button,),
        )

    def _floor_row(self, floor: int) -> ListRow:
        rename = partial(self._rename_floor, floor)
        naming = RowButton("ui/pencil", pgettext("floor", "Name"), rename, _("Name the floor…"))
        save = partial(save_dungeon, self._desk, floor)
        saving = RowButton("ui/upload", pgettext("floor", "To a file"), save, _("Save this floor as a file…"))

        def fill(menu: Menu) -> None:
            for button in (naming, saving):
                menu.add(button.tip, button.run, button.icon)
            menu.add(_("Export this floor as notes…"), partial(save, as_notes=True), "ui/sticky-note")

        title = words.floor_title(floor, self._desk.campaign.floor_name(floor))
        return ListRow(
            title, is_heading=True, choose=rename, menu=fill, edit=rename, buttons=(saving, naming)
        )

    def _fill_menu(self, part: Part, menu: Menu) -> None:
        menu.add(self._verb(part), partial(self._use, part), "ui/play", keys="Enter")
        if isinstance(part, Scene):
            for text, icon, step, keys in (
                (_("Move up"), "ui/chevron-up", -1, _UP),
                (_("Move down"), "ui/chevron-down", 1, _DOWN),
            ):
                shift = partial(self._shift, part, step) if self._shifting(part, step) else None
                menu.add(text, shift, icon, keys=keys)
            menu.add(_("Copy the room"), partial(self._copy, part), "ui/copy")
            menu.add(
                _("Paste its notes…"), partial(self._paste_a_room, part), "ui/sticky-note", keys="Ctrl+V"
            )
            add_reset_entry(self._desk, part, menu)
        menu.add(_("Delete"), partial(self._remove, part), "ui/trash-2", keys="Del")

    def _fill_sheets(self, menu: Menu) -> None:
        part = self.part
        if isinstance(part, LootTable):
            self._desk.tools.add_spreadsheet_entries(
                menu, f"loot:{part.id}", part.name, [row.item for row in part.rows]
            )
        else:
            room = self._desk.campaign.without_the_party(part)
            foes = [target.as_spec() for target in room.targets if target.side != "neutral"]
            self._desk.tools.add_spreadsheet_entries(menu, f"scene:{part.id}", part.name, [*part.loot, *foes])
        menu.addSeparator()
        menu.add(_("Save this floor as a file…"), partial(save_dungeon, self._desk, self._floor), "ui/upload")
        menu.add(_("Save the dungeon as a file…"), partial(save_dungeon, self._desk), "ui/upload")
        menu.addSeparator()
        export = partial(save_dungeon, self._desk, as_notes=True)
        menu.add(_("Export this floor as notes…"), partial(export, self._floor), "ui/sticky-note")
        menu.add(_("Export the dungeon as notes…"), export, "ui/sticky-note")

    def _run(self, command: Command) -> bool:
        self._desk.note_widget(self.go)
        return self.settle() and self._desk.run(command)

    def _use(self, part: Part) -> None:
        desk = self._desk
        if isinstance(part, LootTable):
            if self._run(RollLoot(table=part.id)):
                desk.say(
                    f"{desk.campaign.stash[-1].name} → {words.area_name('stash').lower()}", look="notice"
                )
        # It closes, since the players are about to look at the screen again.
        elif self.may_close() and (part.id == desk.campaign.current or self._run(EnterScene(scene=part.id))):
            self.accept()

    def _shifting(self, part: Part, step: int) -> EditScene | None:
        """None at either end of the scene's floor."""
        if isinstance(part, LootTable):
            return None
        scenes = self._desk.campaign.scenes
        places = [place for place, scene in enumerate(scenes) if scene.floor == part.floor]
        other = step + [scenes[place].id for place in places].index(part.id)
        return EditScene(scene=part.id, position=places[other]) if 0 <= other < len(places) else None

    def _shift(self, part: Part, step: int) -> None:
        if command := self._shifting(part, step):
            self._run(command)

    def _copy(self, part: Part) -> None:
        if not self.settle():
            return
        original = self._desk.campaign.scene_by_id(part.id)
        name = _("{name} (copy)").format(name=scene_name(original))
        if self._run(CopyScene(scene=part.id, name=name[:MAX_NAME])):
            scenes = self._desk.campaign.scenes
            self._begin(scenes[scenes.index(original) + 1], self.scene_page.name)

    def _remove(self, part: Part) -> None:
        self._run(RemoveScene(scene=part.id) if isinstance(part, Scene) else RemoveLootTable(table=part.id))

    def _add_floor(self) -> None:
        self.add_room(min(MAX_FLOOR, max(scene.floor for scene in self._desk.campaign.scenes) + 1))

    def add_room(self, floor: int) -> None:
        if self._run(AddScene(id=new_id(), name=_("New room"), floor=floor)):
            self._begin(self._desk.campaign.scenes[-1], self.scene_page.name)

    def _add_table(self) -> None:
        if self._run(SetLootTable(name=_("New loot table"))):
            self._begin(self._desk.campaign.loot_tables[-1], self.loot_page.name)

    def _begin(self, part: Part, name: Field) -> None:
        self.part = part
        self._sync()
        name.setFocus()
        name.selectAll()

    def _rename_floor(self, floor: int) -> None:
        name = Field(_("Name"), self._desk.campaign.floor_name(floor))
        form = Question(
            self,
            words.floor_title(floor),
            _("Save"),
            lambda: self._desk.run_or_refuse(NameFloor(floor=floor, name=name.text())),
        )
        form.add(_("Name"), name)
        form.present()
        name.setFocus()


def new_room(desk: Desk) -> None:
    desk.tools.show_one(DungeonDialog, desk).add_room(desk.campaign.scene.floor)
