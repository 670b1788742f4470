"""The menus of the scene, its cards and its timers."""

from functools import partial

from companion.model.questions.offers import offers
from companion.model.rules.conditions import RemoveCondition
from companion.model.rules.dungeon import EnterScene, NextFloor, RevealLoot
from companion.model.rules.health import Heal
from companion.model.rules.pictures import SetPicture
from companion.model.rules.play import Batch
from companion.model.rules.targets import AddFoe, EditTarget, RemoveTarget
from companion.model.rules.timers import EditTimer, RemoveTimer
from companion.model.state.hero import Hero
from companion.model.state.scene import FoeSpec, Target, Timer
from companion.reading.things import target_icon
from companion.text import words
from companion.text.language import _
from companion.text.things import condition_label, power_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.menu import Menu
from companion.ui.parts.conditions import add_condition_entries

_LONGEST_RESTART = 8


def _fill_person_menu(desk: Desk, person: Target, menu: Menu) -> None:
    edit = EditTarget(target=person.id)
    menu.add(_("Name and notes…"), partial(desk.forms.edit_target, person), "ui/sticky-note", keys="F2")
    desk.forms.add_picture_entries(SetPicture(target=person.id), menu.branch(_("Picture"), "ui/image"))
    menu.add(_("Make them a foe"), desk.runner(edit.but(kind="foe")), "ui/swords")
    menu.add(
        _("Hidden from the players"), desk.runner(edit.but(hidden=not person.hidden)), checked=person.hidden
    )
    menu.add(
        _("Remove from the scene"), desk.runner(RemoveTarget(target=person.id)), "ui/trash-2", keys="Del"
    )


def fill_target_menu(desk: Desk, target: Target, menu: Menu) -> None:
    if target.kind == "person":
        _fill_person_menu(desk, target, menu)
        return
    edit = EditTarget(target=target.id)
    if target.hidden:
        menu.add(_("Reveal"), desk.runner(edit.but(hidden=False)), "ui/eye")
    else:
        victims = menu.branch(_("Attack"), "ui/sword")
        for offer in offers(desk.campaign, target, switches=desk.picks.switches).legal:
            if isinstance(hero := offer.target, Hero) and offer.odds:
                face = words.needed(offer.odds.contest)
                victims.add(hero.name, desk.roller(offer.command), "ui/shield", hero.color, keys=face)
    for index, power in enumerate(target.powers if target.left else ()):
        menu.add(power_name(power), desk.doing(desk.picks.pick_power, target.id, index), "ui/zap", "accent")
    menu.add(_("Edit…"), partial(desk.forms.edit_target, target), "ui/pencil", keys="F2")
    if target.left < target.total:
        menu.add(
            _("Restore in full"),
            desk.runner(Heal(target=target.id, amount=target.total - target.left)),
            "ui/heart",
        )
    if target.kind == "foe":
        menu.add(
            _("One more like it"),
            desk.runner(AddFoe.of(_kin_of(target), count=1, hidden=target.hidden, picture=target.picture)),
            "ui/copy",
        )
    add_condition_entries(desk, target, menu.branch(_("Condition"), "ui/zap"))
    for mark in target.conditions:
        text = _("End: {condition}").format(condition=condition_label(mark))
        menu.add(text, desk.runner(RemoveCondition(target=target.id, condition=mark.id)), "ui/x")
    menu.addSeparator()
    if target.kind == "foe":
        menu.add(_("Boss"), desk.runner(edit.but(boss=not target.boss)), checked=target.boss)
    kind, text = ("task", _("Make it a task")) if target.kind == "foe" else ("foe", _("Make it a foe"))
    menu.add(text, desk.runner(edit.but(kind=kind, boss=False, icon=target_icon(target.name, kind))))
    peaceful = edit.but(kind="person", icon=target_icon(target.name, "person"))
    menu.add(_("Neither foe nor task"), desk.runner(peaceful) if target.left else None)
    desk.forms.add_picture_entries(SetPicture(target=target.id), menu.branch(_("Picture"), "ui/image"))
    if not target.hidden:
        menu.add(_("Hide from the players"), desk.runner(edit.but(hidden=True)), "ui/eye-off")
    if target.kind == "foe":
        switch = edit.but(numbers_shown=not target.numbers_shown)
        menu.add(_("Numbers on the players' screens"), desk.runner(switch), checked=target.numbers_shown)
        menu.add(_("Save to the library"), lambda: desk.tools.library.save([_kin_of(target)]), "ui/library")
    menu.add(
        _("Remove from the scene"), desk.runner(RemoveTarget(target=target.id)), "ui/trash-2", keys="Del"
    )


def _kin_of(foe: Target) -> FoeSpec:
    """The foe without its number in the pack."""
    stem, _space, number = foe.name.rpartition(" ")
    return foe.as_spec().but(name=stem if stem.strip() and number.isdecimal() else foe.name)


def fill_timer_menu(desk: Desk, timer: Timer, menu: Menu) -> None:
    edit = EditTimer(timer=timer.id)
    menu.add(f"{timer.name}: {words.rounds(timer.left)}", None)
    if timer.power:
        menu.add(power_name(timer.power), desk.doing(desk.picks.pick_power, timer.id), "ui/zap", "accent")
    menu.add(_("Edit…"), partial(desk.forms.edit_timer, timer), "ui/pencil", keys="F2")
    menu.add(
        _("One round less"), desk.runner(edit.but(left=timer.left - 1)) if timer.left else None, "ui/minus"
    )
    menu.add(
        _("One round more"), lambda: desk.attempt(lambda: desk.run(edit.but(left=timer.left + 1))), "ui/plus"
    )
    restart = menu.branch(_("Count anew"), "ui/repeat")
    for rounds in range(1, _LONGEST_RESTART + 1):
        restart.add(words.rounds(rounds), desk.runner(edit.but(left=rounds)))
    menu.add(
        _("Hidden from the players"), desk.runner(edit.but(hidden=not timer.hidden)), checked=timer.hidden
    )
    menu.add(_("Delete"), desk.runner(RemoveTimer(timer=timer.id)), "ui/trash-2", keys="Del")


def _add_hidden(desk: Desk, menu: Menu) -> None:
    hidden = desk.campaign.scene.hidden_things
    reveals = tuple(EditTarget(target=one.id, hidden=False) for one in hidden if isinstance(one, Target))
    if reveals:
        menu.add(_("Reveal all foes and tasks"), desk.runner(Batch(commands=reveals)), "ui/eye")
    for thing in hidden:
        if isinstance(thing, Target):
            fill_target_menu(desk, thing, menu.branch(thing.name))
        else:
            fill_timer_menu(desk, thing, menu.branch(thing.name, "ui/timer"))


def fill_scene_menu(desk: Desk, menu: Menu) -> None:
    scene = desk.campaign.scene
    _add_hidden(desk, menu.branch(_("Hidden"), "ui/eye-off"))
    menu.add(_("New foe…"), partial(desk.forms.new_target, "foe"), "ui/skull")
    menu.add(_("New task…"), partial(desk.forms.new_target, "task"), "ui/chest")
    menu.add(_("New person…"), partial(desk.forms.new_target, "person"), "ui/user-plus")
    menu.add(_("New timer…"), desk.forms.new_timer, "ui/timer")
    menu.add(_("A save or another effect…"), desk.forms.make_up_power, "ui/zap", keys="Ctrl+R")
    menu.addSeparator()
    done = tuple(RemoveTarget(target=target.id) for target in scene.targets if not target.left)
    menu.add(
        _("Clear fallen foes and finished tasks"),
        desk.runner(Batch(commands=done)) if done else None,
        "ui/trash-2",
    )
    if scene.loot:
        menu.add(_("Give out the hidden loot"), desk.runner(RevealLoot()), "ui/chest")
    menu.addSeparator()
    menu.add(
        _("Next scene"),
        partial(go_on, desk) if next_scene(desk) else None,
        "ui/play",
        keys="Ctrl+Shift+D",
    )
    menu.add(_("Next floor"), partial(go_down, desk), "ui/dungeon")


def next_scene(desk: Desk) -> str | None:
    """Of several ways, the first that is yet to be taken."""
    ways = sorted(desk.campaign.ways_on(desk.campaign.scene), key=lambda scene: scene.visited)
    return ways[0].id if ways else None


def go_on(desk: Desk) -> None:
    """Without opening the dungeon in front of the players."""
    if scene := next_scene(desk):
        desk.run(EnterScene(scene=scene))


def go_down(desk: Desk) -> None:
    """To the first scene prepared on the floor below, or else to an empty one."""
    campaign = desk.campaign
    prepared = next((scene for scene in campaign.scenes if scene.floor == campaign.scene.floor + 1), None)
    desk.run(EnterScene(scene=prepared.id) if prepared else NextFloor())
