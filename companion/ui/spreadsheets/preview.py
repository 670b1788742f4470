"""Shows how a spreadsheet was read, lets that be changed, and imports all of it or none."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QTableView

from companion.exchange.sheets import placing
from companion.exchange.sheets.grid import Sheet
from companion.exchange.sheets.headings import FIELDS
from companion.exchange.sheets.table import Found, Table
from companion.model.item import ItemSpec
from companion.model.play import Command
from companion.model.refusal import Refusal, refusing_invalid
from companion.model.values import MAX_FLOOR, MAX_NAME
from companion.text import words
from companion.text.guess import guess_item
from companion.text.language import _, ngettext, pgettext
from companion.text.refusals import explain
from companion.text.spreadsheets import field_name, sheet_left_out
from companion.ui.library.store import store_of
from companion.ui.spreadsheets.grid import SheetGrid
from companion.ui.widgets.controls import Button, Choice, Label, row
from companion.ui.widgets.dialog import Dialog
from companion.ui.widgets.menu import Menu, show_menu

if TYPE_CHECKING:
    from companion.ui.desk import Desk

_MOST_PROBLEMS = 3
_WIDEST_COLUMN = 220


class ImportPreview(Dialog):
    """A destination is `library`, `play`, `loot`, `floor:<number>` or `scene:<id>`."""

    def __init__(self, desk: "Desk", sheets: list[Sheet], name: str, destination: str) -> None:
        self._name = name.encode(errors="replace").decode().strip()[:MAX_NAME] or "?"
        super().__init__(desk.window, _("Import: {name}").format(name=self._name))
        self._desk = desk
        tables = list(map(Table.of, sheets))
        wanted = [table for table in tables if table.is_recognized and not table.sheet.hidden] or tables[:1]
        self.grids = [SheetGrid(table, any(table is one for one in wanted)) for table in tables]
        self.sheet = QComboBox()
        self.sheet.addItems([table.sheet.name for table in tables])
        self.sheet.setCurrentIndex(next(index for index, grid in enumerate(self.grids) if grid.is_wanted))
        subjects = {"items": pgettext("sheet", "Items"), "foes": pgettext("sheet", "Foes")}
        self.subject = Choice(subjects | ({"": _("Leave out")} if tables[1:] else {}))
        self.view = QTableView()
        self.view.setWordWrap(False)
        self.view.verticalHeader().setDefaultSectionSize(26)
        self.view.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )
        self.view.horizontalHeader().setHighlightSections(False)
        self.view.horizontalHeader().setCursor(Qt.CursorShape.PointingHandCursor)
        self.guessing = QCheckBox(_("Guess a missing kind from the name"))
        self.notes, self.problems = Label(tone="muted", size=12, wrap=True), Label(tone="bad", wrap=True)
        self.destination = QComboBox()
        self.confirm = Button("", self._import, look="primary")
        hint = _("Click a heading to change its meaning; double-click a cell to correct it.")
        self.body.addLayout(row(self.sheet, self.subject, None, Label(hint, "muted", 12)))
        self.sheet.setVisible(len(tables) > 1)
        for part in (self.view, self.notes, self.problems, self.guessing):
            self.body.addWidget(part)
        cancel = Button(_("Cancel"), self.reject)
        self.body.addLayout(row(Label(_("Where to"), "muted"), self.destination, None, cancel, self.confirm))
        self._offer_destinations(destination)
        self._connect()
        self.guessing.setChecked(
            any(table.subject == "items" and "kind" not in table.columns for table in wanted)
        )
        self._show_sheet()
        self.resize(1100, 580)

    def _connect(self) -> None:
        self.sheet.currentIndexChanged.connect(self._show_sheet)
        self.subject.chosen.connect(self._set_subject)
        self.guessing.toggled.connect(self._set_guessing)
        self.destination.currentIndexChanged.connect(self._sum_up)
        self.view.horizontalHeader().sectionClicked.connect(self._ask_meaning)
        for grid in self.grids:
            grid.setParent(self)
            grid.read.connect(self._sum_up)

    @property
    def grid(self) -> SheetGrid:
        return self.grids[self.sheet.currentIndex()]

    def _found(self) -> list[Found]:
        return [found for grid in self.grids if grid.is_wanted for found in grid.reading.found]

    def _offer_destinations(self, chosen: str) -> None:
        campaign = self._desk.campaign
        offers = {
            "library": _("Library"),
            "play": _("Into play: the stash and this scene"),
            "loot": _("A new loot table"),
        }
        floors = sorted({scene.floor for scene in campaign.scenes})
        for floor in dict.fromkeys([*floors, min(MAX_FLOOR, floors[-1] + 1)]):
            whole = _("Floor {floor}: scenes from the spreadsheet")
            offers[f"floor:{floor}"] = whole.format(floor=floor)
            for scene in campaign.scenes:
                if scene.floor == floor:
                    offers[f"scene:{scene.id}"] = words.floor_title(floor, scene.name[:50])
        for key, text in list(offers.items())[: 1 if self._desk.window.is_welcoming else None]:
            self.destination.addItem(text, key)
        if named := {found.scene.casefold() for found in self._found() if found.scene}:
            # A spreadsheet that names its scenes is a floor: the one that has them, or else a new one.
            known = (
                one for one in campaign.scenes if one.name.casefold() in named or chosen == f"scene:{one.id}"
            )
            is_fresh = len(campaign.scenes) == 1 and campaign.scene.is_blank
            floor = next((scene.floor for scene in known), floors[-1] + (not is_fresh))
            chosen = chosen if chosen in ("library", "play", "loot") else f"floor:{floor}"
        self.destination.setCurrentIndex(max(0, self.destination.findData(chosen)))

    def _show_sheet(self) -> None:
        grid = self.grid
        self.subject.set_value(grid.table.subject if grid.is_wanted else "")
        self.view.setModel(grid)
        self.view.setEnabled(grid.is_wanted)
        self.view.horizontalHeader().setResizeContentsPrecision(40)
        self.view.resizeColumnsToContents()
        for column in range(grid.columnCount()):
            self.view.setColumnWidth(
                column, min(self.view.columnWidth(column) + 4, _WIDEST_COLUMN) if column else 330
            )
        self._sum_up()

    def _set_subject(self) -> None:
        grid, subject = self.grid, self.subject.value()
        grid.is_wanted = bool(subject)
        if subject and subject != grid.table.subject:
            grid.table = Table.of(grid.table.sheet, subject, grid.table.header)
            grid.read_again()
        self._show_sheet()

    def _set_guessing(self, on: bool) -> None:
        for grid in self.grids:
            grid.guess = guess_item if on else None
            grid.read_again()

    def _ask_meaning(self, section: int) -> None:
        header, table = self.view.horizontalHeader(), self.grid.table

        def fill(menu: Menu) -> None:
            for field in (None, *FIELDS[table.subject]):
                text = field_name(field) if field else _("Leave out")
                menu.add(
                    text,
                    partial(self.assign, section - 1, field),
                    checked=table.columns[section - 1] == field,
                )

        if section:
            show_menu(
                self,
                fill,
                header.mapToGlobal(QPoint(header.sectionViewportPosition(section), header.height())),
            )

    def assign(self, column: int, field: str | None) -> None:
        self.grid.table.assign(column, field)
        self.grid.read_again()

    def _sum_up(self) -> None:
        wanted, found = [grid for grid in self.grids if grid.is_wanted], self._found()
        foes = sum(not isinstance(one.thing, ItemSpec) for one in found)
        problems = [line for grid in wanted for line in grid.problems(_MOST_PROBLEMS)][:_MOST_PROBLEMS]
        if (more := sum(len(grid.reading.faults) for grid in wanted) - len(problems)) > 0:
            problems.append(_("More rows with faults: {count}.").format(count=more))
        if foes and self.destination.currentData() == "loot":
            problems.append(_("A loot table can't hold foes."))
        notes = [note for grid in wanted for note in grid.notes()]
        notes += [sheet_left_out(grid.table) for grid in self.grids if not grid.is_wanted]
        self._say(self.problems, problems)
        self._say(self.notes, notes[:8])
        self.guessing.setVisible(any(grid.table.subject == "items" for grid in wanted))
        counts = [words.things(len(found) - foes)] * (len(found) > foes or not foes)
        counts += [ngettext("{n} foe", "{n} foes", foes).format(n=foes)] * bool(foes)
        self.confirm.set_text(_("Import: {name}").format(name=", ".join(counts)))
        self.confirm.setEnabled(bool(found) and not problems)
        if (fault := self.grid.first_fault()).isValid():
            self.view.scrollTo(fault)

    def _say(self, label: Label, lines: list[str]) -> None:
        label.setText("\n".join(lines))
        label.setVisible(bool(lines))

    def _command(self, kind: str, which: str) -> Command:
        if kind == "floor":
            return placing.onto_floor(self._desk.campaign, self._found(), int(which), self._name)
        if kind == "loot":
            return placing.as_loot_table(self._found(), self._name)
        return placing.into_scene(self._found(), which or None)

    def _import(self) -> None:
        desk = self._desk
        kind, _colon, which = self.destination.currentData().partition(":")
        desk.note_place(None)
        if kind == "library":
            if store_of(desk).save([found.thing for found in self._found()]):
                self.accept()
        elif desk.attempt(desk.session.back_up_before_import):
            try:
                with refusing_invalid():
                    desk.perform(self._command(kind, which))
            except Refusal as refusal:
                self._say(self.problems, [_("Nothing is imported."), explain(refusal)])
            else:
                desk.say(self.confirm.text(), look="notice")
                self.accept()
