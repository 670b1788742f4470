"""The menu of an item in play: using it, moving it, and splitting or sharing its stack."""

from collections.abc import Callable
from functools import partial

from companion.model.basics.values import Area
from companion.model.questions.moves import identifying, is_plain_stack, landing, sharing, spending
from companion.model.questions.offers import is_at_hand, offers
from companion.model.rules.gear import EditItem, MoveItem, RemoveItem
from companion.model.rules.stacks import SplitItem
from companion.model.state.campaign import Whereabouts
from companion.model.state.hero import Hero
from companion.reading.guess import item_icon
from companion.reading.numbers import read_count
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import Place
from companion.ui.kit.menu import Menu
from companion.ui.parts.colors import KIND_ROLES
from companion.ui.parts.gear.handling import ask_count, ask_number
from companion.ui.parts.links.showing import Words, add_link_entries


def _add_stack_entries(desk: Desk, place: Whereabouts, at: Place, menu: Menu) -> None:
    item, campaign = place.item, desk.campaign

    def split(area: Area, hero: str | None = None) -> Callable[[], None]:
        half = item.uses // 2

        def command_for(text: str) -> SplitItem:
            return SplitItem(item=item.id, uses=read_count(text, half), area=area, hero=hero)

        return partial(ask_number, desk, at, half, command_for)

    if share := sharing(campaign, place):
        each = _("Share out: {each} each").format(each=item.uses // len(campaign.living))
        menu.add(each, partial(desk.run, share), "ui/user-plus")
    if item.uses > 1 and place.area != "absorbed":
        parts = menu.branch(_("Split off some"), "ui/copy")
        parts.add(_("Beside the rest…"), split("stash" if place.owner is None else "backpack"))
        for hero in campaign.playing:
            if hero is not place.owner:
                parts.add(f"{hero.name}…", split("backpack", hero.id), "ui/heart", hero.color)
        if place.owner:
            parts.add(_("To the stash") + "…", split("stash"), "ui/chest")
    if item.shows_charges:
        menu.add(_("Set the charges…"), partial(ask_count, desk, at, item), "ui/zap")
    elif item.kind != "wis_spell":
        menu.add(_("Set the count…"), partial(ask_count, desk, at, item), "ui/plus")


def _add_ammo_entries(desk: Desk, place: Whereabouts, menu: Menu) -> None:
    """The twin of dropping arrows on a bow."""
    weapon, hero = place.item, place.owner
    if hero is None or weapon.kind != "weapon" or weapon.unknown:
        return
    branch, spent = menu.branch(_("Spends with each use")), hero.ammo_for(weapon)
    for stack in hero.items():
        if stack is spent or is_plain_stack(stack):
            edit = spending(weapon, None if stack is spent else stack.name)
            branch.add(stack.name, partial(desk.run, edit), checked=stack is spent)


def _add_uses(desk: Desk, menu: Menu, place: Whereabouts) -> None:
    hero = place.owner
    found = offers(desk.campaign, hero, place.item) if hero and is_at_hand(place) else None
    if not (hero and found and found.usual):
        return
    use = _("Take out and use (2 actions)") if found.actions > 1 else _("Use")
    if found.takes_several:
        menu.add(_("Use on…"), partial(desk.attempt, desk.picks.pick_item, hero.id, place.item), "ui/zap")
        return
    aimed = [offer for offer in found.usual if offer.target]
    at_once = next((one for one in found.usual if one.verb == "use" and one.target in (None, hero)), None)
    if at_once := found.usual[0] if found.reach == "self" else at_once:
        menu.add(use, partial(desk.roll, at_once.command), "ui/play")
    title = _("Use on an ally") if at_once else _("Use on…")
    if aimed and aimed[0].verb == "check" and found.power and found.power.heal:
        title = _("Heal")
    elif aimed and aimed[0].odds and aimed[0].target and aimed[0].target.side != "party":
        title = _("Roll against")
    branch = menu.branch(title, "ui/d20" if aimed and aimed[0].odds else None)
    for offer in aimed:
        if offer.target and offer is not at_once:
            icon, role = (
                ("ui/heart", offer.target.color) if isinstance(offer.target, Hero) else (None, "muted")
            )
            branch.add(offer.target.name, partial(desk.roll, offer.command), icon, role)


def _add_moves(desk: Desk, menu: Menu, place: Whereabouts) -> None:
    move = MoveItem(item=place.item.id, area="backpack")
    if place.area == "backpack":
        menu.add(_("Equip"), partial(desk.run, move.but(area="equipped")), "ui/chevron-up")
    elif place.area == "equipped":
        menu.add(_("To the backpack"), partial(desk.run, move), "ui/chevron-down")
    takers = menu.branch(_("Give to"), "ui/chevron-right")
    for hero in desk.campaign.playing:
        if hero is not place.owner and (gift := landing(desk.campaign, move.item, "backpack", hero.id, None)):
            takers.add(hero.name, partial(desk.run, gift), "ui/heart", hero.color)
    if stow := landing(desk.campaign, move.item, "stash", None, None):
        menu.add(_("To the stash"), partial(desk.run, stow), "ui/chest")
    if place.owner and place.area in ("equipped", "backpack"):
        slots = menu.branch(_("Swap with"))
        for area, held in (("equipped", place.owner.equipped), ("backpack", place.owner.backpack)):
            for slot, other in enumerate(held):
                if other and other.id != place.item.id:
                    slots.add(
                        other.name,
                        partial(desk.run, move.but(area=area, slot=slot)),
                        item_icon(other),
                        KIND_ROLES[other.kind],
                    )
            slots.addSeparator()


def fill_item_menu(desk: Desk, item_id: str, at: Place, menu: Menu) -> None:
    place = desk.campaign.locate(item_id)
    if identify := identifying(place.item):
        menu.add(_("Identify"), partial(desk.run, identify), "ui/eye", "accent")
    _add_uses(desk, menu, place)
    if not place.item.unknown:
        power = place.item.power
        add_link_entries(desk, [Words(place.item.description), Words(power.text if power else "")], menu)
    _add_ammo_entries(desk, place, menu)
    _add_stack_entries(desk, place, at, menu)
    menu.addSeparator()
    if place.area != "absorbed":
        _add_moves(desk, menu, place)
        menu.addSeparator()
    menu.add(_("Edit…"), partial(desk.tools.edit_item, place.item), "ui/pencil", keys="F2")
    if not place.item.unknown:
        veil = EditItem(item=item_id, to=place.item.as_spec().but(unknown=True))
        menu.add(_("Make it unidentified"), partial(desk.run, veil), "ui/eye-off")
    menu.add(_("Save to the library"), lambda: desk.tools.library.save([place.item.as_spec()]), "ui/library")
    menu.add(_("Delete"), partial(desk.run, RemoveItem(item=item_id)), "ui/trash-2", keys="Del")
