"""An arena is a campaign cut down to one fight, and to only what can change how that ends.

So a large campaign is forecast no slower than a small one. And two equal arenas are the same fight: a note,
a coin or a new name leaves the arena as it was, and its verdict need not be found again.
"""

from companion.model.basics.values import SLOTS
from companion.model.state.campaign import Campaign
from companion.model.state.condition import same_name
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.scene import Scene, Target, Timer

_NO_NAME = "-"


def can_forecast(campaign: Campaign, scene_id: str | None = None) -> bool:
    """A fight needs a standing foe and a conscious hero."""
    has_foes = any(target.is_a_threat for target in campaign.scene_by_id(scene_id).targets)
    return has_foes and any(hero.state == "up" for hero in campaign.playing)


def fighters(campaign: Campaign, scene: Scene) -> list[Target]:
    """The standing foes, hidden or not, then the allies who go with the party or wait for it there."""
    allies = {ally.id: ally for ally in (*campaign.scene.allies, *scene.allies)}
    return [*(target for target in scene.targets if target.is_a_threat), *allies.values()]


def arena_of(campaign: Campaign, scene: Scene, difficulty: int | None = None) -> Campaign:
    """Everyone starts as they are now. The difficulty is the scene's own, unless another is given."""
    fight = Scene(
        id="arena",
        difficulty=difficulty or scene.difficulty,
        targets=tuple(map(_bare_target, fighters(campaign, scene))),
        timers=tuple(_bare_timer(timer) for timer in scene.timers if timer.power or timer.unrolled),
    )
    heroes = tuple(map(_bare_hero, campaign.living))
    return Campaign(id="arena", options=campaign.options, heroes=heroes, scenes=(fight,), current=fight.id)


def _bare_target(target: Target) -> Target:
    looks = {"name": _NO_NAME, "icon": None, "picture": None, "description": "", "lore": ""}
    return target.but(hidden=False, numbers_shown=False, **looks)


def _bare_timer(timer: Timer) -> Timer:
    return timer.but(name=_NO_NAME, hidden=False)


def _bare_hero(hero: Hero) -> Hero:
    """Nobody opens a backpack, so of what is packed only ammo counts."""
    ammo = [item.ammo for item in hero.ready_items() if item.ammo]

    def is_ammo(item: Item) -> bool:
        return any(same_name(item.name, name) for name in ammo)

    equipped = [
        item for item in hero.equipped if item and (item.does_something or item.bonuses or is_ammo(item))
    ]
    return Hero(
        id=hero.id,
        name=_NO_NAME,
        base=hero.base,
        health=hero.health,
        max_health=hero.max_health,
        state=hero.state,
        turns_left=hero.turns_left,
        conditions=hero.conditions,
        equipped=_in_slots(equipped),
        backpack=_in_slots([item for item in hero.backpack if item and is_ammo(item)]),
        absorbed=tuple(map(_bare_item, hero.absorbed)),
    )


def _in_slots(items: list[Item]) -> tuple[Item | None, ...]:
    return (*map(_bare_item, items), *[None] * (SLOTS - len(items)))


def _bare_item(item: Item) -> Item:
    """It keeps its name, by which a weapon finds its ammo."""
    return item.but(icon=None, description="", lore="", secret="")
