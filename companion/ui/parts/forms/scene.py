"""A scene's texts, as boxes keep them."""

from companion.model.rules.dungeon import EditScene
from companion.ui.parts.forms.kept import Subject


def scene_text(scene_id: str, field: str) -> Subject:
    return Subject(
        f"scene {scene_id} {field}",
        lambda campaign: getattr(campaign.scene_by_id(scene_id), field),
        lambda text: EditScene.model_validate({"scene": scene_id, field: text}),
    )
