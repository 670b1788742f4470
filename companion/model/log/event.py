"""What every event is, and the record that the log's file and scripts get of it."""

from typing import Any, ClassVar, NamedTuple, Protocol, Self, dataclass_transform

from pydantic import Field

from companion.model.basics.values import Frozen, sparse

PREPARED = "prepared"
# What reading an event raises if the program did not write it: the log is a text file that anyone can edit.
ODD_RECORD = (AttributeError, LookupError, TypeError, ValueError)
EVENT_TYPES: dict[str, type["Event"]] = {}


class Record(Frozen):
    """A hero, item or target in `data` is kept by name, with its id under `<key>_id`.

    A `secret` one tells of what the players can't see. If its code is `prepared`, `whole` is what was done.
    """

    code: str
    data: dict[str, Any] = Field(default_factory=dict)
    secret: bool = sparse(False)
    whole: "Record | None" = sparse(None)


class HasName(Protocol):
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
        self.__dict__ = fields


class Event(_Fields):
    """What a rule reports, whole. It is `secret` if it told of something that the players couldn't see.

    `concerns` is what it tells of without naming it in a field. That only decides whether it is secret.
    """

    code: ClassVar[str] = ""
    # Keys that the log has gained, and that the answers of scripts do without.
    log_only: ClassVar[tuple[str, ...]] = ()
    secret: bool = False
    concerns: tuple[object, ...] = ()

    def __init_subclass__(cls) -> None:
        if "code" in vars(cls):
            EVENT_TYPES[cls.code] = cls

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self.record() == other.record()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.__dict__})"

    def but(self, **changes: Any) -> Self:
        changed = object.__new__(type(self))
        changed.__dict__ = self.__dict__ | changes
        return changed

    def for_the_log(self, secret: bool) -> Self:
        """With mentions in the place of the heroes and things themselves, as it will be read back."""
        fields: dict[str, Any] = {"secret": secret}
        for key, value in self.__dict__.items():
            if key not in ("concerns", "secret"):
                fields[key] = Mention(value.id, value.name) if hasattr(value, "name") else value
        return type(self)(**fields)

    def written_fields(self) -> dict[str, Any]:
        data: dict[str, Any] = {}
        for key, value in self.__dict__.items():
            if isinstance(value, Mention):
                data[key], data[f"{key}_id"] = value.name, value.id
            elif value is not None and key != "secret":
                data[key] = value
        return data

    def record(self) -> Record:
        return Record(code=self.code, data=self.written_fields(), secret=self.secret)


class Preparation(Event):
    """While it is secret, scripts and older readers of the log know it only as `prepared`."""

    def record(self) -> Record:
        whole = Record(code=self.code, data=self.written_fields())
        return Record(code=PREPARED, secret=True, whole=whole) if self.secret else whole


class AlwaysSecret(Preparation):
    """For the GM alone, whatever it concerns."""


class Prepared(Event):
    """Stands for a step of which the players may know nothing."""

    code = PREPARED


class Restored(Event):
    """The campaign went back to a backup, which was made after the entry numbered `last_entry`."""

    code = "restored"
    time: str
    last_entry: int | None = None


class Unreadable(Event):
    """A record that this version does not write. It is kept as it was found."""

    found: Record

    def record(self) -> Record:
        return self.found


class AboutAStep(Event):
    """It holds that step's `first` event, so that its line reads alone and is found by the same hero."""

    first: Event | None = None

    def record(self) -> Record:
        return self._around(self.first.record()) if self.first else super().record()

    def _around(self, inner: Record) -> Record:
        # The undo of a take-back has two codes to keep: how the step was taken back, and what it was.
        key = "how" if isinstance(self.first, AboutAStep) else "event"
        whole = self._around(inner.whole) if inner.whole else None
        return Record(code=self.code, data={**inner.data, key: inner.code}, secret=inner.secret, whole=whole)


class Undone(AboutAStep):
    code = "undone"


class Redone(AboutAStep):
    code = "redone"


class TakenBack(AboutAStep):
    code = "taken_back"


class Amended(AboutAStep):
    code = "amended"
