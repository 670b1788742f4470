"""The last evening, as its log tells it: the story, and each hero's figures."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from math import inf
from typing import NamedTuple

from companion.model.log.entry import EVENINGS_APART_SECONDS, Entry, track_undone
from companion.model.log.event import ODD_RECORD, Event, HasName, Restored
from companion.model.log.gear_events import ItemAdded, LootFound
from companion.model.log.roll_events import (
    CoinAwarded,
    CoinSpent,
    Damaged,
    Effect,
    Finished,
    HerosD20,
    ItemUsed,
    PowerUsed,
    Revived,
    RolledForLife,
    Saved,
    Stabilized,
    Woke,
)
from companion.model.log.table_events import (
    Advanced,
    FloorBeaten,
    HeroAdded,
    HeroEdited,
    Noted,
    PlaceTaken,
    SceneEntered,
    SecretlyNoted,
)
from companion.model.questions.players_view import is_roll
from companion.model.state.campaign import Campaign
from companion.model.state.item import DEFAULT_DICE, Item

MOST_ENTRIES = 3_000
# A purse of gold is worth telling, and three torches are not.
_NOTABLE_COUNT = 25


def entries_that_stand(entries: Sequence[Entry]) -> list[Entry]:
    """Without what was undone, taken back, or left behind by a restore. Oldest first, as they are given."""
    kept: list[Entry] = []
    goes_on_from = inf
    for entry in reversed(entries):
        if entry.number <= goes_on_from:
            kept.append(entry)
            for event in entry.events:
                if isinstance(event, Restored):
                    # An older release did not note which backup it was, and then nothing before it is sure.
                    goes_on_from = event.last_entry if isinstance(event.last_entry, int) else 0
    kept.reverse()
    undone: set[int] = set()
    for entry in kept:
        track_undone(undone, entry)
    return [entry for entry in kept if entry.number not in undone]


def last_evening(entries: Sequence[Entry]) -> list[Entry]:
    """Of entries that stand: the latest spell of play, and the GM's lines since, oldest first.

    So a day of preparing does not hide the game before it.
    """
    spells: list[list[Entry]] = []
    for entry in entries:
        if not spells or abs(entry.time - spells[-1][-1].time) > EVENINGS_APART_SECONDS:
            spells.append([])
        spells[-1].append(entry)
    since: list[Entry] = []
    for spell in reversed(spells):
        if any(map(_is_play, spell)):
            return spell + since
        since = [entry for entry in spell if entry.has(Noted, SecretlyNoted)] + since
    return since


def _is_play(entry: Entry) -> bool:
    return entry.has(Damaged, LootFound) or any(map(is_roll, entry.events))


def is_notable(item: Item) -> bool:
    """Any unknown item is, or being named would tell that it does something."""
    if item.unknown:
        return True
    is_special = item.power or item.bonuses or item.charges or item.kind in ("int_spell", "wis_spell")
    return bool(is_special) or (item.kind == "weapon" and (item.die or 0) > DEFAULT_DICE["weapon"])


def _worth_telling(events: Sequence[Event], notable: set[str], has_begun: bool) -> Iterator[Event]:
    clears_floor = any(isinstance(event, FloorBeaten) for event in events)
    is_a_starting_kit = any(isinstance(event, HeroAdded | HeroEdited) for event in events)
    for event in events:
        match event:
            case SceneEntered() | Noted() | SecretlyNoted() | Advanced() | Revived() | PlaceTaken() | Woke():
                yield event
            case RolledForLife(state="dead") | Stabilized(success=True):
                yield event
            case RolledForLife(state="up"):
                yield Woke(hero=event.hero)
            case Finished() if event.boss or clears_floor:
                yield event
            case LootFound():
                for name, count in zip_longest(event.names, event.counts or (), fillvalue=1):
                    if name in notable or int(count) >= _NOTABLE_COUNT:
                        yield LootFound(names=[str(name)], counts=[int(count)])
            case ItemAdded() if event.item.name in notable and has_begun and not is_a_starting_kit:
                yield LootFound(names=[event.item.name])


def story(campaign: Campaign, evening: Iterable[Entry]) -> Iterator[Event]:
    """In the order that it happened. Finds come as `LootFound`, with the notable names only."""
    notable = {item.name for item in campaign.items() if is_notable(item)}
    has_begun = False  # What is typed on the sheets before the first roll is no find.
    for entry in evening:
        has_begun |= _is_play(entry)
        with suppress(*ODD_RECORD):
            yield from _worth_telling(entry.events, notable, has_begun)


class Figures(NamedTuple):
    damage: int = 0
    healing: int = 0
    twenties: int = 0
    coins: int = 0


def _counted(events: Sequence[Event]) -> Iterator[tuple[str, str, int]]:
    """Each is a hero's id, a figure's name and what is added to it."""
    wielder: HasName | None = None
    for event in events:
        if isinstance(event, PowerUsed):
            wielder = event.hero
        elif isinstance(event, CoinAwarded):
            yield event.hero.id, "coins", 1
        hero = event.hero if isinstance(event, HerosD20 | ItemUsed | CoinSpent) else wielder
        if isinstance(event, Effect) and event.amount and hero and not isinstance(event, Saved):
            if event.heals:
                yield hero.id, "healing", (event.after or 0) - (event.before or 0)
            elif event.target_kind == "foe":
                yield hero.id, "damage", event.amount
    # One d20 at three foes is three events.
    twenties = [one for one in events if isinstance(one, HerosD20 | RolledForLife) and one.face == 20]
    for hero_id in {one.hero.id for one in twenties}:
        yield hero_id, "twenties", 1


def figures(evening: Iterable[Entry]) -> dict[str, Figures]:
    """By hero id. Damage is that dealt to foes, and healing the health that really came back."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for entry in evening:
        with suppress(*ODD_RECORD):
            for hero_id, figure, amount in _counted(entry.events):
                counts[hero_id][figure] += amount
    return {hero_id: Figures(**own) for hero_id, own in counts.items()}
