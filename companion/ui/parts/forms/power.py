"""The one editor of a power, and the list of a thing's powers that opens it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from companion.model.basics.expression import MAX_LENGTH, parse_expression
from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.basics.values import CHECK_STATS, MAX_AMOUNT, MAX_TEXT
from companion.model.state.power import Power
from companion.reading.powers import read_power
from companion.text.language import _, pgettext
from companion.text.powers import power_sentence
from companion.text.reading import not_understood
from companion.text.refusals import explain
from companion.text.words import stat_short
from companion.ui.kit.controls import Button, Choice, Field, Label, column, row
from companion.ui.kit.look import paint
from companion.ui.kit.look.scale import px
from companion.ui.kit.plain import no_mnemonic
from companion.ui.parts.forms.condition import (
    ConditionField,
    require_understood,
    rounds_stepper,
    show_reading,
)
from companion.ui.parts.forms.form import Form

_SENTENCE_WIDTH = 340


def _dice(field: Field) -> str | None:
    return str(parse_expression(field.text())) if field.text().strip() else None


class PowerEditor(Form):
    """The sentence and the fields follow each other. Only a foe's power is `timed`.

    With a `verb` of its own, it is for a power that is used at once.
    """

    def __init__(
        self,
        parent: QWidget,
        power: Power | None,
        save: Callable[[Power], object],
        verb: str = "",
        timed: bool = False,
    ) -> None:
        super().__init__(parent, _("Effect"), verb or (_("Save") if power else _("Add")))
        self._save, self._is_showing, self._trouble = save, False, ""
        self.acts = bool(verb)
        self.sentence = Field(_("Say it in words: all, dex or 2d6, half on a success"), longest=MAX_TEXT)
        self.understood = Label(size=12, wrap=True)
        self.understood.hide()
        self.name = Field(_("Fiery breath"))
        reaches = {
            "one": _("One"),
            "several": _("Several"),
            "all": pgettext("reach", "All"),
            "self": _("Oneself"),
        }
        self.at = Choice(reaches)
        self.save = Choice({"": pgettext("save", "None")} | {stat: stat_short(stat) for stat in CHECK_STATS})
        self.half = QCheckBox(_("A success still takes half the damage"))
        self.effect, self.dice = (
            Choice({"damage": _("Damage"), "heal": _("Heals")}),
            Field("2d6", longest=MAX_LENGTH),
        )
        self.condition, self.cures = ConditionField(), Field(_("A condition's name"))
        self.every = rounds_stepper(_("never"))
        self.below = rounds_stepper(_("never"), most=MAX_AMOUNT)
        self.on_hit = QCheckBox(_("When its attack hits"))
        self.text = Field(_("Words for the GM"), longest=MAX_TEXT)
        self.body.insertLayout(0, column(self.sentence, self.understood, spacing=3))
        self.add(_("Name"), self.name)
        self.add(_("Targets"), self.at)
        self.add(_("Heroes check"), self.save)
        self.add("", self.half)
        self.add(_("Dice"), row(self.effect, self.dice))
        self.add(_("Gives a condition"), self.condition)
        self.add(_("Ends a condition"), self.cures)
        timing = row(self.every, Label(_("or at health"), "muted"), self.below, None)
        self.add(_("Every N rounds"), timing)
        self.add("", self.on_hit)
        for part in (timing, self.on_hit):
            self.fields.setRowVisible(part, timed)
        self.add(_("Note"), self.text)
        self.setMinimumWidth(px(580))
        self._show(power or Power())
        self._follow_fields()
        self._connect()
        self.sentence.setFocus()

    def _connect(self) -> None:
        self.sentence.textEdited.connect(self._follow_sentence)
        signals = [field.textEdited for field in (self.name, self.dice, self.cures, self.text)]
        signals += [choice.chosen for choice in (self.at, self.save, self.effect)]
        signals += [self.half.toggled, self.on_hit.toggled, self.condition.changed]
        for signal in (*signals, self.every.number.valueChanged, self.below.number.valueChanged):
            signal.connect(self._follow_fields)

    def _show(self, power: Power) -> None:
        self._is_showing = True
        texts = {self.name: power.name, self.cures: power.cures, self.text: power.text}
        for field, text in (texts | {self.dice: power.damage or power.heal}).items():
            field.setText(text or "")
        self.at.set_value(power.at)
        self.save.set_value(power.save or "")
        self.effect.set_value("heal" if power.heal else "damage")
        self.half.setChecked(power.half)
        self.half.setEnabled(bool(power.save))
        self.condition.show_condition(power.condition)
        self.every.number.setValue(power.every or 0)
        self.below.number.setValue(power.below or 0)
        self.on_hit.setChecked(power.on_hit)
        self._is_showing = False

    def power(self) -> Power:
        """Raises Refusal."""
        with refusing_invalid():
            return Power(
                name=self.name.text(),
                text=self.text.text().strip(),
                at=self.at.value(),
                save=self.save.value() or None,
                half=self.half.isChecked() and bool(self.save.value()),
                damage=_dice(self.dice) if self.effect.value() == "damage" else None,
                heal=_dice(self.dice) if self.effect.value() == "heal" else None,
                condition=self.condition.condition,
                cures=self.cures.text().strip() or None,
                every=self.every.value() or None,
                below=self.below.value() or None,
                on_hit=self.on_hit.isChecked(),
            )

    def _follow_fields(self) -> None:
        if not self._is_showing:
            self.half.setEnabled(bool(self.save.value()))
            self._trouble = ""
            with suppress(Refusal):  # Dice that are half typed.
                self.sentence.setText(power_sentence(self.power()))
                self.sentence.setCursorPosition(0)
            show_reading(self.understood, "")

    def _follow_sentence(self, text: str) -> None:
        try:
            power, unread = read_power(text) if text.strip() else (Power(), [])
        except Refusal as refusal:
            self._trouble = explain(refusal)
            show_reading(self.understood, self._trouble)
        else:
            self._trouble = ""
            self._show(power)
            # What is not understood is kept as the note, so it is pointed out and not refused.
            show_reading(self.understood, not_understood(unread))

    def submit(self) -> None:
        require_understood(self._trouble or self.condition.trouble)
        if (power := self.power()) == Power():
            raise Refusal("empty_power")
        self._save(power)


class PowerList(QWidget):
    """Each power as a sentence that opens its editor. With none, it is one small button."""

    changed = Signal()

    def __init__(self, powers: Sequence[Power], most: int, timed: bool = False) -> None:
        super().__init__()
        self.powers = tuple(powers)
        self._most, self._timed = most, timed
        self.sentences: list[Button] = []
        self._rows: QWidget | None = None
        self.add = Button(_("Add an effect…"), partial(self._edit, None), "ui/zap", "flat")
        self._layout = column(row(self.add, None), spacing=3)
        self.setLayout(self._layout)
        self.show_powers(self.powers)

    def held(self) -> tuple[Power, ...]:
        return self.powers

    def show_powers(self, powers: Sequence[Power]) -> None:
        self.powers, self.sentences = tuple(powers), []
        if self._rows:
            self._rows.hide()
            self._rows.deleteLater()
        lines = column(spacing=3)
        for place, power in enumerate(self.powers):
            sentence = power_sentence(power)
            edit = Button(sentence, partial(self._edit, place), look="sentence", tip=sentence)
            wrapped = paint.wrap_within(sentence, _SENTENCE_WIDTH, 2, 13, paint.MEDIUM)
            edit.setText("\n".join(map(no_mnemonic, wrapped)))
            edit.setFixedWidth(px(_SENTENCE_WIDTH + 26))
            remove = Button("", partial(self._put, place, None), "ui/x", "flat", _("Delete"))
            lines.addLayout(row(edit, remove, None, spacing=3))
            self.sentences.append(edit)
        self._rows = QWidget()
        self._rows.setLayout(lines)
        self._layout.insertWidget(0, self._rows)
        self._rows.setVisible(bool(self.powers))
        self.add.setVisible(len(self.powers) < self._most)

    def _edit(self, place: int | None) -> None:
        power = None if place is None else self.powers[place]
        editor = PowerEditor(self.window(), power, partial(self._put, place), timed=self._timed)
        editor.setParent(self.window(), editor.windowFlags())
        editor.present()

    def _put(self, place: int | None, power: Power | None) -> None:
        place = len(self.powers) if place is None else place
        self.show_powers((*self.powers[:place], *filter(None, [power]), *self.powers[place + 1 :]))
        self.changed.emit()
        self.window().adjustSize()
