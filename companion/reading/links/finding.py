"""Finding the links in a text."""

import re
from collections.abc import Iterator
from functools import lru_cache

from companion.model.basics.refusal import Refusal
from companion.reading.known import name_of_its_kind
from companion.reading.links.link import DiceRoll, Link, Save, StatCheck
from companion.reading.links.mentions import mention_at
from companion.reading.links.surroundings import Surroundings, index_of
from companion.reading.patterns import table
from companion.reading.powers import read_power
from companion.reading.search import fold
from companion.reading.tokens import BREAKS, MAX_LINE, Line, scan
from companion.reading.vocabulary import tagged_words
from companion.reading.words import LONGEST_PHRASE

# A sentence ends at a full stop before a capital letter. One that is too long for the reader is cut.
_SENTENCE = re.compile(rf"\S(?:(?!(?<=[.!?…])\s+[A-ZА-ЯЁ]).){{0,{MAX_LINE - 1}}}")
_LONGEST_SAVE = 30
# How far into a save its stat may stand: «все делают спасбросок по ловкости».
_LATEST_STAT = 5


@lru_cache(maxsize=512)
def find_links(text: str, around: Surroundings, owner: str = "") -> tuple[Link, ...]:
    """In order, and none inside another. `text` is `cleaned` already, and is the words of the foe `owner`."""
    links = []
    for sentence in _SENTENCE.finditer(text):
        line, offset = _scanned(sentence[0]), sentence.start()
        for start, end, meaning in _links_among(line, around, name_of_its_kind(owner)):
            links.append(Link(offset + line.at(start).start, offset + line.at(end - 1).end, meaning))
    return tuple(links)


@lru_cache(maxsize=1024)
def _scanned(sentence: str) -> Line:
    """With the tags of link_words.txt. Those of a phrase go to its last word, which a name follows."""
    line, lexicon = scan(sentence), tagged_words("link_words.txt")
    words = [fold(token.text) for token in line]
    for place, word in enumerate(words):
        length, meanings = lexicon.of_phrase(words[place : place + LONGEST_PHRASE])
        last = place + max(length, 1) - 1
        for tags in meanings or lexicon.of_word(word):
            line.tokens[last] = line.at(last)._replace(tags=line.at(last).tags | tags)
    return line


def _links_among(line: Line, around: Surroundings, owner: str) -> list[Link]:
    links: list[Link] = []
    place, names = 0, index_of(around)
    while place < len(line):
        mention = mention_at(line, place, names, owner)
        link = mention.link if mention else _save(line, place) or _stat(line, place) or _dice(line, place)
        if link:
            # A foe's link begins at its count, which looked like a roll until the name came.
            links = [*(earlier for earlier in links if earlier.end <= link.start), link]
        place = max(place + 1, link.end if link else 0, mention.end if mention else 0)
    return links


def _save(line: Line, start: int) -> Link | None:
    """The run of whole clauses from `start` that the tray's field would play as a save."""
    may_begin_one = line.at(start).has("reach|check|save|ability")
    # In "Strength or Dexterity, or else d6" the save has a choice of stats, which the tray can't offer.
    is_a_choice = line.at(start - 1).has("or") and line.at(start - 2).has("ability")
    if is_a_choice or not (may_begin_one and line.part(start, start + _LATEST_STAT).has("ability")):
        return None
    link = None
    for end in _clause_ends(line, start):
        save = _whole_save(line.part(start, end).text)
        # A further clause is taken in only if it changes something, as "half on a success" does.
        if save and (link is None or save != link.meaning):
            link = Link(start, end, save)
    return link


def _whole_save(text: str) -> Save | None:
    """It calls on everyone, and the GM leaves out those who are safe."""
    try:
        read = read_power(text)
    except Refusal:
        return None
    power = read.spec
    if power.save and power.has_effect and not (read.unread or power.name or power.text):
        return Save(power.but(at="all", every=None))
    return None


def _clause_ends(line: Line, start: int) -> Iterator[int]:
    """Those after the save's "or", up to the end of the sentence."""
    first = line.next_place("or", start) + 2
    last = min(line.next_place("semicolon", start), start + _LONGEST_SAVE)
    for end in range(first, last + 1):
        depths = [token.depth for token in line.part(start, end)]
        are_brackets_paired = min(depths) == depths[0] == depths[-1]
        if line.at(end).has(BREAKS) and are_brackets_paired:
            yield end


def _stat(line: Line, start: int) -> Link | None:
    phrase = next(table("stat link").phrases(line, start), None)
    if phrase is None:
        return None
    stat = line.next_place("ability", start)
    return Link(stat, stat + 1, StatCheck(phrase.fields["stat"]))


def _dice(line: Line, place: int) -> Link | None:
    token = line.at(place)
    # «1 к 6» is odds, and «К4» is a key on a map.
    if not token.has("dice|added") or " к " in token.text or token.text[0] in "КВДK":
        return None
    return Link(place, place + 1, DiceRoll(token.tags.get("dice") or token.tags["added"]))
