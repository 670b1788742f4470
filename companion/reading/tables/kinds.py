"""An item's kind, from a category ("light armor") or a common thing ("ring")."""

import re
from functools import lru_cache

from companion.model.basics.values import Stat
from companion.model.state.item import Kind
from companion.reading.tables.cells import STAT_WORDS, find_stat, keyword
from companion.reading.tables.grid import SheetError

_MOST_WORDS = 6
_SPELL = r"(?:заклинани[ея]|закл|заклять[ея]|магия|spells?)"
_MAGIC = rf"(?:{_SPELL}|magic)"
_BOOK = r"(?:книг[аи]|книжк[аи]|гримуар|(?:spell ?)?books?)"
_INT, _WIS = f"(?:{STAT_WORDS['int']})", f"(?:{STAT_WORDS['wis']})"
_ANY_THING = r"вещ[ьи]|предметы?|прочее|разное|другое|items?|misc(?:ellaneous)?|other"
_CATEGORIES: dict[Kind, str] = {
    "gear": r"снаряжение|снаряга|экипировка|сокровищ[еа]|украшени[ея]|gear|equipment|treasures?",
    "weapon": r"оружи[ея]|weapons?",
    "tool": r"инструменты?|tools?",
    "armor": r"броня|доспехи?|щиты?|защита|armou?rs?|shields?",
    "consumable": r"расходники?|расходуем(?:ое|ы[йе])|зель[ея]|еда|свит(?:ок|ки)"
    r"|consumables?|potions?|food|scrolls?",
    "int_spell": rf"{_MAGIC} {_INT}|{_INT} ?{_MAGIC}|{_BOOK}(?: заклинаний| {_INT}(?: {_MAGIC})?)?",
    "wis_spell": rf"{_MAGIC} {_WIS}|{_WIS} ?{_MAGIC}",
}
# Russian words are in the nominative only, so that «кольцо защиты» is a ring and no armor.
_THINGS: dict[Kind, str] = {
    "gear": r"кольц[оа]|перст(?:ень|ни)|ожерель[ея]|ключи?|одежда|обувь|сапоги|перчатки|плащи?|манти[яи]"
    r"|шляп[аы]|маск[аи]|пояса?|корон[аы]|палочк[аи]|реликви[яи]|(?:драго)?ценност[ьи]|трофе[йи]|карт[аы]"
    r"|монет[аы]|деньги|золото|кам(?:ень|ни)|хлам|мусор|безделушк[аи]|сумк[аи]|веревк[аи]|стрелы|утварь"
    r"|(?:амулет|артефакт|талисман|оберег|кулон|медальон|браслет|аксессуар|жезл|самоцвет|факел|материал"
    r"|ингредиент|компонент|ресурс|документ|контейнер|боеприпас)ы?"
    r"|(?:ring|amulet|necklace|pendant|talisman|charm|bracelet|art[ie]fact|relic|trinket|wand|rod|orb|key"
    r"|cloak|robe|boot|glove|hat|mask|belt|crown|gem(?:stone)?|jewel|coin|valuable|map|bag|rope|arrow"
    r"|material|ingredient|component|resource|document|container)s?"
    r"|clothing|clothes|apparel|jewel(?:le)?ry|accessor(?:y|ies)|troph(?:y|ies)|torch(?:es)?|money|gold"
    r"|junk|focus|ammo|ammunition",
    "weapon": r"(?:меч|лук|посох|нож|дротик|двуручник)и?|клин(?:ок|ки)|копь[ея]|сабл[яи]|пращ[аи]|шпаг[аи]"
    r"|(?:кинжал|топор|молот|арбалет|пистолет)ы?|(?:булав|секир|дубин|рапир|алебард)[аы]|дубинк[аи]"
    r"|(?:(?:long|short|great)?(?:sword|bow|axe)|crossbow|blade|dagger|mace|(?:war)?hammer|club|spear"
    r"|polearm|halberd|rapier|sling|javelin|firearm|pistol|(?:quarter)?staff)s?|staves|kni(?:fe|ves)",
    "tool": r"отмычк[аи]|кирк[аи]|лопат[аы]|лом|(?:lockpick|toolkit|instrument|crowbar|shovel|pickaxe)s?",
    "armor": r"шлемы?|кольчуг[аи]|латы|кирас[аы]|наручи|поножи|нагрудники?|панцир[ьи]"
    r"|(?:helm(?:et)?|breastplate|bracer|greave|gauntlet|buckler)s?|(?:chain)?mail|plate|cuirass",
    "consumable": r"(?:эликсир|яд|бинт|отвар|припас)ы?|снадобь[ея]|настойк[аи]|напит(?:ок|ки)|па(?:ек|йки)"
    r"|провизия|пища|лекарств[оа]|противояди[ея]|маз[ьи]|масло|(?:бомб|гранат|трав)[аы]"
    r"|(?:elixir|poison|antidote|bandage|salve|oil|drink|ration|provision|bomb|grenade|herb|medicine)s?",
}
# These name a kind only when they stand alone: «магические грабли» is still unknown.
_QUALIFIERS: dict[Kind, str] = {
    "gear": r"(?:квестов|сюжетн|ключев|ценн)(?:ый|ой|ая|ое|ые)|квест|quest|wondrous|utility",
    "weapon": r"(?:двуручн|одноручн|дальн|ближн|метательн|стрелков|древков)(?:[ыи][йе]|[ое]е)(?: бой)?"
    r"|melee|ranged|thrown|(?:one|two) handed",
    "consumable": r"одноразов(?:ый|ая|ое|ые)|расходн(?:ый|ое|ые)|single use",
}
_NEGATION = re.compile(r"\b(?:не|без|для|кроме|not?|non|for)\b")


def _kinds(words: str, known: dict[Kind, str]) -> set[Kind]:
    return {kind for kind, pattern in known.items() if re.fullmatch(pattern, words)}


def read_category(text: str) -> Kind:
    """Only a kind's own name: "helmet" may as well be an item's."""
    words = keyword(text)
    for kind in _kinds(words, _CATEGORIES):
        return kind
    if re.fullmatch(_ANY_THING, words):
        return "gear"
    raise SheetError("kind")


@lru_cache(maxsize=256)
def read_kind(text: str, stat: Stat | None = None) -> Kind:
    """Words around a known one are passed over. Two kinds in one cell are refused, as is a bare "spell"
    that the row's `stat` does not settle.

    >>> [read_kind(text) for text in ("Лёгкая броня", "ring of shields", "spell scroll")]
    ['armor', 'gear', 'consumable']
    """
    phrase = keyword(text)
    for kind in _kinds(phrase, _CATEGORIES):
        return kind
    if len(phrase.split()) > _MOST_WORDS or _NEGATION.search(phrase):
        raise SheetError("kind")
    words = phrase.partition(" of ")[0].split()
    kinds = {kind for word in words for kind in _kinds(word, _CATEGORIES) | _kinds(word, _THINGS)}
    is_spell = re.fullmatch(_MAGIC, phrase) or any(re.fullmatch(_SPELL, word) for word in words)
    if is_spell and kinds != {"consumable"}:
        kinds.add(_school(phrase, stat))
    rest = " ".join(word for word in words if not re.fullmatch(_ANY_THING, word))
    kinds = kinds or _kinds(rest, _QUALIFIERS)
    if not kinds and rest != " ".join(words):
        return "gear"
    if len(kinds) != 1:
        raise SheetError("kind")
    return kinds.pop()


def _school(phrase: str, stat: Stat | None) -> Kind:
    named = set(map(find_stat, phrase.split())) & {"int", "wis"} or {stat}
    if named not in ({"int"}, {"wis"}):
        raise SheetError("which_spell")
    return "int_spell" if "int" in named else "wis_spell"
