"""The right side of the preview: the rooms that the notes make, and what the import does to each."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect

from companion.exchange.notes.matching import Match, Matching
from companion.reading.notes.contents import Thing
from companion.reading.notes.rooms import Floor, Room
from companion.text.language import _
from companion.text.notes import edits_lost, outcome_name
from companion.text.reading import sentence_for, unread_note
from companion.text.words import floor_title
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.tools.notes.reading import Reading
from companion.ui.tools.notes.rows import Rows, TextLook, Tone, height_of, lines_of, tone_of

_INDENT = 28
_WARNING = Tone("bad", None, "ui/triangle-alert")


class _Row(NamedTuple):
    """`start` is its room's place in the notes. One with a `match` says what the import does."""

    text: str | Thing
    tone: Tone
    start: int
    ink: str = "text"
    match: Match | None = None
    is_heading: bool = False


class RoomsSide(Rows):
    def __init__(
        self, show_notes_at: Callable[[int], object], switch_keeping: Callable[[str], object]
    ) -> None:
        super().__init__()
        self.setAccessibleName(_("What they become"))
        self._show_notes_at, self._switch_keeping = show_notes_at, switch_keeping
        self.rows: list[_Row] = []
        self._kept: Collection[str] = ()

    def show_rooms(self, reading: Reading, matching: Matching, kept: Collection[str]) -> None:
        self._kept, self.rows = kept, []
        is_first_time = all(match.outcome == "new" for match in matching.rooms)
        floor = None
        for room, scene, match in zip(
            reading.notes.rooms, reading.dungeon.scenes, matching.rooms, strict=True
        ):
            if room.floor is not floor:
                floor = room.floor
                self.rows += self._rows_of_floor(floor, matching, 0 if not self.rows else room.start)
            title = " · ".join(
                filter(None, (room.name, _("difficulty {value}").format(value=scene.difficulty)))
            )
            self.rows.append(_Row(title, tone_of("room"), room.start, is_heading=True))
            self.rows += self._rows_of_match(match, room.start) if not is_first_time else []
            if match.outcome != "same" and match.key not in kept:
                self.rows += _contents(room, bool(scene.picture), only_texts=match.outcome == "played")
        self.refresh()

    def _rows_of_floor(self, floor: Floor, matching: Matching, start: int) -> Iterator[_Row]:
        yield _Row(
            floor_title(matching.floors[floor.number], floor.name),
            Tone("accent", None, ""),
            start,
            "accent",
            is_heading=True,
        )
        if match := matching.premises.get(floor.number):
            yield _Row(_("Premise") + ": " + floor.premise, tone_of("secret"), start, "muted")
            yield from self._rows_of_match(match, start) if match.outcome == "changed" else ()

    def _rows_of_match(self, match: Match, start: int) -> Iterator[_Row]:
        is_kept = match.key in self._kept
        ink = {"new": "good", "same": "muted"}.get(match.outcome, "muted" if is_kept else "accent")
        icon = {"new": "ui/plus", "same": "ui/check"}.get(
            match.outcome, "ui/lock" if is_kept else "ui/repeat"
        )
        yield _Row(outcome_name(match, is_kept), Tone(ink, None, icon), start, ink, match)
        if match.edits and not is_kept:
            yield _Row(edits_lost(match), _WARNING, start, "bad")

    def count(self) -> int:
        return len(self.rows)

    def row(self, index: int, left: int, top: int, width: int) -> list[Spot]:
        row = self.rows[index]
        text = row.text if isinstance(row.text, str) else sentence_for(row.text.read)
        unread = "" if isinstance(row.text, str) else unread_note(row.text.read.unread)
        weight, indent = paint.BOLD if row.is_heading else paint.REGULAR, _INDENT if row.tone.icon else 6
        lines = lines_of(text, width - indent - 6, 2, weight)
        lines += lines_of(unread, width - indent - 6, 1) if unread else ()
        rect = QRect(left, top + (8 if row.is_heading and index else 0), width, height_of(lines))
        look = TextLook(lines, row.tone, indent, ink=row.ink, weight=weight, has_a_remark=bool(unread))
        show = partial(self._show_notes_at, row.start)
        spots = [Spot(f"row:{index}", rect, look, show, tip=partial(tooltip, "", text[:2000], unread))]
        if row.match and row.match.outcome in ("changed", "played"):
            verb = _("Take from the notes") if row.match.key in self._kept else _("Keep mine")
            button = paint.right_part(rect, paint.width_of(verb, 12) + 24)
            switch = partial(self._switch_keeping, row.match.key)
            spots.append(
                Spot(f"keep:{row.match.key}", button, shapes.PushButton(verb, None, "raised", 12), switch)
            )
        return spots

    def show_room_at(self, place: int) -> None:
        """The one that holds that part of the notes."""
        start = max((row.start for row in self.rows if row.start <= place), default=0)
        self.scroll_to(next((index for index, row in enumerate(self.rows) if row.start == start), 0))


def _contents(room: Room, has_a_picture: bool, only_texts: bool) -> Iterator[_Row]:
    def row(text: str | Thing, tone: Tone, ink: str = "text") -> _Row:
        return _Row(text, tone._replace(wash=None), room.start, ink)

    if has_a_picture:
        yield row(_("Picture"), Tone("muted", None, "ui/image"), "muted")
    if room.read_aloud:
        yield row(room.read_aloud, tone_of("aloud"))
    if only_texts and (room.things or room.loot):
        names = ", ".join(thing.spec.name for thing in room.things + room.loot)
        yield row(_("Not taken from the notes: {names}.").format(names=names), _WARNING, "muted")
    elif not only_texts:
        yield from (row(thing, tone_of("foe")) for thing in room.things)
        yield from (row(thing, tone_of("loot")) for thing in room.loot)
    if room.ways and not only_texts:
        yield row(", ".join(way.name for way in room.ways), tone_of("ways"))
    if room.notes:
        yield row(room.notes, tone_of("secret"), "muted")
