"""The one filter of what players see. The table screen and the phones show nothing that did not pass it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from companion.model.state.campaign import Campaign, Options
from companion.model.state.condition import Condition
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.log import Entry, Record
from companion.model.state.scene import Round, Target, Timer

_ROLLS = ("check", "foe_attack", "patch_up", "stabilize", "roll", "life_roll", "dying", "volley")
_ROLLS_WITH_AN_AMOUNT = ("coin_spent", "item_used")
_FOES_OWN_NUMBERS = ("bonus", "shift", "total", "rolls", "decided_by")


class ShownTarget(NamedTuple):
    """`left` and `total` are None for a foe whose numbers are not shown."""

    id: str
    kind: str
    name: str
    icon: str | None
    boss: bool
    done: bool
    left: int | None
    total: int | None
    conditions: tuple[Condition, ...]


class PlayersView(NamedTuple):
    """Heroes come without their notes. `last_roll` holds only the events that are rolls."""

    floor: int
    place: str
    difficulty: int
    options: Options
    round: Round | None
    heroes: tuple[Hero, ...]
    stash: tuple[Item, ...]
    targets: tuple[ShownTarget, ...]
    timers: tuple[Timer, ...]
    last_roll: Entry | None


def players_view(campaign: Campaign, recent: Iterable[Entry] = ()) -> PlayersView:
    """`recent` are the log's entries that are not undone, newest first."""
    scene = campaign.scene
    return PlayersView(
        floor=scene.floor,
        place=scene.name or campaign.floor_name(scene.floor),
        difficulty=scene.difficulty,
        options=campaign.options,
        round=scene.round,
        heroes=tuple(hero.model_copy(update={"notes": ""}) for hero in campaign.heroes),
        stash=campaign.stash,
        targets=tuple(_shown(target) for target in scene.targets if not target.hidden),
        timers=tuple(timer for timer in scene.timers if not timer.hidden),
        last_roll=next(filter(None, (_shown_rolls(campaign, entry) for entry in recent)), None),
    )


def _has_open_numbers(target: Target) -> bool:
    return target.kind == "task" or target.numbers_shown


def _shown(target: Target) -> ShownTarget:
    left, total = (target.left, target.total) if _has_open_numbers(target) else (None, None)
    done = not target.left
    return ShownTarget(
        target.id, target.kind, target.name, target.icon, target.boss, done, left, total, target.conditions
    )


def is_roll(event: Record) -> bool:
    return event.code in _ROLLS or (event.code in _ROLLS_WITH_AN_AMOUNT and "amount" in event.data)


def _shown_rolls(campaign: Campaign, entry: Entry) -> Entry | None:
    """None if nothing was rolled, or if anyone in it is hidden or has left the scene."""
    events = []
    for event in filter(is_roll, entry.events):
        data: dict[str, Any] = dict(event.data)
        for role, secrets in (("foe", _FOES_OWN_NUMBERS), ("target", ("before", "after"))):
            if role not in data or campaign.find_hero(data.get(f"{role}_id")):
                continue
            target = campaign.scene.find_target(data.get(f"{role}_id"))
            if target is None or target.hidden:
                return None
            data[role] = target.name  # It may have had another name while it was hidden.
            if not _has_open_numbers(target):
                data = {key: value for key, value in data.items() if key not in secrets}
        events.append(Record(code=event.code, data=data))
    return entry.but(events=tuple(events)) if events else None
