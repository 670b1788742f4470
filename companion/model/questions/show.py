"""The table as JSON: what a script's `show` answers."""

from typing import Any

from companion.model.basics.values import STATS
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.scene import Target


def _show(thing: object, always: tuple[str, ...], where_set: tuple[str, ...]) -> dict[str, Any]:
    names = [*always, *(name for name in where_set if getattr(thing, name))]
    return {name: getattr(thing, name) for name in names}


def _show_conditions(who: Hero | Target) -> dict[str, Any]:
    return {one.id: _show(one, ("name", "rounds"), ("text", "until")) for one in who.conditions}


def _show_target(target: Target) -> dict[str, Any]:
    shown = _show(target, ("name", "left"), ("lore",)) | {"conditions": _show_conditions(target)}
    return shown | {"ally": True} if target.kind == "ally" else shown


def _show_hero(hero: Hero) -> dict[str, Any]:
    stored = ("name", "health", "max_health", "state", "turns_left", "coin", "actions", "benched")
    return {
        **{name: getattr(hero, name) for name in stored},
        "advancements_owed": len(hero.owed),
        "stats": {stat: hero.stat(stat) for stat in STATS},
        "defense": hero.defense,
        "equipped": [item and item.id for item in hero.equipped],
        "backpack": [item and item.id for item in hero.backpack],
        "absorbed": [item.id for item in hero.absorbed],
        "conditions": _show_conditions(hero),
    }


def show_table(campaign: Campaign) -> dict[str, Any]:
    scene = campaign.scene
    return {
        "difficulty": scene.difficulty,
        "floor": scene.floor,
        "scene": scene.id,
        "round": scene.round and scene.round.number,
        "turn": scene.round and scene.round.turn,
        "heroes": {hero.id: _show_hero(hero) for hero in campaign.heroes},
        "targets": {target.id: _show_target(target) for target in scene.targets},
        "timers": {
            timer.id: _show(timer, ("name", "left"), ("rounds", "ends_with")) for timer in scene.timers
        },
        "stash": [item.id for item in campaign.stash],
        "items": {
            item.id: _show(
                item, ("name", "uses", "charges"), ("lore", "refill", "max_charges", "ammo", "unknown")
            )
            for item in campaign.items()
        },
    }
