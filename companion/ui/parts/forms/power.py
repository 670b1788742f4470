"""The one editor of a power, and the list of a thing's powers that opens it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from companion.model.basics.expression import MAX_LENGTH
from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.basics.values import CHECK_STATS, MAX_AMOUNT, MAX_TEXT
from companion.model.state.power import Power
from companion.reading.powers import read_power
from companion.text.language import _, pgettext
from companion.text.powers import power_sentence
from companion.text.reading import unread_note
from companion.text.refusals import explain
from companion.text.words import stat_short
from companion.ui.kit.controls import Button, Field, Label, column, row
from companion.ui.kit.look import paint
from companion.ui.kit.look.scale import px
from companion.ui.kit.pickers import Choice
from companion.ui.kit.plain import no_mnemonic
from companion.ui.parts.forms.binding import DICE, none_as
from companion.ui.parts.forms.condition import (
    ConditionField,
    require_understood,
    show_reading,
)
from companion.ui.parts.forms.editor import Editor
from companion.ui.parts.forms.form import Form, worded_stepper

_SENTENCE_WIDTH = 340


class PowerEditor(Editor):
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
        self._save, self._trouble = save, ""
        self.acts = bool(verb)
        self.sentence = Field(
            _("In words, for example: all, dex or 2d6, half on a success"), longest=MAX_TEXT
        )
        self.understood = Label(size=12, wrap=True)
        self.understood.hide()
        self.body.insertLayout(0, column(self.sentence, self.understood, spacing=3))
        self._bind_fields()
        self.show_row("every", timed)
        self.show_row("on_hit", timed)
        self.setMinimumWidth(px(580))
        self._show(power or Power())
        self._follow_fields()
        self.sentence.textEdited.connect(self._follow_sentence)
        self.edited.connect(self._follow_fields)
        self.sentence.setFocus()

    def _bind_fields(self) -> None:
        reaches = {
            "one": _("One"),
            "several": _("Several"),
            "all": pgettext("reach", "All"),
            "self": _("Oneself"),
        }
        saves = {"": pgettext("save", "None")} | {stat: stat_short(stat) for stat in CHECK_STATS}
        self.name = self.bind("name", _("Name"), Field(_("for example, Fiery breath")))
        self.at = self.bind("at", _("Targets"), Choice(reaches))
        self.save = self.bind("save", _("Heroes check"), Choice(saves), none_as(""))
        self.half = self.bind("half", "", QCheckBox(_("A success still takes half the damage")))
        self.dice = self.bind("dice", None, Field(_("for example, 2d6"), longest=MAX_LENGTH), DICE)
        self.bind(
            "effect", _("Dice"), Choice({"damage": _("Damage"), "heal": _("Heals")}), beside=[self.dice]
        )
        condition = ConditionField(self, self.more, in_a_power=True)
        self.condition = self.bind("condition", _("Gives a condition"), condition)
        condition.add_details()
        self.bind("cures", _("Ends a condition"), Field(_("for example, poison")), none_as(""))
        below = self.bind("below", None, worded_stepper(_("never"), most=MAX_AMOUNT), none_as(0))
        or_below = [Label(_("or once health is down to"), "muted"), below, None]
        self.bind("every", _("Rounds between uses"), worded_stepper(_("never")), none_as(0), or_below)
        self.bind("on_hit", "", QCheckBox(_("When its attack hits")))
        self.bind("text", _("Note"), Field(_("Words for the GM"), longest=MAX_TEXT))

    def _show(self, power: Power) -> None:
        # A power's `damage` and `heal` share one box, with a choice between them.
        dice = {"effect": "heal" if power.heal else "damage", "dice": power.damage or power.heal}
        self.show_fields(dict(power) | dice)
        self.half.setEnabled(bool(power.save))

    def power(self) -> Power:
        """Raises Refusal."""
        fields = self.read_fields()
        effect, dice = fields.pop("effect"), fields.pop("dice")
        fields[effect] = dice
        fields["half"] = fields["half"] and bool(fields["save"])
        with refusing_invalid():
            return Power(**fields)

    def _follow_fields(self) -> None:
        self.half.setEnabled(bool(self.save.value()))
        self._trouble = ""
        with suppress(Refusal):  # Dice that are half typed.
            self.sentence.setText(power_sentence(self.power(), exact=True))
            self.sentence.setCursorPosition(0)
        show_reading(self.understood, "")

    def _follow_sentence(self, text: str) -> None:
        try:
            read = read_power(text)
        except Refusal as refusal:
            self._trouble = explain(refusal)
            show_reading(self.understood, self._trouble)
        else:
            self._trouble = ""
            self._show(read.spec)
            show_reading(self.understood, "", unread_note(read.unread))
        self.grow_to_fit()

    def submit(self) -> None:
        require_understood(self._trouble or self.condition.trouble)
        if (power := self.power()) == Power():
            raise Refusal("empty_power")
        self._save(power)


class PowerList(QWidget):
    """Each power as a sentence that opens its editor. With none, it is one small button."""

    changed = Signal()

    def __init__(self, most: int, timed: bool = False) -> None:
        super().__init__()
        self._most, self._timed = most, timed
        self.sentences: list[Button] = []
        self._rows: QWidget | None = None
        self.add = Button(_("Add an effect…"), partial(self._edit, None), "ui/zap", "flat")
        self._layout = column(row(self.add, None), spacing=3)
        self.setLayout(self._layout)
        self.hold(())

    def held(self) -> tuple[Power, ...]:
        return self.powers

    def hold(self, powers: Sequence[Power]) -> None:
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
            line = row(edit, remove, None, spacing=3)
            # Unaligned, the small button would hold the whole line to its own height.
            line.setAlignment(remove, Qt.AlignmentFlag.AlignVCenter)
            lines.addLayout(line)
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
        self.hold((*self.powers[:place], *filter(None, [power]), *self.powers[place + 1 :]))
        self.changed.emit()
        if isinstance(form := self.window(), Form):
            form.fit()
