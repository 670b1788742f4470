"""Where the party left off."""

from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.text import words
from companion.text.language import _
from companion.text.log import Line

_MOST_NAMED = 6


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + ("…" if names[_MOST_NAMED:] else "")


def _wound(hero: Hero) -> str:
    if hero.state == "up":
        return f"{hero.name} {hero.health}/{hero.max_health}"
    return f"{hero.name} ({words.life_state(hero.state, hero.turns_left).lower()})"


def recap(campaign: Campaign) -> list[Line]:
    """Empty if nothing is outstanding. Names nothing that the players have not seen."""
    heroes = campaign.heroes
    visited = [scene for scene in campaign.scenes if scene.visited and scene.floor == campaign.scene.floor]
    standing = [target for scene in visited for target in scene.targets if target.left and not target.hidden]
    tasks = [f"{task.name} {task.left}/{task.total}" for task in standing if task.kind == "task"]
    foes = [
        foe.name for foe in campaign.scene.targets if campaign.round and foe.can_attack and not foe.hidden
    ]
    searchable = [scene.name or words.floor_title(scene.floor) for scene in visited if scene.loot]
    parts = [
        (_("Wounded: {names}"), [_wound(hero) for hero in heroes if hero.health < hero.max_health]),
        (_("The fight goes on: {names}"), foes),
        (_("Unfinished: {names}"), tasks),
        (_("In the stash: {names}"), [item.name for item in campaign.stash]),
        (_("Not searched yet: {names}"), searchable),
        (_("Advancement owed: {names}"), [hero.name for hero in heroes if hero.owed]),
    ]
    lines = [Line(template.format(names=_listed(names))) for template, names in parts if names]
    return [Line(_("Last time"), "heading"), *lines] if lines else []
