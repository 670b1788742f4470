"""“Last time”, to read out, show on the table screen or copy for the group's chat."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit

from companion.model.basics.values import MAX_TEXT
from companion.model.questions.evening import MOST_ENTRIES
from companion.model.rules.pictures import ShowPlayers
from companion.text.language import _
from companion.text.recap import as_text, recap
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, row
from companion.ui.kit.dialog import Dialog
from companion.ui.parts.showing import is_shown, showing_label, toggle_showing


class RecapDialog(Dialog):
    """What is shown or copied never has a secret in it, whatever the dialog itself unfolds."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.shell.dialog_parent(), _("Last time"))
        desk.keep_typed()
        self._desk, self._entries = desk, desk.session.latest_entries(MOST_ENTRIES)()
        self._open = as_text(recap(desk.campaign, self._entries))
        self._show = ShowPlayers(text=self._open[:MAX_TEXT])
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setPlaceholderText(_("Nothing to tell yet. The story of an evening appears here."))
        self.secrets = QCheckBox(_("With my secrets"))
        self.copy = Button(_("Copy for the chat"), self._copy, "ui/copy")
        self.hold_up = Button(_("Show the players"), self._toggle, "ui/monitor", "primary")
        for button in (self.copy, self.hold_up):
            button.setEnabled(bool(self._open))
        self.body.addWidget(self.text)
        self.body.addLayout(row(self.secrets, None, self.copy, self.hold_up))
        self.size_to(620, 480)
        self.secrets.toggled.connect(self._tell)
        desk.changed.connect(self._label)
        self._tell()
        self._label()

    def _tell(self) -> None:
        self.text.setPlainText(
            as_text(recap(self._desk.campaign, self._entries, self.secrets.isChecked())[1:])
        )

    def _label(self) -> None:
        self.hold_up.set_text(showing_label(self._desk, self._show))

    def _toggle(self) -> None:
        self._desk.note_widget(self.hold_up)
        toggle_showing(self._desk, self._show)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._open)
        self._desk.note_widget(self.copy)
        self._desk.say(_("Copied, with no secrets in it."), look="notice")

    def settle(self) -> bool:
        if is_shown(self._desk, self._show):
            self._desk.run(ShowPlayers())
        return True
