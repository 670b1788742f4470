"""The table as JSON: what a script's `show` answers."""

from typing import Any

from companion.model.basics.values import STATS
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero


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
        "conditions": {mark.id: {"name": mark.name, "rounds": mark.rounds} for mark in hero.conditions},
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
        "targets": {target.id: {"name": target.name, "left": target.left} for target in scene.targets},
        "timers": {timer.id: {"name": timer.name, "left": timer.left} for timer in scene.timers},
        "stash": [item.id for item in campaign.stash],
    }
