"""Whether a passage names a foe or an item, and the line that the reader of lines gets for it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from companion.model.basics.refusal import Refusal
from companion.reading.draft import Part, Read
from companion.reading.foes import read_foes
from companion.reading.heads import is_spelled_out, looks_like_a_name
from companion.reading.items import read_items
from companion.reading.notes.labels import bare, label_of, opening_difficulty, words_for
from companion.reading.notes.passage import Passage
from companion.reading.tables.headings import meaning
from companion.reading.things import main_meanings
from companion.reading.tokens import MAX_LINE, NUMERIC, Line, scan

DICE = re.compile(r"(?<![^\W\d])[dкд](?:4|6|8|10|12|20|100)\b", re.IGNORECASE)
_LONGEST_NAME = 6
_HEALTH, _ATTACK = {"health", "hearts"}, {"attack", "die", "damage"}
# A quick first test, which most prose fails.
_TWO_NUMBERS = re.compile(r"[0-9]\D+[0-9]")
_PLAIN_NUMBER = re.compile(r"[-+−]? ?[0-9]*[dкд]?[0-9]+(?: ?[-+] ?[0-9]+)?")
_BEFORE_A_CELL = {"health": "hp ", "attack": "attack ", "die": "", "damage": "damage ", "count": "x"}
_COUNT_IN_BRACKETS = re.compile(r"^([^0-9(,:;]+) \(([0-9]+)\)")
_LONGEST_BLOCK = 12
_TO_HIT = re.compile(r"\+[0-9]+ (?:to hit|к попаданию)")
_CHECKBOX = re.compile(r"^\[[ xх]\] |^[^\w«“\"~+(]+")


def line_of(passage: Passage) -> str:
    """Without its label. A row's numbers are told apart by the table's header."""
    if not passage.cells:
        label = label_of(passage)
        line = _CHECKBOX.sub("", label.rest if label else passage.text).replace("::", ":")
        # Beside a stated health, a number in brackets after the name is a count.
        return (
            _COUNT_IN_BRACKETS.sub(r"\1 x\2", line)
            if _COUNT_IN_BRACKETS.match(line) and tokens_of(line).has("health")
            else line
        )
    is_headed = any(map(meaning, passage.header))
    headings = [*passage.header, *[""] * len(passage.cells)] if is_headed else [""] * len(passage.cells)
    cells = [(heading, cell) for heading, cell in zip(headings, passage.cells, strict=False) if bare(cell)]
    names = [place for place, (_heading, cell) in enumerate(cells) if re.search(r"[^\W\d_]{2}", cell)]
    if not names or (is_headed and passage.cells == passage.header):
        return ""
    before = [pair for pair in cells[: names[0]] if meaning(pair[0]) == "count"]
    (_heading, name), *after = cells[names[0] :]
    name = _COUNT_IN_BRACKETS.sub(r"\1 x\2", name)
    clauses = [_clause(heading, cell) for heading, cell in [*before, *after]]
    counted = [clause for clause in clauses if re.fullmatch(r"x[0-9]*[dкд][0-9]+", clause)]
    lead = f"{counted[0][1:]} " if counted else ""
    # Within brackets, no cell begins another thing.
    facts = ", ".join(clause for clause in clauses if clause not in counted[:1])
    return f"{lead}{name} ({facts})" if facts else lead + name


def _clause(heading: str, cell: str) -> str:
    if not _PLAIN_NUMBER.fullmatch(cell):
        return cell
    is_dice = bool(re.search("[dкд]", cell))
    if heading in ("#", "№"):
        return f"x{cell}"
    field = "die" if is_dice and meaning(heading) == "attack" else meaning(heading)
    return _BEFORE_A_CELL.get(field or "", f"{heading} ").lstrip() + cell


def tokens_of(text: str) -> Line:
    return _scanned(text[:MAX_LINE])


@lru_cache(maxsize=4096)
def _scanned(text: str) -> Line:
    return scan(text)


@lru_cache(maxsize=4096)
def _first_thing(line: str, is_item: bool) -> Read[Any] | None:
    try:
        reads: Sequence[Read[Any]] = read_items(without_its_place(line)) if is_item else read_foes(line)
    except Refusal:
        return None
    return reads[0] if reads else None


def without_its_place(line: str) -> str:
    """«За решёткой в стене сапоги» are boots. The reader of lines passes over only one such phrase."""
    tokens, place = tokens_of(line), 0
    while tokens.at(place).has("prep"):
        place = tokens.next_place("noun", place) + 1
    is_followed_by_a_name = tokens.at(place).has("noun|adjective|count")
    return tokens.source[tokens.at(place).start :] if place > 2 and is_followed_by_a_name else line


def _name_in(read: Read[Any]) -> Part | None:
    """None if the line begins as a sentence does, and not with a name."""
    name = next(part for part in read.parts if part.role == "name")
    words = name.tokens.part(1) if name.tokens.at(0).has("article") else name.tokens
    if words.at(0).has("quoted"):
        return name
    is_a_name = 0 < len(words) <= _LONGEST_NAME and (
        looks_like_a_name(words) or words.at(0).has("work|adjective")
    )
    # «Беркут» only ends as a verb does.
    is_a_name |= (
        len(words) == 1
        and words.has("plain")
        and name.line.at(name.end).has(f"health|{NUMERIC}|open|colon|dash")
    )
    source = name.line.source
    says_nothing = source.startswith("~") or (
        words_for("nothing").match(bare(source)) and not _fields_of(read)
    )
    return (
        name if is_a_name and not says_nothing and not words.at(0).has("health|attack|damage|armor") else None
    )


def _fields_of(read: Read[Any]) -> set[str]:
    return {field for part in read.parts for field in part.fields}


def name_of(line: str, is_item: bool = False) -> str:
    read = _first_thing(line, is_item)
    return read_name(read) if read else ""


def read_name(read: Read[Any]) -> str:
    name: str = getattr(read.spec, "spec", read.spec).name
    return name


def names_a_thing(line: str, is_item: bool, needs_proof: bool) -> bool:
    """Under a label. Where a line may as well be prose, only its numbers or a known noun are proof."""
    read = _first_thing(line, is_item)
    name = _name_in(read) if read else None
    if not (read and name):
        return False
    if is_spelled_out(name.line, 0):
        return True
    has_numbers = bool(_fields_of(read) & {"count", "effort", "die", "dice", *_HEALTH})
    kinds = {one.is_item if is_item else one.kind == "foe" for one in main_meanings(read_name(read))}
    following = name.line.at(name.end)
    is_a_sentence = following.has("verb|not|if|while") and not has_numbers
    if needs_proof:
        is_led_in = any(part.is_marked and part.start < name.start for part in read.parts)
        is_long = len(name.line) > 2 * _LONGEST_NAME and following.has("word")
        return (has_numbers or True in kinds) and not (is_a_sentence or is_led_in or is_long)
    return not is_a_sentence or True in kinds


def has_health(line: str) -> bool:
    read = _first_thing(line, False)
    return bool(read and _fields_of(read) & _HEALTH)


def is_a_foe_with_numbers(passage: Passage) -> bool:
    """With no label, a foe is a name with its health and its attack right after it."""
    line = "" if passage.is_only_text or label_of(passage) else line_of(passage)
    return bool(_TWO_NUMBERS.search(line[:200])) and _is_a_foe(line)


def _is_a_foe(line: str) -> bool:
    tokens = tokens_of(line)
    has_its_words = tokens.has("health|heart") or (tokens.has("signed") and tokens.has("dice"))
    read = _first_thing(line, False) if has_its_words else None
    name = _name_in(read) if read else None
    if not (read and name and _fields_of(read) & _HEALTH):
        return False
    # Its attack may be in words that don't play.
    if not (_fields_of(read) & _ATTACK or (tokens.has("signed") and tokens.has("dice"))):
        return False
    health = next(part for part in read.parts if part.fields.keys() & _HEALTH)
    between = tokens.part(name.end, health.start)
    is_led_in = any(part.is_marked and part.start < name.start for part in read.parts)
    is_prose = between.at(0).has("verb") or len(between) > 2 * _LONGEST_NAME or "." in between.text[1:-1]
    return not (is_led_in or is_prose)


def begins_with_numbers(passage: Passage) -> bool:
    """As `HP: 6` and `+2 to hit` do, which are about the name above them."""
    if passage.is_only_text or passage.heading or passage.cells or not re.search("[0-9]", passage.text[:40]):
        return False
    if opening_difficulty(passage):
        return False
    tokens = tokens_of(passage.text)
    first = tokens.at(1) if tokens.at(0).has(NUMERIC) else tokens.at(0)
    return first.has("health|heart|attack|damage|armor|foreign|comma|edge") or tokens.at(0).has("signed")


def numbers_below(passages: Sequence[Passage], place: int) -> int:
    """If it is a foe's name above its health and its attack: how many passages those take. Otherwise 0."""
    name, block = passages[place], passages[place + 1 : place + 1 + _LONGEST_BLOCK]
    # A stat block may say what sort of creature it is first.
    first = block[1:2] if block and block[0].is_italic and len(block[0].text) < 40 else block[:1]
    if not (first and begins_with_numbers(first[0]) and len(name.text.split()) <= _LONGEST_NAME):
        return 0
    lines = [line_of(name).rstrip(":")]
    for length, passage in enumerate(block, 1):
        if passage.heading or label_of(passage) or (passage.quote != block[0].quote and not passage.cells):
            break
        if begins_with_numbers(passage) or _TO_HIT.search(passage.text):
            lines.append(line_of(passage))
            if _is_a_foe("; ".join(lines)):
                return length
    return 0
