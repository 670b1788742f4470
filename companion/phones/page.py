"""What the phone's page is sent: words and numbers that are ready to show, since the page holds no rules."""

from typing import Any

from companion.model.hero import Hero, count_weapons
from companion.model.item import Item
from companion.model.odds import check_contest
from companion.model.players import PlayersView, ShownTarget
from companion.model.values import CHECK_STATS, SLOT_AREAS, SLOTS
from companion.text import words
from companion.text.guess import item_icon, target_icon
from companion.text.language import _, language
from companion.text.players import last_roll, turn_line
from companion.text.things import condition_label, item_label, item_summary

Json = dict[str, Any]
MOST_STASHED = 200


def page_words() -> Json:
    return {
        "language": language(),
        "title": words.product_name(),
        "difficulty": _("Difficulty"),
        "stash": words.area_name("stash"),
        "absorbed": words.area_name("absorbed"),
        "coin": _("The coin"),
        "party": _("Party"),
        "scene": _("In the scene"),
        "defense": _("Defense"),
        "emptySlot": _("Empty slot"),
        "emptyStash": _("Empty"),
        "tapWhere": _("Tap a slot, a hero or the stash"),
        "use": _("Use"),
        "useOn": _("Use on…"),
        "rollAt": _("Roll at…"),
        "justRoll": _("Just roll"),
        "spend": _("Spend it: +d12"),
        "spendAtTable": _("I roll at the table"),
        "give": _("Pass it on"),
        "takeOut": _("Take it out and use it: two actions"),
        "close": _("Close"),
        "offline": _("No connection to the GM's laptop. Trying again…"),
        "notSent": _("No answer from the GM's laptop. Check the sheet before you try again."),
        "badLink": _("This link doesn't work. Ask the GM for your QR code."),
    }


def page_state(view: PlayersView, hero: Hero, may_roll: bool) -> Json:
    roll = last_roll(view)
    return {
        "place": words.floor_title(view.floor, view.place),
        "difficulty": view.difficulty,
        "turn": turn_line(view),
        "mayRoll": may_roll,
        "hero": _brief(view, hero) | _sheet(view, hero),
        "party": [_brief(view, other) for other in view.heroes if other is not hero and not other.benched],
        "stash": [_item(item) for item in view.stash[-MOST_STASHED:]],
        "moreStashed": max(0, len(view.stash) - MOST_STASHED),
        "targets": [_target(target) for target in view.targets],
        "timers": [f"{timer.name}: {timer.left}" for timer in view.timers],
        "roll": roll and {"heading": roll[0], **roll[1]._asdict()},
    }


def _brief(view: PlayersView, hero: Hero) -> Json:
    return {
        **hero.model_dump(include={"id", "name", "color", "health", "max_health", "coin"}),
        "life": "" if hero.state == "up" else words.life_state(hero.state, hero.turns_left),
        "hasTurn": bool(view.round and view.round.turn == hero.id),
    }


def _sheet(view: PlayersView, hero: Hero) -> Json:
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
                "needed": words.needed(check_contest(view.options, hero.stat(stat), view.difficulty)),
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
