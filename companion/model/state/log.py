"""The log: what happened, as it is stored. It is translated when shown."""

from typing import Any

from pydantic import Field

from companion.model.basics.values import Frozen, sparse

# A longer break in play ends an evening.
EVENINGS_APART_SECONDS = 6 * 3600


class Record(Frozen):
    """A hero, item or target in `data` is kept by name, with its id under `<key>_id`.

    A `secret` one tells of what the players can't see. If its code is `prepared`, `whole` is what was done.
    """

    code: str
    data: dict[str, Any] = Field(default_factory=dict)
    secret: bool = sparse(False)
    whole: "Record | None" = sparse(None)


class Entry(Frozen):
    """One step of play. An undo or a correction names the entry that it takes back.

    Taking back an earlier step `strikes` several at once, and the undo of that `unstrikes` them.
    """

    number: int
    time: int
    events: tuple[Record, ...] = ()
    by: str | None = None
    # The players who typed its faces on their phones.
    typed: tuple[str, ...] = sparse(())
    undoes: int | None = None
    redoes: int | None = None
    strikes: tuple[int, ...] = sparse(())
    unstrikes: tuple[int, ...] = sparse(())

    @property
    def moves_on(self) -> bool:
        """Another turn or scene begins with it."""
        return any(event.code in ("turn", "scene_entered", "rounds_stopped") for event in self.events)

    def mentioned(self) -> frozenset[str]:
        """The ids of the heroes, items and targets in it."""
        pairs = (pair for event in self.events for pair in event.data.items())
        return frozenset(value for key, value in pairs if key.endswith("_id") and isinstance(value, str))


def track_undone(undone: set[int], entry: Entry) -> None:
    """Keep `undone` as the numbers of the entries that are struck out. Feed it entries in order."""
    if entry.undoes is not None:
        undone.add(entry.undoes)
    if entry.redoes is not None:
        undone.discard(entry.redoes)
    undone.update(entry.strikes)
    undone.difference_update(entry.unstrikes)
