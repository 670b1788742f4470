"""What the phone's page is sent: words and numbers that are ready to show, since the page holds no rules."""

from companion.model.basics.values import CHECK_STATS, EASY_BONUS, SLOT_AREAS, SLOTS
from companion.model.questions.players import PlayersView, ShownTarget, has_turn
from companion.model.rules.contest import shift_of
from companion.model.state.condition import Condition
from companion.model.state.hero import Hero, count_weapons
from companion.model.state.item import Item
from companion.phones.choices import Choices, Json
from companion.reading.guess import item_icon
from companion.reading.things import target_icon
from companion.text import words
from companion.text.language import _, language, pgettext
from companion.text.players import call_line, last_roll, needed_in_call, turn_line
from companion.text.things import condition_about, condition_label, item_label, item_summary

MOST_STASHED = 200


def page_words() -> Json:
    """No key is ever dropped from here or from the state: the routes are public."""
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
        "help": _("Help an ally…"),
        "markOff": _("Mark one off"),
        "go": _("Done"),
        "close": _("Close"),
        "offline": _("No connection to the GM's laptop. Trying again…"),
        "notSent": _("No answer from the GM's laptop. Check the sheet before you try again."),
        "badLink": _("This link doesn't work. Ask the GM for your QR code."),
    }


def page_state(view: PlayersView, hero: Hero, choices: Choices) -> Json:
    roll, shift = last_roll(view), shift_of(bool(choices.switches.easy), choices.switches.hard)
    needed = needed_in_call(view, hero.id)
    return {
        "place": words.floor_title(view.floor, view.place),
        "difficulty": view.difficulty,
        "turn": turn_line(view),
        "call": {"text": call_line(view), "needed": needed} if needed else None,
        "mayRoll": choices.may_roll,
        "hero": _brief(view, hero) | _sheet(hero, choices),
        "shift": {"text": _shift_name(shift), "tone": "good" if shift > 0 else "bad"} if shift else None,
        "aid": choices.aid(),
        "helps": choices.helps(),
        **choices.coin(),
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


def _brief(view: PlayersView, hero: Hero) -> Json:
    return {
        **hero.model_dump(include={"id", "name", "color", "health", "max_health", "coin"}),
        "life": "" if hero.state == "up" else words.life_state(hero.state, hero.turns_left),
        "hasTurn": has_turn(view.round, hero),
    }


def _sheet(hero: Hero, choices: Choices) -> Json:
    notes = {"equipped": words.weapon_count(count_weapons(hero.equipped))}
    return {
        "defense": hero.defense,
        "conditions": list(map(condition_label, hero.conditions)),
        "effects": list(map(_condition, hero.conditions)),
        "stats": [
            {
                "key": stat,
                "name": words.stat_name(stat),
                "short": words.stat_short(stat),
                "bonus": words.signed(hero.stat(stat)),
                **choices.of_stat(stat),
            }
            for stat in CHECK_STATS
        ],
        "areas": [
            {
                "key": area,
                "title": f"{words.area_name(area)} {SLOTS - hero.slots(area).count(None)}/{SLOTS}",
                "note": notes.get(area, ""),
                "slots": [item and _carried(item, choices) for item in hero.slots(area)],
            }
            for area in SLOT_AREAS
        ],
        "absorbed": [_carried(spell, choices) for spell in hero.absorbed],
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
        "heals": bool(item.effect and item.effect.heal),
        "die": (item.effect and item.effect.damage) or "",
        "absorbs": item.kind == "wis_spell",
    }


def _carried(item: Item, choices: Choices) -> Json:
    return _item(item) | {"uses": choices.of_item(item), "markOff": choices.mark_off(item)}


def _condition(condition: Condition) -> Json:
    tone = "good" if condition.is_good else "bad"
    return {"label": condition_label(condition), "about": condition_about(condition), "tone": tone}


def _target(target: ShownTarget) -> Json:
    return {
        "id": target.id,
        "name": target.name,
        "kind": target.kind,
        "icon": target.icon or target_icon(target.name, target.kind, target.boss),
        "done": target.done,
        "effects": list(map(_condition, target.conditions)),
        "left": "" if target.left is None else f"{target.left}/{target.total}",
    }
