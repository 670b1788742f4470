"""The form for the GM's notes on the scene in play."""

from companion.model.rules.dungeon import EditScene, RevealLoot
from companion.text.language import _
from companion.text.things import item_label
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Field, Label, row
from companion.ui.kit.look.scale import px
from companion.ui.parts.forms.form import Form, text_area
from companion.ui.parts.forms.kept import Kept, Subject


def scene_text(scene_id: str, field: str) -> Subject:
    return Subject(
        f"scene {scene_id} {field}",
        lambda campaign: getattr(campaign.scene_by_id(scene_id), field),
        lambda text: EditScene.model_validate({"scene": scene_id, field: text}),
    )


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
        self.cancel.hide()
        Kept(desk, self.name, scene_text(self._scene.id, "name"))
        Kept(desk, self.notes, scene_text(self._scene.id, "notes"))

    def _reveal(self) -> None:
        self.submit()
        self._desk.perform(RevealLoot(scene=self._scene.id))

    def submit(self) -> None:
        self._desk.keep_typed()
