"""Commands as JSON, and the table as JSON: what scripts send and what they get back."""

import json
from functools import cache
from importlib import import_module
from typing import Any

from companion.model.campaign import Campaign
from companion.model.hero import Hero
from companion.model.play import Command
from companion.model.refusal import Refusal, refusing_invalid
from companion.model.rules import MODULES
from companion.model.values import STATS


@cache
def command_types() -> dict[str, type[Command]]:
    members = (member for name in MODULES for member in vars(import_module(name)).values())
    return {
        kind.do: kind for kind in members if isinstance(kind, type) and issubclass(kind, Command) and kind.do
    }


def wrong(place: str, problem: str) -> Refusal:
    return Refusal("invalid", place=place, problem=problem, limits={})


def parse_command(fields: dict[str, Any]) -> Command:
    """The command that `do` names, made from the other fields."""
    name = fields.get("do")
    kind = command_types().get(name) if isinstance(name, str) else None
    if kind is None:
        raise wrong("do", "missing" if name is None else "unknown_command")
    with refusing_invalid():
        # Strict validation takes a list for a tuple only from JSON text.
        return kind.model_validate_json(json.dumps({key: fields[key] for key in fields if key != "do"}))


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
