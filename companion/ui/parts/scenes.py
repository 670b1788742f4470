"""Menu entries about a scene, for the room's panel and the dungeon alike."""

from functools import partial

from companion.model.rules.dungeon import EditScene
from companion.model.rules.reuse import ResetScene
from companion.model.state.scene import MAX_WAYS, Scene
from companion.text import words
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.menu import Menu

_MOST_OFFERED = 40


def scene_name(scene: Scene) -> str:
    return scene.name or _("Unnamed room")


def add_way_entries(desk: Desk, scene: Scene, menu: Menu) -> None:
    """Scenes of this floor and its neighbours, ticked if a way leads there."""
    ways = [way.id for way in desk.campaign.ways_on(scene)]
    near = [one for one in desk.campaign.scenes if abs(one.floor - scene.floor) <= 1 and one.id != scene.id]
    near.sort(key=lambda one: (one.id not in ways, one.floor != scene.floor, -one.floor))
    for other in sorted(near[:_MOST_OFFERED], key=lambda one: (one.floor, desk.campaign.scenes.index(one))):
        changed = [way for way in ways if way != other.id] if other.id in ways else [*ways, other.id]
        switch = (
            partial(desk.run, EditScene(scene=scene.id, ways=tuple(changed)))
            if len(changed) <= MAX_WAYS
            else None
        )
        floor = "" if other.floor == scene.floor else words.floor_title(other.floor)
        menu.add(scene_name(other), switch, keys=floor, checked=other.id in ways)


def add_reset_entry(desk: Desk, scene: Scene, menu: Menu) -> None:
    reset = partial(desk.run, ResetScene(scene=scene.id)) if scene != scene.as_prepared() else None
    menu.add(_("Reset to how it was prepared"), reset, "ui/repeat")
