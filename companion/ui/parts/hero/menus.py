"""The menus of a hero, and of the party."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.model.questions.offer import Verb
from companion.model.questions.offers import offers
from companion.model.rules.coin import AwardCoin
from companion.model.rules.health import Rest
from companion.model.rules.party import BenchHero, RemoveHero, SeatHero, TakePlace
from companion.model.rules.pictures import SetPicture
from companion.model.rules.play import Command
from companion.model.state.hero import Hero
from companion.text.language import _
from companion.text.words import signed, stat_short
from companion.ui.desk.desk import Desk
from companion.ui.kit.menu import Menu
from companion.ui.parts.conditions import add_condition_entries

if TYPE_CHECKING:
    from companion.exchange.starter import ReadyHero


def add_rest_entries(desk: Desk, heroes: tuple[str, ...] | None, menu: Menu) -> None:
    hours, days = (Rest(length=length, heroes=heroes) for length in ("hours", "days"))
    menu.add(_("A few hours: +10 health"), partial(desk.run, hours), "ui/rest")
    menu.add(_("A few days: full health"), partial(desk.run, days), "ui/sleep")


def _add_own_offers(desk: Desk, hero: Hero, menu: Menu) -> None:
    found = offers(desk.campaign, hero)
    entries: dict[Verb, tuple[str, str]] = {
        "patch_up": (_("Patch up"), "ui/patch"),
        "life_roll": (_("Roll for life"), "ui/d20"),
        "revive": (_("Revive"), "ui/heart"),
    }
    for verb, (text, icon) in entries.items():
        for offer in found.to(verb):
            menu.add(
                text,
                partial(desk.run, offer.command) if verb == "revive" else partial(desk.roll, offer.command),
                icon,
            )
    if found.to("rest"):
        add_rest_entries(desk, (hero.id,), menu.branch(_("Rest"), "ui/rest"))


def add_health_entries(desk: Desk, hero: Hero, menu: Menu) -> None:
    _add_own_offers(desk, hero, menu)
    menu.addSeparator()
    add_condition_entries(desk, hero, menu)


def add_coin_entries(desk: Desk, hero: Hero, menu: Menu) -> None:
    found = offers(desk.campaign, hero, "coin")
    gifts = {offer.target.id: offer.command for offer in found.to("give_coin") if offer.target}
    for other in desk.campaign.playing:
        if other.id != hero.id:
            give = partial(desk.run, gifts[other.id]) if other.id in gifts else None
            menu.add(_("Pass it: {name}").format(name=other.name), give, "ui/coin", other.color)
    menu.addSeparator()
    targets = menu.branch(_("Spend: +d12 to a target"), "ui/d20")
    for offer in found.to("spend_coin"):
        if offer.target:
            targets.add(offer.target.name, partial(desk.roll, offer.command))
        else:
            menu.add(_("Spend with no roll"), partial(desk.run, offer.command))


def _add_actions(desk: Desk, hero: Hero, menu: Menu) -> None:
    found, allies = offers(desk.campaign, hero), menu.branch(_("Help an ally"), "ui/user-plus")
    for offer in found.legal:
        if offer.verb == "help" and isinstance(offer.target, Hero):
            allies.add(offer.target.name, partial(desk.run, offer.command), "ui/heart", offer.target.color)
        elif offer.verb == "act":
            menu.add(_("Tick an action"), partial(desk.run, offer.command), "ui/check")
        elif offer.verb == "run":
            menu.add(_("Run"), partial(desk.run, offer.command), "ui/run")


def _add_seats(desk: Desk, hero: Hero, menu: Menu) -> None:
    playing = [(seat, other) for seat, other in enumerate(desk.campaign.heroes) if not other.benched]
    for number, (seat, other) in enumerate(playing, 1):
        if other.id != hero.id:
            text = _("To seat {number} ({name})").format(number=number, name=other.name)
            menu.add(text, partial(desk.run, SeatHero(hero=hero.id, seat=seat)))


def add_ready_heroes(desk: Desk, command: "Callable[[ReadyHero], Command]", menu: Menu) -> None:
    for ready in desk.tools.ready_heroes():
        best = sorted(ready.stats, key=ready.stats.__getitem__, reverse=True)[:2]
        about = ", ".join(f"{stat_short(stat)} {signed(ready.stats[stat])}" for stat in best)
        menu.add(ready.name, partial(desk.run, command(ready)), keys=about)


def add_heir_entries(desk: Desk, fallen: Hero, menu: Menu) -> None:
    menu.add(_("New hero…"), partial(desk.tools.ask_heir, fallen.id), "ui/user-plus")
    for hero in desk.campaign.heroes:
        if hero.id != fallen.id and hero.state != "dead" and (hero.benched or hero.is_blank):
            menu.add(
                hero.name,
                partial(desk.run, TakePlace(hero=hero.id, target=fallen.id)),
                "ui/user-plus",
                hero.color,
            )
    menu.addSeparator()
    add_ready_heroes(desk, lambda ready: ready.replacing(fallen.id), menu)


def fill_hero_menu(desk: Desk, hero: Hero, menu: Menu) -> None:
    menu.add(_("Edit the sheet…"), partial(desk.tools.edit_hero, hero.id), "ui/pencil")
    desk.tools.add_picture_entries(SetPicture(target=hero.id), menu.branch(_("Picture"), "ui/image"))
    if hero.state == "dead":
        add_heir_entries(desk, hero, menu.branch(_("A new hero takes this place"), "ui/user-plus"))
    if hero.owed:
        menu.add(_("Advance!"), partial(desk.tools.advance, hero.id), "ui/advance", "accent")
    menu.addSeparator()
    _add_own_offers(desk, hero, menu)
    _add_actions(desk, hero, menu)
    if hero.coin:
        add_coin_entries(desk, hero, menu.branch(_("Coin"), "ui/coin"))
    else:
        menu.add(_("Award a coin"), partial(desk.run, AwardCoin(hero=hero.id)), "ui/coin")
    add_condition_entries(desk, hero, menu.branch(_("Condition"), "ui/zap"))
    menu.addSeparator()
    _add_seats(desk, hero, menu.branch(_("Change seat")))
    menu.add(_("Away this evening"), partial(desk.run, BenchHero(hero=hero.id)), "ui/eye-off")
    menu.add(_("To a phone…"), partial(desk.tools.open_phone_of, hero.id), "ui/smartphone")
    files = menu.branch(_("On paper, or as a file"), "ui/printer")
    files.add(_("Save a hero file…"), partial(desk.tools.export_hero, hero.id), "ui/upload")
    files.add(_("Open a hero file…"), desk.tools.open_hero_file, "ui/folder-open")
    files.add(_("Print…"), partial(desk.tools.open_paper, hero.id), "ui/printer")
    menu.add(_("Remove from the party"), partial(desk.run, RemoveHero(hero=hero.id)), "ui/trash-2")


def fill_party_menu(desk: Desk, menu: Menu) -> None:
    menu.add(_("New hero…"), desk.tools.edit_hero, "ui/user-plus", keys="Ctrl+N")
    add_ready_heroes(desk, lambda ready: ready.joining(), menu.branch(_("A ready hero"), "ui/library"))
    if desk.campaign.heroes:
        menu.addSeparator()
        menu.add(_("Playing this evening"), None)
    for hero in desk.campaign.heroes:
        switch = BenchHero(hero=hero.id, benched=not hero.benched)
        menu.add(hero.name, partial(desk.run, switch), checked=not hero.benched)
    menu.addSeparator()
    for hero_id in desk.shell.closed_sheets():
        text = _("Show the sheet: {name}").format(name=desk.campaign.hero(hero_id).name)
        menu.add(text, partial(desk.shell.show_sheet, hero_id), "ui/eye")
