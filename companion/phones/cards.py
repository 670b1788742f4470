"""An item as a phone shows it: its tile, and its card with all that can and can't be done."""

from companion.model.basics.refusal import Refusal
from companion.model.questions.gear_offers import gift_offers, mark_off_offer, put_offers
from companion.model.questions.moves import joining
from companion.model.rules.item_use import actions_to_use
from companion.model.rules.stacks import SetCount
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.phones.buttons import Json, as_sent, dimmed
from companion.phones.choices import Choices
from companion.reading.guess import item_icon
from companion.text.language import _, pgettext
from companion.text.refusals import explain
from companion.text.things import item_label, item_summary


def item_card(campaign: Campaign, hero: Hero, place: Whereabouts, choices: Choices) -> Json:
    """Of one that the hero carries, or that lies in the stash."""
    choices.give_way()
    item = place.item
    moves, cannot = ([], []) if choices.barred else _moves(campaign, hero, place)
    card = {
        "id": item.id,
        "label": item_label(item),
        "name": item.name,
        "count": item_label(item).removeprefix(item.name).strip(),
        "stack": item.uses,
        "moves": moves,
        "cannot": cannot,
        "kind": item.kind,
        "icon": item_icon(item),
        "summary": item_summary(item, whole=bool(place.owner and hero.ammo_for(item))),
        "description": item.description,
        "lore": item.lore,
        "whyUnusable": explain(Refusal("unknown_item")) if item.unknown else "",
        "stat": item.usual_stat,
        "heals": bool(item.effect and item.effect.heal),
        "die": (item.effect and item.effect.damage) or "",
        "absorbs": item.kind == "wis_spell",
    }
    if place.owner is None:
        return card
    uses = choices.of_item(item)
    if not (uses or choices.barred) and (why := choices.why_unusable(item)):
        cannot.insert(0, dimmed(_("Use"), why))
    can_mark_off = mark_off_offer(place).usual and not choices.barred
    can_give = place.area != "absorbed" and not choices.barred
    return card | {
        "uses": uses,
        "helps": bool(item.effect and item.effect.is_help),
        "unpacks": bool(uses) and actions_to_use(campaign, place) > 1,
        "spendable": item.shown_count if can_mark_off else 0,
        "charged": item.shows_charges,
        "markOff": _one_fewer(item) if can_mark_off else None,
        "gifts": _gifts(campaign, place) if can_give else {},
    }


def _moves(campaign: Campaign, hero: Hero, place: Whereabouts) -> tuple[list[Json], list[Json]]:
    """Where one tap can put it, and where it can't."""
    labels = {
        "absorb": _("Absorb"),
        "pack": pgettext("phone", "Into the backpack"),
        "equip": _("Equip"),
        "stash": pgettext("phone", "To the stash"),
    }
    moves, cannot = [], []
    for offer in put_offers(campaign, hero, place):
        if offer.usual:
            move = as_sent(offer.command)
            # The page goes by `to`. The released `command` names the stack that it joins in the backpack.
            command = as_sent(joining(campaign, offer.command)) if offer.verb == "pack" else move
            to = {key: move[key] for key in ("area", "hero") if key in move}
            moves.append({"label": labels[offer.verb], "command": command, "to": to})
        elif offer.obstacle:
            cannot.append(dimmed(labels[offer.verb], offer.obstacle))
    return moves, cannot


def _gifts(campaign: Campaign, place: Whereabouts) -> dict[str, str]:
    """By each other hero's id: why they can't be given it, or else nothing."""
    whys = {
        offer.target.id: offer.gm_only or offer.obstacle
        for offer in gift_offers(campaign, place)
        if offer.target
    }
    return {hero_id: explain(why) if why else "" for hero_id, why in whys.items()}


def _one_fewer(item: Item) -> Json | None:
    """A released key, with the count that is to be left. The page itself sends `by`."""
    if item.shows_charges:
        return as_sent(SetCount(item=item.id, charges=item.shown_count - 1))
    return as_sent(SetCount(item=item.id, uses=item.uses - 1)) if item.uses > 1 else None
