"""The menus of a hero, and of the party."""

from functools import partial

from companion.model.rules.checks import PatchUp
from companion.model.rules.coin import AwardCoin, GiveCoin, SpendCoin
from companion.model.rules.health import DeathRoll, Rest, Revive, rolls_for_life
from companion.model.rules.party import BenchHero, RemoveHero, SeatHero
from companion.model.rules.rounds import Act, Run
from companion.model.state.hero import Hero
from companion.text.language import _
from companion.text.things import advancement_lines
from companion.ui.desk.desk import Desk
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip


def hero_tip(hero: Hero) -> str:
    return tooltip(hero.name, hero.notes, *advancement_lines(hero))


def add_rest_entries(desk: Desk, heroes: tuple[str, ...] | None, menu: Menu) -> None:
    hours, days = (Rest(length=length, heroes=heroes) for length in ("hours", "days"))
    menu.add(_("A few hours: +10 health"), desk.runner(hours), "ui/rest")
    menu.add(_("A few days: full health"), desk.runner(days), "ui/sleep")


def add_health_entries(desk: Desk, hero: Hero, menu: Menu) -> None:
    if hero.state == "up":
        menu.add(_("Patch up"), partial(desk.aiming.roll, PatchUp(hero=hero.id)), "ui/patch")
    if rolls_for_life(desk.campaign, hero):
        menu.add(_("Roll for life"), partial(desk.aiming.roll, DeathRoll(hero=hero.id)), "ui/d20")
    if hero.state == "dead":
        menu.add(_("Revive"), desk.runner(Revive(hero=hero.id)), "ui/heart")
    elif hero.state != "dying":
        add_rest_entries(desk, (hero.id,), menu.branch(_("Rest"), "ui/rest"))


def add_coin_entries(desk: Desk, hero: Hero, menu: Menu) -> None:
    campaign = desk.campaign
    for other in campaign.playing:
        if other.id != hero.id:
            give = None if other.coin else desk.runner(GiveCoin(hero=hero.id, to=other.id))
            menu.add(_("Pass it: {name}").format(name=other.name), give, "ui/coin", other.color)
    menu.addSeparator()
    targets = menu.branch(_("Spend: +d12 to a target"), "ui/d20")
    for target in campaign.scene.targets:
        if target.left and not target.hidden:
            targets.add(target.name, partial(desk.aiming.roll, SpendCoin(hero=hero.id, target=target.id)))
    menu.add(_("Spend with no roll"), desk.runner(SpendCoin(hero=hero.id)))


def _add_seats(desk: Desk, hero: Hero, menu: Menu) -> None:
    playing = [(seat, other) for seat, other in enumerate(desk.campaign.heroes) if not other.benched]
    for number, (seat, other) in enumerate(playing, 1):
        if other.id != hero.id:
            text = _("To seat {number} ({name})").format(number=number, name=other.name)
            menu.add(text, desk.runner(SeatHero(hero=hero.id, seat=seat)))


def fill_hero_menu(desk: Desk, hero: Hero, menu: Menu) -> None:
    menu.add(_("Edit the sheet…"), partial(desk.forms.edit_hero, hero.id), "ui/pencil")
    if hero.owed:
        menu.add(_("Advance!"), partial(desk.forms.advance, hero.id), "ui/advance", "accent")
    menu.addSeparator()
    add_health_entries(desk, hero, menu)
    if desk.campaign.round and hero.state == "up":
        menu.add(_("Tick an action"), desk.runner(Act(hero=hero.id)), "ui/check")
        menu.add(_("Run"), desk.runner(Run(hero=hero.id)), "ui/run")
    if hero.coin:
        add_coin_entries(desk, hero, menu.branch(_("Coin"), "ui/coin"))
    else:
        menu.add(_("Award a coin"), desk.runner(AwardCoin(hero=hero.id)), "ui/coin")
    menu.add(_("Add a condition…"), partial(desk.forms.add_condition, hero.id), "ui/timer")
    menu.addSeparator()
    _add_seats(desk, hero, menu.branch(_("Change seat")))
    menu.add(_("Away this evening"), desk.runner(BenchHero(hero=hero.id)), "ui/eye-off")
    files = menu.branch(_("For the player"), "ui/upload")
    files.add(_("Save a hero file…"), partial(desk.tools.export_hero, hero.id), "ui/upload")
    files.add(_("Open a hero file…"), desk.tools.open_hero_file, "ui/folder-open")
    files.add(_("Print…"), partial(desk.tools.open_paper, hero.id), "ui/printer")
    menu.add(_("Remove from the party"), desk.runner(RemoveHero(hero=hero.id)), "ui/trash-2")


def fill_party_menu(desk: Desk, menu: Menu) -> None:
    menu.add(_("New hero…"), desk.forms.edit_hero, "ui/user-plus", keys="Ctrl+N")
    if desk.campaign.heroes:
        menu.addSeparator()
        menu.add(_("Playing this evening"), None)
    for hero in desk.campaign.heroes:
        switch = BenchHero(hero=hero.id, benched=not hero.benched)
        menu.add(hero.name, desk.runner(switch), checked=not hero.benched)
    menu.addSeparator()
    for hero_id in desk.shell.closed_sheets():
        text = _("Show the sheet: {name}").format(name=desk.campaign.hero(hero_id).name)
        menu.add(text, partial(desk.shell.show_sheet, hero_id), "ui/eye")
