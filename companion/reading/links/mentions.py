"""Foes and rooms that a sentence names. Most mentions of a foe only tell of it, and are no links."""

from typing import NamedTuple

from companion.model.basics.values import MAX_NAME, MAX_TARGETS
from companion.reading.forms import singular
from companion.reading.links.link import Arrival, Link, Way
from companion.reading.links.surroundings import NameIndex
from companion.reading.names import capitalised
from companion.reading.tokens import PUNCTUATION, Line, Token

_LONGEST_NAME = 7


class Mention(NamedTuple):
    """A name that ends at the token `end`. No other link may begin inside it, even if it has no `link`."""

    end: int
    link: Link | None


def mention_at(line: Line, start: int, names: NameIndex, owner: str) -> Mention | None:
    """The longest name counts, so there are no goblins in «Логово гоблинов»."""
    if not line.at(start).has("word|quoted"):
        return None
    for end in range(min(line.next_place("semicolon", start), start + _LONGEST_NAME), start, -1):
        words = line.part(start, end)
        foe = names.foe(words)
        if foe and (link := _arrival(line, start, end, foe, names, owner)):
            return Mention(end, link)
        if rooms := names.rooms(words):
            is_elsewhere = len(rooms) == 1 and rooms[0] != names.around.here
            is_a_way = is_elsewhere and _is_a_rooms_name(line, start, end)
            return Mention(end, Link(start, end, Way(rooms[0].id)) if is_a_way else None)
        if foe:
            return Mention(end, None)
    return _new_foe(line, start, names, owner)


def _is_a_rooms_name(line: Line, start: int, end: int) -> bool:
    """A room's name of one word is an everyday word too, so it needs a capital, quotes or a preposition."""
    if end - start > 1:
        return True
    word, following = line.at(start), line.at(end)
    is_marked = word.text[0].isupper() or word.has("quoted") or line.at(start - 1).has("prep|article")
    return is_marked and not following.has("declined|of|figure")


def _new_foe(line: Line, start: int, names: NameIndex, owner: str) -> Mention | None:
    """A monster that only the word list knows. As in a typed line, it comes with the usual numbers."""
    word = line.at(start)
    before = line.at(start - 2 if line.at(start - 1).has("article|count") else start - 1)
    is_plainly_coming = line.at(start - 1).has("dice") or before.has("summons")
    if not (word.has("foe") and is_plainly_coming):
        return None
    name = capitalised(singular(word.text.lower()))[:MAX_NAME]
    return Mention(start + 1, _arrival(line, start, start + 1, name, names, owner))


def _arrival(line: Line, start: int, end: int, name: str, names: NameIndex, owner: str) -> Link | None:
    """Of the foe that is named from `start` up to `end`. The link takes in its count."""
    is_plural = _is_plural(line.part(start, end), name)
    if _name_goes_on(line.at(end - 1), line.at(end), is_plural):
        return None
    first = start - 1 if line.at(start - 1).has("hiding") else start
    if line.at(first - 1).has("of") and line.at(first - 2).has("pair"):
        first -= 1
    count: int | str | None
    if line.at(first - 1).has("count|times"):
        first -= 1
        count = line.at(first).tags.get("count") or line.at(first).tags["times"]
        if line.at(first).has("many") and not is_plural and line.at(end).has("word") and name.isascii():
            # In "two goblin corpses" it is the corpses that are counted.
            return None
    elif line.at(end).has("times"):
        count, end = line.at(end).tags["times"], end + 1
    elif name == owner:
        return None
    else:
        count = _unspoken_count(line, first, end, name, is_plural, names)
    if not count or (isinstance(count, int) and count > MAX_TARGETS) or _is_only_told_of(line, first, end):
        return None
    return Link(first, end, Arrival(name, count))


def _is_plural(words: Line, name: str) -> bool:
    """«Скелета» is one, while «скелеты», «скелетов» and «крыс» are several."""
    # From the end, since a name may be given by its last word alone.
    for token, own in zip(reversed(words.tokens), reversed(name.lower().split()), strict=False):
        word = token.text.lower()
        ends_as_several = word.endswith(("ы", "и", "ов", "ев", "ей", "ых", "их", "ми", "ам", "ах"))
        if word != own and (word.isascii() or ends_as_several or own.startswith(word)):
            return True
    return False


def _name_goes_on(last: Token, following: Token, is_plural: bool) -> bool:
    """As in «скелет дракона», «Гоблин 2», "goblin king" and "skeleton of a horse"."""
    if following.has("arrives"):
        return False
    if following.has("of|figure") or (following.has("plain") and following.text.istitle()):
        return True
    if last.text.isascii():
        return following.has("noun") and not is_plural
    return following.has("foe") or (following.has("declined") and following.has("noun"))


def _unspoken_count(line: Line, first: int, end: int, name: str, is_plural: bool, names: NameIndex) -> int:
    """With no number: one that is summoned, or those that lie hidden. Otherwise 0."""
    hidden = names.around.hidden.count(name)
    if not _is_coming(line, first, end):
        is_part_of_a_name = line.at(first - 1).has("noun|adjective")
        may_be_those_in_sight = name in names.around.in_sight and not line.at(first).has("hiding")
        if is_part_of_a_name or may_be_those_in_sight or not hidden:
            return 0
    return hidden if is_plural else 1


def _is_only_told_of(line: Line, first: int, end: int) -> bool:
    """As in «если убить гоблина», «у двух гоблинов ключи» and "never summons a wolf"."""
    clause = first
    while not line.at(clause - 1).has(PUNCTUATION):
        clause -= 1
    lead_in, before = line.part(clause, first), _word_before(line, first)
    if lead_in.has("not"):
        return True
    goes_on_a_list = before.has("and") and lead_in.has("summons|arrives")
    if _is_coming(line, first, end) or goes_on_a_list or line.at(first).has("dice"):
        return False
    return (
        lead_in.has("if|dead")
        or before.has("participle")
        or (before.has("prep|work") and not before.has("with|by"))
    )


def _word_before(line: Line, place: int) -> Token:
    return line.at(place - 2 if line.at(place - 1).has("article") else place - 1)


def _is_coming(line: Line, first: int, end: int) -> bool:
    return _word_before(line, first).has("summons|arrives") or line.at(end).has("arrives")
