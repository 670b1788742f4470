"""A word to the GM about what the last step may have overlooked. The step itself stands."""

from functools import partial

from companion.model.log.entry import Entry
from companion.model.log.event import Prepared
from companion.model.log.roll_events import Finished, ItemUsed, RolledForLife
from companion.model.log.table_events import RoundBegan, SceneEntered
from companion.model.questions.foes_turn import moves_made, on_hit
from companion.model.questions.redactor import UNSEEN, open_entry, open_mention, open_power
from companion.model.rules.dungeon import RevealLoot
from companion.model.rules.timers import EditTimer
from companion.model.rules.use_commands import use_of
from companion.session.automatic import is_automatic
from companion.session.step import Step
from companion.text.language import _
from companion.text.log import entry_lines, event_line
from companion.text.results import result_of
from companion.text.things import power_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import WayOut

Reminder = tuple[str, list[WayOut]]


def _hand_out(desk: Desk, scene_id: str) -> list[WayOut]:
    return [WayOut(_("Give out the hidden loot"), partial(desk.run, RevealLoot(scene=scene_id)))]


def _of_use(desk: Desk, step: Step, shows_rolls: bool) -> Reminder | None:
    campaign, use = step.after, use_of(step.before, step.command)
    if use is None:
        return None
    # A roll's words are in the tray. What throws no die is not shown there.
    is_in_the_tray = shows_rolls and result_of(step.entry)
    text = open_power(campaign, use.user.id if use.user else None, use.power).text
    if text and not is_in_the_tray and not (use.item and use.item.item.unknown):
        return text, []
    if not (use.user and use.is_plain_attack):
        return None
    if open_entry(step.entry).has(Prepared):
        return _("Something unseen misses."), []
    foe, ways = campaign.target(use.user.id), []
    for index, hero_id in on_hit(campaign, foe, moves_made(step.before, step.command, step.entry.events)):
        name = power_name(open_power(campaign, foe.id, foe.powers[index]))
        ways.append(WayOut(name, partial(desk.attempt, desk.picks.pick_power, foe.id, index, [hero_id])))
    return (_("A hit brings more with it."), ways) if ways else None


def _of_timers(desk: Desk, step: Step) -> Reminder | None:
    was_running = {timer.id for timer in step.before.scene.timers if timer.left}
    for timer in step.after.scene.timers if step.entry.has(RoundBegan) else ():
        if timer.left or timer.id not in was_running:
            continue
        if open_mention(step.after, timer.id) is UNSEEN:
            reveal = EditTimer(timer=timer.id, hidden=False)
            return _("A hidden timer has run out."), [WayOut(_("Reveal"), partial(desk.run, reveal))]
        if timer.power:
            text = _("Time is up: {name}. Its effect comes in the foes' turn, or now.")
            use_now = WayOut(power_name(timer.power), partial(desk.attempt, desk.picks.pick_power, timer.id))
            return text.format(name=timer.name), [use_now]
    return None


def _reminder(desk: Desk, step: Step, shows_rolls: bool) -> Reminder | None:
    before, scene, undo = step.before.scene, step.after.scene, [WayOut(_("Undo"), desk.undo)]
    events = {type(event): event for event in open_entry(step.entry).events}
    if SceneEntered in events and scene.id != before.id:
        on_floor = (
            target for one in step.after.scenes if one.floor == before.floor for target in one.targets
        )
        if scene.floor > before.floor and any(target.boss and target.left for target in on_floor):
            text = _("The boss of floor {floor} is not beaten.")
            return text.format(floor=before.floor), undo
        if before.loot:
            return _("Loot is still hidden in the last room."), _hand_out(desk, before.id)
    if Finished in events and scene.loot and not any(target.is_a_threat for target in scene.targets):
        return _("Loot is hidden here."), _hand_out(desk, scene.id)
    used = events.get(ItemUsed)
    if (
        isinstance(used, ItemUsed)
        and used.heals
        and used.target
        and used.amount
        and used.before is not None
        and used.before == used.after
    ):
        return _("{target}: health was already full.").format(target=used.target.name), undo
    if reminder := _of_use(desk, step, shows_rolls) or _of_timers(desk, step):
        return reminder
    if is_automatic(step) and RolledForLife in events and "heroes" not in desk.settings.table_rolls:
        # The tray goes on showing the action that ended the turn.
        return " ".join(
            f"{event_line(one).text}." for one in step.entry.events if isinstance(one, RolledForLife)
        ), []
    if step.faces and not shows_rolls:
        return next(entry_lines(open_entry(step.entry))).text, []
    return None


def remind(desk: Desk, entry: Entry, shows_rolls: bool) -> None:
    """`shows_rolls` is whether the tray or the log is in sight."""
    step = desk.session.game.last_step
    if step and step.entry is entry and not entry.by and (reminder := _reminder(desk, step, shows_rolls)):
        desk.say(*reminder, look="notice")
