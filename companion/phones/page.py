"""What the phone's page is sent: words and numbers that are ready to show, since the page holds no rules."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from companion.model.basics.dice import DieNeeded
from companion.model.basics.odds import shift_of
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import CHECK_STATS, EASY_BONUS, SLOT_AREAS, SLOTS
from companion.model.questions.offers import bar_on_receiving
from companion.model.questions.players_view import PlayersView, has_turn
from companion.model.rules.script import parse_command
from companion.model.state.campaign import Campaign, Options, Whereabouts
from companion.model.state.condition import Condition
from companion.model.state.hero import Hero, count_weapons
from companion.model.state.item import Item
from companion.model.state.scene import Target
from companion.phones.choices import Choices, Json
from companion.reading.guess import item_icon
from companion.reading.things import target_icon
from companion.text import words
from companion.text.language import _, language, pgettext
from companion.text.players import (
    answer_in_call,
    call_line,
    last_roll,
    needed_in_call,
    news_for,
    own_roll,
    own_turn_line,
    turn_line,
)
from companion.text.refusals import explain
from companion.text.rulebook import in_force, rulebook
from companion.text.things import (
    condition_about,
    condition_label,
    item_label,
    item_summary,
    roll_title,
    tone_of,
)

MOST_STASHED = 200
_OWN_ROLLS = 5
_NEWS = 12


class HalfTyped(NamedTuple):
    """A roll that a player has begun: the command as their phone sent it, and the numbers so far."""

    command: Json
    numbers: tuple[int, ...]


def page_words() -> Json:
    """No key is ever dropped from here or from the state: the routes are public."""
    return {
        "language": language(),
        "title": words.product_name(),
        "difficulty": _("Difficulty"),
        "absorbed": words.area_name("absorbed"),
        "coin": _("The coin"),
        "party": _("Party"),
        "scene": _("In the room"),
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
        "giveTo": _("Give to…"),
        "askGive": _("Hand over “{item}” → {name}?"),
        "ownRolls": _("Your rolls"),
        "rollForMe": _("Let the program roll it"),
        "rules": _("Rules"),
        "waiting": _("Waiting for the laptop…"),
        "notNow": _("There is no connection, so nothing was sent."),
        "offline": _("No connection to the GM's laptop. Trying again…"),
        "notSent": _("No answer from the GM's laptop. Check the sheet before you try again."),
        "badLink": _("This link doesn't work. Ask the GM for your QR code."),
    }


def page_state(view: PlayersView, hero: Hero, choices: Choices, half_typed: Sequence[HalfTyped]) -> Json:
    campaign, scene = view.campaign, view.campaign.scene
    stashed = [Whereabouts(item, "stash", 0) for item in campaign.stash[-MOST_STASHED:]]
    roll, shift = last_roll(view), shift_of(bool(choices.switches.easy), choices.switches.hard)
    own_turn = own_turn_line(view, hero)
    return {
        "place": words.floor_title(scene.floor, view.place),
        "difficulty": scene.difficulty,
        "turn": turn_line(view),
        "ownTurn": {"text": own_turn, "isNow": not hero.actions} if own_turn else None,
        "call": _call(view, hero, choices),
        "showing": campaign.showing and campaign.showing.model_dump(),
        "barred": explain(choices.barred) if choices.barred else "",
        "mayRoll": choices.allowed.roll,
        "mayType": choices.allowed.typing,
        "hero": _brief(view, hero) | _sheet(hero, choices),
        "shift": {"text": _shift_name(shift), "tone": "good" if shift > 0 else "bad"} if shift else None,
        "aid": choices.aid(),
        "helps": choices.helps(),
        **choices.coin(),
        "party": [_other_hero(view, other) for other in campaign.playing if other is not hero],
        "allies": [_ally(ally) for ally in scene.allies],
        "stash": [_item(place.item, choices.moves(place)) for place in stashed],
        "stashTitle": f"{words.area_name('stash')} · {len(campaign.stash)}",
        "moreStashed": max(0, len(campaign.stash) - MOST_STASHED),
        "targets": [_target(target) for target in scene.targets if target.side != "party"],
        "timers": [f"{timer.name}: {timer.left}" for timer in scene.timers],
        "roll": roll and roll._asdict(),
        "halfTyped": [_half_typed(campaign, one) for one in half_typed] if choices.allowed.typing else [],
        **_own_history(view, hero),
    }


def _own_history(view: PlayersView, hero: Hero) -> Json:
    """Each has a `key`, by which the page knows what it has told already."""
    rolls = ((entry.number, own_roll(entry)) for entry in view.own_rolls(hero.id))
    return {
        "rolls": list(islice(({"key": key, **roll._asdict()} for key, roll in rolls if roll), _OWN_ROLLS)),
        "news": [news._asdict() for news in islice(news_for(hero, view.recent), _NEWS)],
    }


def _half_typed(campaign: Campaign, roll: HalfTyped) -> Json:
    label = _("Finish the roll: {faces}").format(faces=" ".join(map(str, roll.numbers)))
    if title := roll_title(campaign, parse_command(roll.command)):
        label += f" ({title})"
    return {"label": label, "command": roll.command, "faces": roll.numbers}


def page_need(need: DieNeeded, may_roll: bool) -> Json:
    prompt = (
        _("{dice}: their sum").format(dice=words.awaited_dice(need))
        if need.is_handful
        else words.face_prompt(need)
    )
    return {
        "prompt": prompt,
        "purpose": words.roll_purpose(need),
        "low": len(need.dice),
        "high": sum(need.dice),
        "mayRoll": may_roll,
    }


def page_rules(options: Options) -> list[Json]:
    return [
        {"title": chapter.title, "rules": [in_force(rule, options) for rule in chapter.rules]}
        for chapter in rulebook()
    ]


def _call(view: PlayersView, hero: Hero, choices: Choices) -> Json | None:
    if not (view.call and (needed := needed_in_call(view, hero.id))):
        return None
    answer = answer_in_call(view, hero.id)
    can_answer = bool(choices.may_roll and view.call.odds[hero.id] and not answer)
    note, tone = answer or (_("Tap to roll") if can_answer else "", "muted")
    return {"text": call_line(view), "needed": needed, "canAnswer": can_answer, "note": note, "tone": tone}


def _shift_name(shift: int) -> str:
    return (_("Easy +{bonus}") if shift > 0 else _("Hard −{bonus}")).format(bonus=EASY_BONUS)


def _brief(view: PlayersView, hero: Hero) -> Json:
    return {
        **hero.model_dump(include={"id", "name", "color", "health", "max_health", "coin"}),
        "picture": hero.picture,
        "benched": hero.benched,
        "life": words.fallen_state(hero),
        "hasTurn": has_turn(view.campaign.round, hero),
    }


def _other_hero(view: PlayersView, hero: Hero) -> Json:
    is_full = None not in hero.backpack
    refusal = bar_on_receiving(hero) or (Refusal("backpack_full", name=hero.name) if is_full else None)
    return _brief(view, hero) | {"refuses": explain(refusal) if refusal else ""}


def _ally(ally: Target) -> Json:
    return _target(ally) | {"health": ally.left, "max_health": ally.total, "life": words.fallen_state(ally)}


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
                "slots": [
                    item and _carried(Whereabouts(item, area, slot, hero), choices)
                    for slot, item in enumerate(hero.slots(area))
                ],
            }
            for area in SLOT_AREAS
        ],
        "absorbed": [_carried(Whereabouts(spell, "absorbed", 0, hero), choices) for spell in hero.absorbed],
    }


def _item(item: Item, moves: list[Json]) -> Json:
    return {
        "id": item.id,
        "label": item_label(item),
        "name": item.name,
        "count": item_label(item).removeprefix(item.name).strip(),
        "moves": moves,
        "kind": item.kind,
        "icon": item_icon(item),
        "summary": item_summary(item),
        "description": item.description,
        "lore": item.lore,
        "whyUnusable": explain(Refusal("unknown_item")) if item.unknown else "",
        "stat": item.usual_stat,
        "heals": bool(item.effect and item.effect.heal),
        "die": (item.effect and item.effect.damage) or "",
        "absorbs": item.kind == "wis_spell",
    }


def _carried(place: Whereabouts, choices: Choices) -> Json:
    item = place.item
    uses = choices.of_item(item)
    has_ammo = bool(place.owner and place.owner.ammo_for(item))
    return _item(item, choices.moves(place)) | {
        "summary": item_summary(item, whole=has_ammo),
        "uses": uses,
        "unpacks": bool(uses) and choices.unpacks(place),
        "markOff": choices.mark_off(item),
    }


def _condition(condition: Condition) -> Json:
    return {
        "label": condition_label(condition),
        "about": condition_about(condition),
        "tone": tone_of(condition),
    }


def _target(target: Target) -> Json:
    return {
        "id": target.id,
        "name": target.name,
        "kind": target.kind,
        "icon": target.icon or target_icon(target.name, target.kind, target.boss),
        "picture": target.picture,
        "done": target.is_finished,
        "effects": list(map(_condition, target.conditions)),
        "left": f"{target.left}/{target.total}" if target.numbers_shown else "",
        "progress": f"{target.progress}/{target.total}"
        if target.kind == "task" and target.numbers_shown
        else "",
    }
