"""Taking back one step, or changing it, while the rest of the play stays."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from companion.model.basics.dice import Dice, DieNeeded
from companion.model.basics.refusal import Refusal
from companion.model.log.event import Event
from companion.model.questions.amounts import USUAL_BENDS, Bend, Share, bent, shares_of
from companion.model.questions.redactor import open_die_owner, open_refusal
from companion.model.questions.ways_out import other_aims
from companion.model.rules.d20 import D20Command
from companion.model.rules.play import Command
from companion.reading.numbers import read_faces
from companion.session.replay import Change, Replay
from companion.session.step import Step
from companion.text import words
from companion.text.amounts import bend_name
from companion.text.language import _, ngettext
from companion.text.log import first_line
from companion.text.refusals import explain
from companion.text.take_back import differences
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, ElidedLabel, Field, Label, PromptField, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.lists import ListRow, ListView
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Menu, show_menu
from companion.ui.kit.worker import Worker
from companion.ui.parts.amounts_row import AmountsRow

_MOST_AIMS = 30
_MOST_ROWS = 1_000
_LONGEST_FACES = 30_000


def _verb(change: Change | None) -> str:
    return _("Change the step") if change else _("Remove the step")


class TakeBackDialog(Dialog):
    """The step is removed unless something in it is changed. Nothing happens before `confirm`."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.shell.dialog_parent(), _("Take back a step"))
        self._desk, self._worker = desk, Worker(self)
        self._number = 0
        self._steps: list[Step] = []
        self._command = Command()
        self._answers: list[int] = []
        self._need: DieNeeded | None = None
        self._replay: Replay | None = None
        self.what = ElidedLabel(14, 600)
        self.instead = Label(_("Or change it:"), "muted")
        self.target: Button = Button("", lambda: show_menu(self.target, self._fill_aims), "ui/chevron-down")
        self.faces = Field(_("Faces"), longest=_LONGEST_FACES)
        self.faces.setFixedWidth(px(170))
        self.shifts = {
            which: Button(name, partial(self._shift, which))
            for which, name in (("easy", _("Easy roll")), ("hard", _("Hard roll")))
        }
        for button in self.shifts.values():
            button.setCheckable(True)
        self.amounts = AmountsRow(self._bend)
        self.preview = ListView(24)
        self.status = Label(tone="muted", wrap=True)
        self.answer = PromptField("", self._answer)
        self.roll = Button(_("Let the program roll it"), partial(self._answer, ""))
        self.confirm = Button(_("Remove the step"), self._confirm, look="primary")
        self.body.addWidget(self.what)
        self.body.addLayout(row(self.instead, self.target, self.faces, *self.shifts.values(), None))
        self.body.addWidget(self.amounts)
        self.body.addWidget(self.preview, 1)
        self.body.addWidget(self.status)
        self.body.addLayout(row(self.answer, self.roll))
        self.body.addLayout(row(None, Button(_("Cancel"), self.reject), self.confirm))
        self.size_to(680, 420)
        self.faces.textEdited.connect(self._start_over)
        self.faces.returnPressed.connect(self.confirm.click)
        self.amounts.number.returnPressed.connect(self.confirm.click)
        desk.changed.connect(self._follow)

    def show_step(self, entry_number: int) -> None:
        self._number, self._steps = entry_number, []
        self.faces.clearFocus()
        self._start_over()

    def _follow(self) -> None:
        """Play goes on meanwhile, so the preview is made anew."""
        if self.isVisible():
            self._start_over()

    def _start_over(self) -> None:
        self._answers = []
        self._worker.run_in_slices(self._work())

    def _work(self) -> Iterator[object]:
        self._show(_("Reading…"))
        steps = []
        try:
            for step in self._desk.session.game.steps_back_to(self._number):
                steps.append(step)
                yield step
        except Refusal:
            self._steps = []
            self._show_controls(None)
            self._show(_("This line is no step that can be taken back: it is undone already, or too old."))
            return
        is_new, self._steps = not self._steps, steps[::-1]
        if is_new:
            self._command = steps[-1].command
            self.amounts.show_shares(steps[-1].before, shares_of(self._command, steps[-1].entry.events))
            self.faces.setText(" ".join(map(str, steps[-1].faces)))
            self.faces.setCursorPosition(0)
        self._show_controls(steps[-1])
        if (faces := read_faces(self.faces.text().strip())) is None:
            self._show(_("Type the faces as numbers: 14 5."))
            return
        change: Change | None = Change(self._command, tuple(faces))
        if change == (steps[-1].command, steps[-1].faces):
            change = None
        self.confirm.set_text(_verb(change))
        replay = Replay(self._steps, change, Dice(self._answers, ("heroes", "foes"), as_spoken=True))
        try:
            for done, _step in enumerate(replay.play()):
                self.status.setText(f"{_('Reading…')} {done * 100 // len(steps)}%")
                yield done
        except DieNeeded as need:
            self._ask(need.with_traceback(None), replay.at)
        except Refusal as refusal:
            self._show(explain(open_refusal(self._steps[0].before, refusal)))
        else:
            self._offer(replay)

    def _show(self, status: str, replay: Replay | None = None, need: DieNeeded | None = None) -> None:
        self._replay, self._need = replay, need
        found = islice(differences(replay, self._desk.campaign), _MOST_ROWS) if replay else ()
        self.preview.set_rows([ListRow(text, role=tone, struck=struck) for text, tone, struck in found])
        self.preview.setCurrentIndex(self.preview.rootIndex())
        self.status.setText(status)
        # Or the keyboard would pass on to the faces.
        self.confirm.clearFocus()
        self.answer.clearFocus()
        self.answer.setVisible(bool(need))
        self.roll.setVisible(bool(need))
        self.confirm.setEnabled(bool(replay))

    def _offer(self, replay: Replay) -> None:
        kept, broken = len(replay.steps) - 1 - len(replay.broken), len(replay.broken) - len(replay.narrowed)
        stays = ngettext(
            "{n} later step stays, with its dice.", "{n} later steps stay, with their dice.", kept
        )
        self._show(stays.format(n=kept) if kept else "", replay)
        if broken:
            too = ngettext("{verb}, and drop {n} more step", "{verb}, and drop {n} more steps", broken)
            self.confirm.set_text(too.format(verb=_verb(replay.change), n=broken))
        elif replay.narrowed:
            self.confirm.set_text(
                _("{verb}, and drop what no longer works").format(verb=_verb(replay.change))
            )
        if not self._is_typing:
            self.confirm.setFocus()

    def _ask(self, need: DieNeeded, step: Step) -> None:
        asked = _("One more die is needed for “{what}”.").format(what=first_line(step.entry))
        self._show(asked, need=need)
        whose = words.die_owner(open_die_owner(step.before, need.label))
        self.answer.setPlaceholderText(" · ".join(filter(None, (whose, words.face_prompt(need)))))
        self.answer.setAccessibleName(self.answer.placeholderText())
        if not self._is_typing:
            self.answer.setFocus()

    @property
    def _is_typing(self) -> bool:
        return self.faces.hasFocus() or self.amounts.number.hasFocus()

    def _answer(self, text: str) -> bool:
        """With no text, the program rolls."""
        need, faces = self._need, read_faces(text)
        if need is None or faces is None:
            return False

        def take() -> None:
            self._answers = [*need.faces, *(throw.face for throw in need.answered(faces, as_spoken=True))]
            self._worker.run_in_slices(self._work())

        self._desk.note_widget(self.answer)
        return self._desk.attempt(take)

    # Changing the step

    def _show_controls(self, step: Step | None) -> None:
        is_open = bool(step) and not any(event.secret for event in (step.entry.events if step else ()))
        names = self._aim_names() if is_open else []
        self.what.set_text(first_line(step.entry) if step else "")
        self.target.set_text(names[0][:24] if len(names) == 1 else _("Targets"))
        self.target.setVisible(bool(names))
        self.faces.setVisible(is_open and bool(step and step.faces))
        for which, button in self.shifts.items():
            button.setVisible(is_open and isinstance(self._command, D20Command))
            button.setChecked(getattr(self._command, which, False))
        self.amounts.setVisible(bool(step and self.amounts.shares))
        self.instead.setVisible(
            not all(one.isHidden() for one in (self.target, self.faces, self.shifts["easy"]))
        )

    def _aim_names(self) -> list[str]:
        before = self._steps[0].before
        aims = [before.find_anyone(one) for one in self._command.aims]
        return [one.name for one in aims if one][:_MOST_AIMS] if all(aims) else []

    def _fill_aims(self, menu: Menu) -> None:
        names, aims = self._aim_names(), self._command.aims
        for place, name in enumerate(names):
            branch = menu.branch(f"{place + 1}. {name}") if len(names) > 1 else menu
            for one in other_aims(self._steps[0].before, self._command, place):
                branch.add(one.name, partial(self._aim, place, one.id), checked=one.id == aims[place])

    def _aim(self, place: int, some_id: str) -> None:
        self._command = self._command.aimed_at(place, some_id)
        # The amounts were those of the former targets.
        self.amounts.show_shares(self._steps[0].before, [])
        self._start_over()

    def _bend(self, shares: Sequence[Share], bend: Bend | None) -> None:
        self._command = bent(self._command, shares, bend)
        self._start_over()

    def _shift(self, which: str) -> None:
        self._command = self._command.but(**{which: self.shifts[which].isChecked()})
        self._start_over()

    def _confirm(self) -> None:
        self._desk.keep_typed()
        if replay := self._replay:
            self._desk.note_widget(self.confirm)
            self._desk.changed.disconnect(self._follow)
            if self._desk.attempt(self._desk.session.take_back, replay, drops=True):
                self.accept()
            else:
                self._desk.changed.connect(self._follow)


def open_step(desk: Desk, entry_number: int) -> None:
    desk.tools.show_one(TakeBackDialog, desk).show_step(entry_number)


def add_amount_entries(desk: Desk, entry_number: int, event: Event | None, menu: Menu) -> None:
    """For a step of this run. Any other number, or an older step, takes the dialog."""
    step = next((one for one in desk.session.game.steps_back() if entry_number in one.numbers), None)
    shares = shares_of(step.command, step.entry.events) if step else []
    if step is None or not shares:
        return
    own = [share for share in shares if share.event == event][:1]
    choices = [(menu, own or shares)] if own or len(shares) == 1 else []
    if len(shares) > 1:
        choices.append((menu.branch(_("For all of this step")), shares))
    for branch, chosen in choices:
        for text, bend in USUAL_BENDS.items():
            correct = partial(desk.attempt, desk.rolls.correct, step, bent(step.command, chosen, bend))
            branch.add(bend_name(bend), correct, keys=text)
    menu.addSeparator()
