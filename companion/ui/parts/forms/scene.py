"""Small forms of the scene: a condition, a timer and the GM's notes."""

from PySide6.QtWidgets import QCheckBox

from companion.model.rules.conditions import AddCondition, AddTimer
from companion.model.rules.dungeon import EditScene, RevealLoot
from companion.text.language import _
from companion.text.things import item_label
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Field, Label, Stepper, row
from companion.ui.kit.look.scale import px
from companion.ui.parts.forms.draft import Draft
from companion.ui.parts.forms.form import Form, Question, text_area


def _rounds(at_zero: str) -> Stepper:
    stepper = Stepper(0, 0, 999)
    stepper.number.setSpecialValueText(at_zero)
    stepper.number.setFixedWidth(px(110))
    return stepper


def ask_condition(desk: Desk, target_id: str) -> None:
    name, rounds = Field(_("Poisoned, tied up, blessed…")), _rounds(_("until ended"))

    def add() -> None:
        desk.perform(AddCondition(target=target_id, name=name.text(), rounds=rounds.value() or None))

    title = _("Condition: {name}").format(name=desk.campaign.anyone(target_id).name)
    form = Question(desk.shell.dialog_parent(), title, _("Add"), add)
    form.add(_("Name"), name)
    form.add(_("Rounds"), rounds)
    form.present()
    name.setFocus()


def ask_timer(desk: Desk, scene: str | None, typed: str = "") -> Form:
    name, rounds = Field(_("Reinforcements, rising water…"), typed), _rounds(_("roll a d4"))
    hidden = QCheckBox(_("Hidden from the players"))

    def add() -> None:
        called = name.text().strip() or _("Timer")
        desk.perform(
            AddTimer(name=called, rounds=rounds.value() or None, hidden=hidden.isChecked(), scene=scene)
        )

    form = Question(desk.shell.dialog_parent(), _("Timer"), _("Add"), add)
    form.add(_("Name"), name)
    form.add(_("Rounds"), rounds)
    form.add("", hidden)
    form.present()
    (rounds if typed else name).setFocus()
    rounds.number.selectAll()
    return form


class SceneNotes(Form):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.shell.dialog_parent(), _("For the GM's eyes"), _("Done"))
        self._desk, self._scene = desk, desk.campaign.scene
        self.name = Field(_("The scene's name"), self._scene.name)
        self.notes = text_area(self._scene.notes, _("What lurks here?"), height=190)
        self.add(_("Scene"), self.name)
        self.add(_("Notes"), self.notes)
        if self._scene.loot:
            names = ", ".join(map(item_label, self._scene.loot[:12])) + ("…" if self._scene.loot[12:] else "")
            self.reveal = Button(_("To the stash"), lambda: self.conclude(self._reveal), "ui/chest")
            self.add(_("Hidden loot"), row(Label(names[:400], wrap=True), self.reveal))
        self.setMinimumWidth(px(560))
        self.confirm.setFocus()
        self._draft = Draft(
            self._scene, lambda: {"name": self.name.text().strip(), "notes": self.notes.toPlainText()}
        )
        desk.changed.connect(self._follow)

    def _follow(self) -> None:
        for scene in self._desk.campaign.scenes:
            if scene.id == self._scene.id:
                self._draft.follow(scene, {"name": self.name.setText, "notes": self.notes.setPlainText})

    def _reveal(self) -> None:
        self.submit()
        self._desk.perform(RevealLoot(scene=self._scene.id))

    def submit(self) -> None:
        if changes := self._draft.changes(self._desk.campaign.scene_by_id(self._scene.id)):
            self._desk.perform(EditScene(scene=self._scene.id, **changes))
