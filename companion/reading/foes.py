"""Foes and tasks as a GM lists them: `3 скелета, змей 40 +4 к8; дыхание: все, ловкость или к10`."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from companion.model.basics.refusal import refusing_invalid
from companion.model.basics.values import FOE_DICE, MAX_AMOUNT, MAX_BONUS, MAX_TEXT
from companion.model.rules.timers import TIMER_DIE
from companion.model.state.power import Power
from companion.model.state.scene import MAX_ACTIONS, FoeSpec
from companion.reading.conditions import Fields, mute_exceptions, take_amount
from companion.reading.lists import (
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
from companion.reading.names import capitalised, with_condition_named
from companion.reading.powers import Owner, power_of
from companion.reading.search import fold
from companion.reading.things import all_meanings, main_meanings, target_icon
from companion.reading.tokens import BREAKS, NUMERIC, Line, Read, Token, first, mute, scan, use

HEART = 10
USUAL_DIE = 6
# As dice, so that they wait for the party in a room that is being prepared.
USUAL_ROUNDS = f"d{TIMER_DIE}"
Lookup = Callable[[str], FoeSpec | None]
_OF_A_POWER = (
    "or|save|all|several|self|heal|cure|usual|ticks|out|state|easy|hard|round|a_round|each|on_hit|stuns"
    "|below|text"
)
# A verb and its object, as in «потушить пожар» or "pick the lock".
_WORK = re.compile(
    r"(?!нежить|нечисть|мать|знать|печать|рать|тать)[а-я]+(?:[аеиоуыя]ть(?:ся)?|йти|сти|зти"
    r"|чь)(?:\s+[^\W\d]|(?<=\w{7})$)"
    r"|(?:pick|open|break|climb|cross|disarm|disable|persuade|convince|decipher|solve|find|search|escape"
    r"|repair|fix"
    r"|put out|stop|calm|free|rescue|unlock|dig|swim|sneak|lift|push|clear|close|destroy|chase|track"
    r"|bribe|force)\s"
)


class Opponent(NamedTuple):
    """The spec's health is a task's effort, and `rounds` are a timer's. `typed` names the numbers given."""

    spec: FoeSpec
    kind: Literal["foe", "task", "person", "timer"] = "foe"
    copies: int = 1
    typed: frozenset[str] = frozenset()
    hidden: bool = False
    rounds: int | str = USUAL_ROUNDS


def read_foes(text: str, known: Lookup = lambda _name: None) -> Read[list[Opponent]]:
    """`known` gives the library's entry for a name. Raises Refusal for a line past the limits.

    >>> [(one.spec.name, one.copies, one.kind) for one in read_foes("3 орка и дверь 15").spec]
    [('Орк', 3, 'foe'), ('Дверь', 1, 'task')]
    """
    line, hidden = _without_hiding(without_each(scan(text.strip() if known(text) else without_bullets(text))))
    with refusing_invalid():
        if timer := _timer(line):
            return Read([_naming_conditions(timer.spec._replace(hidden=bool(hidden)))], timer.unread)
        entries = _entries(line, known)
        reads = [_read_entry(entry, powers, known) for entry, *powers in entries]
    found = [
        read.spec._replace(hidden=any(token in part.tokens for token in hidden for part in entry))
        for read, entry in zip(reads, entries, strict=True)
    ]
    return Read(list(map(_naming_conditions, found)), [piece for read in reads for piece in read.unread])


def _without_hiding(line: Line) -> tuple[Line, list[Token]]:
    """Takes out a "hidden" that ends a clause; one that begins a name stays in it.

    Also returns a token of each entry that is hidden. «Скрытый удар: …» names a power, and hides nobody.
    """
    kept: list[Token] = []
    followed = []
    closer = None
    for token in line.tokens:
        following = line.beside(token, 1)
        if kept and token.has("hidden") and following.has("edge|comma|semicolon|close|and"):
            opener = kept.pop() if kept[1:] and kept[-1].has("comma|semicolon|dash|open") else None
            if opener and opener.has("open") and following.has("close|comma"):
                closer = following
                kept += [opener] * following.has("comma")
            followed.append(kept[-1])
        elif token is not closer:
            begins_a_name = not kept or kept[-1].has("comma|semicolon|and|number|times")
            if token.has("hiding") and begins_a_name and line.part(line.place(token)).index("colon") != 2:
                followed.append(token)
            kept.append(token)
    return Line(line.source, kept), followed


def _timer(line: Line) -> Read[Opponent] | None:
    """A whole line such as «прилив через 2 раунда: все тел или к4», `timer: the roof d6` or `timer: tide`."""
    is_labelled = line.index("timer") == 0 and bool(line.part(1).trimmed("colon|dash"))
    line = line.part(1).trimmed("colon|dash") if is_labelled else line
    at = line.index(f"{NUMERIC}|colon|semicolon")
    rounds = _timers_rounds(line, line.tokens[at]) if at else None
    if not at or not rounds:
        return _timer_with_no_rounds(line) if is_labelled else None
    count = line.tokens[at]
    before, has_rounds = line.beside(count, -1), line.beside(count, 1).has("round")
    is_due, repeats = fold(before.text) in ("через", "in", "after"), before.has("each")
    name = line.part(0, at - (is_due or repeats or before.has("for"))).trimmed(BREAKS)
    if not name or not (is_labelled or (is_due and has_rounds)):
        return None
    return _timer_of(name, rounds, repeats, line.part(at + 1 + has_rounds))


def _timer_with_no_rounds(line: Line) -> Read[Opponent] | None:
    name = line.part(0, line.index("comma|colon|semicolon"))
    if not name or name.index(NUMERIC) is not None:
        return None
    return _timer_of(name, USUAL_ROUNDS, False, line.part(len(name.tokens)))


def _timers_rounds(line: Line, count: Token) -> int | str | None:
    if count.has("number"):
        return count.number if count.number <= MAX_AMOUNT else None
    # In `timer: rockfall, all dex or d6` the dice are damage.
    follows_a_rule = line.part(0, line.place(count)).index("or|all|damage|deals|heal") is not None
    stands_alone = line.beside(count, 1).has(f"edge|{BREAKS}") and not follows_a_rule
    return count.value if count.has("dice") and (stands_alone or line.beside(count, 1).has("round")) else None


def _timer_of(name: Line, rounds: int | str, repeats: bool, rest: Line) -> Read[Opponent]:
    rest = rest.trimmed(BREAKS)
    power, unread = power_of(rest) if rest else (None, [])
    spec = FoeSpec(name=capitalised(name.text), powers=(power,) if power else ())
    return Read(Opponent(spec, "timer", typed=frozenset(["repeats"] * repeats), rounds=rounds), unread)


def _naming_conditions(one: Opponent) -> Opponent:
    """After their trap or timer. A hidden timer's name must not appear on a hero's sheet."""
    if one.kind != "task" and (one.kind != "timer" or one.hidden):
        return one
    powers = tuple(with_condition_named(power, one.spec.name) for power in one.spec.powers)
    return one._replace(spec=one.spec.but(powers=powers))


def _entries(line: Line, known: Lookup) -> list[list[Line]]:
    """Each is a foe's own part, and then a part for each of its powers."""
    entries: list[list[Line]] = []
    named_until = 0
    for segment in segments(line):
        start = line.place(segment.line.tokens[0])
        role = "foe" if not entries else "more" if start < named_until else _role(entries[-1], segment, known)
        if role == "foe":
            entries.append([segment.line])
            named_until = start + whole_name(line.part(start), known)
        elif role == "power":
            entries[-1].append(segment.line)
        else:
            entries[-1][-1] = joined(line, entries[-1][-1], segment.line)
    return entries


def _role(entry: list[Line], segment: Segment, known: Lookup) -> str:
    """Whether a segment begins another `foe`, begins a `power`, or is `more` of what came last."""
    line, is_apart = segment.line, segment.joint in ("semicolon", "stop")
    if is_spelled_out(entry[0]):
        return "more" if not is_apart else "foe" if is_spelled_out(line) else "power"
    in_a_power = bool(entry[1:]) or entry[0].index(f"colon|{_OF_A_POWER}") not in (None, 0)
    start, end = name_span(line, _ends_a_name)
    name, rest = line.part(start, end), line.part(end)
    if segment.joint == "and" and is_one_name(entry[-1], line) and not known(name.text):
        return "more"
    if is_apart and line.tokens[0].has("when") and line.index("health") is not None:
        return "power"
    is_a_name = not goes_on(line) and name.index("or|save|all") is None
    if is_a_name and _names_a_foe(name, rest, known):
        return "foe"
    has_own_words = any(token.has("unknown|quoted") and not token.has("boss|heart") for token in name.tokens)
    if not has_own_words and line.index(_OF_A_POWER) is None:
        return "power" if is_apart and entry[1:] else "more"
    is_its_attack = rest.trimmed(BREAKS).index("signed") == 0 and entry[0].index("signed") is None
    if is_its_attack and rest.free("dice") and not in_a_power and line.index(_OF_A_POWER) is None:
        return "more"
    if is_a_name and has_own_words and name.index(_OF_A_POWER) in (None, 0):
        numbers = rest.trimmed(BREAKS)
        has_health = (
            numbers.index("number|health") == 0 and numbers.index("round|damage|measure|unknown") != 1
        )
        # `wolf 8; pack tactics`: after a semicolon, a few unknown words more likely describe the foe.
        describes = is_apart and not start and len(name.tokens) > 1 and name.text.islower()
        is_bare = not describes and len(name.tokens) <= 3 and rest.index(f"{_OF_A_POWER}|dice|colon") is None
        if has_health or (is_bare and (is_apart or not in_a_power)):
            return "foe"
    is_titled = has_own_words and rest.index("colon") == 0
    return "power" if is_apart or is_titled or (segment.joint == "comma" and not in_a_power) else "more"


def _names_a_foe(name: Line, rest: Line, known: Lookup) -> bool:
    """«Щупальца: все, сила или к6» is a power, though a tentacle may be a foe."""
    if known(name.text) or name.index("task|npc|person") == 0:
        return True
    meanings = [
        one for one in main_meanings(name.text) if one.kind in ("foe", "task") and "boss" not in one.traits
    ]
    is_a_title = rest.index("colon") == 0 and rest.index("number|health") not in (1, 2)
    return bool(meanings or _is_work(name.text)) and not is_a_title


def _ends_a_name(line: Line, token: Token) -> bool:
    following = line.beside(token, 1)
    if token.has("boss"):
        # «Огр босс», while "goblin boss" is a name.
        return not token.text.isascii() and following.has(f"edge|{NUMERIC}|{BREAKS}")
    if token.has("number"):
        return not token.has("word")
    if token.has("all"):
        return line.index("dice") is not None
    is_a_label = (
        token.has("health|attack|damage|stat|rule|save|measure") and line.beside(token, -1).text != "of"
    )
    return is_a_label and following.has(f"{NUMERIC}|colon|or|stat|save")


def take_numbers(line: Line) -> Fields:
    """A foe's health, attack, damage, actions and whether it is a boss."""
    fields: Fields = {"boss": True} if line.take("boss") else {}
    for found in line.find("number|times action", "action colon number"):
        if "actions" not in fields and (number := first(found, "number|times").number) <= MAX_ACTIONS:
            fields["actions"] = number
            use(found)
    fields |= _take_labelled(line)
    for found in line.find(
        "attack|attacked colon? signed|number", "signed filler? attack|attacked", "signed"
    ):
        token = first(found, "signed|number")
        is_damage = line.beside(token, 1).is_free("damage|type") and not line.beside(token, 2).has(
            f"{NUMERIC}|colon"
        )
        if "attack" not in fields and abs(token.number) <= MAX_BONUS and not is_damage:
            fields["attack"] = token.number
            use(found)
    return fields | _take_damage(line) | _take_bare_health(line, fields)


def _take_labelled(line: Line) -> Fields:
    """`HP 30 AC 11` and `30 hp 11 ac`. Only health counts here, and the others are set aside."""
    fields: Fields = {}
    others = "stat|rule|measure"
    for found in line.find(
        f"health|{others} colon|dash? number|signed|odd|dice", f"number health|heart|{others}"
    ):
        number = first(found, NUMERIC)
        # In `огр 30 кд 12` the label is that of the next number, and in `30 хп 12 кд` of its own.
        next_tags = "number|colon" if found[-1].value == "armor" else "number|signed|colon"
        follows = found[0] is number and line.beside(number, 2).has(next_tags)
        if (
            follows
            and not found[-1].has("health|heart")
            and not line.beside(number, 3).has(f"health|{others}")
        ):
            continue
        if (
            follows
            and line.beside(number, 2).has("number|colon")
            and line.beside(number, 3).has("edge|signed|dice|number")
        ):
            continue
        if found[0] is number and found[-1].has("stat") and found[-1].value != "armor" and not fields:
            continue
        health = number.number * (HEART if found[-1].has("heart") else 1)
        is_health = any(token.has("health|heart") for token in found) and number.has("number")
        if is_health and not fields and 0 < health <= MAX_AMOUNT:
            fields["health"] = health
            _set_aside_hit_dice(line, use(found)[-1])
        else:
            mute(found)
    return fields


def _set_aside_hit_dice(line: Line, health: Token) -> None:
    """`HP 22 (4d8+4)`."""
    if all(line.beside(health, step).has(tag) for step, tag in enumerate(("open", "dice", "close"), 1)):
        mute([line.beside(health, 2)])


def _take_damage(line: Line) -> Fields:
    # `5 (1d6+2)` after "damage" or the attack is an average beside its dice.
    for found in line.find("number open dice"):
        if (
            line.beside(found[0], -1).has("damage|signed|attacked|colon|comma")
            and line.free("dice") == found[2:]
        ):
            use(found[:1])
        elif line.free("dice")[1:]:
            _set_aside_hit_dice(line, found[0])
    for found in line.find("damage colon? dice|number type?", "dice type? damage?", "number type? damage"):
        if len(found) > 1 or not found[0].has("unreal"):
            dice = take_amount(line, found, heals=False)[1]
            die = next((die for die in FOE_DICE if dice == f"d{die}"), None)
            return {"die": die, "damage": None} if die else {"die": USUAL_DIE, "damage": dice}
    return {}


def _take_bare_health(line: Line, fields: Fields) -> Fields:
    for token in [] if "health" in fields else line.free("number"):
        in_prose = line.beside(token, 1).is_free("unknown|whom|round") or line.beside(token, -1).is_free(
            "unknown"
        )
        if 0 < token.number <= MAX_AMOUNT and not (in_prose and line.place(token)):
            return {"health": use([token])[0].number}
    return {}


def _cut_off_power(rest: Line) -> tuple[Line, Line]:
    """The foe's own numbers, and the power that follows them with no semicolon between."""
    for start, token in enumerate(rest.tokens):
        is_save = token.has("stat") and rest.beside(token, 1).has("or|save|check")
        is_type = token.has("type") and rest.beside(token, -1).has("dice") and rest.index("round") is None
        is_titled = token.has("colon") and rest.beside(token, -1).has("unknown|quoted")
        if is_save or is_titled or (token.has(_OF_A_POWER) and not is_type):
            while start and _leads_into_a_power(rest, rest.tokens[start - 1]):
                start -= 1
            colon = rest.part(0, start).index("colon")
            if colon is not None and rest.part(colon, start).index("health|signed|attack") is None:
                start = colon
            return rest.part(0, start), rest.part(start).trimmed("colon|comma|open|close|dash")
    return rest, rest.part(0, 0)


def _leads_into_a_power(line: Line, token: Token) -> bool:
    is_difficulty = token.has("number") and line.beside(token, -1).has("rule")
    return is_difficulty or (token.has("word|quoted") and not token.has("health|heart|boss|action|attacked"))


def _read_entry(line: Line, parts: list[Line], known: Lookup) -> Read[Opponent]:
    if is_spelled_out(line):
        return _spelled_out(line, parts)
    # `задача: взлом 15`, `boss: ogre 30`
    label = line.tokens[0]
    is_labelled = label.has("task|npc") or (label.has("boss") and line.beside(label, 1).has("colon|dash"))
    if is_labelled := is_labelled and line.part(1).trimmed("colon|dash").index("word|quoted") == 0:
        line = line.part(1).trimmed("colon|dash")
    named = take_name(line, _ends_a_name, known)
    is_task = is_labelled and label.has("task")
    base = None if is_task else known(named.name)
    is_work = is_task or (not base and _is_work(named.name))
    own, power = _cut_off_power(named.rest)
    mute_exceptions(own)
    is_trap = is_task or (is_work and (_is_trap(named.name) or own.index("colon") is not None))
    if is_trap and (dice := own.free("dice")) and not own.free("signed"):
        # A task makes no attack, so its dice are a power.
        start = own.place(dice[0]) - own.beside(dice[0], -1).has("damage")
        own, power = own.part(0, start), joined(named.rest, own.part(start), power or own)
    count = named.copies or _take_count(own, named.name)
    fields = take_numbers(own) | ({"boss": True} if is_labelled and label.has("boss") else {})
    is_task |= is_work and not fields.keys() & {"attack", "die", "damage", "boss"}
    typed = {field for field, value in (fields | {"count": count}).items() if value is not None}
    spec = (base or _foe_named(named.name, is_task)).but(**fields)
    unread = own.unread()
    if slips := use(own.free("unreal")):
        spec = spec.but(name=" ".join([spec.name, *(slip.text for slip in slips)]))
    spec, more = _with_powers(spec, [part for part in (power, *parts) if part], own.leftover_text)
    found = Opponent(spec, "task" if is_task else "foe", count or 1, frozenset(typed))
    is_peaceful = (is_labelled and label.has("npc")) or (
        not base and scan(named.name).index("person") is not None
    )
    if is_peaceful and not (fields or spec.powers or is_task):
        found = found._replace(spec=spec.but(icon=None), kind="person")
    return Read(found, unread + more)


def _take_count(line: Line, name: str) -> int | None:
    """`x3`, «3 шт», and `(3)` after a plural."""
    in_brackets = ["open number close"] if re.search("[ыиs]$", name) else []
    for found in line.find("times", "number piece", *in_brackets):
        if (count := first(found, "times|number").number) and not line.beside(found[-1], 1).has("action"):
            use(found)
            return count
    return None


def _foe_named(name: str, is_task: bool) -> FoeSpec:
    boss = not is_task and any("boss" in meaning.traits for meaning in all_meanings(name))
    return FoeSpec(name=name, boss=boss, icon=target_icon(name, "task" if is_task else "foe", boss))


def _with_powers(foe: FoeSpec, parts: list[Line], words: str) -> Read[FoeSpec]:
    """A typed power replaces the library's of that name. A part that is only words describes the foe."""
    reads = [power_of(part, Owner(health=foe.health)) for part in parts]
    texts = [power.text for power, _unread in reads if power == Power(text=power.text)]
    powers = [power for power, _unread in reads if power != Power(text=power.text)]
    replaced = {fold(power.name) for power in powers if power.name}
    kept = [power for power in foe.powers if fold(power.name) not in replaced]
    description = "\n".join(filter(None, [foe.description, words, *texts]))[:MAX_TEXT]
    unread = [piece for read in reads for piece in read.unread]
    return Read(foe.but(powers=(*kept, *powers), description=description), unread)


def _spelled_out(line: Line, parts: list[Line]) -> Read[Opponent]:
    """Nothing is guessed, and nothing comes from the library."""
    name, own = line.tokens[0].value, line.part(1)
    lore = "".join(token.value for token in own.take("lore quoted")[1:])
    said = [token.value for token in use(own.free("quoted"))]
    is_task = bool(own.take("task"))
    count = next((token.number for token in own.take("times")), 1)
    fields = _take_spelled_damage(own)
    fields = take_numbers(own) | fields | {"lore": lore, "ally": bool(own.take("ally"))}
    reads = list(map(power_of, parts))
    description = "\n".join(filter(None, [*said, own.leftover_text]))
    spec = FoeSpec(name=name, description=description, powers=tuple(read.spec for read in reads), **fields)
    unread = own.unread() + [piece for read in reads for piece in read.unread]
    return Read(Opponent(spec, "task" if is_task else "foe", count or 1), unread)


def _take_spelled_damage(line: Line) -> Fields:
    """The program writes a foe's die bare, and its `damage` with the word."""
    found = line.take("damage dice|number|signed|added", "dice|number|signed|added damage")
    return {"damage": first(found, "dice|number|signed|added").amount} if found else {}


def _is_work(name: str) -> bool:
    if _WORK.match(fold(name)) and not any(one.kind == "foe" for one in all_meanings(name.split()[0])):
        return True
    found = [meaning for meaning in main_meanings(name) if meaning.kind in ("foe", "task")]
    is_mimic = any(meaning.icon == "mimic-chest" for meaning in all_meanings(name))
    return bool(found) and found[0].kind == "task" and not is_mimic


def _is_trap(name: str) -> bool:
    return any(meaning.icon in ("wolf-trap", "rune-stone", "stone-wall") for meaning in main_meanings(name))
