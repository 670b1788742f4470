"""Finds which passages head the dungeon, its floors, its rooms, and the sections that are no rooms."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import get_args

from companion.reading.notes.headings import Heading, heading_of, is_short
from companion.reading.notes.labels import bare, is_only_a_difficulty, label_of, words_for
from companion.reading.notes.passage import Gap, HeadingRole, Passage, Tracker
from companion.reading.notes.things import is_a_foe_with_numbers, numbers_below, tokens_of

# Of the lines that act as headings. Marked headings come before all of these, by their levels.
_LARGEST, _LARGE, _NUMBERED, _BOLD_CAPITALS, _BOLD, _CAPITALS, _RUN_IN, _ALONE = (
    0.5,
    9,
    10,
    11,
    12,
    13,
    14,
    15,
)
_USUAL_SIZE = 11
_COUNTED = re.compile(r"(?P<first>[0-9]{1,3})(?:[-–](?P<last>[0-9]{1,3}))?(?P<mark>[.):]| ?[-–—] | )")
# A messenger puts it above each message.
_TIME = re.compile("[0-9]:[0-9]{2}")


@dataclass(eq=False)
class _Candidate:
    """A line that may be a heading. The lower its `rank`, the more it stands out.

    Its own text runs to the next candidate. That text `sets_a_scene` if it has something to read aloud or
    a difficulty, and it `has_contents` if it has those, or foes, loot or ways on.
    """

    place: int
    passage: Passage
    heading: Heading
    rank: float
    has_text: bool = False
    sets_a_scene: bool = False
    has_contents: bool = False
    is_a_list: bool = False

    @property
    def is_marked(self) -> bool:
        return self.rank <= _LARGE

    @property
    def is_floor(self) -> bool:
        return self.heading.word == "floor"

    @property
    def is_numbered(self) -> bool:
        return bool(self.heading.number) and not self.is_floor

    @property
    def numbering(self) -> str:
        """How its number is written."""
        counted = _COUNTED.match(self.passage.as_written)
        return self.heading.word or (counted["mark"].strip() if counted else "")

    @property
    def is_label(self) -> bool:
        label = label_of(self.passage)
        is_a_name = label and label.role == "secret" and len(label.word.split()) > 1 and not label.rest
        return bool(label and not is_a_name and not self.heading.number)

    @property
    def is_section(self) -> bool:
        is_named_so = words_for("section").match(bare(self.heading.name))
        return bool(is_named_so and self.heading.word != "room" and not self.sets_a_scene)

    @property
    def holds_the_rooms(self) -> bool:
        return bool(words_for("all rooms").fullmatch(bare(self.passage.text)))


def outline(passages: Sequence[Passage], track: Tracker = iter) -> dict[int, HeadingRole]:
    """By their places. With no room in it, the notes are one room."""
    candidates = _candidates(passages, track)
    weak = [one for one in candidates if one.rank >= _RUN_IN]
    strong = [one for one in candidates if one.rank < _RUN_IN]
    roles = _roles(passages, strong)
    for rank in (_RUN_IN, _ALONE):
        more = [one for one in weak if one.rank == rank]
        has_few_rooms = list(roles.values()).count("room") < 2
        if has_few_rooms and len(more) > 1 and not any(one.is_numbered for one in strong):
            roles = _roles(passages, sorted([*strong, *more], key=lambda one: one.place))
    last_room = max((place for place, role in roles.items() if role == "room"), default=len(passages))
    for place, passage in enumerate(passages):
        if place > last_room + 1 and _is_an_afterword(passage):
            roles[place] = "section"
        if passage.exact and passage.exact.get("role") in get_args(HeadingRole):
            roles[place] = passage.exact["role"]
    return roles


def _is_an_afterword(passage: Passage) -> bool:
    """Such as `ideas for later`, which may be typed as any other line."""
    words, is_apart = bare(passage.text), passage.gap == Gap.BLANK_LINE
    is_a_line = not (
        passage.heading or passage.depth or passage.quote or passage.cells or passage.is_only_text
    )
    is_a_name = len(words.split()) <= 4 and not re.search(r"[.!?]$|: ", passage.text)
    return is_apart and is_a_line and is_a_name and bool(words_for("section").match(words))


# Which lines may be headings


def _candidates(passages: Sequence[Passage], track: Tracker) -> list[_Candidate]:
    sizes: Counter[float] = Counter()
    for passage in passages:
        sizes[passage.size or _USUAL_SIZE] += len(passage.text)
    usual_size = max(sizes, key=sizes.__getitem__, default=_USUAL_SIZE)
    levels = {one.size: one.heading for one in passages if one.heading and one.size > usual_size}
    steps = _steps(passages)
    found = []
    for place, passage in enumerate(track(passages)):
        is_text = passage.is_only_text or passage.quote or passage.cells or passage.gap == Gap.SPACE
        if is_text or not passage.text or (passage.exact or {}).get("role") == "table":
            continue
        heading = heading_of(passage)
        rank: float | None = passage.heading
        if not rank and passage.size > usual_size + 1 and is_short(heading.name):
            is_largest = bool(levels) and passage.size > max(levels)
            rank = levels.get(passage.size) or (_LARGEST if is_largest else _LARGE - passage.size / 100)
        elif not rank:
            rank = _rank_of_a_line(passages, place, heading, place in steps)
        is_a_foe = rank and not (heading.number and passage.heading) and numbers_below(passages, place)
        if rank and not is_a_foe:
            found.append(_Candidate(place, passage, heading, rank - 0.25 * (heading.word == "floor")))
    return found


def _rank_of_a_line(passages: Sequence[Passage], place: int, heading: Heading, is_step: bool) -> float | None:
    passage, name = passages[place], heading.name
    has_a_list = place + 1 < len(passages) and passages[place + 1].depth > passage.depth
    is_a_bullet = passage.depth and not passage.is_numbered
    is_in_a_list = passage.depth > 1 or (
        is_a_bullet and not (has_a_list and (heading.number or passage.is_bold))
    )
    if is_in_a_list or not is_short(name) or is_only_a_difficulty(passage) or is_a_foe_with_numbers(passage):
        return None
    runs_on = heading.rest is not None and not re.fullmatch(
        r" ?[(\[].*[)\]]\.?", passage.text[heading.rest :]
    )
    stands_out = bool(passage.bold) or name.isupper()
    if heading.word:
        return _NUMBERED if stands_out or not runs_on or passage.gap == Gap.BLANK_LINE else None
    if heading.number:
        is_a_sentence = name[:1].islower() or passage.text.endswith((".", ";", ",")) or runs_on
        if name and (stands_out or not is_a_sentence) and not (is_step and not (runs_on and stands_out)):
            return _NUMBERED
        if name and runs_on and not tokens_of(name).at(0).has("work|if|verb"):
            return _RUN_IN
        return _ALONE if name and not is_step else None
    if runs_on or re.search(r"[!,;]$|: \S|[0-9]", name) or not name or _TIME.search(passage.text):
        return None
    if is_a_bullet:
        return _RUN_IN
    if passage.bold >= len(name):
        return _BOLD_CAPITALS if name.isupper() else _BOLD
    if name.isupper() and len(name) > 2:
        return _CAPITALS
    is_apart = passage.gap >= Gap.PARAGRAPH and place + 1 < len(passages) and not passage.is_italic
    is_a_title = len(name.split()) <= 5 and name[0].isupper() and not passage.text.endswith((".", "?", "…"))
    return _ALONE if is_apart and is_a_title and name[0] not in '«“"' else None


def _steps(passages: Sequence[Passage]) -> set[int]:
    """The places of numbered lines that follow one another with nothing between, or follow a colon."""
    lines = [(place, one) for place, one in enumerate(passages) if one.gap != Gap.SPACE and one.depth <= 1]
    steps: set[int] = set()
    for (before, last), (place, line) in pairwise(lines):
        counted, last_counted = _COUNTED.match(line.as_written), _COUNTED.match(last.as_written)
        if not counted:
            continue
        number = int(counted["first"])
        is_next = last_counted and (
            int(last_counted["last"] or last_counted["first"]) + 1,
            last_counted["mark"],
        ) == (number, counted["mark"])
        is_alike = (last.is_bold, last.text.isupper()) == (line.is_bold, line.text.isupper())
        has_its_own_list = place > before + 1 and passages[before + 1].depth > 1
        is_set_apart = before in steps and number > 2 and line.gap > last.gap
        if is_next and is_alike and not (has_its_own_list and before not in steps) and not is_set_apart:
            steps |= {before, place}
        elif number == 1 and last.text.endswith(":") and not words_for("all rooms").search(bare(last.text)):
            steps.add(place)
    return steps


# What each of them heads


def _roles(passages: Sequence[Passage], candidates: list[_Candidate]) -> dict[int, HeadingRole]:
    named = [one for one in candidates if not one.is_label]
    _note_contents(passages, named)
    possible = _outside_sections(named)
    rooms = _rooms_among(possible)
    is_a_mere_line = len(rooms) == 1 and rooms[0].place and not (rooms[0].is_marked or rooms[0].is_numbered)
    if not rooms or is_a_mere_line:
        return {}
    rank = Counter(one.rank for one in rooms).most_common(1)[0][0]
    names = Counter(bare(one.passage.text) for one in candidates)
    labels = [one for one in candidates if one.is_label and one.is_marked and one.rank <= rank]
    # Beside the rooms' own headings, a single "Boss" or "NPCs" is no label within a room.
    apart = [one for one in labels if names[bare(one.passage.text)] == 1 and len(rooms) > 1]
    _note_contents(passages, sorted([*named, *apart], key=lambda one: one.place))
    roles: dict[int, HeadingRole] = {one.place: "room" for one in rooms}
    roles |= {one.place: "room" if one.sets_a_scene else "section" for one in apart}
    last_room = max(one.place for one in rooms)
    for one in candidates:
        is_outside = one.place > last_room or one.place < rooms[0].place
        is_high = one.rank <= rank if one.is_marked else rank > _LARGE and (is_outside or one.is_section)
        is_named_so = one.is_section or one.holds_the_rooms
        is_a_remark = not one.is_marked and one.place > last_room and one.rank >= _RUN_IN
        if one.place not in roles and is_high and (is_named_so or not (one.is_label or is_a_remark)):
            is_in_the_last_room = not (one.is_marked or is_named_so) and one.place > last_room
            if not is_in_the_last_room:
                roles[one.place] = "section"
    return roles | _floors_and_title(passages, possible, rooms)


def _note_contents(passages: Sequence[Passage], candidates: list[_Candidate]) -> None:
    ends = [*(one.place for one in candidates[1:]), len(passages)]
    for one, end in zip(candidates, ends, strict=False):
        own = [passage for passage in passages[one.place + 1 : end] if passage.text]
        labels = {label.role for label in map(label_of, own) if label} - {"secret"}
        is_set_apart = bool(own) and (own[0].is_italic or own[0].text[0] in '«“"')
        has_a_quote = any(passage.quote and not passage.callout for passage in own[:2])
        has_a_difficulty = one.heading.difficulty or any(map(is_only_a_difficulty, own))
        one.has_text = bool(own) or one.heading.rest is not None
        one.is_a_list = bool(own) and all(passage.marker for passage in own)
        one.sets_a_scene = "aloud" in labels or bool(has_a_difficulty and (labels or has_a_quote))
        one.has_contents = bool(labels or has_a_difficulty or has_a_quote or is_set_apart)


def _outside_sections(candidates: list[_Candidate]) -> list[_Candidate]:
    """The headings within a bestiary or a list of ideas are no rooms."""
    found: list[_Candidate] = []
    section: _Candidate | None = None
    for one in candidates:
        if section and (one.rank <= section.rank or one.is_numbered or not section.is_marked):
            section = None
        if section and one.sets_a_scene:
            section = None
        is_among_rooms = one.is_numbered and one.has_contents
        if not section and one.is_section and not is_among_rooms:
            section = one
        elif not (section or one.holds_the_rooms):
            found.append(one)
    return found


def _rooms_among(candidates: list[_Candidate]) -> list[_Candidate]:
    """Those of the highest rank that does not only hold others."""
    for rank in sorted({one.rank for one in candidates}):
        peers = [one for one in candidates if one.rank == rank]
        if _are_outdone(peers, [one for one in candidates if one.rank > rank and one.has_contents]):
            continue
        lower = [one for one in candidates if one.rank > rank and one.place > peers[0].place]
        if not _hold_rooms(peers, lower):
            return _with_strays(_without_strangers(peers), candidates)
    return []


def _are_outdone(peers: list[_Candidate], filled: list[_Candidate]) -> bool:
    """By more headings of a lower rank that have contents, and are numbered or not under any of these."""
    is_bare = not any(one.is_numbered or one.has_contents for one in peers)
    surer = [one for one in filled if one.place < peers[0].place or (is_bare and one.is_numbered)]
    return len(surer) > len(peers)


def _most(candidates: list[_Candidate], test: Callable[[_Candidate], object]) -> bool:
    return 2 * sum(bool(test(one)) for one in candidates) > len(candidates)


def _hold_rooms(peers: list[_Candidate], lower: list[_Candidate]) -> bool:
    """Whether these are floors or a title, and not rooms with headings of their own within."""
    names = Counter(bare(one.heading.name) for one in lower)
    inner = [one for one in lower if one.is_numbered or names[bare(one.heading.name)] == 1]
    numbered = [one for one in inner if one.is_numbered]
    filled = [one for one in inner if one.has_contents]
    if not inner:
        return False
    if peers[0].is_floor:
        return (
            bool(numbered or filled) or inner[0].is_marked or not _most(peers, lambda one: one.has_contents)
        )
    if len(peers) == 1:
        is_a_room = peers[0].is_numbered or peers[0].has_contents
        has_rooms = len(numbered) > 1 or len(filled) > 1 or any(one.sets_a_scene for one in inner)
        return has_rooms or (not is_a_room and (len(inner) > 1 or inner[0].is_marked or bool(numbered)))
    if _most(peers, lambda one: one.sets_a_scene) or len(inner) < 2:
        return False
    if _most(peers, lambda one: one.is_numbered):
        return not _most(peers, lambda one: one.has_contents) and len(numbered) > len(peers) and bool(filled)
    scenes = [one for one in inner if one.sets_a_scene]
    if _most(peers, lambda one: one.has_contents):
        return len(filled) > len(peers) and (len(numbered) > len(peers) or len(scenes) > len(peers))
    is_evident = len(numbered) > 1 or len(scenes) > 1 or not _most(peers, lambda one: one.has_text)
    return is_evident or sum(one.is_marked for one in filled) > len(peers) / 2


def _without_strangers(peers: list[_Candidate]) -> list[_Candidate]:
    """One that lacks what the others have, a number or a blank line above, needs a room's contents."""
    if len(peers) > 1 and _most(peers, lambda one: one.is_numbered):
        # A table of contents has the same numbers with no text under them, and a table of rolls other marks.
        last = {one.heading.number: one for one in peers}
        usual = Counter(one.numbering for one in peers if one.has_text).most_common(1)
        peers = [
            one
            for one in peers
            if one.is_marked or one.has_contents or not usual or one.numbering == usual[0][0]
        ]
        peers = [one for one in peers if one.has_text or one.is_marked or last[one.heading.number] is one]
        return [one for one in peers if one.is_numbered or one.sets_a_scene or _is_filled_amid(one, peers)]
    if not peers[0].is_marked and _most(peers, lambda one: one.passage.gap == Gap.BLANK_LINE):
        peers = [
            one for one in peers if one.passage.gap == Gap.BLANK_LINE or one.sets_a_scene or not one.place
        ]
    filled = [one for one in peers if one.has_contents]
    if 2 * len(filled) >= len(peers) and not any(one.is_a_list for one in filled):
        # A checklist before the first room, or after the last.
        peers = [
            one for one in peers if not one.is_a_list or filled[0].place <= one.place <= filled[-1].place
        ]
    first, *others = peers
    is_the_title = not first.place and not first.has_contents and not first.is_numbered and len(others) > 1
    if is_the_title and (not first.has_text or all(one.has_contents for one in others)):
        return others
    return [one for one in peers if one.is_marked or one.has_text]


def _is_filled_amid(one: _Candidate, peers: list[_Candidate]) -> bool:
    return one.is_marked and one.has_contents and one is not peers[0]


def _with_strays(rooms: list[_Candidate], candidates: list[_Candidate]) -> list[_Candidate]:
    """A room may have been headed otherwise than the rest, by a slip or on a floor with no others."""
    if not rooms:
        return []
    found, rank, known = [], rooms[0].rank, set(rooms)
    numbers = {one.heading.number for one in rooms}
    last = ""
    for one, following in zip(candidates, [*candidates[1:], None], strict=True):
        is_missing_number = last.isdigit() and one.heading.number == str(int(last) + 1)
        is_missing_number &= one.heading.number not in numbers and one.is_numbered
        holds_none = following is None or (following.rank <= one.rank and following.rank != rank)
        is_filled = one.sets_a_scene or (one.has_contents and (one.is_marked or not rooms[0].is_numbered))
        is_higher = one.rank < rank and one.place > 0 and holds_none and (is_filled or one.is_floor)
        is_lower = rank > _LARGE and one.rank > rank and one.sets_a_scene and one.place > rooms[0].place
        if one in known or is_missing_number or (is_higher and one.has_text) or is_lower:
            found.append(one)
            last = one.heading.number
    return found


def _floors_and_title(
    passages: Sequence[Passage], candidates: list[_Candidate], rooms: list[_Candidate]
) -> dict[int, HeadingRole]:
    known, floors = set(rooms), []
    for one, following in pairwise(candidates):
        if one not in known and following in known:
            stands_right_above = not one.has_text and following.heading.number in ("", "1")
            if one.is_floor or one.rank < following.rank or (stands_right_above and not one.is_marked):
                floors.append(one)
    floors += (one for one in candidates if one.is_floor and one not in known and one not in floors)
    roles: dict[int, HeadingRole] = {one.place: "floor" for one in floors if one.place < rooms[-1].place}
    first = next(place for place, one in enumerate(passages) if one.text and not one.is_only_text)
    heading = heading_of(passages[first])
    has_peers = any(one.place != first and one.rank == candidates[0].rank for one in floors)
    is_a_floor = heading.word == "floor" or (first in roles and has_peers)
    is_a_line = (
        is_short(heading.name) and not passages[first].text.endswith(".") and not passages[first].depth
    )
    is_a_section = words_for("section").match(bare(heading.name)) or is_only_a_difficulty(passages[first])
    if first < rooms[0].place and (passages[first].heading or is_a_line) and not (is_a_floor or is_a_section):
        roles[first] = "title"
    others = [one for one in floors if roles.get(one.place) == "floor"]
    if len(others) == 1 and not others[0].is_floor and others[0].place < rooms[0].place:
        # One heading above all the rooms tells no floors apart.
        has_a_title = roles.get(first) == "title" and (passages[first].heading or not others[0].is_marked)
        roles = {**roles, others[0].place: "section"} if has_a_title else {others[0].place: "title"}
    return roles
