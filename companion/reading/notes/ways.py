"""The rooms that a room leads to: those that it links to, and those that its line of exits names."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.reading.notes.labels import bare, label_of, words_for
from companion.reading.notes.passage import Passage
from companion.reading.things import word_key

_LEADS_TO = ("в", "во", "к", "ко", "на", "to", "into", "the", "или", "и", "or", "and")
_NUMBER = re.compile(r"[a-zа-я]?[0-9]+[a-eа-д]?")


class Place(NamedTuple):
    """A room, as another may refer to it."""

    name: str
    number: str
    floor: int
    heading: Passage


def _slug(text: str) -> str:
    """Editors differ in what they leave between the words of a link."""
    return bare(text).replace(" ", "")


def _keys(text: str) -> tuple[str, ...]:
    return tuple(word_key(word) for word in bare(text).split() if word != "the")


class Ways:
    """Rooms are known by their places in the list. Of namesakes, that on the same floor counts."""

    def __init__(self, places: Sequence[Place]) -> None:
        self._places = places
        self._by_link: dict[str, list[int]] = {}
        self._by_number: dict[str, list[int]] = {}
        self._by_name: dict[tuple[str, ...], list[int]] = {}
        self._by_word: dict[str, list[int]] = {}
        for index, (name, number, _floor, heading) in enumerate(places):
            for link in {_slug(one) for one in (name, heading.as_written, *heading.anchors)} - {""}:
                self._by_link.setdefault(link, []).append(index)
            self._by_number.setdefault(bare(number), []).append(index)
            self._by_name.setdefault(_keys(name), []).append(index)
            for key in set(_keys(name)):
                self._by_word.setdefault(key, []).append(index)
        self._longest = max(map(len, self._by_name), default=0)

    def _nearest(self, rooms: list[int] | None, start: int) -> int | None:
        floor = self._places[start].floor
        return min(
            rooms or (), key=lambda room: (self._places[room].floor != floor, room == start), default=None
        )

    def linked(self, passage: Passage, start: int) -> Iterator[int]:
        for link in passage.links:
            if "://" in link and "#" not in link:
                continue
            target = link.rpartition("#")[2].removeprefix("heading=").removesuffix(".md")
            room = self._nearest(self._by_link.get(_slug(target)), start)
            if room is not None and room != start:
                yield room

    def named(self, passage: Passage, start: int) -> tuple[list[int], bool]:
        """The rooms, and whether the line says nothing else."""
        label = label_of(passage)
        text = label.rest if label else passage.text
        rooms, is_all = [], True
        for exit_ in re.split(r"[,;]", text):
            words = [
                word for word in bare(re.sub(r"(?<=[0-9])\.(?=[0-9])", "x", exit_)).split() if word != "the"
            ]
            found, others = self._named_by(words, start)
            rooms += found
            is_all &= not (set(others) - set(_LEADS_TO))
        return rooms, is_all

    def _named_by(self, words: list[str], start: int) -> tuple[list[int], list[str]]:
        """The rooms that the words of one exit name, and the words that name none."""
        keys = tuple(map(word_key, words))
        rooms: list[int] = []
        others: list[str] = []
        place = 0
        while place < len(words):
            room, length = self._room_at(words, keys, place, start)
            if room is None:
                others.append(words[place])
            else:
                rooms.append(room)
            place += length
        return rooms or self._named_in_part(words, keys, start), others

    def _room_at(
        self, words: list[str], keys: tuple[str, ...], place: int, start: int
    ) -> tuple[int | None, int]:
        """With the number of words that name it."""
        # A letter may be a room's too, but among other words it is more likely a word.
        if _NUMBER.fullmatch(words[place].replace("x", "")) or len("".join(words)) == 1:
            room = self._nearest(self._by_number.get(words[place].replace("x", " ").lstrip("0")), start)
            name = _keys(self._places[room].name) if room is not None else ()
            if name and keys[place + 1 : place + 1 + len(name)] == name:
                return room, 1 + len(name)
            if room is not None and self._is_a_rooms_number(words, place):
                return room, 1
        for length in range(min(self._longest, len(words) - place), 0, -1):
            room = self._nearest(self._by_name.get(keys[place : place + length]), start)
            if room is not None and room != start:
                return room, length
        return None, 1

    def _is_a_rooms_number(self, words: list[str], place: int) -> bool:
        """Unlike those of «2 двери», "DC 12" and "floor 2"."""
        before, after = words[place - 1] if place else "", words[place + 1] if place + 1 < len(words) else ""
        if before == "dc" or words_for("difficulty").fullmatch(before) or words_for("floor").match(before):
            return False
        return not (words_for("counted").fullmatch(after) or words_for("floor").match(after))

    def _named_in_part(self, words: list[str], keys: tuple[str, ...], start: int) -> list[int]:
        """«В контору» leads to «Контора приказчика», if no other room has that word."""
        is_led_to = len(words) == 1 or (len(words) > 1 and words[-2] in _LEADS_TO)
        rooms = self._by_word.get(keys[-1], []) if is_led_to and len(words[-1]) > 2 else []
        return rooms if len(rooms) == 1 and rooms != [start] else []
