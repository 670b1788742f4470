"""What follows an item's name, or stands in its Effect cell: its numbers, its bonuses and its power."""

import re
from typing import Any

from companion.model.basics.expression import parse_expression
from companion.model.basics.values import DAMAGE_DICE, MAX_AMOUNT, MAX_BONUS, MAX_NAME, MAX_TEXT
from companion.model.state.item import ItemSpec, Kind
from companion.model.state.power import Power
from companion.reading.conditions import Fields, mute_exceptions, take_bonuses
from companion.reading.powers import Owner, power_of
from companion.reading.things import all_meanings, says_healing
from companion.reading.tokens import BREAKS, Line, Read, Token, first, mute, scan, use

UNARMORED = 10
_HARM = re.compile(
    r"(?i)огн|плам|взрыв|кислот|\bяд|отрав|молни|мороз|свят|масл|fire|flam|explos|acid|poison|venom|harm"
    r"|frost"
    r"|holy|oil"
)
_LASTS = "round|one_round|until|once|next|or|usual|state|out|on_hit"


def armor_bonus(number: int) -> int:
    """An armor class is the bonus above 10; a smaller number is the bonus itself."""
    return number - UNARMORED if number >= UNARMORED else number


def die_of(dice: str | None) -> int | None:
    return next((die for die in DAMAGE_DICE if dice == f"d{die}"), None)


def take_stack(line: Line, kind: Kind) -> Fields:
    """`x3`, `20 шт`, `3 заряда`."""
    fields: Fields = {}
    for found in line.find("filler? number charge|use|piece", "charge|use colon? number", "times"):
        number = first(found, "number|times").number
        is_count = kind == "consumable" or any(token.has("times|piece") for token in found)
        field = "uses" if is_count else "charges"
        if field not in fields and is_count <= number <= MAX_AMOUNT:
            fields[field] = number
            use(found)
    # The words stay unread, since nothing gives the charges back by itself.
    for count, _daily in line.find("number daily"):
        if kind != "consumable" and "charges" not in fields and count.number <= MAX_AMOUNT:
            fields["charges"] = use([count])[0].number
    return fields


def with_rules(item: ItemSpec, line: Line, has_kind: bool) -> Read[ItemSpec]:
    """Unless it `has_kind`, dice may make the item a weapon or a consumable. Raises ValidationError."""
    mute_exceptions(line)
    _mute_counts(item, line)
    _mute_adjectives(item, line)
    fields = take_stack(line, item.kind)
    if item.refill and fields.get("charges"):
        fields["max_charges"] = fields["charges"]
    bonuses, suffix = _take_own_bonuses(item, line)
    fields |= _take_stat(item, line)
    if item.kind == "weapon" and line.free("huge") and not line.free("dice"):
        fields["die"] = 8
    extra = _take_extra_damage(item, line)
    heals = bool(item.heals or (item.power and item.power.heal)) or says_healing(item.name)
    rest = line.trimmed(BREAKS)
    power, unread = power_of(
        rest, Owner(item.name, heals and item.kind != "weapon", True), may_be_named=False
    )
    text, power = power.text, power.but(text="")
    if not (power.has_effect or power.save):
        text, power = rest.text if power != Power() and not extra else text, Power()
    base = power.damage or (item.power and item.power.damage) or (item.die and f"d{item.die}")
    if extra and base and not power.heal:
        power = power.but(damage=str(parse_expression(f"{base}+{extra}")))
    elif extra:
        text, unread = f"+{extra} {text}", [f"+{extra}", *unread]
    item = item.but(
        name=f"{item.name} {suffix}"[:MAX_NAME],
        bonuses=item.bonuses | bonuses,
        description=f"{item.description}\n{text}".strip()[:MAX_TEXT],
        **fields,
    )
    if suffix and not bonuses and not power.condition:
        unread = [suffix, *unread]
    return Read(with_power(item, power, has_kind), unread)


def with_power(item: ItemSpec, power: Power, has_kind: bool = True) -> ItemSpec:
    """What a die or `heals` can say stays there, so that a plain item stays plain."""
    typed = {field: getattr(power, field) for field in power.model_dump(exclude_defaults=True)}
    if not typed:
        return item
    if not has_kind and item.charges is None and power.damage and power.at == "one" and not power.save:
        item = item.but(kind="weapon")
    elif not has_kind and item.charges is None and power.heal:
        item = item.but(kind="consumable")
    if item.power:
        old = item.power.but(damage=None, heal=None) if power.damage or power.heal else item.power
        return item.but(power=old.but(**typed))
    if typed.keys() == {"heal"} and item.kind != "weapon":
        return item.but(heals=power.heal)
    if typed.keys() == {"damage"} and item.usual_stat and item.kind != "consumable" and die_of(power.damage):
        return item.but(die=die_of(power.damage), heals=None)
    if not (power.damage or power.heal):
        # A power takes the place of the die and of healing, so it must carry them.
        power = power.but(damage=f"d{item.die}") if item.kind == "weapon" else power.but(heal=item.heals)
    return item.but(power=power, heals=None, die=None)


def _mute_counts(item: ItemSpec, line: Line) -> None:
    """Numbers that are neither a stack nor damage: a price, `2d6 gold`, dice that no word explains."""
    for found in line.find("price? colon|filler? number|dice|odd money", "price colon|filler? number"):
        mute(found)
    meanings = all_meanings(item.name)
    is_harmless = any("swallowed" in one.traits for one in meanings) and not _HARM.search(item.name)
    is_pile = any(one.icon == "two-coins" for one in meanings[:1])
    is_mute = item.kind == "armor" or is_pile or (is_harmless and not item.heals and not item.power)
    if is_mute and line.index("damage|deals|heal|health|or|all|type|round") is None:
        mute(line.free("dice|added"))
    for found in line.find("signed filler? health"):
        # On a thing that is worn it would mean more health, which no field holds.
        mute(found if item.kind != "consumable" and line.index("heal|a_round|each") is None else [])
    for token in line.free("number"):
        # Alone, it would be taken for damage.
        token.inert |= all(line.beside(token, step).has(f"{BREAKS}|edge") for step in (-1, 1)) and not (
            line.beside(token, -1).has("or")
            or line.beside(token, -2).has("stat|heal|damage|charge|use|round")
        )


def _mute_adjectives(item: ItemSpec, line: Line) -> None:
    """«Лук, лёгкий» and "stealth disadvantage" shift no check of this game."""
    if item.kind in ("weapon", "armor", "tool", "gear") and line.index(_LASTS) is None:
        mute(
            [
                word
                for word in line.free("easy|hard")
                if not line.clause(word).free("check|attack|attacked|stat")
            ]
        )


def _own_parts(item: ItemSpec, line: Line) -> list[Line]:
    """The parts whose bonuses hold while the item is worn. The others belong to its power."""
    parts = line.split("comma|semicolon|colon|open|close")
    if item.kind == "consumable":
        return []
    # A duration by itself is the duration of what stands beside it.
    has_lone_duration = line.index("usual|state|out|easy|hard|stuns|ticks") is None and any(
        all(token.has("for|number|dice|round|one_round|until") for token in part.tokens)
        and part.free("round|one_round|until")
        for part in parts
    )
    after_a_save = line.tokens[index].start if (index := line.index("or")) is not None else len(line.source)
    own = (part for part in parts if part.index(_LASTS) is None and part.tokens[0].start < after_a_save)
    return [] if has_lone_duration else [*own, *(part.part(0, 1) for part in parts[:1] if _is_bare(part))]


def _is_bare(part: Line) -> bool:
    """`меч +1 оглушает`: the bonus is the sword's."""
    return part.tokens[0].has("signed") and not part.beside(part.tokens[0], 1).has("stat|filler|for|check")


def _take_own_bonuses(item: ItemSpec, line: Line) -> tuple[dict[Any, int], str]:
    """With them, a bare bonus as it stays in the name: «Кольчуга +2»."""
    bonuses: dict[Any, int] = {}
    suffix = ""
    named = next((token.value for token in scan(item.name).free("stat")), None)
    own = next(iter(item.bonuses)) if len(item.bonuses) == 1 and item.kind != "weapon" else None
    implied = (
        "armor" if item.kind == "armor" and named in (None, "armor") else named or own or item.usual_stat
    )
    parts = _own_parts(item, line)
    if parts:
        kept = {id(token) for part in parts for token in part.tokens}
        worn = Line(line.source, [token for token in line.tokens if id(token) in kept or token.has(BREAKS)])
        bonuses |= take_bonuses(worn)
        for found in worn.find("stat colon? number", "number stat"):
            stat, number = first(found, "stat").value, first(found, "number").number
            if stat not in bonuses and number <= (MAX_BONUS if stat == "armor" else 5):
                bonuses[stat] = armor_bonus(number)
                use(found)
        for found in worn.find("signed filler? attack|attacked", "attack signed"):
            if item.kind == "weapon" and abs(number := first(found, "signed").number) <= MAX_BONUS:
                bonuses.setdefault(item.usual_stat, number)
                use(found)
    for token in line.free("signed"):
        before, following = line.beside(token, -1), line.beside(token, 1)
        is_sum = before.is_free("dice") and (item.kind != "weapon" or following.has("damage|type"))
        is_told = any(
            line.clause(token).free(tags) for tags in ("damage|health|heal", "stat|check|attack|save")
        )
        if (
            is_sum
            or (is_told and not following.has("dice"))
            or following.is_free("to")
            or abs(token.number) > MAX_BONUS
        ):
            continue
        if suffix or not (before.has("edge|dice|open|comma") or before.used):
            continue
        if not any(token in part.tokens for part in parts) and named:
            # «Зелье силы +2»: the power's condition gets it.
            line.tokens.insert(line.place(token) + 1, Token(token.end, token.end, "", {"stat"}, named))
            continue
        suffix = use([token])[0].text.replace(" ", "")
        if implied and implied not in bonuses and item.kind != "consumable":
            bonuses[implied] = token.number
    return bonuses, suffix


def _take_stat(item: ItemSpec, line: Line) -> Fields:
    """`рапира к6 лов`: what its checks are made with."""
    if line.index("or|save|half|easy|hard") is None:
        for found in line.find("filler? stat"):
            is_bonus = any(line.beside(found[-1], step).is_free("signed|number|unknown") for step in (-1, 1))
            if found[-1].value != "armor" and not is_bonus and not line.clause(found[-1]).free("signed"):
                return {"stat": use(found)[-1].value}
    return {}


def _take_extra_damage(item: ItemSpec, line: Line) -> str:
    """`+к4` and `+2 урона` come on top of the item's own die."""
    if (item.die or line.free("dice")) and not item.heals:
        for found in line.find(
            "damage? added filler? type? damage? type?",
            "extra dice type? damage? type?",
            "signed filler? type? damage",
            "damage signed",
        ):
            if not line.beside(found[0], -1).is_free("dice") and not (
                found[0].has("damage") and line.beside(found[0], -1).has("type")
            ):
                return first(use(found), "added|signed|dice").amount
    return ""
