"""A condition as a GM says it: `яд к4 3 раунда`, `prone: attacks on it are easy, 1 round`."""

import re
from collections.abc import Iterator
from typing import Any

from companion.model.basics.expression import parse_expression
from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.basics.values import EASY_BONUS, MAX_AMOUNT, MAX_BONUS, MAX_NAME
from companion.model.state.condition import ConditionSpec
from companion.reading.names import capitalised, effect_name, language_of, unspoken_until, usual_named
from companion.reading.things import meanings_of
from companion.reading.tokens import BREAKS, NUMERIC, Line, Read, Token, first, mute, scan, use

Fields = dict[str, Any]
PER_ROUND = ("a_round", "each round")
EFFECTS = ("checks", "attacked", "bonuses", "damage", "heal", "stuns")


def read_condition(text: str, in_a_power: bool = False) -> Read[ConditionSpec]:
    """A usual name with no effect of its own gives the usual one. Raises Refusal for an empty line.

    >>> read_condition("яд к4 3 раунда").spec.model_dump()
    {'name': 'Яд', 'rounds': 3, 'damage': 'd4', 'until': 'scene'}
    """
    line = scan(text)
    head, body = _name_and_rules(line)
    is_quoted = len(head.tokens) == 1 and head.tokens[0].has("quoted")
    mute_exceptions(body)
    fields = take_rules(body) | (take_text(body) if head else {})
    if (ending := head.index("until")) and ending == len(head.tokens) - 1:
        # «Жажда до отдыха: …» says when it ends before the colon.
        head, fields = head.part(0, ending), take_rules(head.part(ending)) | fields
    # A condition is on its bearer, whoever the words name.
    use(body.free("all|self") if fields else [])
    if not head:
        # «2 раунда оглушён»: the name is the first thing that is no rule.
        head = next((run for run in body.leftovers() if run.index(NUMERIC) is None), head)
        use(head.tokens)
    mute_damage_bonuses(body)
    if not is_quoted:
        _take_dice_of_a_state(head, body, fields)
    take_tick(body, fields, heals=head.index("heal") is not None)
    if not is_quoted:
        _take_bare_number(head, body, fields)
    unread = body.unread()
    name = (
        head.tokens[0].value
        if is_quoted
        else capitalised(head.text or effect_name(fields, language_of(text)) or line.text)
    )
    usual = None if is_quoted else usual_named(name)
    if usual and len(line.trimmed(BREAKS).tokens) == 1:
        return Read(usual.spec(language_of(name)), [])
    # After a colon, what is spelled out is all that there is.
    if not is_quoted and not (line.index("colon") and fields.keys() & set(EFFECTS)):
        fields = with_implied(head, fields)
    if name != capitalised(line.text) and (rest := body.leftover_text):
        name = f"{name} ({rest})"
    return Read(condition_of(name, fields, in_a_power), unread)


def condition_of(name: str, fields: Fields, in_a_power: bool) -> ConditionSpec:
    """Raises Refusal."""
    fields = {"until": unspoken_until(fields, in_a_power)} | fields
    with refusing_invalid():
        return ConditionSpec(name=name[:MAX_NAME], **fields)


def _name_and_rules(line: Line) -> tuple[Line, Line]:
    colon = line.index("colon|dash")
    if colon and line.part(0, colon).index("dice|signed") is None:
        return line.part(0, colon), line.part(colon + 1)
    starts = (
        "for? number|dice|added|signed|odd",
        "stat signed",
        "one_round|once|until|stuns|open|comma|semicolon",
        "for round",
        "all|next? stat? check|attack|save|attacked",
        "stat? filler? easy|hard",
    )
    # «Тяжело ранен» and "hard cover" are names.
    is_adjective = line.index("easy|hard") == 0 and line.beside(line.tokens[0], 1).has("unknown|damage")
    rules = line.part(int(is_adjective)).find(*starts)
    end = line.place(found[0]) if (found := next(rules, None)) else len(line.tokens)
    if found and found[0].has("check|attack|save|attacked") and not line.free("easy|hard|signed"):
        end = index if (index := line.index(NUMERIC)) is not None else len(line.tokens)
    while end > 1 and end < len(line.tokens) and line.tokens[end - 1].has("heal|damage|deals|filler|gives"):
        end -= 1
    return line.part(0, end), line.part(end)


def with_implied(name: Line, fields: Fields) -> Fields:
    """What the name alone says: a stunned one is out whatever else is typed."""
    usual = next((usual_named(token.text) for token in name.tokens if token.has("usual")), None)
    if name.index("unless|from") is not None or len(name.tokens) > 2:
        return fields
    if name.index("out") is not None or (usual and "stuns" in usual.fields):
        fields = {"stuns": True} | fields if not fields.keys() & {"checks", "bonuses"} else fields
    if not usual or len(name.tokens) > 1 or fields.keys() & set(EFFECTS) - {"stuns"}:
        return fields
    implied = usual.fields_in(language_of(name.text))
    if fields.keys() & {"rounds", "once", "until"}:
        implied = {key: value for key, value in implied.items() if key not in ("rounds", "once")}
    return implied | fields


def ticks(name: Line) -> bool:
    """Whether bare dice after this name are its damage or healing each round."""
    usual = usual_named(name.text)
    return "damage" in usual.fields if usual else name.index("out|state") is None


def _take_dice_of_a_state(head: Line, body: Line, fields: Fields) -> None:
    """`сон к4` counts rounds, and `благословение к4` means nothing here. Neither hurts."""
    if not ticks(head) and body.index("damage|heal|health|deals|a_round|each|type") is None:
        for dice in body.free("dice"):
            dice.inert = "rounds" in fields or "once" in with_implied(head, {})
            if not dice.inert:
                fields["rounds"] = use([dice])[0].value


def _take_bare_number(head: Line, body: Line, fields: Fields) -> None:
    """`оглушён 2` counts rounds and `кровотечение 2` hurts. `яд 2` could be either, and stays unread."""
    for (token,) in body.find("number"):
        if body.beside(token, 1).is_free("word") or not 0 < token.number <= MAX_AMOUNT:
            continue
        usual = usual_named(head.text)
        lacks_tick = not fields.keys() & {"damage", "heal"}
        may_tick = lacks_tick and bool(usual and "damage" in usual.fields)
        if (lacks_tick and head.index("ticks|heal") is not None) or (may_tick and "rounds" in fields):
            fields["heal" if head.index("heal") is not None else "damage"] = use([token])[0].amount
        elif "rounds" not in fields and not may_tick:
            fields["rounds"] = use([token])[0].number


def mute_exceptions(line: Line) -> None:
    """After «не», «если» or "against" a clause means something that no field can hold."""
    for clause in line.split("comma|semicolon|colon|open|close"):
        muted = False
        for token in clause.tokens:
            muted = token.has("unless") or (muted and not token.has("or"))
            token.inert |= muted


def mute_damage_bonuses(line: Line) -> None:
    """`ярость +2 урона` adds to the bearer's blows, which no field holds. It must not hurt the bearer."""
    for found in (
        []
        if line.free("a_round|each")
        else line.find("signed|added filler? type? damage", "damage signed|added")
    ):
        mute([] if line.beside(found[0], -1).has("dice|type") else found)


def take_rules(line: Line) -> Fields:
    """All of a condition but its name and its dice."""
    fields: Fields = {}
    _take_rounds(line, fields)
    if bonuses := take_bonuses(line):
        fields["bonuses"] = bonuses
    _take_ease(line, fields)
    for words in line.take("stuns"):
        fields["stuns"] = True
        if words.text.endswith(("ход", "хода", "turn")):
            fields.setdefault("rounds", 1)
    if line.take("once"):
        fields["once"] = True
    for words in line.take("until"):
        fields["until"] = None if words.value == "never" else words.value
    if "stat" not in fields and (found := next(line.find("only stat"), None)) and found[1].value != "armor":
        fields["stat"] = use(found)[1].value
    return fields


def take_text(rules: Line) -> Fields:
    """A condition's own words stand in quotes, after its rules."""
    last = rules.tokens[-1:]
    if last and last[0].has("quoted") and rules.beside(last[0], -1).has("edge|comma"):
        return {"text": use(last)[0].value}
    return {}


def _take_rounds(line: Line, fields: Fields) -> None:
    for found in line.find("for? next? number|dice round", "round colon number", "one_round", "for round"):
        count = next((token for token in found if token.has("number|dice")), None)
        if line.beside(found[0], -1).has("each"):
            continue
        if count is None or count.has("dice") or 0 < count.number <= MAX_AMOUNT:
            fields["rounds"] = 1 if count is None else count.value if count.has("dice") else count.number
            use(found)
            return


def take_bonuses(line: Line) -> dict[str, int]:
    """`+1 к силе и ловкости`, `Armor −2`."""
    bonuses: dict[str, int] = {}
    for found in line.find("signed filler? filler? stat", "stat colon|open|filler? signed"):
        stat, bonus = first(found, "stat"), first(found, "signed").number
        if abs(bonus) > MAX_BONUS or stat.value in bonuses or line.beside(found[-1], 1).has("check|save"):
            continue
        bonuses[stat.value] = bonus
        last = use(found)[-1]
        while last.has("stat") and line.beside(last, 1).is_free("and") and (more := _lone_stat(line, last)):
            bonuses.setdefault(more.value, bonus)
            last = use([line.beside(last, 1), more])[-1]
    return bonuses


def _lone_stat(line: Line, before: Token) -> Token | None:
    stat = line.beside(before, 2)
    is_alone = stat.is_free("stat") and not line.beside(stat, 1).has(
        "signed|colon|open|or|check|save|easy|hard"
    )
    return stat if is_alone else None


def _take_ease(line: Line, fields: Fields) -> None:
    for found in line.find("easy|hard", "signed filler? all? stat? check|attack", "check|attack signed"):
        token = first(found, "easy|hard|signed")
        if token.has("signed") and abs(token.number) != EASY_BONUS:
            continue
        clause = line.clause(token)
        field = "attacked" if clause.free("attacked") else "checks"
        if field in fields:
            continue
        fields[field] = "easy" if token.has("easy") or token.number > 0 else "hard"
        stats = [stat for stat in clause.free("stat") if stat.value != "armor"]
        if field == "checks" and len(stats) == 1:
            fields["stat"] = use(stats)[0].value
        if use(clause.free("next")):
            fields["once"] = True
        clause.take("all filler? check|attack|save")
        use([token, *clause.free("attacked|check|attack|save|only")])


def amounts(line: Line) -> Iterator[list[Token]]:
    """Dice, or a number that the words around it make damage or healing, each with those words."""
    after = "type? damage|health? type?"
    for found in line.find(
        f"heal|damage|deals|cure damage|health? colon? whom? filler? dice|added|number|signed {after}",
        f"dice|added {after} heal?",
        "number|signed type? damage|health|heal type?",
        "number type",
        "number|signed",
    ):
        token = first(found, "dice|added|number|signed")
        before, following = line.beside(found[0], -1), line.beside(token, 1)
        if following.has("round|measure|charge") or before.has("rule|each|below"):
            continue
        if token.has("number") and following.has("whom|unknown") and found[-1] is token:
            continue
        if len(found) == 1 and (token.has("unreal") or (following.is_free("word") and is_counted(following))):
            continue
        # `+к4` adds to something, and only a word can say that it is damage or healing.
        if len(found) == 1 and token.has("added") and not line.free("damage|heal|health"):
            continue
        if len(found) == 1 and token.has("number|signed"):
            is_tick = following.has("a_round|each") or following.text == "/"
            if not is_tick and not (token.has("number") and before.has("or|all")):
                continue
        yield found


def is_counted(word: Token) -> bool:
    """Dice before such a word tell how many: `зовёт к4 гоблинов`, `d6 berries`."""
    if not word.has("unknown|whom|money|use|piece"):
        return False
    is_thing = any(meaning.kind == "foe" for meaning in meanings_of(word.text))
    return is_thing or word.has("money|use|piece") or bool(re.search(r"(?i)(?:[^s]s|ов|ев|ей)$", word.text))


def take_amount(line: Line, found: list[Token], heals: bool) -> tuple[str, str]:
    """The field and its dice. `heals` is what the name or the other words suggest."""
    token = first(use(found), "dice|added|number|signed")
    tags = {tag for one in found for tag in one.tags}
    dice = token.amount
    if "damage" in tags and "heal" not in tags:
        field = "damage"
    elif "health" in tags and not tags & {"heal", "deals", "cure"}:
        field = "damage" if dice.startswith("-") else "heal" if heals or token.text[0] == "+" else "damage"
        dice = dice.lstrip("-")
    else:
        field = "heal" if tags & {"heal", "cure"} or (heals and not tags & {"deals", "type"}) else "damage"
        dice = dice.lstrip("-") if len(found) == 1 else dice
    last = found[-1]
    # `2d4 +2`, and `d6 fire + d4 cold`.
    while (more := line.beside(last, 1)).is_free("signed|added") and (last is token or more.has("added")):
        try:
            dice = str(parse_expression(f"{dice}+{more.amount}"))
        except Refusal:
            break
        token = last = use([more])[0]
        while line.beside(last, 1).is_free("type|damage|health"):
            last = use([line.beside(last, 1)])[0]
    return field, dice


def take_tick(line: Line, fields: Fields, heals: bool = False) -> None:
    if found := next(amounts(line), None):
        field, dice = take_amount(line, found, heals or bool(line.free("heal")))
        fields[field] = dice
        line.take(*PER_ROUND, "comma round")
        if field == "heal":
            use(line.free("heal"))
