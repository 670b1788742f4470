"""The menus of the strip's cards and timers."""

from collections.abc import Callable
from functools import partial

from companion.model.questions.offers import offers
from companion.model.questions.scene_offers import (
    kin_of,
    one_more_like,
    restoring,
    revealing_all,
    turning_into,
    usable_powers,
)
from companion.model.rules.conditions import RemoveCondition
from companion.model.rules.pictures import SetPicture
from companion.model.rules.play import Command
from companion.model.rules.targets import EditTarget, RemoveTarget
from companion.model.rules.timers import EditTimer, RemoveTimer
from companion.model.state.hero import Hero
from companion.model.state.scene import Target, TargetKind, Timer
from companion.reading.things import target_icon
from companion.text import words
from companion.text.language import _
from companion.text.things import condition_label, power_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.menu import Menu
from companion.ui.parts.conditions import add_condition_entries

_LONGEST_RESTART = 8


def _if_offered(desk: Desk, offered: Command | None) -> Callable[[], bool] | None:
    """An entry with no offer behind it is greyed out."""
    return partial(desk.run, offered) if offered else None


def _turning(desk: Desk, target: Target, kind: TargetKind) -> Callable[[], bool] | None:
    edit = turning_into(target, kind)
    return _if_offered(desk, edit.but(icon=target_icon(target.name, kind)) if edit else None)


def _fill_person_menu(desk: Desk, person: Target, menu: Menu) -> None:
    edit = EditTarget(target=person.id)
    menu.add(_("Name and notes…"), partial(desk.tools.edit_target, person), "ui/sticky-note", keys="F2")
    desk.tools.add_picture_entries(SetPicture(target=person.id), menu.branch(_("Picture"), "ui/image"))
    menu.add(_("Make them a foe"), _if_offered(desk, turning_into(person, "foe")), "ui/swords")
    menu.add(_("Make it an ally"), _if_offered(desk, turning_into(person, "ally")), "ui/user-plus")
    menu.add(
        _("Hidden from the players"),
        partial(desk.run, edit.but(hidden=not person.hidden)),
        checked=person.hidden,
    )
    menu.add(
        _("Remove from the room"), partial(desk.run, RemoveTarget(target=person.id)), "ui/trash-2", keys="Del"
    )


def fill_target_menu(desk: Desk, target: Target, menu: Menu) -> None:
    if target.kind == "person":
        _fill_person_menu(desk, target, menu)
        return
    edit = EditTarget(target=target.id)
    if target.hidden:
        menu.add(_("Reveal"), partial(desk.run, edit.but(hidden=False)), "ui/eye")
    victims = menu.branch(_("Attack"), "ui/sword")
    for offer in offers(desk.campaign, target, switches=desk.rolls.switches).legal:
        if offer.target and offer.odds:
            icon, role = (
                ("ui/shield", offer.target.color) if isinstance(offer.target, Hero) else (None, "muted")
            )
            face = words.needed(offer.odds.contest)
            victims.add(offer.target.name, partial(desk.roll, offer.command), icon, role, keys=face)
    if desk.call and target.id in desk.call.odds:
        menu.add(
            _("Out of harm's way: no check"), partial(desk.attempt, desk.picks.leave_out, target.id), "ui/x"
        )
    for index, power in enumerate(usable_powers(target)):
        menu.add(
            power_name(power),
            partial(desk.attempt, desk.picks.pick_power, target.id, index),
            "ui/zap",
            "accent",
        )
    menu.add(_("Edit…"), partial(desk.tools.edit_target, target), "ui/pencil", keys="F2")
    if restore := restoring(target):
        menu.add(_("Restore in full"), partial(desk.run, restore), "ui/heart")
    if one_more := one_more_like(target):
        menu.add(_("One more like it"), partial(desk.run, one_more), "ui/copy")
    add_condition_entries(desk, target, menu.branch(_("Condition"), "ui/zap"))
    for mark in target.conditions:
        text = _("End: {condition}").format(condition=condition_label(mark))
        menu.add(text, partial(desk.run, RemoveCondition(target=target.id, condition=mark.id)), "ui/x")
    menu.addSeparator()
    if target.side == "foes":
        menu.add(_("Boss"), partial(desk.run, edit.but(boss=not target.boss)), checked=target.boss)
        menu.add(_("Make it an ally"), _if_offered(desk, turning_into(target, "ally")))
        menu.add(_("Make it a task"), _turning(desk, target, "task"))
    elif target.side == "party":
        menu.add(_("Make it a foe"), _if_offered(desk, turning_into(target, "foe")))
    else:
        menu.add(_("Make it a foe"), _turning(desk, target, "foe"))
    menu.add(_("Make it a non-player character"), _turning(desk, target, "person"))
    desk.tools.add_picture_entries(SetPicture(target=target.id), menu.branch(_("Picture"), "ui/image"))
    if not target.hidden:
        menu.add(_("Hide from the players"), partial(desk.run, edit.but(hidden=True)), "ui/eye-off")
    if target.side == "foes":
        switch = edit.but(numbers_shown=not target.numbers_shown)
        menu.add(
            _("Numbers on the players' screens"), partial(desk.run, switch), checked=target.numbers_shown
        )
    if target.side != "neutral":
        menu.add(_("Save to the library"), lambda: desk.tools.library.save([kin_of(target)]), "ui/library")
    menu.add(
        _("Remove from the room"), partial(desk.run, RemoveTarget(target=target.id)), "ui/trash-2", keys="Del"
    )


def fill_timer_menu(desk: Desk, timer: Timer, menu: Menu) -> None:
    edit = EditTimer(timer=timer.id)
    menu.add(f"{timer.name}: {words.rounds(timer.left)}", None)
    if timer.power:
        menu.add(
            power_name(timer.power),
            partial(desk.attempt, desk.picks.pick_power, timer.id),
            "ui/zap",
            "accent",
        )
    menu.add(_("Edit…"), partial(desk.tools.edit_timer, timer), "ui/pencil", keys="F2")
    menu.add(
        _("One round less"),
        partial(desk.run, edit.but(left=timer.left - 1)) if timer.left else None,
        "ui/minus",
    )
    menu.add(
        _("One round more"), lambda: desk.attempt(lambda: desk.run(edit.but(left=timer.left + 1))), "ui/plus"
    )
    restart = menu.branch(_("Count anew"), "ui/repeat")
    for rounds in range(1, _LONGEST_RESTART + 1):
        restart.add(words.rounds(rounds), partial(desk.run, edit.but(left=rounds)))
    menu.add(
        _("Hidden from the players"),
        partial(desk.run, edit.but(hidden=not timer.hidden)),
        checked=timer.hidden,
    )
    menu.add(_("Delete"), partial(desk.run, RemoveTimer(timer=timer.id)), "ui/trash-2", keys="Del")


def fill_hidden_menu(desk: Desk, menu: Menu) -> None:
    hidden = desk.campaign.scene.hidden_things
    if reveal := revealing_all(desk.campaign.scene):
        menu.add(_("Reveal all foes and tasks"), partial(desk.run, reveal), "ui/eye")
    for thing in hidden:
        if isinstance(thing, Target):
            fill_target_menu(desk, thing, menu.branch(thing.name))
        else:
            fill_timer_menu(desk, thing, menu.branch(thing.name, "ui/timer"))
