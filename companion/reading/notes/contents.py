"""The foes and the loot that a room's lines make."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from companion.model.basics.refusal import Refusal
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.reading.draft import Read
from companion.reading.foe_rules import Opponent, named_target
from companion.reading.foes import read_foes
from companion.reading.heads import is_spelled_out, looks_like_a_name
from companion.reading.items import read_items
from companion.reading.known import Known
from companion.reading.names import language_of, quoted
from companion.reading.notes.labels import THING_ROLES, bare, label_of, words_for
from companion.reading.notes.parts import Part
from companion.reading.notes.passage import Role
from companion.reading.notes.roles import NAMED_BY_LABEL
from companion.reading.notes.things import line_of, names_a_thing, tokens_of, without_its_place
from companion.reading.things import item_named, word_key

# How the reader of lines is told what a label of the notes has said.
_LEADS = {
    "boss": "boss: ",
    "trap": "trap: ",
    "task": "task: ",
    "timer": "timer: ",
    "ally": "ally: ",
    "person": "npc: ",
}
_USUAL_NAMES = {
    "trap": {"ru": "Ловушка", "en": "Trap"},
    "task": {"ru": "Задача", "en": "Task"},
    "timer": {"ru": "Таймер", "en": "Timer"},
}
_LONGEST_NAME = 4
# In brackets, or after the end of a sentence.
_REMARK = re.compile(r"(?<=\()[^();]++|(?<=; )[^();]++(?=[;)]|$)|(?<=\w{3}\. )[A-ZА-ЯЁ][^();]++$")
_WORDS_THAT_TELL = "plain|quoted|compound|deals|gives|repeats|type"


class Thing(NamedTuple):
    """`exact` holds the fields that an export's words could not say."""

    read: Read[Any]
    exact: dict[str, Any] | None = None
    picture: str | None = None

    @property
    def spec(self) -> FoeSpec | ItemSpec:
        spec: Opponent | ItemSpec = self.read.spec
        return spec.spec if isinstance(spec, Opponent) else spec


class Entry(NamedTuple):
    """The parts that tell of some things: a line, and those that say `more`."""

    role: Role
    parts: list[Part]

    @property
    def line(self) -> str:
        *earlier, last = (
            line_of(part.passage) for part in self.parts if part.role != "more" or not part.passage.cells
        )
        return "; ".join([*(line.rstrip(":;,.") for line in earlier), last])


def entries_in(parts: Sequence[Part]) -> Iterator[Entry]:
    """A `more` with no thing above it is an entry that makes nothing."""
    entry: Entry | None = None
    for part in parts:
        if entry and part.role == "more":
            entry.parts.append(part)
            continue
        if entry:
            yield entry
        entry = Entry(part.role, [part]) if part.role in (*THING_ROLES, "loot", "more") else None
    if entry:
        yield entry


class KnownInNotes(Known):
    """A foe whose numbers the notes give anywhere has them wherever it is only named."""

    def __init__(self, library: Known, things: Sequence[Thing]) -> None:
        self._library = library
        reads = (thing.read for thing in things if isinstance(thing.read.spec, Opponent))
        described = [read.spec.spec for read in reads if _has_own_health(read) and read.spec.kind == "foe"]
        self._own = Known(described)

    def item(self, name: str) -> ItemSpec | None:
        return self._library.item(name)

    def foe(self, name: str) -> FoeSpec | None:
        return self._own.foe(name) or self._library.foe(name)


def _has_own_health(read: Read[Any]) -> bool:
    return any(part.fields.keys() & {"health", "hearts"} for part in read.parts)


def things_of(entry: Entry, library: Known, in_notes: Known | None = None) -> list[Thing]:
    """Empty if its line is past the reader's limits."""
    passage, line = entry.parts[0].passage, "" if entry.role == "more" else entry.line
    if not bare(line):
        return []
    try:
        if entry.role == "loot" and label_of(passage):
            line = _with_an_item_to_a_row(line, library)
        line = _with_its_secrets_marked(line) if entry.role == "loot" else line
        reads: list[Read[Any]] = list(reads_of(line, entry.role, library))
        if in_notes and entry.role != "loot" and not any(map(_has_own_health, reads)):
            reads = list(reads_of(line, entry.role, in_notes))
        if entry.parts[1:]:
            # What says more of a thing begins no other.
            del reads[len(reads_of(line_of(passage), entry.role, library)) :]
    except Refusal:
        return []
    picture = next(iter(passage.pictures), None) if entry.role != "loot" else None
    return [Thing(read, passage.exact, picture) for read in reads]


def _with_its_secrets_marked(line: str) -> str:
    """Players read an item's words, so `potion (actually poison)` is `potion (secret: actually poison)`."""
    if is_spelled_out(tokens_of(line), 0):
        return line

    def marked(remark: re.Match[str]) -> str:
        words = bare(remark[0])
        is_unmarked = words_for("the truth").search(words) and not re.search("секрет|secret ", words)
        return f"secret: {remark[0].strip()}" if is_unmarked else remark[0]

    return _REMARK.sub(marked, line)


def _with_an_item_to_a_row(line: str, known: Known) -> str:
    """Right after its label a line is a list, so a name after a comma is an item, known or not."""
    line = tokens_of(without_its_place(line)).source
    words = [part for read in reads_of(line, "loot", known) for part in read.parts if part.role != "name"]
    for part in reversed(words):
        comma, tokens = part.line.at(part.start - 1), part.tokens
        is_a_name = (
            tokens.at(0).has("noun|adjective|piece") and tokens.has("noun") and looks_like_a_name(tokens)
        )
        is_money = tokens.at(0).has("count") and tokens.has("money")
        is_listed = part.is_marked and comma.text == "," and not (comma.depth or tokens.has("verb|if|not"))
        is_described = part.line.part(0, part.start).has("colon|dash|semicolon")
        if (
            is_listed
            and not is_described
            and (is_money or (is_a_name and len(tokens) <= _LONGEST_NAME and tokens.has("plain")))
        ):
            line = f"{line[: comma.start]}\n{line[comma.end :]}"
    return line


@lru_cache(maxsize=4096)
def reads_of(line: str, role: Role, known: Known) -> tuple[Read[Any], ...]:
    if is_spelled_out(tokens_of(line), 0):
        return tuple(map(_with_an_icon, read_items(line) if role == "loot" else read_foes(line)))
    if role == "loot":
        return tuple(read_items(without_its_place(line), known.item))
    reads = read_foes(_LEADS.get(role, "") + line, known.foe)
    is_nameless = reads and bare(reads[0].spec.spec.name) == bare(_LEADS.get(role, ""))
    is_a_sentence = role in ("trap", "task") and not names_a_thing(line, False, needs_proof=False)
    if role in NAMED_BY_LABEL and (is_nameless or is_a_sentence):
        language = language_of(line)
        name = quoted(_USUAL_NAMES[role][language], language)
        reads = read_foes(f"{_LEADS[role]}{name}; {line}", known.foe)[:1]
    return tuple(read._replace(spec=_as_labelled(read, role)) for read in reads)


def _with_an_icon(read: Read[Any]) -> Read[Any]:
    """The program's own sentences name no icon, and most things have that which their names suggest."""
    if isinstance(read.spec, ItemSpec):
        return read._replace(spec=read.spec.but(icon=item_named(read.spec.name).icon))
    icon = named_target(read.spec.spec.name, read.spec.kind).icon
    return read._replace(spec=read.spec._replace(spec=read.spec.spec.but(icon=icon)))


def _as_labelled(read: Read[Opponent], role: Role) -> Opponent:
    """A label is about all of its line. Players see what is in a room, so traps and lurkers are hidden."""
    one = read.spec
    is_lurking = any(words_for("out of sight").match(bare(words)) for words in read.unread)
    if is_lurking or (role == "trap" and one.kind == "task"):
        one = one._replace(hidden=True)
    if role == "ally" and one.kind == "foe":
        return one._replace(kind="ally", spec=one.spec.but(ally=True, boss=False))
    if role == "person" and one.kind == "foe" and not one.spec.powers:
        return one._replace(kind="person")
    return one


def is_all_kept(entry: Entry, things: Sequence[Thing]) -> bool:
    """Whether each word of it plays or stands in one of the things. If not, it stays in the secrets too."""
    if entry.parts[0].passage.exact is not None or is_spelled_out(
        tokens_of(line_of(entry.parts[0].passage)), 0
    ):
        return bool(things) and not entry.parts[1:]
    if any(part.passage.cells for part in entry.parts[1:]):
        return False
    # A rule that plays only in part is best read in the GM's own words.
    if any(_is_half_played(thing) for thing in things):
        return False
    kept = " ".join(thing.spec.model_dump_json(exclude={"icon", "kind"}) for thing in things)
    # Coins and known things get the program's own names.
    kept += " ".join(part.text for thing in things for part in thing.read.parts if part.role == "name")
    keys = set(map(word_key, bare(kept.replace("\\n", " ")).split()))
    for part in entry.parts:
        label = label_of(part.passage)
        remark = label.word.partition("(")[2] if label else ""
        tokens = tokens_of(f"{remark} {label.rest if label else part.passage.text}")
        told = " ".join(
            token.text for token in tokens if token.has(_WORDS_THAT_TELL) and not token.has("state")
        )
        if not keys.issuperset(map(word_key, re.findall(r"[^\W\d_]{3,}", bare(told)))):
            return False
    return bool(things)


def _is_half_played(thing: Thing) -> bool:
    powers = thing.spec.powers if isinstance(thing.spec, FoeSpec) else ()
    return any(power.text and power.text.startswith(tuple(thing.read.unread)) for power in powers)
