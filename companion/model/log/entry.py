"""An entry of the log, and how its events are read back from their records."""

from typing import Annotated, Any

from pydantic import GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core import CoreSchema, core_schema

from companion.model.basics.values import Frozen, sparse
from companion.model.log import gear_events, roll_events  # noqa: F401  # Importing them registers their codes.
from companion.model.log.event import EVENT_TYPES, AboutAStep, Event, Mention, Record, Unreadable
from companion.model.log.table_events import RoundsStopped, SceneEntered, TurnCame

# A longer break in play ends an evening.
EVENINGS_APART_SECONDS = 6 * 3600


def read_event(record: Record) -> Event:
    """An event from an edited record may lack fields."""
    whole = record.whole or record
    return _event(whole.code, dict(whole.data), record.secret) or Unreadable(
        found=record, secret=record.secret
    )


def _event(code: object, data: dict[str, Any], secret: bool) -> Event | None:
    kind = EVENT_TYPES.get(code) if isinstance(code, str) else None
    if kind is None or any(hasattr(Event, key) for key in data):
        return None
    if issubclass(kind, AboutAStep) and data:
        first = _event(data.pop("how", None) or data.pop("event", None), data, secret)
        return kind(first=first, secret=secret) if first else None
    for key in [key for key in data if isinstance(data.get(f"{key}_id"), str) and not key.endswith("_id")]:
        data[key] = Mention(data.pop(f"{key}_id"), data[key])
    return kind(**data, secret=secret)


def _written_as_a_record(_source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
    record = handler.generate_schema(Record)
    return core_schema.json_or_python_schema(
        json_schema=core_schema.no_info_after_validator_function(read_event, record),
        python_schema=core_schema.is_instance_schema(Event),
        serialization=core_schema.plain_serializer_function_ser_schema(
            lambda event: event.record(), return_schema=record
        ),
    )


class Entry(Frozen):
    """One step of play. An undo or a correction names the entry that it takes back.

    Taking back an earlier step `strikes` several at once, and the undo of that `unstrikes` them.
    """

    number: int
    time: int
    events: tuple[Annotated[Event, GetPydanticSchema(_written_as_a_record)], ...] = ()
    by: str | None = None
    # The players who typed its faces on their phones.
    typed: tuple[str, ...] = sparse(())
    undoes: int | None = None
    redoes: int | None = None
    strikes: tuple[int, ...] = sparse(())
    unstrikes: tuple[int, ...] = sparse(())

    def has(self, *kinds: type[Event]) -> bool:
        return any(isinstance(event, kinds) for event in self.events)

    @property
    def moves_on(self) -> bool:
        """Another turn or scene begins with it."""
        return self.has(TurnCame, SceneEntered, RoundsStopped)

    def mentioned(self) -> frozenset[str]:
        """The ids of the heroes, items and targets in it."""
        ids = set()
        for event in self.events:
            while isinstance(event, AboutAStep) and event.first:
                event = event.first
            ids |= {value.id for value in vars(event).values() if isinstance(value, Mention)}
        return frozenset(ids)


def track_undone(undone: set[int], entry: Entry) -> None:
    """Keep `undone` as the numbers of the entries that are struck out. Feed it entries in order."""
    if entry.undoes is not None:
        undone.add(entry.undoes)
    if entry.redoes is not None:
        undone.discard(entry.redoes)
    undone.update(entry.strikes)
    undone.difference_update(entry.unstrikes)
