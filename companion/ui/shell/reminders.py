"""A word to the GM about what the last step may have overlooked. The step itself stands."""

from companion.model.log.entry import Entry
from companion.model.log.roll_events import Finished, ItemUsed
from companion.model.log.table_events import SceneEntered
from companion.model.questions.foes_turn import deeds_of, on_hit
from companion.model.rules.dungeon import RevealLoot
from companion.model.rules.foes import FoeAttack
from companion.model.rules.powers import UsePower
from companion.model.rules.rounds import NextTurn
from companion.model.rules.secrecy import in_the_open
from companion.model.rules.timers import EditTimer
from companion.session.step import Step
from companion.text.language import _
from companion.text.log import entry_lines
from companion.text.things import power_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import WayOut

Reminder = tuple[str, list[WayOut]]


def _hand_out(desk: Desk, scene_id: str) -> list[WayOut]:
    return [WayOut(_("Give out the hidden loot"), desk.runner(RevealLoot(scene=scene_id)))]


def _of_powers(desk: Desk, step: Step) -> Reminder | None:
    campaign, command = step.after, step.command
    if isinstance(command, UsePower) and (text := command.wielded(step.before).power.text):
        return text, []
    if isinstance(command, FoeAttack):
        foe = campaign.target(command.foe)
        earned = on_hit(campaign, foe, deeds_of(command, step.entry.events))
        ways = [
            WayOut(power_name(foe.powers[index]), desk.doing(desk.picks.pick_power, foe.id, index, [hero_id]))
            for index, hero_id in earned
        ]
        return (_("A hit brings more with it."), ways) if ways else None
    was_running = {timer.id for timer in step.before.scene.timers if timer.left}
    for timer in campaign.scene.timers if isinstance(command, NextTurn) else ():
        if timer.hidden and not timer.left and timer.id in was_running:
            reveal = EditTimer(timer=timer.id, hidden=False)
            return _("A hidden timer has run out."), [WayOut(_("Reveal"), desk.runner(reveal))]
        if timer.power and not timer.left and timer.id in was_running:
            text = _("Time is up: {name}. Its effect comes in the foes' turn, or now.").format(
                name=timer.name
            )
            return text, [WayOut(power_name(timer.power), desk.doing(desk.picks.pick_power, timer.id))]
    return None


def _reminder(desk: Desk, step: Step, shows_rolls: bool) -> Reminder | None:
    before, scene, undo = step.before.scene, step.after.scene, [WayOut(_("Undo"), desk.undo)]
    events = {type(event): event for event in step.entry.events}
    if SceneEntered in events and scene.id != before.id:
        on_floor = (
            target for one in step.after.scenes if one.floor == before.floor for target in one.targets
        )
        if scene.floor > before.floor and any(target.boss and target.left for target in on_floor):
            text = _("The boss of floor {floor} is not beaten.")
            return text.format(floor=before.floor), undo
        if before.loot:
            return _("Loot is still hidden in the last scene."), _hand_out(desk, before.id)
    if Finished in events and scene.loot and not any(target.can_attack for target in scene.targets):
        return _("Loot is hidden here."), _hand_out(desk, scene.id)
    if scene.id == before.id and len(scene.hidden_things) > len(before.hidden_things):
        return _("What is hidden is in the ⋯ menu beside the foes."), []
    used = events.get(ItemUsed)
    if (
        isinstance(used, ItemUsed)
        and used.heals
        and used.target
        and used.amount
        and used.before == used.after
    ):
        return _("{target}: health was already full.").format(target=used.target.name), undo
    if reminder := _of_powers(desk, step):
        return reminder
    if step.faces and not shows_rolls:
        return next(entry_lines(in_the_open(step.entry))).text, []
    return None


def remind(desk: Desk, entry: Entry, shows_rolls: bool) -> None:
    """`shows_rolls` is whether the tray or the log is in sight."""
    step = desk.session.game.last_step
    if step and step.entry is entry and not entry.by and (reminder := _reminder(desk, step, shows_rolls)):
        desk.say(*reminder, look="notice")
