"""The floors and the rooms that the parts of the notes make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_FLOOR, MAX_NAME, MAX_SCENES, MAX_TEXT
from companion.model.state.origin import digest
from companion.model.state.scene import MAX_WAYS
from companion.reading.known import Known
from companion.reading.notes.aloud import aloud_text, asides_in
from companion.reading.notes.contents import Entry, KnownInNotes, Thing, entries_in, is_all_kept, things_of
from companion.reading.notes.headings import heading_of
from companion.reading.notes.labels import (
    bare,
    difficulty_in,
    difficulty_in_a_remark,
    is_only_a_difficulty,
    opening_difficulty,
    words_for,
)
from companion.reading.notes.parts import HEADING_ROLES, Part
from companion.reading.notes.passage import Passage, Tracker, joined
from companion.reading.notes.roles import roles_in
from companion.reading.notes.ways import Place, Ways


@dataclass(eq=False)
class Floor:
    """`parts` are those outside its rooms, which make its `premise`."""

    number: int
    name: str = ""
    parts: list[Part] = field(default_factory=list)
    premise: str = ""
    difficulty: int | None = None


@dataclass(eq=False)
class Room:
    """`start` is its first part's place in the notes. Its `digest` changes whenever its notes do."""

    name: str
    floor: Floor
    start: int
    heading: Passage = Passage()  # noqa: RUF009 (It is frozen.)
    parts: list[Part] = field(default_factory=list)
    difficulty: int | None = None
    read_aloud: str = ""
    notes: str = ""
    things: list[Thing] = field(default_factory=list)
    loot: list[Thing] = field(default_factory=list)
    ways: list["Room"] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    digest: str = ""


@dataclass
class Notes:
    """`title` is the notes' own, or else the name that they were given. `tables` are loot tables."""

    title: str
    floors: list[Floor]
    rooms: list[Room] = field(default_factory=list)
    tables: list[tuple[str, list[Thing]]] = field(default_factory=list)
    difficulty: int | None = None


def notes_of(parts: Sequence[Part], name: str, library: Known, track: Tracker = iter) -> Notes:
    """`name` is for notes with no title. Raises Refusal if they make too many rooms."""
    notes = _divided(parts, name[:MAX_NAME].strip(), library)
    _require_few_enough(notes.rooms)
    known = _foes_described(notes, library, track)
    # What is said above the first floor holds for those that say nothing.
    first = notes.floors[0]
    notes.difficulty = _difficulty(first.parts[: _first_floor_part(first)]) or notes.difficulty
    for floor in notes.floors:
        own_parts = floor.parts[_first_floor_part(floor) :]
        floor.difficulty = _difficulty(own_parts) or floor.difficulty or notes.difficulty
        floor.premise = _premise(floor)
    ways = Ways(
        [
            Place(one.name, heading_of(one.heading).number, one.floor.number, one.heading)
            for one in notes.rooms
        ]
    )
    for place, room in enumerate(track(notes.rooms)):
        _fill(room, place, notes.rooms, ways, library, known)
    for floor in notes.floors:
        _give_pictures_to_the_first_room(floor, notes.rooms)
    notes.rooms = list(_within_limits(notes))
    _require_few_enough(notes.rooms)
    return notes


def _require_few_enough(rooms: list[Room]) -> None:
    if len(rooms) > MAX_SCENES:
        raise Refusal("too_many_rooms", count=len(rooms), limit=MAX_SCENES)


# Whose each part is


def _divided(parts: Sequence[Part], name: str, library: Known) -> Notes:
    floor = Floor(1)
    notes, held = Notes(name, [floor]), floor.parts
    is_all_one_room = not any(part.role == "room" == part.guess for part in parts)
    for place, part in enumerate(parts):
        heading = heading_of(part.passage) if part.role in HEADING_ROLES else None
        if heading and part.role == "title":
            notes.title, notes.difficulty = heading.name or name, heading.difficulty
        elif heading and part.role == "floor":
            has_rooms = bool(notes.rooms) and notes.rooms[-1].floor is floor
            least = floor.number + has_rooms
            # A chapter's number is no floor's.
            is_stated = heading.number.isdecimal() and words_for("storey").search(bare(part.passage.text))
            number = int(heading.number) if is_stated else least
            if has_rooms:
                floor = Floor(least)
                notes.floors.append(floor)
            floor.parts[:] = map(_as_no_floor, floor.parts)
            floor.number, floor.name = min(max(number, least), MAX_FLOOR), heading.name
            floor.difficulty, held = heading.difficulty or floor.difficulty, floor.parts
            held.append(part)
        elif heading and part.role == "room":
            notes.rooms.append(Room(_name_of_room(part.passage, notes), floor, place, part.passage))
            held = notes.rooms[-1].parts
        elif heading and part.role == "table":
            rows = list(_up_to_a_heading(parts[place + 1 :]))
            loot = [
                thing
                for entry in entries_in(rows)
                if entry.role == "loot"
                for thing in things_of(entry, library)
            ]
            notes.tables.append((heading.name, loot))
            held = floor.parts
        elif part.role == "section":
            held = floor.parts
            held.append(part)
        else:
            if is_all_one_room and not notes.rooms and held is floor.parts and not notes.tables:
                notes.rooms.append(Room(notes.title, floor, place))
                held = notes.rooms[-1].parts
            held.append(part)
    notes.rooms = notes.rooms or [Room(notes.title, floor, 0)]
    if notes.floors[1:] and notes.rooms[-1].floor is not floor:
        notes.floors[-2].parts += map(_as_no_floor, notes.floors.pop().parts)
    if not any(part.role == "floor" for part in parts) and any(part.role == "title" for part in parts):
        floor.name = notes.title
    return notes


def _as_no_floor(part: Part) -> Part:
    """A floor is stored only with its rooms, so the heading of one with none stays as text."""
    return part._replace(role="section") if part.role == "floor" else part


def _up_to_a_heading(parts: Sequence[Part]) -> Iterator[Part]:
    for part in parts:
        if part.role in HEADING_ROLES:
            return
        yield part


def _name_of_room(passage: Passage, notes: Notes) -> str:
    name = heading_of(passage).name
    if name or passage.exact is not None:
        return name
    if passage.text:
        return passage.text[:MAX_NAME].rstrip(".:")  # It has only its number.
    return _next_name(notes.rooms[-1].name if notes.rooms else notes.title)


def _next_name(name: str) -> str:
    """
    >>> _next_name("Crypt"), _next_name("Crypt (2)")
    ('Crypt (2)', 'Crypt (3)')
    """
    stem, _bracket, number = name.removesuffix(")").rpartition(" (")
    return (
        f"{stem} ({int(number) + 1})"
        if stem and number.isdecimal()
        else f"{name[: MAX_NAME - 10]} (2)".strip()
    )


def _foes_described(notes: Notes, library: Known, track: Tracker) -> Known:
    """In the rooms, and in a bestiary outside them."""
    parts = [part for room in notes.rooms for part in room.parts]
    for floor in notes.floors:
        roles = roles_in([part.passage for part in floor.parts], track)
        parts += (part._replace(role=role) for part, role in zip(floor.parts, roles, strict=True))
    entries = [entry for entry in entries_in(parts) if entry.role != "loot"]
    things = [thing for entry in track(entries) for thing in things_of(entry, library)]
    return KnownInNotes(library, things)


# A floor


def _first_floor_part(floor: Floor) -> int:
    return next((place for place, part in enumerate(floor.parts) if part.role == "floor"), 0)


def _premise(floor: Floor) -> str:
    is_table_row = [part.role == "loot" and part.passage.exact is not None for part in floor.parts]
    told = [
        part.passage
        for part, is_row in zip(floor.parts, is_table_row, strict=True)
        if not (is_row or part.role == "floor" or _is_spent(part))
    ]
    # Front matter is an editor's own, and the least worth reading.
    return joined(sorted(told, key=lambda passage: passage.is_front_matter))


def _give_pictures_to_the_first_room(floor: Floor, rooms: list[Room]) -> None:
    first = next(room for room in rooms if room.floor is floor)
    first.pictures += (picture for part in floor.parts for picture in part.passage.pictures)


def _difficulty(parts: Sequence[Part]) -> int | None:
    """One in the heading's remark comes first, then one that stands alone, then one opening a paragraph."""
    stated = [difficulty_in_a_remark(part.passage) for part in parts if part.passage.is_remark]
    stated += (difficulty_in(part.passage.text) for part in parts if part.role == "difficulty")
    stated += (
        opening_difficulty(part.passage) for part in parts if part.role == "secret" and not part.passage.depth
    )
    return next((found.value for found in stated if found), None)


def _is_spent(part: Part) -> bool:
    return part.role == "label" or (part.role == "difficulty" and is_only_a_difficulty(part.passage))


# A room


def _fill(room: Room, place: int, rooms: list[Room], ways: Ways, library: Known, known: Known) -> None:
    parts = room.parts
    room.difficulty = heading_of(room.heading).difficulty or _difficulty(parts) or room.floor.difficulty
    aloud = [part for part in parts if part.role == "aloud"]
    room.read_aloud = joined([replace(part.passage, text=aloud_text(part.passage)) for part in aloud])
    # The keys of the parts that have become something whole. All the others are secrets.
    spent = {part.key for part in aloud} | {part.key for part in parts if _is_spent(part)}
    for entry in entries_in(parts):
        spent |= _add_things(room, entry, library, known)
    found = []
    for part in parts:
        linked = list(ways.linked(part.passage, place))
        named, is_all = ways.named(part.passage, place) if part.role == "ways" else ([], False)
        found += [*linked, *named]
        if is_all and len(set(found)) <= MAX_WAYS:
            spent.add(part.key)
    room.ways = [rooms[way] for way in dict.fromkeys(found)][:MAX_WAYS]
    room.notes = joined([passage for part in parts for passage in _secrets_of(part, part.key in spent)])
    of_foes = {thing.picture for thing in room.things}
    passages = [room.heading, *(part.passage for part in parts)]
    room.pictures = [
        picture for passage in passages for picture in passage.pictures if picture not in of_foes
    ]
    told = (f"{part.role} {part.passage.text} {part.passage.exact}" for part in parts if part.passage.text)
    room.digest = digest(str(room.difficulty), *told, *(way.name for way in room.ways))


def _secrets_of(part: Part, is_spent: bool) -> list[Passage]:
    if part.role == "aloud":
        return [Passage(aside.strip()) for aside in asides_in(part.passage)]
    return [] if is_spent else [part.passage]


def _add_things(room: Room, entry: Entry, library: Known, known: Known) -> set[str]:
    """Returns the keys of its parts, unless some of their words would be lost."""
    things = things_of(entry, library, known)
    (room.loot if entry.role == "loot" else room.things).extend(things)
    return {part.key for part in entry.parts} if is_all_kept(entry, things) else set()


# Texts that are too long for one room


def _within_limits(notes: Notes) -> Iterator[Room]:
    """What a text can't hold goes on in further rooms."""
    for room in notes.rooms:
        floor = room.floor
        floor.premise, *premises = _pieces(floor.premise)
        room.read_aloud, *alouds = _pieces(room.read_aloud)
        room.notes, *secrets = _pieces(room.notes)
        yield room
        name = room.name
        for read_aloud, text in [*((one, "") for one in alouds), *(("", one) for one in secrets + premises)]:
            name = _next_name(name)
            more = Room(
                name, floor, room.start, difficulty=room.difficulty, read_aloud=read_aloud, notes=text
            )
            yield replace(more, digest=digest(read_aloud, text))


def _pieces(text: str) -> list[str]:
    """Each ends with a line, or else with a sentence or a word."""
    pieces, start = [], 0
    while len(text) - start > MAX_TEXT:
        ends = (text.rfind(mark, start + MAX_TEXT // 2, start + MAX_TEXT) for mark in ("\n", ". ", " "))
        end = next((end + 1 for end in ends if end > 0), start + MAX_TEXT)
        pieces.append(text[start:end].strip())
        start = end
    return [*pieces, text[start:].strip() if pieces else text]
