"""A dungeon as Markdown notes that read back as the same dungeon.

It is written as a GM would write it, and read back. What came back otherwise is written again, exactly: a
text in a code block, and the fields that words can't say in a comment at the end of their line.
"""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, product
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from pydantic import BaseModel

from companion.exchange.dungeon_file import DungeonFile
from companion.exchange.notes.making import items_of, made_of
from companion.model.basics.refusal import Refusal
from companion.model.state.dungeon import Dungeon
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec, LootTable, Scene, Target, Timer
from companion.reading.foe_rules import USUAL_ROUNDS, Opponent
from companion.reading.heads import is_spelled_out
from companion.reading.known import Known
from companion.reading.notes.contents import Thing, reads_of
from companion.reading.notes.from_text import read_text
from companion.reading.notes.parts import Guessed, parts_of
from companion.reading.notes.passage import Role, Tracker
from companion.reading.notes.rooms import Notes, Room, notes_of
from companion.reading.tables.cells import clean
from companion.reading.tokens import scan
from companion.storage.atomic import write_atomically
from companion.storage.outputs import write_output
from companion.text.language import _, pgettext
from companion.text.powers import in_quotes, power_sentence
from companion.text.reading import foe_sentence, item_sentence
from companion.text.words import rounds

_MARKS = re.compile(r"[\\*_`~\[\]<>|&#]|=(?==)|%(?=%)")
_SHORT_NAME = 60
_NO_LIBRARY = Known()
# A part of a room or a floor, with the room's number in the notes or the floor's own.
Piece = tuple[str, int]
_OF_A_ROOM, _OF_A_FLOOR = ("name", "read_aloud", "notes", "ways"), ("floor", "premise")


def export_notes(path: Path, file: DungeonFile, track: Tracker = iter) -> None:
    """Its pictures go into a folder beside it. Raises StorageError."""
    folder = path.with_name(f"{path.stem}_pictures")
    addresses = {name: quote(f"{folder.name}/{name}") for name in file.pictures}
    write_output(path, as_markdown(file.dungeon, addresses, track).encode(errors="replace"))
    for name, data in file.pictures.items():
        write_atomically(folder / name, data, within=path.parent)


def as_markdown(dungeon: Dungeon, addresses: dict[str, str], track: Tracker = iter) -> str:
    """`addresses` say where each picture is, by its name."""
    writer = _Writer(dungeon, addresses, track)
    exact: set[Piece] = set()
    for _attempt in range(3):
        text = writer.page(exact)
        if not (misread := writer.misread_in(text)):
            return text
        exact |= misread
    return writer.page(writer.everything)


class Pack(NamedTuple):
    """Things that one line makes: a single one, or foes that differ only in their numbers."""

    opponent: Opponent
    members: list[Target] | list[Timer]


def packs_in(scene: Scene) -> list[Pack]:
    packs: list[Pack] = []
    for (stem, _fields), alike in groupby(scene.targets, _kinship):
        members = list(alike)
        is_a_pack = [one.name for one in members] == [f"{stem} {n + 1}" for n in range(len(members))]
        kin = sum(_kinship(one)[0] == stem for one in scene.targets)
        if is_a_pack and 1 < len(members) == kin:
            packs.append(Pack(_opponent(members[0], stem), members))
        else:
            packs += (Pack(_opponent(one, one.name), [one]) for one in members)
    for timer in scene.timers:
        end = scene.find_target(timer.ends_with)
        spec = FoeSpec(name=timer.name, powers=(timer.power,) if timer.power else ())
        due = timer.rounds_to_go or USUAL_ROUNDS
        packs.append(
            Pack(
                Opponent(spec, "timer", timer.hidden, due, timer.repeats, end.name if end else None), [timer]
            )
        )
    return packs


def _kinship(target: Target) -> tuple[str, str]:
    return re.sub(r" [0-9]+$", "", target.name), target.model_dump_json(exclude={"id", "name"})


def _opponent(target: Target, name: str) -> Opponent:
    return Opponent(target.as_spec().but(name=name), target.kind, target.hidden)


class _Writer:
    """It writes exactly those `Piece`s that it is told to."""

    def __init__(self, dungeon: Dungeon, addresses: dict[str, str], track: Tracker) -> None:
        self._dungeon, self._addresses, self._track = dungeon, addresses, track
        self._scenes = sorted(dungeon.scenes, key=lambda scene: scene.floor)
        self._numbers = {scene.id: number for number, scene in enumerate(self._scenes, 1)}
        self._floors = sorted({scene.floor for scene in self._scenes})
        self._names = {one.floor: one.name for one in dungeon.floor_names}
        self._premises = {one.floor: one.text for one in dungeon.floor_notes}
        self._lists = {scene.id: list(self._lists_of(scene)) for scene in track(self._scenes)}
        self._tables = [block for table in dungeon.loot_tables for block in _table(table)]
        self.everything = {
            ("title", 0),
            *product(_OF_A_ROOM, self._numbers.values()),
            *product(_OF_A_FLOOR, self._floors),
        }

    def page(self, exact: Collection[Piece]) -> str:
        blocks = [_heading(1, "", self._dungeon.name, "title" if ("title", 0) in exact else "")]
        for floor, scenes in groupby(self._scenes, lambda scene: scene.floor):
            lead, role = (
                _("Floor {floor}").format(floor=floor) + ".",
                "floor" if ("floor", floor) in exact else "",
            )
            blocks.append(_heading(2, lead, self._names.get(floor, ""), role))
            blocks.append(_text(self._premises.get(floor, ""), ("premise", floor) in exact))
            for scene in scenes:
                blocks += self._room(
                    scene, {part for part in _OF_A_ROOM if (part, self._numbers[scene.id]) in exact}
                )
        return "\n\n".join(filter(None, [*blocks, *self._tables])) + "\n"

    def _ways(self, scene: Scene) -> list[int]:
        return list(dict.fromkeys(self._numbers[way] for way in scene.ways if way in self._numbers))

    def _room(self, scene: Scene, exact: set[str]) -> Iterator[str]:
        yield _heading(3, f"{self._numbers[scene.id]}.", scene.name, "room" if "name" in exact else "")
        yield _("Difficulty") + f": {scene.difficulty}"
        yield self._picture(scene.picture)
        if scene.read_aloud:
            is_exact = "read_aloud" in exact
            lines = [_label(pgettext("notes", "Read aloud")), *_text(scene.read_aloud, is_exact).split("\n")]
            yield "\n".join(lines if is_exact else (f"> {line}" if line else ">" for line in lines))
        yield _text(scene.notes, "notes" in exact)
        yield from self._lists[scene.id]
        ways = [
            str(way) if "ways" in exact else f"{way}. {_escaped(self._scenes[way - 1].name)}"
            for way in self._ways(scene)
        ]
        if ways:
            yield _label(pgettext("notes", "Exits")) + " " + ", ".join(ways)

    def _picture(self, name: str | None) -> str:
        return f"![]({self._addresses[name]})" if name and name in self._addresses else ""

    def _lists_of(self, scene: Scene) -> Iterator[str]:
        places = {target.id: str(place) for place, target in enumerate(scene.targets)}
        packs = packs_in(scene.with_ids(lambda thing_id: places.get(thing_id, thing_id)))
        written = [_opponent_line(pack) for pack in packs]
        lines = []
        for pack, (line, _thing), made in zip(
            packs, written, made_of([one for _line, one in written]), strict=True
        ):
            first = pack.members[0]
            exact = _difference(first, made[0], "id", "picture", *["name"] * (len(made) > 1))
            picture = self._picture(first.picture) if isinstance(first, Target) else ""
            lines.append(_list_item(f"{line} {picture}".rstrip(), exact))
        if lines:
            yield "\n".join([_label(pgettext("notes", "Foes and tasks")), *lines])
        if scene.loot:
            yield "\n".join([_label(pgettext("notes", "Loot")), *map(_item_line, scene.loot)])

    def misread_in(self, text: str) -> set[Piece]:
        try:
            parts = parts_of(Guessed.of(read_text(text), self._track), {}, self._track)
            notes = notes_of(parts, "", _NO_LIBRARY, self._track)
        except Refusal:
            return self.everything
        if [room.floor.number for room in notes.rooms] != [scene.floor for scene in self._scenes]:
            return self.everything
        misread = {("title", 0)} if notes.title != self._dungeon.name else set()
        for floor in notes.floors:
            if floor.name != self._names.get(floor.number, ""):
                misread.add(("floor", floor.number))
            if floor.premise != self._premises.get(floor.number, ""):
                misread.add(("premise", floor.number))
        for scene, room in zip(self._scenes, notes.rooms, strict=True):
            misread |= {(part, self._numbers[scene.id]) for part in self._differences(scene, room, notes)}
        return misread

    def _differences(self, scene: Scene, room: Room, notes: Notes) -> Iterator[str]:
        if (scene.name, scene.difficulty) != (room.name, room.difficulty):
            yield "name"
        if scene.read_aloud != room.read_aloud:
            yield "read_aloud"
        # Things that the scene lacks can only have been read out of its secrets.
        if (scene.notes, len(packs_in(scene)), len(scene.loot)) != (
            room.notes,
            len(room.things),
            len(room.loot),
        ):
            yield "notes"
        if [notes.rooms[way - 1] for way in self._ways(scene)] != room.ways:
            yield "ways"


def _escaped(text: str) -> str:
    return _MARKS.sub(r"\\\g<0>", text)


def _label(word: str) -> str:
    return f"**{word}:**"


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _comment(fields: dict[str, Any]) -> str:
    told = json.dumps(fields, ensure_ascii=False).replace(">", "\\u003e").replace("<", "\\u003c")
    return f" <!-- {told} -->"


def _heading(level: int, lead: str, name: str, exact_role: str) -> str:
    """With a role, it is that whatever it says."""
    words = " ".join(filter(None, ["#" * level, lead, _escaped(_one_line(name)) or ("" if lead else "…")]))
    is_all_in_sight = name and name == clean(_one_line(name))
    fields = {"role": exact_role} if is_all_in_sight else {"role": exact_role, "name": name}
    return words + _comment(fields) if exact_role else words


def _text(text: str, is_exact: bool) -> str:
    if not (text and is_exact):
        # Two spaces keep a line break in Markdown.
        return re.sub(r"(?<!\n)\n(?!\n)", "  \n", _escaped(text).replace("\\|", "|"))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def _list_item(line: str, exact: dict[str, Any]) -> str:
    return f"- {line}{_comment(exact) if exact else ''}"


def _difference(wanted: BaseModel, got: BaseModel, *apart: str) -> dict[str, Any]:
    names = [
        name
        for name in type(got).model_fields
        if name not in apart and wanted.__dict__[name] != got.__dict__[name]
    ]
    fields = wanted.model_dump(mode="json", include=set(names))
    # A field that is left out while it has its default.
    return {name: fields.get(name, wanted.__dict__[name]) for name in names}


def _as_read(sentences: Sequence[str], role: Role) -> Iterator[tuple[str, Thing]]:
    """Each of the sentences that makes one thing, as a line of Markdown."""
    for sentence in sentences:
        line = _escaped(_one_line(sentence))
        text = next(read_text(f"- {line}")).text
        try:
            reads = reads_of(text, role, _NO_LIBRARY) if is_spelled_out(scan(text), 0) else ()
        except Refusal:
            continue
        if len(reads) == 1:
            yield line, Thing(reads[0])


def _opponent_line(pack: Pack) -> tuple[str, Thing]:
    """If the whole sentence is too much for the reader, a barer one is tried."""
    one, count = pack.opponent, len(pack.members)
    bare = one._replace(spec=FoeSpec(name=one.spec.name), ends_with=None, repeats=None)
    nameless = bare._replace(spec=FoeSpec(name="…"))
    for line, thing in _as_read([_opponent_sentence(tried, count) for tried in (one, bare, nameless)], "foe"):
        read = thing.read
        if (read.spec.kind == "timer") == (one.kind == "timer") and read.copies == count:
            return line, thing
    raise AssertionError(one)


def _opponent_sentence(one: Opponent, count: int) -> str:
    spec = one.spec
    if one.kind == "timer":
        facts = [_("Timer").lower(), rounds(one.rounds)]
        facts += (
            [pgettext("timer", "repeats every {rounds}").format(rounds=rounds(one.repeats))]
            if one.repeats
            else []
        )
        facts += [pgettext("sentence", "hidden")] * one.hidden
        powers = [power_sentence(power, exact=True) for power in spec.powers]
        return "; ".join([f"{in_quotes(spec.name)} ({', '.join(facts)})", *powers])
    return foe_sentence(spec, count, one.kind, hidden=one.hidden)


def _item_line(item: ItemSpec, **more: int) -> str:
    secret = [pgettext("sentence", "secret") + ": " + in_quotes(item.secret)] if item.secret else []
    bare = ItemSpec(name=item.name[:_SHORT_NAME], kind=item.kind)
    sentences = [item_sentence(item, more=secret), item_sentence(bare), item_sentence(ItemSpec(name="…"))]
    for line, thing in _as_read(sentences, "loot"):
        if len(made := items_of(thing)) == 1:
            return _list_item(line, _difference(item, made[0]) | more)
    raise AssertionError(item)


def _table(table: LootTable) -> Iterator[str]:
    yield _heading(2, _("Loot table") + ":", table.name, "table")
    yield "\n".join(_item_line(row.item, weight=row.weight) for row in table.rows)
