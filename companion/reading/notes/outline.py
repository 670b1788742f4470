"""Finds which passages head the dungeon, its floors, its rooms, and the sections that are no rooms."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import get_args

from companion.reading.notes.candidates import ALONE, LARGE, RUN_IN, Candidate, candidates_in, note_contents
from companion.reading.notes.headings import heading_of, is_short
from companion.reading.notes.labels import bare, is_only_a_difficulty, words_for
from companion.reading.notes.passage import Gap, HeadingRole, Passage, Tracker


def outline(passages: Sequence[Passage], track: Tracker = iter) -> dict[int, HeadingRole]:
    """By their places. With no room in it, the notes are one room."""
    candidates = candidates_in(passages, track)
    weak = [one for one in candidates if one.rank >= RUN_IN]
    strong = [one for one in candidates if one.rank < RUN_IN]
    roles = _roles(passages, strong)
    for rank in (RUN_IN, ALONE):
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


def _roles(passages: Sequence[Passage], candidates: list[Candidate]) -> dict[int, HeadingRole]:
    named = [one for one in candidates if not one.is_label]
    note_contents(passages, named)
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
    note_contents(passages, sorted([*named, *apart], key=lambda one: one.place))
    roles: dict[int, HeadingRole] = {one.place: "room" for one in rooms}
    roles |= {one.place: "room" if one.sets_a_scene else "section" for one in apart}
    last_room = max(one.place for one in rooms)
    for one in candidates:
        is_outside = one.place > last_room or one.place < rooms[0].place
        is_high = one.rank <= rank if one.is_marked else rank > LARGE and (is_outside or one.is_section)
        is_named_so = one.is_section or one.holds_the_rooms
        is_a_remark = not one.is_marked and one.place > last_room and one.rank >= RUN_IN
        if one.place not in roles and is_high and (is_named_so or not (one.is_label or is_a_remark)):
            is_in_the_last_room = not (one.is_marked or is_named_so) and one.place > last_room
            if not is_in_the_last_room:
                roles[one.place] = "section"
    return roles | _floors_and_title(passages, possible, rooms)


def _outside_sections(candidates: list[Candidate]) -> list[Candidate]:
    """The headings within a bestiary or a list of ideas are no rooms."""
    found: list[Candidate] = []
    section: Candidate | None = None
    filled = [one.place for one in candidates if one.sets_a_scene] or [0]
    for one in candidates:
        if section and (one.rank <= section.rank or one.is_numbered or not section.is_marked):
            section = None
        if section and one.sets_a_scene:
            section = None
        is_among_rooms = one.has_contents and (one.is_numbered or filled[0] < one.place < filled[-1])
        if not section and one.is_section and not is_among_rooms:
            section = one
        elif not (section or one.holds_the_rooms):
            found.append(one)
    return found


def _rooms_among(candidates: list[Candidate]) -> list[Candidate]:
    """Those of the highest rank that does not only hold others."""
    for rank in sorted({one.rank for one in candidates}):
        peers = [one for one in candidates if one.rank == rank]
        if _are_outdone(peers, [one for one in candidates if one.rank > rank and one.has_contents]):
            continue
        lower = [one for one in candidates if one.rank > rank and one.place > peers[0].place]
        if not _hold_rooms(peers, lower):
            return _with_strays(_without_strangers(peers), candidates)
    return []


def _are_outdone(peers: list[Candidate], filled: list[Candidate]) -> bool:
    """By more headings of a lower rank that have contents, and are numbered or not under any of these."""
    is_bare = not any(one.is_numbered or one.has_contents for one in peers)
    surer = [one for one in filled if one.place < peers[0].place or (is_bare and one.is_numbered)]
    return len(surer) > len(peers)


def _most(candidates: list[Candidate], test: Callable[[Candidate], object]) -> bool:
    return 2 * sum(bool(test(one)) for one in candidates) > len(candidates)


def _hold_rooms(peers: list[Candidate], lower: list[Candidate]) -> bool:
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


def _without_strangers(peers: list[Candidate]) -> list[Candidate]:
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
    # A title, or a foreword under a name of its own.
    is_bare = not (first.has_contents or first.is_numbered) and len(others) > 1
    if is_bare and (not (first.place or first.has_text) or all(one.has_contents for one in others)):
        return others
    return [one for one in peers if one.is_marked or one.has_text]


def _is_filled_amid(one: Candidate, peers: list[Candidate]) -> bool:
    return one.is_marked and one.has_contents and one is not peers[0]


def _with_strays(rooms: list[Candidate], candidates: list[Candidate]) -> list[Candidate]:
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
        is_lower = rank > LARGE and one.rank > rank and one.sets_a_scene and one.place > rooms[0].place
        if one in known or is_missing_number or (is_higher and one.has_text) or is_lower:
            found.append(one)
            last = one.heading.number
    return found


def _floors_and_title(
    passages: Sequence[Passage], candidates: list[Candidate], rooms: list[Candidate]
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
