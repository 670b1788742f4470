"""What the phone's page is sent: words and numbers that are ready to show, since the page holds no rules."""

from collections.abc import Sequence

from companion.model.basics.odds import shift_of
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import CHECK_STATS, EASY_BONUS, SLOT_AREAS, SLOTS
from companion.model.questions.hero_logs import LoggedPart
from companion.model.questions.offers import bar_on_receiving
from companion.model.questions.players_view import PlayersView, has_turn
from companion.model.state.campaign import Campaign, Options, Whereabouts
from companion.model.state.condition import Condition
from companion.model.state.hero import Hero, count_weapons
from companion.model.state.scene import Target
from companion.phones.buttons import Json
from companion.phones.cards import item_card
from companion.phones.choices import Choices
from companion.phones.dice import OpenRolls, dice_state
from companion.phones.history import page_history, rolls_and_news
from companion.reading.things import target_icon
from companion.text import words
from companion.text.language import _, language
from companion.text.players import last_roll, life_note, own_turn_line, turn_line
from companion.text.refusals import explain
from companion.text.rulebook import in_force, rulebook
from companion.text.things import condition_about, condition_label, tone_of

MOST_STASHED = 200


def page_state(
    view: PlayersView, hero: Hero, choices: Choices, rolls: OpenRolls, logged: Sequence[LoggedPart]
) -> Json:
    campaign, scene = view.campaign, view.campaign.scene
    stashed = [Whereabouts(item, "stash", 0) for item in campaign.stash[-MOST_STASHED:]]
    roll, shift = last_roll(view), shift_of(bool(choices.switches.easy), choices.switches.hard)
    own_turn = own_turn_line(view, hero)
    dice = dice_state(view, hero, rolls, choices.may_roll, choices.allowed.typing)
    return {
        "language": language(),
        "place": words.floor_title(scene.floor, view.place),
        "difficulty": scene.difficulty,
        "turn": turn_line(view),
        "ownTurn": {"text": own_turn, "isNow": not hero.actions} if own_turn else None,
        **dice,
        "showing": campaign.showing and campaign.showing.model_dump(),
        "barred": explain(choices.barred) if choices.barred else "",
        "mayRoll": choices.allowed.roll,
        "mayType": choices.allowed.typing,
        "hero": _brief(view, hero) | _sheet(campaign, hero, choices),
        "lifeNote": life_note(hero, campaign.options.stable_keeps_rolling),
        "lifeRoll": choices.life_roll(),
        "shift": {"text": _shift_name(shift), "tone": "good" if shift > 0 else "bad"} if shift else None,
        "aid": choices.aid(),
        "aidRefused": choices.aid_refused(),
        "falling": rolls.falling,
        "helps": choices.helps(),
        "acts": choices.acts(),
        **choices.coin(is_in_mid_roll=bool(dice["halfTyped"])),
        "party": [_other_hero(view, other) for other in campaign.playing if other is not hero],
        "allies": [_ally(ally) for ally in scene.allies],
        "stash": [item_card(campaign, hero, place, choices) for place in stashed],
        "stashTitle": f"{words.area_name('stash')} · {len(campaign.stash)}",
        "moreStashed": max(0, len(campaign.stash) - MOST_STASHED),
        "targets": [_target(target) for target in scene.targets if target.side != "party"],
        "timers": [f"{timer.name}: {timer.left}" for timer in scene.timers],
        "roll": roll and roll._asdict(),
        "history": page_history(hero, logged),
        **rolls_and_news(view, hero),
    }


def page_rules(options: Options) -> list[Json]:
    return [
        {"title": chapter.title, "rules": [in_force(rule, options) for rule in chapter.rules]}
        for chapter in rulebook()
    ]


def _shift_name(shift: int) -> str:
    return (_("Easy +{bonus}") if shift > 0 else _("Hard −{bonus}")).format(bonus=EASY_BONUS)


def _brief(view: PlayersView, hero: Hero) -> Json:
    return {
        **hero.model_dump(include={"id", "name", "color", "health", "max_health", "coin", "state"}),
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


def _sheet(campaign: Campaign, hero: Hero, choices: Choices) -> Json:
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
                    item and item_card(campaign, hero, Whereabouts(item, area, slot, hero), choices)
                    for slot, item in enumerate(hero.slots(area))
                ],
            }
            for area in SLOT_AREAS
        ],
        "absorbed": [
            item_card(campaign, hero, Whereabouts(spell, "absorbed", 0, hero), choices)
            for spell in hero.absorbed
        ],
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
