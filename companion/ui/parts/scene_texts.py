"""A scene's texts, as boxes keep them."""

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from companion.model.rules.dungeon import EditScene, SetPremise
from companion.ui.desk.desk import Desk
from companion.ui.parts.autosave import AutoSave, StoredText


def _scene_text(scene_id: str, field: str) -> StoredText:
    return StoredText(
        f"scene {scene_id} {field}",
        lambda campaign: getattr(campaign.scene_by_id(scene_id), field),
        lambda text: EditScene.from_fields({"scene": scene_id, field: text}),
    )


def premise_text(floor: int) -> StoredText:
    return StoredText(
        f"floor {floor} premise",
        lambda campaign: campaign.premise(floor),
        lambda text: SetPremise(floor=floor, text=text),
    )


class SceneTexts:
    """Keeps the three boxes. A picture dropped on one is for the scene, so they take no drops."""

    def __init__(
        self, desk: Desk, scene_id: str, name: QLineEdit, aloud: QPlainTextEdit, notes: QPlainTextEdit
    ) -> None:
        boxes: dict[str, QLineEdit | QPlainTextEdit] = {"name": name, "read_aloud": aloud, "notes": notes}
        self._saves = {
            field: AutoSave(desk, box, _scene_text(scene_id, field)) for field, box in boxes.items()
        }
        for box in boxes.values():
            box.setAcceptDrops(False)

    def turn_to(self, scene_id: str) -> None:
        for field, save in self._saves.items():
            save.turn_to(_scene_text(scene_id, field))

    def commit(self) -> bool:
        """False if what is typed was refused."""
        return all(save.commit() for save in self._saves.values())
