"""The version, where the data is, and the licences."""

from pathlib import Path

from PySide6.QtCore import QUrl, qVersion
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QPlainTextEdit

from companion import __version__
from companion.resources import resource
from companion.storage.paths import data_dir
from companion.text.language import _
from companion.text.words import product_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Label, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.lists import ListRow, ListView
from companion.ui.kit.look.scale import px


class About(Dialog):
    outlives_campaign = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.shell.dialog_parent(), f"{product_name()} {__version__}")
        credit = _(
            "Free software under the MIT licence. It is built with Qt {qt} and PySide6, under the "
            "LGPL 3. The font is Inter (OFL); the icons are from game-icons.net (CC BY 3.0) and "
            "Lucide (ISC)."
        )
        self.notices, self.text = ListView(26, one_click=True), QPlainTextEdit(readOnly=True)
        self.notices.setFixedWidth(px(210))
        folder = QUrl.fromLocalFile(data_dir())
        self.body.addWidget(Label(credit.format(qt=qVersion()), wrap=True))
        self.body.addLayout(row(self.notices, self.text), 1)
        self.body.addLayout(
            row(
                Button(
                    _("Open the data folder"),
                    lambda: QDesktopServices.openUrl(folder),
                    "ui/folder-open",
                    tip=str(data_dir()),
                ),
                None,
            )
        )
        self.size_to(800, 520)
        self.notices.moved.connect(self._show)
        files = sorted(resource("licenses").glob("*.txt"), key=lambda file: file.name.lower())
        self.notices.set_rows([ListRow(file.stem, value=file) for file in files])

    def _show(self) -> None:
        if self.notices.current:
            file: Path = self.notices.current.value
            self.text.setPlainText(file.read_text("utf-8", errors="replace"))
