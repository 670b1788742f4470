"""What players see of the table. The table screen and the phones show nothing that is not here."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from companion.model.log.entry import Entry, read_event
from companion.model.log.event import Event, Record
from companion.model.log.roll_events import D20, CoinSpent, Fell, ItemUsed, PowerUsed, RolledForLife, Volleyed
from companion.model.log.table_events import FreelyRolled
from companion.model.questions.odds import RollCall
from companion.model.rules.secrecy import in_the_open
from companion.model.state.campaign import Campaign, Options, Showing
from companion.model.state.condition import Condition
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.power import Power
from companion.model.state.scene import Round, Target, Timer

_ROLLS = (D20, FreelyRolled, RolledForLife, Fell, Volleyed, PowerUsed)
_FOES_OWN_NUMBERS = ("bonus", "shift", "total", "rolls", "decided_by", "damage", "arithmetic", "crit")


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
    picture: str | None


class PlayersView(NamedTuple):
    """Heroes come without their notes, and items without their secrets.

    `last_roll` holds only the events that are rolls. `answers` are the faces given so far in the roll call,
    by hero; None unless a phone may give one."""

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
    call: RollCall | None = None
    showing: Showing | None = None
    answers: Mapping[str, int] | None = None

    def pictures(self) -> set[str]:
        bearers: tuple[Hero | ShownTarget | Showing, ...] = (
            *self.heroes,
            *self.targets,
            *filter(None, [self.showing]),
        )
        return {one.picture for one in bearers if one.picture}


def players_view(
    campaign: Campaign,
    recent: Iterable[Entry] = (),
    call: RollCall | None = None,
    answers: Mapping[str, int] | None = None,
) -> PlayersView:
    """`recent` are the log's entries that are not undone, newest first."""
    scene = campaign.scene
    return PlayersView(
        floor=scene.floor,
        place=scene.name or campaign.floor_name(scene.floor),
        difficulty=scene.difficulty,
        options=campaign.options,
        round=scene.round,
        heroes=tuple(hero.without_secrets().model_copy(update={"notes": ""}) for hero in campaign.heroes),
        stash=tuple(item.without_secret() for item in campaign.stash),
        targets=tuple(_shown(target) for target in scene.targets if not target.hidden),
        timers=tuple(timer.but(power=None, repeats=None) for timer in scene.timers if not timer.hidden),
        last_roll=next(filter(None, (_shown_rolls(campaign, entry) for entry in recent)), None),
        call=call._replace(power=Power(save=call.stat)) if call else None,
        showing=campaign.showing,
        answers=answers,
    )


def _has_open_numbers(target: Target) -> bool:
    return target.kind == "task" or target.numbers_shown


def _shown(target: Target) -> ShownTarget:
    left, total = (target.left, target.total) if _has_open_numbers(target) else (None, None)
    done = not target.left
    return ShownTarget(
        target.id,
        target.kind,
        target.name,
        target.icon,
        target.boss,
        done,
        left,
        total,
        target.conditions,
        target.picture,
    )


def is_roll(event: Event) -> bool:
    return isinstance(event, _ROLLS) or (isinstance(event, CoinSpent | ItemUsed) and event.amount is not None)


def _shown_rolls(campaign: Campaign, entry: Entry) -> Entry | None:
    """None if nothing was rolled, or if anyone in it is hidden or has left the scene."""
    events = []
    rolls = list(filter(is_roll, in_the_open(entry).events))
    # What a power does with no d20 is told by its damage or healing.
    if rolls and isinstance(rolls[0], PowerUsed):
        rolls = [
            event
            for event in in_the_open(entry).events
            if is_roll(event) or "amount" in event.written_fields()
        ]
    for event in rolls:
        data: dict[str, Any] = event.written_fields()
        for role, secrets in (("foe", _FOES_OWN_NUMBERS), ("target", ("before", "after"))):
            if role not in data or campaign.find_hero(data.get(f"{role}_id")):
                continue
            target = campaign.scene.find_target(data.get(f"{role}_id"))
            if target is None or target.hidden:
                return None
            data[role] = target.name  # It may have had another name while it was hidden.
            if not _has_open_numbers(target):
                data = {key: value for key, value in data.items() if key not in secrets}
        events.append(read_event(Record(code=event.code, data=data)))
    return entry.but(events=tuple(events)) if events else None


def own_rolls(campaign: Campaign, recent: Iterable[Entry], hero_id: str) -> Iterator[Entry]:
    """The hero's part of each entry in which they rolled, newest first."""
    for entry in recent:
        own = tuple(event for event in entry.events if event.written_fields().get("hero_id") == hero_id)
        first = next(filter(is_roll, own), None)
        if first and (
            shown := _shown_rolls(campaign, entry if isinstance(first, PowerUsed) else entry.but(events=own))
        ):
            yield shown


def has_turn(current: Round | None, hero: Hero) -> bool:
    """In free order it is the turn of every hero who is yet to act."""
    if current and current.turn is None:
        return hero.state == "up" and not (hero.actions or hero.benched or hero.is_stunned)
    return bool(current and current.turn == hero.id)
