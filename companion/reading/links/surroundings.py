"""The names that a text may mention: foes and rooms."""

from functools import lru_cache
from typing import NamedTuple

from companion.model.state.campaign import Campaign
from companion.model.state.scene import Target
from companion.reading.known import Known, Names, name_of_its_kind
from companion.reading.search import fold
from companion.reading.things import dictionary_form
from companion.reading.tokens import Line


class Room(NamedTuple):
    id: str
    name: str
    floor: int


class Surroundings(NamedTuple):
    """Only names, so that it stays equal through a fight, and what was found in a text can be kept.

    `hidden` holds a name once for each such foe in the room `here`. `foes` are those of all the rooms.
    """

    here: Room
    rooms: tuple[Room, ...]
    hidden: tuple[str, ...]
    in_sight: frozenset[str]
    foes: tuple[str, ...]
    library: Known

    @classmethod
    def of(cls, campaign: Campaign, library: Known) -> "Surroundings":
        scene = campaign.scene
        present = _fighters(scene.targets)
        everyone = (one for room in campaign.scenes for one in _fighters(room.targets_ever))
        return cls(
            Room(scene.id, scene.name, scene.floor),
            tuple(Room(room.id, room.name, room.floor) for room in campaign.scenes if room.name),
            tuple(name_of_its_kind(one.name) for one in present if one.hidden and one.left),
            frozenset(name_of_its_kind(one.name) for one in present if not one.hidden),
            tuple(sorted({name_of_its_kind(one.name) for one in everyone})),
            library,
        )


def _fighters(targets: tuple[Target, ...]) -> list[Target]:
    return [one for one in targets if one.side != "neutral"]


class NameIndex:
    """Looks up a stretch of tokens, in any form of its words."""

    def __init__(self, around: Surroundings) -> None:
        self.around = around
        present = [*around.hidden, *sorted(around.in_sight)]
        names = [(name, name) for name in (*present, *around.foes)]
        # In a room with giant leeches, "two leeches" are those.
        short = [(noun, name) for name in present if (noun := _last_noun(name))]
        self._foes, self._short = Names(names), Names(short)
        namesakes: dict[str, list[Room]] = {}
        for room in around.rooms:
            namesakes.setdefault(fold(room.name), []).append(room)
        self._rooms = Names(namesakes.items())

    def foe(self, words: Line) -> str | None:
        """Its name as the campaign or the library spells it."""
        text = _spelled(words)
        if name := next(self._foes.find(text), None):
            return name
        if entry := self.around.library.foe(text):
            return entry.name
        fitting = set(self._short.find(text))
        return fitting.pop() if len(fitting) == 1 else None

    def rooms(self, words: Line) -> list[Room]:
        """Of several with that name, those of this floor, if it has any."""
        rooms = next(self._rooms.find(_spelled(words)), [])
        return [room for room in rooms if room.floor == self.around.here.floor] or rooms


def _spelled(words: Line) -> str:
    return " ".join(token.tags.get("quoted", token.text) for token in words)


def _last_noun(name: str) -> str | None:
    """Of «Гигантская пиявка», but not of «Вождь гоблинов»."""
    noun = name.split()[-1]
    return noun if fold(dictionary_form(noun) or "") == fold(noun) else None


@lru_cache(maxsize=2)
def index_of(around: Surroundings) -> NameIndex:
    return NameIndex(around)
