"""Typed events, and the records that the log and scripts get of them."""

from typing import Any, ClassVar, NamedTuple, Protocol, Self, dataclass_transform

from companion.model.state.campaign import Whereabouts
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.log import Record
from companion.model.state.scene import Scene, Target, Timer

PREPARED = "prepared"
# What reading an event raises if the program did not write it: the log is a text file that anyone can edit.
ODD_RECORD = (AttributeError, LookupError, TypeError, ValueError)
EVENT_TYPES: dict[str, type["Event"]] = {}


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


class Mention(NamedTuple):
    """A hero, an item, a target or a scene as the log remembers it."""

    id: str
    name: str


# No dataclass, since making sixty of those would slow every start.
@dataclass_transform(kw_only_default=True)
class _Fields:
    def __init__(self, **fields: Any) -> None:
        self.__dict__.update(fields)


class Event(_Fields):
    """What a rule reports, whole. `concerns` is what it tells of without naming it in a field."""

    code: ClassVar[str] = ""
    # Keys that the log has gained, and that the answers of scripts do without.
    log_only: ClassVar[tuple[str, ...]] = ()
    concerns: tuple[Target | Timer | Scene | Whereabouts, ...] = ()

    def __init_subclass__(cls) -> None:
        if "code" in vars(cls):
            EVENT_TYPES[cls.code] = cls

    def but(self, **changes: Any) -> Self:
        return type(self)(**{**self.__dict__, **changes})

    def record(self, secret: bool = False) -> Record:
        data: dict[str, Any] = {}
        for key, value in self.__dict__.items():
            if isinstance(value, Hero | Item | Target | Scene | Mention):
                data[key], data[f"{key}_id"] = value.name, value.id
            elif value is not None and key != "concerns":
                data[key] = value
        return Record(code=self.code, data=data, secret=secret)


class Preparation(Event):
    """While it is secret, scripts and older readers of the log know it only as `prepared`."""

    def record(self, secret: bool = False) -> Record:
        whole = super().record()
        return Record(code=PREPARED, secret=True, whole=whole) if secret else whole


class Backstage(Preparation):
    """Secret whatever it concerns."""


class Prepared(Event):
    code = PREPARED


class Restored(Event):
    """The campaign went back to a backup."""

    code = "restored"
    time: str


def event_of(record: Record) -> Event | None:
    """None for a code that this version does not write. An edited record may lack fields."""
    kind, data = EVENT_TYPES.get(record.code), record.data
    fields: dict[str, Any] = {
        key: Mention(data[f"{key}_id"], data[key]) if f"{key}_id" in data else data[key] for key in data
    }
    return kind(**{key: fields[key] for key in fields if not key.endswith("_id")}) if kind else None
