"""An item's kind, from a category ("light armor") or a common thing ("ring")."""

import re
from functools import lru_cache

from companion.model.basics.values import Stat
from companion.model.state.item import KINDS, Kind
from companion.reading.tables.cells import find_stat, keyword
from companion.reading.tables.grid import SheetError
from companion.reading.things import item_meaning, meanings_of
from companion.reading.tokens import Line, Token, scan

_MOST_WORDS = 6
# These name a kind only when nothing else does: «магические грабли» is still unknown.
_QUALIFIERS: dict[Kind, str] = {
    "gear": r"(?:квестов|сюжетн|ключев|ценн|чудесн)(?:ый|ой|ая|ое|ые)|квест|quest|wondrous|utility",
    "weapon": r"(?:двуручн|одноручн|дальн|ближн|метательн|стрелков|древков|рукопашн|дальнобойн|воинск)"
    r"(?:[ыи][йе]|[ое]е)(?: бой)?|(?:simple |martial )?(?:melee|ranged)|martial|thrown|(?:one|two) handed",
}
_NEGATION = re.compile(r"\b(?:не|без|для|кроме|not?|non|for)\b")
_BOOK = re.compile(r"книг[аи]|книжк[аи]|books?")
# In the game a book is an int spell. "Books" and "book of maps" are only a shop's shelves.
_ONE_BOOK = re.compile(r"(?:книга|книжка|book)(?: магии| of magic| инт\w*| int\w*)?")
_AND = re.compile(r"[/&+]|\b(?:и|или|and|or)\b", re.IGNORECASE)
_MAGIC = re.compile(r"магия|magic")
_STAND_FOR_A_KIND = re.compile(
    r"щиты?|зель[ея]|еда|свит(?:ок|ки)|боеприпасы|одежда|материалы|артефакты|кольца|амулеты|мечи|луки"
    r"|shields?|potions?|food|scrolls?|ammunition|ammo|clothing|containers|materials|rings|wands|swords|bows"
)


def _own_kind(token: Token) -> Kind | None:
    return token.tags.get("kind")


def is_category(text: str) -> bool:
    """A kind's own name, with any adjectives: "helmet" and «кожаный доспех» may as well be items."""
    tokens = scan(keyword(text)).tokens
    named = [
        token
        for token in tokens
        if _own_kind(token) or token.has("spell|thing") or _STAND_FOR_A_KIND.fullmatch(token.text)
    ]
    return bool(named) and all(token in named or token.has("property|stat|and|period") for token in tokens)


def is_a_thing(text: str) -> bool:
    """A category's word that is one item's name too."""
    return bool(re.fullmatch(r"щит|зелье|еда|свиток|доспех|shield|potion|food|scroll", keyword(text)))


def read_category(text: str) -> Kind:
    if not is_category(text):
        raise SheetError("kind")
    return read_kind(text)


@lru_cache(maxsize=256)
def read_kind(text: str, stat: Stat | None = None) -> Kind:
    """Words around a known one are passed over. Two kinds in one cell are refused, as is a bare "spell"
    that the row's `stat` does not settle.

    >>> [read_kind(text) for text in ("Лёгкая броня", "ring of shields", "spell scroll", "Weapon (arrow)")]
    ['armor', 'gear', 'consumable', 'weapon']
    """
    text = re.sub(r"(?i)\b(int|wis|инт|муд)(?=spell|magic|закл|магия)", r"\1 ", text[:200])
    try:
        kind = _first_kind(text, stat)
    except SheetError:
        if _lists_several(text):
            raise SheetError("kind") from None
        raise
    if kind.endswith("_spell") and _lists_several(text):
        raise SheetError("kind")
    return kind


def _lists_several(text: str) -> bool:
    """Such a category can't say which of its rows are spells. A remark after a comma is no second thing.

    >>> [_lists_several(text) for text in ("Spells & maps", "Spells, scrolls", "Spell, level 1", "int/wis")]
    [True, True, False, False]
    """
    text = text.partition("(")[0]
    joined = [part for part in _AND.split(text) if keyword(part) and not find_stat(part)]
    after_commas = re.split("[,;]", text)[1:]
    return len(joined) > 1 or any(item_meaning(part) or is_category(part) for part in after_commas)


def _first_kind(text: str, stat: Stat | None) -> Kind:
    whole = scan(keyword(text))
    main = re.split(r"(?<=\w)\s*[(:,]", text)[0]
    phrase = keyword(main)
    if len(phrase.split()) > _MOST_WORDS or _NEGATION.search(phrase):
        raise SheetError("kind")
    kinds = {
        kind for part in re.split(r"/|\b(?:и|или|and|or)\b", main) for kind in _kinds(scan(keyword(part)))
    }
    if _ONE_BOOK.fullmatch(phrase):
        return "int_spell"
    has_school = whole.has("school")
    is_magic = _MAGIC.fullmatch(phrase) or (has_school and _MAGIC.search(phrase))
    if (is_magic or scan(phrase).has("spell")) and kinds != {"consumable"}:
        is_book = any(map(_BOOK.fullmatch, phrase.split()))
        return "int_spell" if is_book else _school(whole, stat)
    things = scan(phrase).values("thing")
    rest = " ".join(word for word in phrase.split() if word not in things)
    kinds = kinds or {kind for kind, pattern in _QUALIFIERS.items() if re.fullmatch(pattern, rest)}
    if not kinds and things:
        return "gear"
    if len(kinds) != 1:
        raise SheetError("kind")
    return kinds.pop()


def _kinds(line: Line) -> set[Kind]:
    """An English phrase may name two, as "weapon oil" does. A Russian one is told by its main noun."""
    words = line.part(0, line.next_place("of"))
    things = [item_meaning(words.text)]
    own = [kind for token in words.tokens if (kind := _own_kind(token))]
    if things[0] and not words.text.isascii() and not _own_kind(words.tokens[0]):
        own = []
    if own and not (words.text.isascii() and words.tokens and meanings_of(words.tokens[-1].text)):
        return {own[0]}
    return {*own, *(KINDS[KINDS.index(thing.kind)] for thing in things if thing)}


def _school(line: Line, stat: Stat | None) -> Kind:
    named = set(line.values("stat")) & {"int", "wis"} or {str(stat)}
    if named not in ({"int"}, {"wis"}):
        raise SheetError("which_spell")
    return "int_spell" if "int" in named else "wis_spell"
