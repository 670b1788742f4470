"""A power as a GM says it: `дыхание: все, ловкость или к10`, `bite: con or poisoned d4 for 3 rounds`."""

import re
from typing import NamedTuple

from companion.model.basics.refusal import refusing_invalid
from companion.model.basics.values import MAX_AMOUNT, MAX_NAME
from companion.model.state.power import Power
from companion.reading.conditions import (
    EFFECTS,
    PER_ROUND,
    Fields,
    amounts,
    condition_of,
    mute_damage_bonuses,
    mute_exceptions,
    take_amount,
    take_rules,
    take_text,
    take_tick,
    ticks,
    with_implied,
)
from companion.reading.names import (
    BEFORE_TEXT,
    capitalised,
    effect_name,
    is_plain,
    language_of,
    outside_quotes,
    says_whom_or_when,
    unquoted,
    usual_named,
)
from companion.reading.search import fold
from companion.reading.tokens import BREAKS, NUMERIC, Line, Read, Token, first, mute, scan, use

STATES = "usual|ticks|out|state"
_LONGEST_NAME = 5
_PARTICIPLE = re.compile(r"(?i)\w{3,}(?:ed|[её]н[аы]?|ан[аы]?|ние)")


class Owner(NamedTuple):
    """What the item or the foe that has the power adds to its words.

    `name` goes to a condition that has none, and `health` gives "at half health" its number.
    """

    name: str = ""
    heals: bool = False
    is_item: bool = False
    health: int | None = None


NOBODY = Owner()


def read_power(text: str, owner: Owner = NOBODY) -> Read[Power]:
    """Words that are no rule become the power's text. Raises Refusal for a line past the limits.

    >>> read_power("все лов или к6").spec.model_dump()
    {'at': 'all', 'save': 'dex', 'damage': 'd6'}
    """
    # The text may be far longer than a line.
    cut = next(outside_quotes(text, BEFORE_TEXT.strip()), len(text))
    return _power(scan(text[:cut]), unquoted(text[cut + 1 :].strip()), owner, may_be_named=True)


def power_of(line: Line, owner: Owner = NOBODY, may_be_named: bool = True) -> Read[Power]:
    """Unless it `may_be_named`, only a colon sets a name apart."""
    end = line.index("text")
    words = "" if end is None else use([line.tokens[end]])[0].value
    return _power(line.part(0, end), words, owner, may_be_named)


def _power(line: Line, words: str, owner: Owner, may_be_named: bool) -> Read[Power]:
    if len(line.tokens) == 1 and line.tokens[0].has("quoted"):
        said = use(line.tokens)[0].value
        with refusing_invalid():
            return Read(Power(name=said, text=words) if words else Power(text=said), [])
    head, body = _name_and_rules(line, may_be_named)
    name, free = _name(head), [token for token in body.tokens if not token.used]
    fields = _PowerReader(body, head, owner._replace(name=name or owner.name)).read()
    is_titled = len(head.tokens) + len(body.tokens) < len(line.tokens)
    if fields.keys() == {"at"} and (body.leftovers() or (head and not is_titled)):
        # «Видит всё вокруг» is only words.
        _give_back(free)
        fields = {}
    if fields:
        rest = body.leftover_text
    elif is_titled:
        rest = body.text
    else:
        name, body, rest = "", line, line.leftover_text
    unread = body.unread()
    use(line.tokens)
    with refusing_invalid():
        return Read(Power(name=name[:MAX_NAME], text=f"{rest} {words}".strip(), **fields), unread)


def _name(words: Line) -> str:
    is_quoted = len(words.tokens) == 1 and words.tokens[0].has("quoted")
    return words.tokens[0].value.strip() if is_quoted else capitalised(words.text)


def _name_and_rules(line: Line, may_be_named: bool) -> tuple[Line, Line]:
    colon = line.index("colon|dash")
    head = line.part(0, colon or 0)
    if head and not any(token.used for token in head.tokens) and not says_whom_or_when(head.text):
        if bracket := head.index("open"):  # `Breath (every 3 rounds): …`
            return head.part(0, bracket), line.part(bracket)
        if is_plain(head.text) or head.index("dice|signed|or|round|number") is None:
            return head, line.part(len(head.tokens) + 1)
    # With no colon, the name is the words ahead of the first rule: `огненный шар всем к10`.
    end = 0
    for token in line.tokens[: _LONGEST_NAME * may_be_named]:
        following = line.beside(token, 1)
        describes = following.has("unknown") and token.has(f"{STATES}|heal|type") and not _is_verb(token)
        joins = end and token.has("from") and following.has("unknown|type")
        # `яд к6` hurts at once; `яд к6 3 раунда` is a condition.
        is_poison = token.has("usual") and fold(token.text) in ("яд", "poison", "venom")
        hurts = is_poison and following.has("dice") and line.index("round|a_round") is None
        if not (token.has("unknown") or describes or joins or hurts or token.tags == {"word", "type"}):
            break
        end += 1
    return line.part(0, end), line.part(end)


def _is_verb(token: Token) -> bool:
    return bool(re.search(r"(?i)(?:[еиюя]т|s|ed)$", token.text))


class _PowerReader:
    def __init__(self, line: Line, head: Line, owner: Owner) -> None:
        self._line, self._head, self._owner = line, head, owner
        self._fields: Fields = {}

    def read(self) -> Fields:
        line, fields = self._line, self._fields
        self._take_cure()
        self._take_spelled_out_condition()
        self._take_health_mark()
        mute_exceptions(line)
        self._take_timing()
        if half := line.take(
            "filler? filler? success colon|dash|comma? deals? half damage?",
            "save? filler? half damage? filler? filler? damage? filler? filler? success? save?",
        ):
            fields["half"] = bool(half)
        rules = {} if "condition" in fields else take_rules(line)
        if "rounds" in rules:
            mute_damage_bonuses(line)
        self._take_save()
        self._take_reach()
        self._take_effects(rules)
        if "half" in fields and "save" not in fields and not any(token.has("success") for token in half):
            del fields["half"]
            _give_back(half)
        return fields

    def _take_cure(self) -> None:
        line = self._line
        found = line.take(f"cure|heal filler? filler? gives? {STATES}", "cure quoted")
        if found and found[-1].has("type") and line.beside(found[-1], 1).has("damage"):
            _give_back(found)
        elif found:
            self._fields["cures"] = _usual_name(found[-1])[:MAX_NAME]
        elif (found := next(line.find("cure from? unknown"), [])) and not line.free("dice"):
            is_last = line.beside(found[-1], 1).has(f"edge|{BREAKS}")
            if is_last and not re.match("(?i)wound|ран", found[-1].text):
                self._fields["cures"] = capitalised(use(found)[-1].text)[:MAX_NAME]
        if found and line.beside(found[0], -1).has("unless"):
            self._fields.pop("cures", None)
            _give_back(found)

    def _take_spelled_out_condition(self) -> None:
        """`gives “Name” (its rules)`, as the program writes it."""
        line = self._line
        name = next((token for token in line.free("quoted") if token.value.strip()), None)
        if name is None or not (
            line.beside(name, -1).has("gives|or|and") or line.beside(name, 1).has("open")
        ):
            return
        fields: Fields = {}
        if line.beside(name, 1).has("open"):
            rest = line.part(line.tokens.index(name) + 2)
            inside = rest.part(0, rest.index("close"))
            mute_exceptions(inside)
            fields = take_rules(inside) | take_text(inside)
            take_tick(inside, fields)
            mute(inside.tokens)
        elif not line.beside(name, 1).has("edge|comma|and") or (
            line.beside(name, 1).has("comma")
            and line.beside(name, 2).has("number|dice|easy|hard|signed|until")
        ):
            return
        self._set_condition(use([name])[0].value, fields)

    def _set_condition(self, name: str, fields: Fields) -> None:
        self._fields["condition"] = condition_of(name.strip(), fields, in_a_power=True)

    def _take_health_mark(self) -> None:
        for found in self._line.find(
            "when|unless? health? below health? number|half health?",
            "when|unless? health? number|half health? or|and below",
            "when health number|half",
            "when|for number|half health",
        ):
            mark = first(found, "number|half")
            heals = self._line.beside(found[0], -1).has("heal|all|self|whom") and found[0].has("for")
            if heals or (mark.has("half") and not self._owner.health) or mark.number > MAX_AMOUNT:
                mute([] if heals else found)
                continue
            self._fields["below"] = (self._owner.health or 0) // 2 if mark.has("half") else mark.number
            use(found)
            return

    def _take_timing(self) -> None:
        line = self._line
        if line.take("on_hit"):
            self._fields["on_hit"] = True
        for found in line.find("each number|ordinal|dice round"):
            if found[1].has("dice") or not 0 < found[1].number <= MAX_AMOUNT or "every" in self._fields:
                mute(found)
            else:
                self._fields["every"] = use(found)[1].number

    def _take_save(self) -> None:
        line = self._line
        for found in line.find("save|check? colon? filler? stat save|check?"):
            stat = first(found, "stat")
            is_said = len(found) > 1 and any(token.has("save|check") for token in found)
            is_in_prose = line.beside(stat, 1).has("unknown") or line.beside(found[0], -1).has(
                "unknown|gives"
            )
            if stat.value != "armor" and (is_said or line.free("or") or not is_in_prose):
                self._fields["save"] = stat.value
                use(found + line.free("save"))
                return

    def _take_reach(self) -> None:
        line = self._line
        if line.take("all whom?", "each whom") or any(
            not line.beside(token, 1).has("round|unknown|number|dice") and use([token])
            for token in line.free("each")
        ):
            self._fields["at"] = "all"
            use(line.free("all"))
        elif line.take("several whom?"):
            self._fields["at"] = "several"
        elif self._heals_its_owner_besides():
            mute(line.free("self|heal"))
        elif line.take("self"):
            self._fields["at"] = "self"
        elif found := next(line.find("number whom"), None):
            # The power holds no count of targets, so a greater one stays in its text.
            if found[0].number == 1:
                use(found)
            elif not line.beside(found[0], -1).has("unknown"):
                self._fields["at"] = "several"

    def _heals_its_owner_besides(self) -> bool:
        """«к6 урона, лечит себя на столько же» is two effects, and the damage is not the owner's."""
        line = self._line
        for token in line.free("self"):
            clause = line.clause(token)
            if clause.free("heal") and line.part(0, line.place(clause.tokens[0])).free("dice"):
                return True
        return False

    def _take_effects(self, rules: Fields) -> None:
        line, fields = self._line, self._fields
        per_round = next(line.find(*PER_ROUND, "comma round"), [])
        lasts = "rounds" in rules or (bool(per_round) and self._owner.is_item)
        name = None if "condition" in fields else self._condition_name(bool(rules), lasts or bool(per_round))
        heals = self._owner.heals or self._head.index("heal") is not None or bool(line.free("cure"))
        if name and name.index("heal") is not None and self._owner.health and "rounds" not in rules:
            # A foe's regeneration is its own, and has no end.
            fields |= {"at": fields.get("at", "self"), "every": fields.get("every", 1)}
            use(per_round)
            name, heals, per_round = None, True, []
        for found in amounts(line):
            token = first(found, "dice|added|number|signed")
            clause = line.clause(token)
            is_own = heals or bool(clause.free("heal")) or bool(name and name.index("heal") is not None)
            goal = rules if self._is_tick(token, name, rules, per_round, lasts) else fields
            is_a_boon = bool(name and with_implied(name, {}).get("checks") == "easy")
            if goal.keys() & {"damage", "heal"} or (is_a_boon and len(found) == 1):
                continue
            field, dice = take_amount(line, found, is_own)
            goal[field] = dice
            use(per_round if goal is rules else [])
            use(clause.free("heal|health") if field == "heal" else clause.free("damage"))
        if not fields.keys() & {"damage", "heal"} and not rules.keys() & {"damage", "heal"}:
            self._take_lone_number(name, rules, heals)
        if per_round and not per_round[0].used and "every" not in fields and not self._owner.is_item:
            fields["every"] = 1
            use(per_round)
        if name:
            rules = with_implied(name, rules)
        if name or rules.keys() & set(EFFECTS) or ("rounds" in rules and self._owner.name):
            typed = _usual_name(name.tokens[0]) if name and len(name.tokens) == 1 else name and _name(name)
            self._set_condition(
                typed or self._owner.name or effect_name(rules, language_of(line.text)), rules
            )
        elif rules:
            _give_back([token for token in line.tokens if token.has("once|round|one_round|until|only")])
            _give_back([line.beside(token, -1) for token in line.tokens if token.has("round")])

    def _take_lone_number(self, name: Line | None, rules: Fields, heals: bool) -> None:
        """`укус 3`, `bleeding 2`, `оглушён 2`."""
        line = self._line
        for token in line.free("number"):
            before = line.beside(token, -1)
            if (
                line.beside(token, 1).is_free("word")
                or token.has("word")
                or (before.is_free("word") and not before.has("filler"))
            ):
                continue
            if name is None:
                heals |= bool(use(line.free("heal")))
                if heals or not before.is_free("word") or "at" in self._fields:
                    self._fields["heal" if heals else "damage"] = use([token])[0].amount
            elif before in name.tokens and ticks(name) and ("rounds" in rules or name.index("ticks") == 0):
                rules["heal" if name.index("heal") is not None else "damage"] = use([token])[0].amount
            elif before in name.tokens and not ticks(name) and 0 < token.number <= MAX_AMOUNT:
                rules.setdefault("rounds", token.number)
                token.used = rules["rounds"] == token.number
            return

    def _is_tick(
        self, dice: Token, name: Line | None, rules: Fields, per_round: list[Token], lasts: bool
    ) -> bool:
        if "condition" in self._fields:
            return False
        clause = self._line.clause(dice).tokens
        if per_round and (per_round[-1] in clause or self._line.beside(dice, 1) is per_round[0]):
            return lasts or name is not None or bool(rules)
        if name is not None:
            follows = name.tokens[0].start < dice.start
            return ticks(name) and (follows or (lasts and name.tokens[0] in clause))
        return lasts and not rules.keys() & set(EFFECTS)

    def _condition_name(self, has_rules: bool, lasts: bool) -> Line | None:
        line = self._line
        for token in line.free(f"{STATES}|quoted"):
            before, following = line.beside(token, -1), line.beside(token, 1)
            is_type = token.has("type") and (
                before.has("dice|number|damage") or before.text in ("с", "with") or following.has("damage")
            )
            others = [other for other in line.free(STATES) if other is not token]
            in_prose = (before.has("unknown") or following.has("unknown")) and not (
                has_rules or line.free("dice")
            )
            if token.has("quoted") and not (has_rules and token.value.strip()):
                continue
            if not (is_type and (others or not lasts)) and not (in_prose and "save" not in self._fields):
                return Line(line.source, use([token]))
        for run in line.leftovers():
            for part in run.split(BREAKS):
                words = part.part(0, part.index(f"{NUMERIC}|heal|damage|a_round|each")).trimmed(
                    "filler|gives|whom|deals"
                )
                if (
                    not words
                    or len(words.tokens) > 3
                    or not all(token.is_free("unknown|filler") for token in words.tokens)
                ):
                    continue
                is_outcome = line.beside(part.tokens[0], -1).has("or|and") or part.tokens[0].has("gives")
                is_state = len(words.tokens) == 1 and _PARTICIPLE.fullmatch(words.text)
                if (has_rules and is_outcome) or (is_state and (is_outcome or has_rules)):
                    return Line(line.source, use(words.tokens))
        if has_rules and self._head and self._head.index(STATES) is not None and len(self._head.tokens) == 1:
            return self._head
        return None


def _usual_name(token: Token) -> str:
    """One name for each usual condition, so that an antidote finds the poison however it was typed."""
    if token.has("quoted"):
        return token.value
    usual = usual_named(token.text)
    return usual.names[language_of(token.text)] if usual else capitalised(token.text)


def _give_back(tokens: list[Token]) -> None:
    for token in tokens:
        token.used = False
