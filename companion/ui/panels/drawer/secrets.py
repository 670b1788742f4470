"""What lies under the room's fold: its secrets and the floor's premise, to read or to edit."""

from functools import partial

from PySide6.QtGui import QMouseEvent, QTextCursor
from PySide6.QtWidgets import QWidget

from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Label, column
from companion.ui.panels.drawer.hidden import HiddenThings
from companion.ui.panels.drawer.secrets_view import Part, SecretsView
from companion.ui.panels.drawer.text_box import TextBox
from companion.ui.parts.autosave import AutoSave
from companion.ui.parts.scene_texts import premise_text


class SingleClickButton(Button):
    """It appears under the pointer after a click, and so must not take the second half of a double one."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


class Secrets(QWidget):
    """A text's box stands in the view's place while it has the keyboard. The page places the buttons."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.view, self.hidden = SecretsView(desk, self.edit), HiddenThings(desk)
        self.notes = TextBox(desk, _("The GM's secrets"), _("Write what lurks here…"), 14)
        self.premise = TextBox(desk, _("The floor's premise"), _("Secrets for the whole floor…"), 14)
        self.premise.setAcceptDrops(False)
        self._premise_title = Label(_("The floor's premise"), "muted", 11)
        self._premise_save = AutoSave(desk, self.premise, premise_text(desk.campaign.scene.floor))
        self.pencil = SingleClickButton("", self.edit, "ui/pencil", "flat", _("Edit the secrets"))
        self.done = SingleClickButton(_("Done"), self._stop_editing, "ui/check", "flat")
        parts = column(self.view, self.notes, self._premise_title, self.premise, self.hidden, spacing=0)
        parts.setStretchFactor(self.view, 1)
        self.setLayout(parts)
        self._editing: TextBox | None = None
        for box in (self.notes, self.premise):
            box.left.connect(partial(self._show_box, None))
            box.textChanged.connect(self._fill_the_view)
        self.unfold(False)

    def sync(self) -> None:
        self._premise_save.turn_to(premise_text(self._desk.campaign.scene.floor))
        self.hidden.sync()
        self._fill_the_view()

    def unfold(self, is_open: bool) -> None:
        if not is_open:
            self._stop_editing()
        self.setVisible(is_open)
        self._show_box(self._editing)

    @property
    def is_blank(self) -> bool:
        return not (self.notes.toPlainText() or self.premise.toPlainText())

    def edit(self, part: Part = "notes") -> None:
        box = self.notes if part == "notes" else self.premise
        box.show()
        box.setFocus()
        box.moveCursor(QTextCursor.MoveOperation.End)
        self._show_box(box)

    def _stop_editing(self) -> None:
        if self._editing or self.view.hasFocus():
            self._desk.shell.ask_for_faces()
        self._show_box(None)

    def _show_box(self, box: TextBox | None) -> None:
        """With none, the view is shown."""
        self._editing = box
        self.view.setVisible(box is None)
        for one in (self.notes, self.premise):
            one.setVisible(one is box)
        self._premise_title.setVisible(box is self.premise)
        self.pencil.setVisible(box is None and not self.isHidden())
        self.done.setVisible(box is not None)
        self._fill_the_view()

    def _fill_the_view(self) -> None:
        """From the boxes, so that it shows what was typed even if that could not be stored."""
        if self.isHidden():
            # Folded secrets cost an action nothing, and open again at their top.
            self.view.show_texts("", "")
        elif self._editing is None:
            self.view.show_texts(self.notes.toPlainText(), self.premise.toPlainText())
