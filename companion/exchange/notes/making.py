"""The dungeon that some notes make, by the same commands as typed lines."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, TypeVar

from pydantic import BaseModel

from companion.model.basics.amounts import roll_count
from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.rules.play import Play
from companion.model.state.campaign import Campaign, FloorName, FloorNotes
from companion.model.state.dungeon import Dungeon
from companion.model.state.item import Item, ItemSpec
from companion.model.state.origin import Origin
from companion.model.state.scene import STARTING_DIFFICULTY, LootRow, LootTable, Scene, Target, Timer
from companion.reading.fields import adding
from companion.reading.items import stacks
from companion.reading.notes.contents import Thing
from companion.reading.notes.passage import Tracker
from companion.reading.notes.rooms import Notes, Room

Model = TypeVar("Model", bound=BaseModel)


def dungeon_of(
    notes: Notes, pictures: Mapping[str, str], track: Tracker = iter, difficulty: int = STARTING_DIFFICULTY
) -> Dungeon:
    """`pictures` are the stored ones' names, by their addresses in the notes. Raises Refusal.

    The `difficulty` is for rooms that state none.
    It rolls the counts that are dice. Its ids are only places: a campaign gives each thing another.
    """
    ids = {room: str(place) for place, room in enumerate(notes.rooms)}
    scenes = []
    for room in track(notes.rooms):
        try:
            with refusing_invalid():
                scenes.append(_scene_of(room, ids, notes.title, pictures, difficulty))
        except Refusal as cause:
            raise Refusal("in_a_room", room=room.name, cause=cause) from None
    with refusing_invalid():
        return Dungeon(
            name=notes.title,
            scenes=tuple(scenes),
            floor_names=tuple(FloorName(floor=one.number, name=one.name) for one in notes.floors if one.name),
            floor_notes=tuple(
                FloorNotes(floor=one.number, text=one.premise) for one in notes.floors if one.premise
            ),
            loot_tables=tuple(_table(str(place), *table) for place, table in enumerate(notes.tables)),
        )


def _scene_of(
    room: Room, ids: Mapping[Room, str], title: str, pictures: Mapping[str, str], difficulty: int
) -> Scene:
    made = [
        _as_exported(one, thing, pictures)
        for thing, ones in zip(room.things, made_of(room.things), strict=True)
        for one in ones
    ]
    loot = [_with_exact(item, thing.exact) for thing in room.loot for item in items_of(thing)]
    return Scene(
        id=ids[room],
        name=room.name,
        floor=room.floor.number,
        difficulty=room.difficulty or difficulty,
        read_aloud=room.read_aloud,
        notes=room.notes,
        targets=tuple(one for one in made if isinstance(one, Target)),
        timers=tuple(one for one in made if isinstance(one, Timer)),
        loot=tuple(_with_ids(loot)),
        ways=tuple(ids[way] for way in room.ways),
        picture=next((pictures[address] for address in room.pictures if address in pictures), None),
        origin=Origin(title=title, name=room.name, text=room.digest),
    )


def _count(thing: Thing) -> int:
    return roll_count(thing.read.copies, Dice(), "program", owner="")


def items_of(thing: Thing) -> list[ItemSpec]:
    return stacks(thing.read.spec, _count(thing))


def _with_ids(items: Iterable[ItemSpec]) -> Iterator[Item]:
    return (item.as_item(f"item {place}") for place, item in enumerate(items))


def made_of(things: Sequence[Thing]) -> list[list[Target | Timer]]:
    """What each of one room's things makes. The targets' ids are their places in the room."""
    # The party is elsewhere, so that timers' dice wait for it.
    play = Play(Campaign(scenes=(Scene(id="elsewhere"), Scene(id="room")), current="elsewhere"), Dice())
    made: list[list[Target | Timer]] = [[] for _thing in things]
    places, ends = count(), dict[str, str]()
    for index in sorted(range(len(things)), key=lambda index: things[index].read.spec.kind == "timer"):
        one, before = things[index].read.spec, play.campaign.scene_by_id("room")
        for command in adding(one, _count(things[index]), scene="room"):
            command.apply(play)
        room = play.campaign.scene_by_id("room")
        made[index] += (target.but(id=str(next(places))) for target in room.targets[len(before.targets) :])
        if made[index]:
            ends[one.spec.name] = made[index][0].id
        for timer in room.timers[len(before.timers) :]:
            made[index].append(timer.but(id=f"timer {len(before.timers)}", ends_with=ends.get(one.ends_with)))
    return made


def _as_exported(one: Target | Timer, thing: Thing, pictures: Mapping[str, str]) -> Target | Timer:
    one = _with_exact(one, thing.exact)
    return one.but(picture=pictures.get(thing.picture or "")) if isinstance(one, Target) else one


def _with_exact(model: Model, exact: Mapping[str, Any] | None) -> Model:
    """Raises ValidationError."""
    known = {name: value for name, value in (exact or {}).items() if name in type(model).model_fields}
    known.pop("id", None)
    return model.model_validate_json(json.dumps(model.model_dump(mode="json") | known)) if known else model


def _table(table_id: str, name: str, things: Sequence[Thing]) -> LootTable:
    rows = (
        LootRow(item=_with_exact(item, thing.exact), weight=(thing.exact or {}).get("weight", 1))
        for thing in things
        for item in items_of(thing)
    )
    return LootTable(id=table_id, name=name, rows=tuple(rows))
