"""Ties a widget to one field of a thing: how the field is shown in it, and read back."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, runtime_checkable

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from companion.model.basics.expression import parse_expression
from companion.ui.kit.pickers import Choice, Stepper


class Conversion(NamedTuple):
    """Between a field's value and what its widget holds. `to_field` may raise Refusal."""

    to_widget: Callable[[Any], Any]
    to_field: Callable[[Any], Any]


def none_as(blank: object) -> Conversion:
    """For a field that may be None, which its widget shows as `blank`."""
    return Conversion(
        lambda value: blank if value is None else value, lambda held: None if held == blank else held
    )


AS_IS = Conversion(lambda value: value, lambda held: held)
DICE = Conversion(lambda dice: dice or "", lambda text: str(parse_expression(text)) if text else None)
# For one thing or None, in a widget that holds a list.
AT_MOST_ONE = Conversion(lambda one: (one,) if one else (), lambda held: held[0] if held else None)


@runtime_checkable
class OwnField(Protocol):
    """A widget that is none of Qt's or the kit's, and so must tell what it holds."""

    @property
    def changed(self) -> SignalInstance: ...

    def held(self) -> Any: ...

    def hold(self, value: Any) -> None: ...


class Access(NamedTuple):
    read: Callable[[], Any]
    write: Callable[[Any], object]
    changed: SignalInstance


def access_to(widget: QWidget) -> Access:
    match widget:
        case OwnField():
            return Access(widget.held, widget.hold, widget.changed)
        case QLineEdit():
            return Access(lambda: widget.text().strip(), widget.setText, widget.textEdited)
        case QPlainTextEdit():
            return Access(widget.toPlainText, widget.setPlainText, widget.textChanged)
        case QCheckBox():
            return Access(widget.isChecked, widget.setChecked, widget.toggled)
        case Stepper():
            return Access(widget.value, widget.number.setValue, widget.number.valueChanged)
        case Choice():
            return Access(widget.value, widget.set_value, widget.chosen)
    raise TypeError(f"{type(widget).__name__} can't hold a field")


class Binding(NamedTuple):
    widget: QWidget
    access: Access
    conversion: Conversion
