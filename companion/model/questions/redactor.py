"""Hides the secret part of whatever is shown where players can see it, and keeps the rest.

Players lean over the laptop, so its log, prompts, reminders and previews get the `open_` forms. The table
screen and the phones get `campaign_for_players` and `entry_for_players`, which hide the foes' numbers too.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.model.basics.dice import DieLabel
from companion.model.basics.refusal import Refusal
from companion.model.log.entry import Entry
from companion.model.log.event import ODD_RECORD, AboutAStep, Event, Mention, Prepared, Unreadable
from companion.model.log.roll_events import (
    Attacked,
    Checked,
    CoinSpent,
    Effect,
    ItemUsed,
    PowerUsed,
    Volleyed,
)
from companion.model.log.table_events import SceneEntered, TargetEdited, TaskAdded
from companion.model.rules.secrecy import is_out_of_sight
from companion.model.state.campaign import Campaign
from companion.model.state.item import Item, ItemSpec
from companion.model.state.power import Power
from companion.model.state.scene import Scene, Target, Timer

# Stands for a hidden foe, task or timer. It has no name, and is worded when it is shown.
UNSEEN = Mention("", "")
_ATTACKERS_NUMBERS = {"bonus": 0, "shift": 0} | dict.fromkeys(
    ("total", "rolls", "decided_by", "damage", "arithmetic", "crit", "rolled")
)
_TARGETS_NUMBERS = dict.fromkeys(("before", "after"))

# The log


def open_entry(entry: Entry) -> Entry:
    if not any(event.secret for event in entry.events):
        return entry
    events = list(filter(None, map(_open_event, entry.events)))
    events = [_recounted(event, events) for event in events]
    # A heading with nothing under it would give away only that something is there.
    if len(events) == 1 and entry.events[0].secret and isinstance(events[0], PowerUsed | Volleyed):
        events = []
    return entry.but(events=tuple(events) or (Prepared(),))


def _open_event(event: Event) -> Event | None:
    """What the party felt or did stays, with the other side unseen. None if nothing is left."""
    if not event.secret:
        return event
    with suppress(*ODD_RECORD):
        match event:
            case Attacked(success=True) if not event.at_unseen:
                return event.but(foe=UNSEEN, causes=None, secret=False, **_ATTACKERS_NUMBERS)
            case Checked() | ItemUsed() | CoinSpent():
                return event.but(target=UNSEEN, causes=None, secret=False, **_TARGETS_NUMBERS)
            case PowerUsed():
                return PowerUsed(count=event.count, source=UNSEEN.name)
            case Volleyed():
                return event.but(secret=False)
            case AboutAStep(first=Effect() | AboutAStep() as first) if shown := _open_event(first):
                return event.but(first=shown, secret=False)
    return None


def _recounted(event: Event, events: Sequence[Event]) -> Event:
    """A volley does not count the misses of the unseen."""
    if isinstance(event, Volleyed):
        return event.but(count=sum(isinstance(one, Attacked) for one in events))
    return event


def ids_with_numbers(campaign: Campaign) -> set[str]:
    """Of those whose health or progress the players see."""
    in_sight = (target for target in campaign.scene.targets if not target.hidden)
    return {hero.id for hero in campaign.heroes} | {one.id for one in in_sight if _shows_numbers(one)}


def _shows_numbers(target: Target) -> bool:
    return target.kind in ("task", "ally") or target.numbers_shown


def entry_for_players(entry: Entry, with_numbers: Collection[str]) -> Entry:
    """Only those whose ids are in `with_numbers` keep theirs. An undo is left out, with what it tells of."""
    entry = open_entry(entry)
    events: list[Event] = []
    for event in entry.events:
        with suppress(*ODD_RECORD):
            if isinstance(event, Effect):
                events.append(_without_foes_numbers(event, with_numbers))
            elif not isinstance(event, AboutAStep | Unreadable):
                events.append(event)
    return entry.model_copy(update={"events": tuple(events)})


def _without_foes_numbers(event: Effect, with_numbers: Collection[str]) -> Effect:
    if isinstance(event, Attacked) and event.foe.id not in with_numbers:
        event = event.but(**_ATTACKERS_NUMBERS)
    if event.target and event.before is not None and event.target.id not in with_numbers:
        event = event.but(**_TARGETS_NUMBERS)
    return event


# Prompts, reminders and previews


def open_mention(campaign: Campaign, some_id: str | None) -> Mention | None:
    """Of a hero, or of someone or a timer in the scene. None if there is no such thing."""
    thing = campaign.find_hero(some_id) or campaign.scene.find_target_or_timer(some_id)
    if thing is None:
        return None
    return UNSEEN if is_out_of_sight(thing, campaign) else Mention(thing.id, thing.name)


def open_power(campaign: Campaign, user_id: str | None, power: Power) -> Power:
    """A hidden user's power keeps what it does to the party, and loses its name and its words."""
    return power.but(name="", text="") if open_mention(campaign, user_id) is UNSEEN else power


class DieOwner(NamedTuple):
    """Who throws a die and, where that matters, at whom or for which condition."""

    who: Mention | None
    at: Mention | None = None
    condition: str = ""


def open_die_owner(campaign: Campaign, label: DieLabel) -> DieOwner:
    who = open_mention(campaign, label.owner)
    if label.purpose == "rounds" and label.about:
        # The timer may be new, or in the room that is being entered. A hidden one's label has no name.
        return DieOwner(Mention("", label.about))
    if label.purpose == "tick":
        return DieOwner(who, condition="" if who is UNSEEN else label.about)
    return DieOwner(who, at=open_mention(campaign, label.about))


def open_refusal(campaign: Campaign, refusal: Refusal) -> Refusal:
    """One that would name something hidden says only that."""
    name = refusal.params.get("name") or refusal.params.get("item")
    if name and name in _names_in(campaign) and name not in _names_in(campaign_for_players(campaign)):
        return Refusal("unseen")
    return refusal


def _names_in(campaign: Campaign) -> set[str]:
    names = {hero.name for hero in campaign.heroes} | {item.name for item in campaign.items()}
    return names | {target.name for scene in campaign.scenes for target in scene.targets}


# The campaign


def campaign_for_players(campaign: Campaign) -> Campaign:
    """Only what is in sight. The scene is built up anew, so a new field of it starts out secret."""
    scene = campaign.scene
    shown_scene = Scene(
        id=scene.id,
        name=scene.name,
        floor=scene.floor,
        difficulty=scene.difficulty,
        round=scene.round.but(late=()) if scene.round else None,
        targets=tuple(_target_for_players(target) for target in scene.targets if not target.hidden),
        timers=tuple(
            Timer(id=one.id, name=one.name, left=one.left) for one in scene.timers if not one.hidden
        ),
    )
    # Not validated again: that would walk every item at every change.
    return Campaign.model_construct(
        id=campaign.id,
        options=campaign.options,
        heroes=tuple(
            hero.with_each_item(_item_for_players).model_copy(update={"notes": ""})
            for hero in campaign.heroes
        ),
        stash=tuple(map(_item_for_players, campaign.stash)),
        scenes=(shown_scene,),
        current=scene.id,
        floor_names=tuple(named for named in campaign.floor_names if named.floor == scene.floor),
        showing=campaign.showing,
    )


class _UnknownItem(Item):
    """As the players have it. It does nothing in their hands, so none of their offers holds it."""

    @property
    def usual_stat(self) -> None:
        return None

    @property
    def effect(self) -> None:
        return None

    @property
    def does_something(self) -> bool:
        return False

    def is_like(self, other: ItemSpec) -> bool:
        return False


def _item_for_players(item: Item) -> Item:
    """An unknown one keeps its bonuses, or the hero's stats would be wrong. No card may tell of them."""
    known = item.as_players_know_it()
    return _UnknownItem(**{**known.__dict__, "bonuses": item.bonuses}) if item.unknown else known


def _target_for_players(target: Target) -> Target:
    """Where its numbers are not shown, it has 1 of 1 while it stands."""
    is_open = _shows_numbers(target)
    return Target(
        id=target.id,
        kind=target.kind,
        name=target.name,
        total=target.total if is_open else 1,
        left=target.left if is_open else min(target.left, 1),
        numbers_shown=is_open,
        boss=target.boss,
        icon=target.icon,
        conditions=target.conditions,
        tried=target.tried,
        picture=target.picture,
    )


def tasks_seen(campaign: Campaign, scene: Scene, entries: Sequence[Entry]) -> list[Target]:
    """Of those that stand in a visited scene. `entries` are the log's latest that stand, oldest first."""
    tasks = [target for target in scene.standing if target.kind == "task"]
    if scene.id == campaign.current:
        return tasks
    prepared_since: set[str] = set()
    reaches_the_visit = bool(entries) and entries[0].number == 1
    for event in (event for entry in entries for event in entry.events):
        with suppress(*ODD_RECORD):
            if isinstance(event, SceneEntered) and event.scene.id == scene.id:
                prepared_since, reaches_the_visit = set(), True
            elif isinstance(event, TaskAdded | TargetEdited):
                name = event.name if isinstance(event, TaskAdded) else event.target.name
                if event.secret:
                    prepared_since.add(name)
                else:
                    prepared_since.discard(name)
    # Where the log does not say, only work that was done on a task shows that the party saw it.
    seen = tasks if reaches_the_visit else [task for task in tasks if task.tried or task.left < task.total]
    return [task for task in seen if task.name not in prepared_since]
