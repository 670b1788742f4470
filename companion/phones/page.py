"""What the phone's page is sent: words and numbers that are ready to show, since the page holds no rules."""

from typing import Any, NamedTuple

from companion.model.basics.values import CHECK_STATS, EASY_BONUS, SLOT_AREAS, SLOTS, CheckStat
from companion.model.questions.players import PlayersView, ShownTarget
from companion.model.rules.checks import better_stabilizing_stat
from companion.model.rules.contest import check_contest
from companion.model.state.hero import Hero, count_weapons
from companion.model.state.item import Item
from companion.reading.guess import item_icon, target_icon
from companion.text import words
from companion.text.language import _, language, pgettext
from companion.text.players import last_roll, turn_line
from companion.text.things import condition_label, item_label, item_summary

Json = dict[str, Any]
MOST_STASHED = 200


class Shifts(NamedTuple):
    """What easy and hard add to the next roll: `usual`, but for the targets in `at`."""

    usual: int
    at: dict[str, int]


def page_words() -> Json:
    return {
        "language": language(),
        "title": words.product_name(),
        "difficulty": _("Difficulty"),
        "absorbed": words.area_name("absorbed"),
        "coin": _("The coin"),
        "party": _("Party"),
        "scene": _("In the scene"),
        "defense": _("Defense"),
        "emptySlot": _("Empty slot"),
        "tapWhere": _("To move it, tap an empty slot, a hero or the stash"),
        "use": _("Use"),
        "useOn": _("Use on…"),
        "rollAt": _("Roll at…"),
        "castOn": _("Cast on…"),
        "swap": _("Swap with “{item}”"),
        "toStash": pgettext("phone", "To the stash"),
        "take": pgettext("phone", "Into the backpack"),
        "absorb": _("Absorb"),
        "askAbsorb": _("Absorb “{item}”? After that it can't be given or put back."),
        "received": _("You now have: {item}"),
        "more": pgettext("phone", "Read more"),
        "less": pgettext("phone", "Show less"),
        "justRoll": _("Just roll"),
        "spend": _("Spend it: +d12"),
        "spendAtTable": _("Spend it on a roll at the table"),
        "give": _("Pass it on"),
        "takeOut": _("Take it out and use it: two actions"),
        "close": _("Close"),
        "offline": _("No connection to the GM's laptop. Trying again…"),
        "notSent": _("No answer from the GM's laptop. Check the sheet before you try again."),
        "badLink": _("This link doesn't work. Ask the GM for your QR code."),
    }


def page_state(
    view: PlayersView, hero: Hero, may_roll: bool, shifts: Shifts, coin_target: str | None
) -> Json:
    roll = last_roll(view)
    return {
        "place": words.floor_title(view.floor, view.place),
        "difficulty": view.difficulty,
        "turn": turn_line(view),
        "mayRoll": may_roll,
        "hero": _brief(view, hero) | _sheet(view, hero, shifts),
        "shift": {"text": _shift_name(shifts.usual), "tone": "good" if shifts.usual > 0 else "bad"}
        if shifts.usual
        else None,
        "aid": _aid(view, hero, shifts.usual) if may_roll and hero.state == "up" else [],
        "coinTarget": coin_target,
        "party": [_brief(view, other) for other in view.heroes if other is not hero and not other.benched],
        "stash": [_item(item) for item in view.stash[-MOST_STASHED:]],
        "stashTitle": f"{words.area_name('stash')} · {len(view.stash)}",
        "moreStashed": max(0, len(view.stash) - MOST_STASHED),
        "targets": [_target(target) for target in view.targets],
        "timers": [f"{timer.name}: {timer.left}" for timer in view.timers],
        "roll": roll and roll._asdict(),
    }


def _shift_name(shift: int) -> str:
    return (_("Easy +{bonus}") if shift > 0 else _("Hard −{bonus}")).format(bonus=EASY_BONUS)


def _needed(view: PlayersView, hero: Hero, stat: CheckStat, shift: int) -> str:
    return words.needed(check_contest(view.options, hero.stat(stat) + shift, view.difficulty))


def _aid(view: PlayersView, hero: Hero, shift: int) -> list[Json]:
    """Patching up if wounded, and stabilizing each dying ally with the better stat."""
    offers: list[tuple[str, CheckStat, Json]] = []
    if hero.health < hero.max_health:
        offers.append((_("Patch up"), "con", {"do": "patch_up"}))
    better = better_stabilizing_stat(hero)
    for ally in view.heroes:
        if ally.state == "dying" and not ally.benched:
            label = _("Stabilize: {name}").format(name=ally.name)
            offers.append((label, better, {"do": "stabilize", "target": ally.id, "stat": better}))
    return [
        {"label": label, "needed": _needed(view, hero, stat, shift), "command": command | {"hero": hero.id}}
        for label, stat, command in offers
    ]


def _brief(view: PlayersView, hero: Hero) -> Json:
    return {
        **hero.model_dump(include={"id", "name", "color", "health", "max_health", "coin"}),
        "life": "" if hero.state == "up" else words.life_state(hero.state, hero.turns_left),
        "hasTurn": bool(view.round and view.round.turn == hero.id),
    }


def _sheet(view: PlayersView, hero: Hero, shifts: Shifts) -> Json:
    notes = {"equipped": words.weapon_count(count_weapons(hero.equipped))}
    return {
        "defense": hero.defense,
        "conditions": list(map(condition_label, hero.conditions)),
        "stats": [
            {
                "key": stat,
                "name": words.stat_name(stat),
                "short": words.stat_short(stat),
                "bonus": words.signed(hero.stat(stat)),
                "needed": _needed(view, hero, stat, shifts.usual),
                "neededAt": {
                    target.id: _needed(view, hero, stat, shifts.at[target.id])
                    for target in view.targets
                    if target.id in shifts.at
                },
            }
            for stat in CHECK_STATS
        ],
        "areas": [
            {
                "key": area,
                "title": f"{words.area_name(area)} {SLOTS - hero.slots(area).count(None)}/{SLOTS}",
                "note": notes.get(area, ""),
                "slots": [item and _item(item) for item in hero.slots(area)],
            }
            for area in SLOT_AREAS
        ],
        "absorbed": list(map(_item, hero.absorbed)),
    }


def _item(item: Item) -> Json:
    return {
        "id": item.id,
        "label": item_label(item),
        "kind": item.kind,
        "icon": item_icon(item),
        "summary": item_summary(item),
        "description": item.description,
        "stat": item.usual_stat,
        "heals": bool(item.heals),
        "die": f"d{item.die}" if item.die and not item.heals else "",
        "absorbs": item.kind == "wis_spell",
    }


def _target(target: ShownTarget) -> Json:
    return {
        "id": target.id,
        "name": target.name,
        "kind": target.kind,
        "icon": target.icon or target_icon(target.name, target.kind, target.boss),
        "done": target.done,
        "left": "" if target.left is None else f"{target.left}/{target.total}",
    }
