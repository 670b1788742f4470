"""What a hero file would change, and the GM's choice: the gear, everything or nothing."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QScrollArea, QWidget

from companion.model.rules.hero_return import HeroFile, ReturnHero, Take
from companion.text.hero_file import differences
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Label, column, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.look.scale import px
from companion.ui.tools.hero_files.home import HomeSheet

_LONGEST_LINE = 300
_WIDTH, _BESIDE_THE_LIST = 680, 56


class ReturnDialog(Dialog):
    def __init__(self, desk: Desk, path: Path, file: HeroFile) -> None:
        super().__init__(desk.shell.dialog_parent(), _("Hero file: {name}").format(name=file.hero.name))
        self._desk, self._path, self._file = desk, path, file
        self._area = QScrollArea()
        self._area.setWidgetResizable(True)
        self.at_home = Button(
            _("Open as a sheet"), self._open_sheet, tip=_("For a player: the campaign stays as it is.")
        )
        self.gear = Button(_("Take the gear"), partial(self._take, "gear"), look="primary")
        self.everything = Button("", partial(self._take, "everything"))
        self.body.addWidget(self._area)
        self.body.addLayout(
            row(self.at_home, None, Button(_("Take nothing"), self.reject), self.everything, self.gear)
        )
        desk.changed.connect(self._compare)
        self._compare()
        self._fit_the_list()

    def _fit_the_list(self) -> None:
        """As tall as the whole list, or else as the screen."""
        page = self._area.widget()
        assert page
        self.ensurePolished()
        width = max(px(_WIDTH), self.minimumSizeHint().width())
        around = self.sizeHint().height() - self._area.sizeHint().height()
        height = around + page.heightForWidth(width - px(_BESIDE_THE_LIST)) + 8
        self.resize(width, min(max(height, px(240)), self.screen().availableGeometry().height() - 60))

    def _compare(self) -> None:
        campaign = self._desk.campaign
        self.found = found = differences(campaign, self._file)
        is_known = campaign.find_hero(self._file.hero.id) is not None
        sections = {
            (_("Stays as it is at the table"), "accent"): found.stays,
            (_("Gear"), "text"): found.gear,
            (_("The sheet, if you take everything"), "text"): found.sheet,
        }
        parts = []
        if not is_known:
            parts.append(Label(_("This hero is not in the party."), "muted"))
        elif not (found.gear or found.sheet):
            parts.append(Label(_("The file has nothing new."), "muted"))
        for (title, tone), lines in sections.items():
            if lines:
                text = "\n".join(line[:_LONGEST_LINE] + "…" * bool(line[_LONGEST_LINE:]) for line in lines)
                parts += [Label(title, size=14, bold=True), Label(text + "\n", tone, wrap=True)]
        page = QWidget()
        page.setLayout(column(*parts, None, spacing=4))
        self._area.setWidget(page)
        self.gear.setVisible(is_known)
        self.gear.setEnabled(bool(found.gear))
        self.everything.set_text(_("Take everything") if is_known else _("Add to the party"))
        self.everything.setEnabled(bool(found.gear or found.sheet or not is_known))

    def _take(self, take: Take) -> None:
        desk = self._desk
        desk.note_widget(self.everything)
        if desk.attempt(desk.session.back_up_before_import) and desk.run(
            ReturnHero(file=self._file, take=take)
        ):
            self.accept()

    def _open_sheet(self) -> None:
        HomeSheet(self._desk, self._path, self._file).present()
        self.accept()
