"""A word to the GM about what the last step may have overlooked. The step itself stands."""

from companion.model.rules.dungeon import RevealLoot
from companion.model.state.log import Entry
from companion.session.game import Step
from companion.text.language import _
from companion.text.log import entry_lines
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import WayOut
from companion.ui.panels.scene.menus import hidden_things

Reminder = tuple[str, list[WayOut]]


def _hand_out(desk: Desk, scene_id: str) -> list[WayOut]:
    return [WayOut(_("Give out the hidden loot"), desk.runner(RevealLoot(scene=scene_id)))]


def _reminder(desk: Desk, step: Step, shows_rolls: bool) -> Reminder | None:
    before, scene, undo = step.before.scene, step.after.scene, [WayOut(_("Undo"), desk.undo)]
    events = {event.code: event.data for event in step.entry.events}
    if "scene_entered" in events and scene.id != before.id:
        on_floor = (
            target for one in step.after.scenes if one.floor == before.floor for target in one.targets
        )
        if scene.floor > before.floor and any(target.boss and target.left for target in on_floor):
            text = _("The boss of floor {floor} is not beaten.")
            return text.format(floor=before.floor), undo
        if before.loot:
            return _("Loot is still hidden in the last scene."), _hand_out(desk, before.id)
    if "finished" in events and scene.loot and not any(target.can_attack for target in scene.targets):
        return _("Loot is hidden here."), _hand_out(desk, scene.id)
    if scene.id == before.id and len(hidden_things(scene)) > len(hidden_things(before)):
        return _("What is hidden is in the ⋯ menu beside the foes."), []
    used = events.get("item_used", {})
    if used.get("amount") and used["before"] == used["after"]:
        return _("{target}: health was already full.").format(**used), undo
    if step.faces and not shows_rolls:
        return next(entry_lines(step.entry)).text, []
    return None


def remind(desk: Desk, entry: Entry, shows_rolls: bool) -> None:
    """`shows_rolls` is whether the tray or the log is in sight."""
    step = desk.session.game.last_step
    if step and step.entry is entry and not entry.by and (reminder := _reminder(desk, step, shows_rolls)):
        desk.say(*reminder, look="notice")
