"""The table as JSON: what a script's `show` answers."""

from typing import Any

from companion.model.basics.values import STATS
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.scene import Target


def _show_conditions(who: Hero | Target) -> dict[str, Any]:
    return {one.id: {"name": one.name, "rounds": one.rounds} for one in who.conditions}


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
        "targets": {
            target.id: {"name": target.name, "left": target.left, "conditions": _show_conditions(target)}
            for target in scene.targets
        },
        "timers": {timer.id: {"name": timer.name, "left": timer.left} for timer in scene.timers},
        "stash": [item.id for item in campaign.stash],
        "items": {
            item.id: {"name": item.name, "uses": item.uses, "charges": item.charges}
            for item in campaign.items()
        },
    }
