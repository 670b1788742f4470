"""The form for the GM's notes on the scene in play."""

from companion.model.rules.dungeon import EditScene, RevealLoot
from companion.text.language import _
from companion.text.things import item_label
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Field, Label, row
from companion.ui.kit.look.scale import px
from companion.ui.parts.forms.draft import Draft
from companion.ui.parts.forms.form import Form, text_area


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
