"""Items as a GM lists them: `меч +1, 3 зелья лечения, жезл молний к10, 3 заряда и 40 золотых`."""

import re
from collections.abc import Callable

from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.basics.values import MAX_AMOUNT
from companion.model.state.item import KINDS, ItemSpec, Kind
from companion.reading.conditions import Fields, take_bonuses
from companion.reading.item_rules import die_of, take_stack, with_rules
from companion.reading.lists import (
    Named,
    Segment,
    goes_on,
    is_one_name,
    is_spelled_out,
    joined,
    name_span,
    segments,
    take_name,
    whole_name,
    without_bullets,
    without_each,
)
from companion.reading.names import language_of
from companion.reading.powers import STATES, power_of
from companion.reading.search import fold
from companion.reading.things import (
    ADJECTIVE,
    all_meanings,
    dictionary_form,
    item_meaning,
    item_named,
)
from companion.reading.tokens import BREAKS, NUMERIC, Line, Read, Token, mute, scan, use

USUAL_ARMOR = 1
# Each of them is an item of its own, so a slip of the finger must not make thousands.
MOST_WITH_CHARGES = 100
Lookup = Callable[[str], ItemSpec | None]
_COINS = (
    (r"зм|зол|голд|gp|gold", {"en": "Gold", "ru": "Золото"}),
    (r"см|сереб|sp|silver", {"en": "Silver", "ru": "Серебро"}),
    (r"мм|мед|cp|copper", {"en": "Copper", "ru": "Медь"}),
    (r"", {"en": "Coins", "ru": "Монеты"}),
)
_HOLD_SPELLS = ("scroll-unfurled", "book-cover", "swap-bag")
_NUMBERED = re.compile(r"(?i)\b(?:комнат|этаж|зал|камер|уров|номер|room|floor|cell|level|number)\w{0,3}$")
_SECRET = ("секрет", "тайна", "тайно", "secret", "secretly")
_BOOK = re.compile(r"(?i)(?:книга|книжка|том|book|tome)\b")


def read_items(text: str, known: Lookup = lambda _name: None) -> Read[list[ItemSpec]]:
    """`known` gives the library's entry for a name. Raises Refusal for a line past the limits.

    >>> [(item.name, item.uses) for item in read_items("sword, 2 torches and 50 gp").spec]
    [('Sword', 1), ('Torch', 2), ('Gold', 50)]
    """
    text, secret, rest = (text, "", "") if known(text) else _around_a_secret(text)
    with refusing_invalid():
        reads = [read_item(entry, known) for entry in item_entries(text, known)]
    items, unread = [read.spec for read in reads], [piece for read in reads for piece in read.unread]
    if secret and items:
        items[-1] = items[-1].but(secret=secret)
    more = read_items(rest, known) if rest else Read([], [])
    return Read(_one_to_a_slot(items) + more.spec, unread + more.unread)


def _one_to_a_slot(items: list[ItemSpec]) -> list[ItemSpec]:
    """L6: things with charges don't stack."""
    apart = []
    for item in items:
        if item.charges is None:
            apart.append(item)
        elif item.uses > MOST_WITH_CHARGES:
            raise Refusal("invalid", place="", problem="too_long", limits={"max_length": MOST_WITH_CHARGES})
        else:
            apart += [item.but(uses=1)] * item.uses
    return apart


def _around_a_secret(text: str) -> tuple[str, str, str]:
    """What stands before `, secret:`, the secret itself, and what follows the next semicolon."""
    line = scan(text)
    for token in line.tokens:
        opener, colon = line.beside(token, -1), line.beside(token, 1)
        is_labelled = fold(token.text) in _SECRET and colon.has("colon") and opener.has(BREAKS)
        if is_labelled and line.part(0, line.place(opener)).index("word|quoted") is not None:
            secret, *rest = re.split(r"[;\n]", line.source[colon.end :], maxsplit=1)
            secret = secret.strip().removesuffix(")" * opener.has("open"))
            return line.source[: opener.start], secret, "".join(rest).strip()
    return text, "", ""


def item_entries(text: str, known: Lookup) -> list[Line]:
    line = without_each(scan(text.strip() if known(text) else without_bullets(text)))
    entries: list[Line] = []
    named_until = 0
    for segment in segments(line):
        start = line.place(segment.line.tokens[0])
        if entries and (start < named_until or not _begins_an_item(entries[-1], segment, known)):
            entries[-1] = joined(line, entries[-1], segment.line)
        else:
            entries.append(segment.line)
            named_until = start + whole_name(line.part(start), known)
    return entries


def _begins_an_item(before: Line, segment: Segment, known: Lookup) -> bool:
    line = segment.line
    if is_spelled_out(before) and before.index("colon") is not None:
        return segment.joint == "semicolon"
    if _money(line):
        return not before.tokens[-1].has("price")
    name = line.part(*name_span(line, _ends_a_name))
    # After a colon come the item's rules, and only a thing that is surely one ends them.
    is_describing = before.index("colon|dash|verb") is not None and segment.joint != "semicolon"
    if name.tokens[0].has("quoted|compound"):
        return not is_describing
    is_describing |= segment.joint == "stop"
    starts_a_row = "\n" in line.source[before.tokens[-1].end : line.tokens[0].start]
    if all(map(_is_property, name.tokens)) and not starts_a_row:
        return False
    if len(name.tokens) == len(line.tokens) and known(name.text) and not is_describing:
        return True
    if goes_on(line) or _opens_a_rule(line, name) or (segment.joint == "and" and is_one_name(before, line)):
        return False
    is_a_thing = bool(known(name.text) or item_meaning(name.text) or name.tokens[0].has("spell"))
    if is_describing:
        return is_a_thing and not name.tokens[0].has(STATES) and name.index("or|round|damage") is None
    return is_a_thing or any(word.has("unknown") and not word.has("kind") for word in name.tokens)


def _opens_a_rule(line: Line, name: Line) -> bool:
    """«тел или яд», `броня +1`, `d4 fire`, «яд к4 3 раунда», but not "health potion" or «яд к6»."""
    opener = name.tokens[0]
    following = line.beside(opener, 1)
    if opener.has("stat"):
        is_bare_armor = opener.value == "armor" and line.index(NUMERIC) is None
        return not is_bare_armor and not following.has("unknown|from")
    if opener.has(f"{STATES}|type"):
        return line.tokens[0].has("dice|added|signed") or line.index("round|a_round|damage") is not None
    if opener.has("kind") and len(line.tokens) == 1:
        return True
    has_a_noun = name.index("unknown") is not None and line.index("round|or|dice") is None
    return not (opener.has("unknown") or item_meaning(name.text) or (has_a_noun and opener.has("word")))


def _is_property(word: Token) -> bool:
    folded = fold(word.text)
    is_adjective = re.fullmatch(ADJECTIVE, folded) and not folded.endswith(("ие", "ье", "ья"))
    return word.has("property|huge") or bool(is_adjective and not dictionary_form(folded))


def _money(line: Line) -> ItemSpec | None:
    """`50 gp`, `40 золотых монет`, `золото: 40`."""
    amounts = [token for token in line.tokens if token.has("number|times")]
    words = [
        token for token in line.tokens if token not in amounts and not token.has("colon|dash|open|close")
    ]
    if len(amounts) != 1 or not words or not words[0].has("money") or not 0 < amounts[0].number <= MAX_AMOUNT:
        return None
    if not all(word.has("money|piece") for word in words):
        return None
    names = next(names for start, names in _COINS if re.match(start, fold(words[0].text)))
    return ItemSpec(name=names[language_of(words[0].text)], icon="two-coins", uses=amounts[0].number)


def _ends_a_name(line: Line, token: Token) -> bool:
    following, before = line.beside(token, 1), line.beside(token, -1)
    if before.text == "of":
        return False
    if token.has("stat"):
        has_a_number = following.has("signed|number|dice|colon")
        return following.has("or|save|check") or (has_a_number and not _is_part_of_a_name(line, token))
    if token.has("all|self"):
        return following.has("stat|damage|whom|number|verb|heal") or line.index("dice") is not None
    if token.has("damage|charge|use"):
        return following.has("dice|number|added|signed|colon")
    return token.has("save") and following.has("stat")


def _is_part_of_a_name(line: Line, stat: Token) -> bool:
    """«Кольцо силы +1» and «кожаная броня +1» keep the stat's word, and «плащ броня +1» does not."""
    if fold(stat.text).endswith(("ы", "ти", "ни", "ия", "та")):
        return True
    ahead = item_meaning(line.part(0, line.place(stat)).text)
    is_its_sort = ahead is None or (
        ahead.kind == "armor" and stat.text.isascii() and ahead.icon != "round-shield"
    )
    return stat.value == "armor" and len(stat.text) > 3 and is_its_sort


def read_item(line: Line, known: Lookup) -> Read[ItemSpec]:
    """Raises ValidationError for a name that is too long."""
    if not known(line.text) and (money := _money(line)):
        return Read(money, [])
    line, spell = _without_spell_word(line, known)
    named = take_name(line, _ends_a_name, known)
    rest = named.rest
    kind = _take_kind(rest, spell)
    if named.is_quoted and kind and rest.index("open") in (0, 1):
        return _spelled_out(named, kind)
    own = known(named.name.lower())
    item = _of_kind(
        own or item_named(named.name), kind or (None if own else _book_kind(named)), spell is not None
    )
    if item.kind == "armor" and not item.bonuses and not own:
        item = item.but(bonuses={"armor": USUAL_ARMOR})
    if named.copies:
        mute(rest.free("times"))
    count = named.copies or (None if rest.free("times") else _take_bare_count(rest, item))
    # The library's stack comes whole, unless the line names one piece or tries to count them.
    is_whole = fold(item.name) == fold(named.name) and not any(token.inert for token in rest.tokens)
    uses = _within(count) or (item.uses if is_whole else 1)
    has_kind = bool(own or kind) or _is_no_weapon(named.name)
    item, unread = with_rules(item.but(uses=uses), rest, has_kind)
    return Read(item, [str(count), *unread] if count and not _within(count) else unread)


def _is_no_weapon(name: str) -> bool:
    """Dice make a weapon of a thing that the vocabulary lacks, but not of «Ледяной луч»."""
    is_magic = any(one.kind.endswith("_spell") and "heals" not in one.traits for one in all_meanings(name))
    return is_magic or item_meaning(name) is not None


def _of_kind(item: ItemSpec, kind: Kind | None, is_spell: bool) -> ItemSpec:
    """«Заклинание Свет» is the library's spell, whichever stat it takes."""
    if kind in (None, item.kind) or (is_spell and kind == "int_spell" and item.kind == "wis_spell"):
        return item
    return ItemSpec(
        name=item.name, kind=kind or item.kind, heals=item.heals, power=item.power, lore=item.lore
    )


def _within(count: int | None) -> int | None:
    return count if count and count <= MAX_AMOUNT else None


def _take_bare_count(rest: Line, item: ItemSpec) -> int | None:
    """`стрелы 20`, `daggers (3)`. After a weapon or an armor, a number may be its die or its bonus."""
    for token in [] if _NUMBERED.search(item.name) else rest.free("number"):
        before, following = rest.beside(token, -1), rest.beside(token, 1)
        is_alone = following.has(f"edge|{BREAKS}|dice") and before.has("edge|open|comma|dash|colon")
        is_labelled = before.has("colon|dash") and rest.beside(token, -2).has("word")
        is_sure = item.kind not in ("weapon", "armor") or item.icon == "thrown-spear" or before.has("open")
        if token.number and is_alone and is_sure and not is_labelled:
            return use([token])[0].number
    return None


def _book_kind(named: Named) -> Kind | None:
    """«Книга огня к10» is a spell, and «Книга рецептов» is not."""
    is_magic = any(meaning.kind.endswith("_spell") for meaning in all_meanings(named.name))
    is_spell = is_magic or scan(named.name).index("spell") is not None or named.rest.index("dice") is not None
    return "int_spell" if is_spell and _BOOK.match(named.name) else None


def _without_spell_word(line: Line, known: Lookup) -> tuple[Line, Kind | None]:
    """`заклинание Стена огня`, `wis spell: Calm`, `Shield spell`, `книга: Искра`."""
    head = line.part(0, line.index(f"{NUMERIC}|colon|open|comma|dash"))
    word = next(iter(head.free("spell")), None)
    if word is None or known(head.text) or head.index("quoted") == 0:
        is_book = _BOOK.fullmatch(head.text) and line.index("colon") == 1 and line.tokens[2:]
        return (line.part(2), "int_spell") if is_book else (line, None)
    stats = [
        token for token in (line.beside(word, -1), line.beside(word, 1)) if token.value in ("int", "wis")
    ]
    name = Line(line.source, [token for token in head.tokens if token not in (word, *stats)])
    is_first = not name or word.start < name.tokens[0].start
    # «Свиток заклинания», "spell scroll" and "spell component pouch" are other things.
    is_its_noun = fold(word.text) in ("заклинание", "заклятие") or (
        word.text.isascii() and word is head.tokens[-1]
    )
    carrier = item_meaning(name.text) if name else None
    if not (is_first or is_its_noun) or (is_first and carrier and carrier.icon in _HOLD_SPELLS):
        return line, None
    kind: Kind = "wis_spell" if stats and stats[0].value == "wis" else "int_spell"
    rest = Line(line.source, [token for token in line.tokens if token not in (word, *stats)]).trimmed(
        "colon|dash"
    )
    # «Заклинание огня» and "spell of fire" need their first word, since the rest is no name.
    needs_it = re.fullmatch(r"[а-яё]+[аяиы]|of .*", name.text) and not known(name.text)
    is_inside = not is_first and word is not head.tokens[-1]
    has_a_name = bool(rest) and rest.tokens[0].has("word|quoted") and not needs_it and not is_inside
    return rest if has_a_name else line, kind


def _take_kind(rest: Line, spell: Kind | None) -> Kind | None:
    """A kind that stands by itself after the name: `коготь (оружие, к8)`, `Покой (заклинание, муд)`."""
    clauses = rest.split("comma|semicolon|colon|open|close|dash")
    for clause in clauses:
        word = clause.tokens[0]
        is_armor = word.has("stat") and word.value == "armor" and not rest.beside(word, 1).has("colon")
        if len(clause.tokens) == 1 and (word.has("kind") or is_armor):
            return KINDS[KINDS.index(use([word])[0].value)]
        is_school = len(clause.tokens) == 1 and word.value in ("int", "wis") and spell is not None
        if is_school or (
            clause.free("spell") and all(token.has("spell|stat|from") for token in clause.tokens)
        ):
            stats = [token.value for token in use(clause.tokens) if token.has("stat")]
            spell = "wis_spell" if "wis" in stats else spell or "int_spell"
            if stats:
                break
    return spell


def _take_labelled(facts: Line) -> Fields:
    """What only the program's own sentence says."""
    fields: Fields = {"unknown": bool(facts.take("unidentified"))}
    if found := facts.take("refill filler? number"):
        fields |= {"refill": found[0].value, "max_charges": found[-1].number}
    for field in ("ammo", "lore"):
        if found := facts.take(f"{field} quoted"):
            fields[field] = found[1].value
    return fields


def _spelled_out(named: Named, kind: Kind) -> Read[ItemSpec]:
    """`“Name” ×2 (kind, numbers, “description”): power`, as the program writes it. Nothing is guessed."""
    end = named.rest.index("close") or len(named.rest.tokens)
    facts, power = named.rest.part(0, end), named.rest.part(end + 1).trimmed("colon")
    if power and named.rest.tokens[-1].has("colon"):
        power = joined(named.rest, power, named.rest)
    fields: Fields = {"uses": _within(named.copies) or 1} | _take_labelled(facts) | take_stack(facts, kind)
    fields["bonuses"] = take_bonuses(facts)
    if found := facts.take("heal dice|number|signed|added"):
        fields["heals"] = found[1].amount
    for token in facts.free("dice|stat|quoted"):
        field = "die" if token.has("dice") else "stat" if token.has("stat") else "description"
        value = die_of(token.value) if field == "die" else token.value
        if value and field not in fields and (field, value) != ("stat", "armor"):
            fields[field] = value
            use([token])
    unread = facts.unread()
    if rest := [run.text for run in facts.leftovers()]:
        fields["description"] = ", ".join(filter(None, [fields.get("description"), *rest]))
    if power:
        fields["power"], more = power_of(power)
        unread += more
    return Read(ItemSpec(name=named.name, kind=kind, **fields), unread)
