"""What to print, beside the page as it will look."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from companion.model.state.hero import Hero
from companion.model.state.item import ItemSpec
from companion.storage.outputs import require_replaceable
from companion.text.language import _
from companion.text.words import area_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Label, column, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.look.scale import px
from companion.ui.parts.files import ask_save
from companion.ui.parts.library.desk_library import DeskLibrary
from companion.ui.tools.paper.ink import Page
from companion.ui.tools.paper.printing import draw_page, pages_of, send, set_up, write_pdf

_PAGE = QSize(364, 515)


class PagePreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.page: Page | None = None
        self.setMinimumSize(_PAGE * 0.7)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            sheet = QRectF(QPointF(), _PAGE.scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
            sheet.moveCenter(QRectF(self.rect()).center())
            painter.fillRect(sheet, Qt.GlobalColor.white)
            if self.page:
                edge = sheet.width() * 17 / _PAGE.width()
                draw_page(painter, sheet.adjusted(edge, edge, -edge, -edge), self.page)


class PaperDialog(Dialog):
    def __init__(self, desk: Desk, library: DeskLibrary, hero_id: str | None = None) -> None:
        super().__init__(desk.shell.dialog_parent(), _("Print…").rstrip("…"))
        self._desk, self._library = desk, library
        self.pages: list[Page] = []
        self._shown = 0
        self.whose = QComboBox()
        self.whose.addItem(_("The whole party"), "")
        for hero in desk.campaign.heroes:
            self.whose.addItem(hero.name[:30], hero.id)
        self.whose.setCurrentIndex(max(0, self.whose.findData(hero_id)))
        self.sheets, self.blank = QCheckBox(_("Hero sheets")), QCheckBox(_("A blank sheet"))
        self.rules = QCheckBox(_("The rules on one page"))
        self.carried, self.stash = QCheckBox(_("The heroes' gear and spells")), QCheckBox(area_name("stash"))
        self.loot, self.library = QCheckBox(_("Hidden loot")), QCheckBox(_("Your library entries"))
        self.sheets.setChecked(bool(desk.campaign.playing))
        self.blank.setChecked(not desk.campaign.playing)
        self.preview, self._counter = PagePreview(), Label(tone="muted")
        self.save = Button(_("Save as PDF…"), self._save, "ui/download")
        self.print = Button(_("Print…"), self._print, "ui/printer", "primary")
        sheets, cards = (
            (self.sheets, self.blank, self.rules),
            (self.carried, self.stash, self.loot, self.library),
        )
        cut = Label(_("Cards to cut out"), "muted")
        cut.setContentsMargins(0, px(12), 0, 0)
        turners = (
            Button("", partial(self._turn, step), icon, "tight")
            for step, icon in ((-1, "ui/chevron-left"), (1, "ui/chevron-right"))
        )
        choices = column(
            self.whose,
            *sheets,
            cut,
            *cards,
            None,
            row(*turners, self._counter, None),
            row(self.save, self.print),
            spacing=10,
        )
        parts = row(choices, self.preview, spacing=20)
        parts.setStretchFactor(self.preview, 1)
        self.body.addLayout(parts, 1)
        for box in (*sheets, *cards):
            box.toggled.connect(self._gather)
        self.whose.currentIndexChanged.connect(self._gather)
        desk.changed.connect(self._gather)
        self._gather()
        self.size_to(694, 581)

    def _gather(self) -> None:
        campaign = self._desk.campaign
        one = campaign.find_hero(self.whose.currentData())
        heroes = [one] if one else campaign.playing
        sheets: list[Hero | None] = [*heroes] if self.sheets.isChecked() else []
        cards: list[ItemSpec] = []
        if self.carried.isChecked():
            cards += (item for hero in heroes for item in hero.items())
        if self.stash.isChecked():
            cards += campaign.stash
        if self.loot.isChecked():
            cards += (item for scene in campaign.scenes for item in scene.loot)
        if self.library.isChecked():
            cards += (thing for thing in self._library.library.things if isinstance(thing, ItemSpec))
        before = len(self.pages)
        self.pages = pages_of(
            campaign,
            sheets + [None] * self.blank.isChecked(),
            cards,
            self.rules.isChecked(),
            self._desk.session.path,
        )
        for button in (self.save, self.print):
            button.setEnabled(bool(self.pages))
        if before and len(self.pages) > before:
            # Turn to what was just ticked.
            firsts: dict[object, int] = {
                self.sheets: 0,
                self.blank: len(sheets),
                self.rules: len(self.pages) - 1,
            }
            self._shown = firsts.get(self.sender(), len(sheets) + self.blank.isChecked())
        self._turn(0)

    def _turn(self, step: int) -> None:
        self._shown = (self._shown + step) % max(1, len(self.pages))
        self.preview.page = self.pages[self._shown] if self.pages else None
        self.preview.update()
        counter = _("Page {page} of {pages}")
        self._counter.setText(
            counter.format(page=self._shown + 1, pages=len(self.pages)) if self.pages else ""
        )

    def _save(self) -> None:
        desk = self._desk
        name = self.whose.currentText() if self.whose.currentData() else desk.campaign.name
        path = ask_save(self, _("Save as PDF…").rstrip("…"), name, ".pdf")
        if path and desk.attempt(partial(write_pdf, path, self.pages, name)):
            desk.note_widget(self.save)
            desk.say(_("Saved: {name}").format(name=path.name), look="notice")

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        set_up(printer)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(self.pages))
        if dialog.exec() and self._may_print_to(printer.outputFileName()):
            chosen = self.pages[max(0, printer.fromPage() - 1) : printer.toPage() or None]
            if not send(printer, chosen):
                self._desk.note_widget(self.print)
                self._desk.say(_("The printer doesn't answer. Save a PDF instead."))
        dialog.deleteLater()

    def _may_print_to(self, file_name: str) -> bool:
        """The system's dialog can print to a file."""
        return not file_name or self._desk.attempt(require_replaceable, Path(file_name))
