"""Each hero's own short log: the parts of the latest entries that touched them, as players see them."""

from collections import defaultdict, deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

from companion.model.log.entry import Entry, track_undone
from companion.model.log.event import ODD_RECORD, Event, Mention, Restored
from companion.model.log.gear_events import Counted, ItemAdded, ItemMoved, ItemRemoved, SharedOut, StackMoved
from companion.model.log.roll_events import (
    Attacked,
    CoinAwarded,
    CoinGiven,
    ConditionAdded,
    ConditionEnded,
    Effect,
    Fell,
    Finished,
    Helped,
    PowerUsed,
    Rested,
    RestSkipped,
    Revived,
    RolledForLife,
    Saved,
    Woke,
)
from companion.model.log.table_events import Acted, Advanced, HeroBenched, HeroReturned, Ran
from companion.model.questions.players_view import is_by
from companion.model.questions.redactor import entry_for_players, ids_with_numbers
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero

_MOST_KEPT = 30
# What a use brings about. Its user is told of all of it, whomever it befell.
_RESULTS = (Effect, Finished, ConditionAdded, ConditionEnded, Fell, Woke)
_GEAR = (ItemAdded, ItemMoved, StackMoved, ItemRemoved, Counted, CoinAwarded, CoinGiven)
_OTHERS = (RolledForLife, Revived, RestSkipped, Helped, Acted, Ran, Advanced, HeroBenched, HeroReturned)


class LoggedPart(NamedTuple):
    """The hero's `part` of an entry. If that was undone or redone, `number` is of the entry that did so."""

    number: int
    part: Entry
    how: Literal["happened", "undone", "redone"] = "happened"


class HeroLogs:
    """Feed it the log's entries in order."""

    def __init__(self) -> None:
        self._logs: dict[str, deque[LoggedPart]] = defaultdict(lambda: deque(maxlen=_MOST_KEPT))
        self._undone: set[int] = set()
        self._last_number = 0

    def add(self, entries: Iterable[Entry], campaign: Campaign) -> None:
        with_numbers = ids_with_numbers(campaign)
        for entry in entries:
            # An entry whose text is being typed comes again and again.
            if entry.number == self._last_number:
                continue
            self._last_number = entry.number
            track_undone(self._undone, entry)
            shown = entry_for_players(entry, with_numbers)
            for hero in campaign.heroes:
                log = self._logs[hero.id]
                log += _taken_back_or_restored(entry, log)
                with suppress(*ODD_RECORD):
                    if part := part_of(shown, hero):
                        log.append(LoggedPart(entry.number, part))

    def of(self, hero_id: str) -> tuple[LoggedPart, ...]:
        """Newest first. What was undone stands only as its undo."""
        log = reversed(self._logs[hero_id])
        return tuple(one for one in log if one.how != "happened" or one.number not in self._undone)


def _taken_back_or_restored(entry: Entry, log: Iterable[LoggedPart]) -> list[LoggedPart]:
    """A take-back strikes out the later steps too, but only to play them again, so just its first is told."""
    is_undo_or_redo = entry.undoes or entry.redoes
    gone = entry.undoes if is_undo_or_redo else min(entry.strikes, default=None)
    back = entry.redoes or min(entry.unstrikes, default=None)
    found = (one for one in log if one.how == "happened" and one.number in (gone, back))
    return [LoggedPart(entry.number, one.part, "undone" if one.number == gone else "redone") for one in found]


def is_own_use(entry: Entry, hero_id: str) -> bool:
    """The hero rolled for something or used it. A save is only the answer to another's use."""
    uses = (one for one in entry.events if isinstance(one, Effect | PowerUsed) and not isinstance(one, Saved))
    return any(is_by(use, hero_id) for use in uses)


def part_of(entry: Entry, hero: Hero) -> Entry | None:
    """With the heading that names the cause."""
    is_user = is_own_use(entry, hero.id)
    told = [
        one for one in entry.events if _touches(one, hero, entry) or (is_user and isinstance(one, _RESULTS))
    ]
    if not (told or is_user):
        return None
    headings = [one for one in entry.events if isinstance(one, PowerUsed | Rested)]
    return entry.model_copy(update={"events": (*headings[:1], *told)})


def _touches(event: Event, hero: Hero, entry: Entry) -> bool:
    if isinstance(event, Restored):
        return True
    if isinstance(event, SharedOut):
        return bool(event.each) and hero.name in event.names
    if not isinstance(event, _RESULTS + _GEAR + _OTHERS):
        return False
    roles = (vars(event).get(role) for role in ("hero", "target", "to"))
    if not any(isinstance(one, Mention) and one.id == hero.id for one in roles):
        return False
    match event:
        case Attacked():
            return event.success
        case ItemMoved() | StackMoved():
            return event.hero != event.to
        case Counted(what="charges"):
            # The GM may be counting those of an unknown item.
            return entry.by is not None
        case Counted(cause="ammo"):
            return event.after == 0
    return True
