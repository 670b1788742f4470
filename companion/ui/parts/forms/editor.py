"""A form for a thing's fields, each of which is declared once."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from companion.text.language import _
from companion.ui.kit.controls import Part, row
from companion.ui.parts.forms.binding import AS_IS, Binding, Conversion, access_to
from companion.ui.parts.forms.draft import Draft, Fields
from companion.ui.parts.forms.form import Form, text_area
from companion.ui.parts.forms.more import MoreFields

W = TypeVar("W", bound=QWidget)


class Editor(Form):
    """`bind` each field, `show_fields`, and then `begin_draft`. `edited` names what the user changed."""

    edited = Signal(str)

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent, title, verb)
        self._bindings: dict[str, Binding] = {}
        self._left_out: Fields = {}
        self._shown_once_set: set[str] = set()
        self._is_showing = False

    def bind(
        self,
        name: str,
        label: str | None,
        widget: W,
        conversion: Conversion = AS_IS,
        beside: Sequence[Part] = (),
    ) -> W:
        """Adds its row. With no `label` it gets none, and is to stand `beside` another field."""
        binding = Binding(widget, access_to(widget), conversion)
        self._bindings[name] = binding
        if label is not None:
            self.add(label, row(widget, *beside) if beside else widget)
        if label:
            (widget.focusProxy() or widget).setAccessibleName(label)
        binding.access.changed.connect(lambda *_new: self._announce(name))
        return widget

    @cached_property
    def more(self) -> MoreFields:
        """A form that folds nothing has no such button."""
        return MoreFields(self)

    def fold(self, name: str, title: str) -> None:
        """Its row stays out until `show_fields` fills it, or the user asks for it by its `title`."""
        self._shown_once_set.add(name)
        self.more.fold(self._bindings[name].widget, title)

    def _announce(self, name: str) -> None:
        if not self._is_showing:
            self.edited.emit(name)

    def bind_words(self, example: str) -> QPlainTextEdit:
        """A thing's rule words, and under them its folded lore."""
        description = self.bind("description", _("Rule words"), text_area("", example, 52))
        self.bind_lore()
        return description

    def bind_lore(self) -> None:
        self.lore = self.bind(
            "lore", _("Lore"), text_area("", _("Looks and history. Not shown at a roll."), 52)
        )
        self.fold("lore", _("Lore"))

    def show_fields(self, fields: Mapping[str, Any]) -> None:
        """Those that have no widget here are passed over."""
        self._is_showing = True
        for name, binding in self._bindings.items():
            if name in fields:
                binding.access.write(binding.conversion.to_widget(fields[name]))
            if name in self._shown_once_set and fields.get(name):
                self.more.unfold(binding.widget)
        self._is_showing = False

    def show_row(self, name: str, is_shown: bool) -> None:
        self.show_row_of(self._bindings[name].widget, is_shown)

    def leave_out(self, fields: Fields) -> None:
        """These fields read as given, whatever their widgets hold, until the next call."""
        self._left_out = {name: self._bindings[name].conversion.to_widget(fields[name]) for name in fields}

    def _held(self) -> Fields:
        return {name: binding.access.read() for name, binding in self._bindings.items()} | self._left_out

    def _converted(self, held: Fields) -> Fields:
        return {name: self._bindings[name].conversion.to_field(held[name]) for name in held}

    def read_fields(self) -> Fields:
        """All of them. Raises Refusal."""
        return self._converted(self._held())

    def begin_draft(self, thing: object) -> None:
        """The form now shows `thing`, and `changes` counts from here."""
        self._draft = Draft(thing, self._held)

    def changes(self, now: object) -> Fields:
        """What the user has changed, for the thing as it is `now`. Raises Refusal."""
        return self._converted(self._draft.changes(now))
