"""Rows that most tables never need stay out of a form until they are asked for, or hold something."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from companion.text.language import _
from companion.ui.kit.controls import Button
from companion.ui.kit.menu import Menu, show_menu
from companion.ui.parts.forms.form import Form


class _Folded(NamedTuple):
    title: str
    field: QWidget


class MoreFields(Button):
    """It stands beside the form's buttons, and lists the folded rows. Each row is known by its field."""

    unfolded = Signal()

    def __init__(self, form: Form) -> None:
        super().__init__(_("More fields"), icon="ui/plus", look="flat")
        self._form = form
        self._folded: list[_Folded] = []
        self._withheld: list[QWidget] = []
        self.clicked.connect(self._offer)
        form.buttons.insertWidget(0, self)

    def fold(self, field: QWidget, title: str) -> None:
        self._folded.append(_Folded(title, field))
        self._form.show_row_of(field, False)

    def is_folded(self, field: QWidget) -> bool:
        return any(one.field is field for one in self._folded)

    def unfold(self, field: QWidget) -> None:
        if self.is_folded(field):
            self._folded = [one for one in self._folded if one.field is not field]
            self._form.show_row_of(field, True)
            self._hide_if_empty()
            self.unfolded.emit()
            self._form.fit()

    def withhold(self, fields: list[QWidget]) -> None:
        """These make no sense for the thing as it is now, and are not listed until the next call."""
        self._withheld = fields
        self._hide_if_empty()

    def _listed(self) -> list[_Folded]:
        return [one for one in self._folded if one.field not in self._withheld]

    def _hide_if_empty(self) -> None:
        self.setVisible(bool(self._listed()))

    def _offer(self) -> None:
        """One field needs no menu."""
        listed = self._listed()
        if len(listed) == 1:
            self._ask_for(listed[0].field)
        else:
            show_menu(self, self._fill)

    def _fill(self, menu: Menu) -> None:
        for title, field in self._listed():
            menu.add(title, partial(self._ask_for, field))

    def _ask_for(self, field: QWidget) -> None:
        self.unfold(field)
        field.setFocus()
        if isinstance(field, QCheckBox):
            # Asking for it is the answer.
            field.setChecked(True)
