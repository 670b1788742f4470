"""Cells that hold rules in words. They read as a typed line does, but what reads in part stays text."""

import re
from collections.abc import Sequence
from functools import lru_cache

from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.state.item import ItemSpec
from companion.model.state.power import MAX_POWERS, Power
from companion.reading.conditions import Fields
from companion.reading.foes import take_numbers
from companion.reading.item_rules import with_rules
from companion.reading.powers import Owner, read_power
from companion.reading.tables.grid import SheetError
from companion.reading.tokens import NUMERIC, scan

_LONGEST = 400
_MOST_SPARE_WORDS = 4


def _is_whole(text: str, rest: str, unread: list[str], power: Power | None) -> bool:
    """Whether what was left changes nothing: a distance, a difficulty, or a few words around plain dice."""
    # Beside a condition, "1 hour" is no aside: it would last the usual rounds instead.
    lasts = bool(power and power.condition)
    for line in map(scan, unread):
        asides = [
            line.beside(number, -1).has("rule") or (line.beside(number, 1).has("measure") and not lasts)
            for number in line.free(NUMERIC)
        ]
        if not (asides and all(asides)) or line.free("unless"):
            return False
    if scan(text).free("damage|heal|or|save") and scan(text).free("dice"):
        return True
    return len(scan(rest).free("unknown")) <= (_MOST_SPARE_WORDS if re.search(r"[0-9:]", text) else 0)


def _damage(item: ItemSpec) -> str:
    return (item.power.damage or "") if item.power else f"d{item.die}"


def item_with_effect(item: ItemSpec, text: str, has_damage: bool) -> ItemSpec | None:
    """None if the cell is only text. If the row `has_damage`, the effect may add to it but not replace it."""
    if len(text) > _LONGEST:
        return None
    try:
        with refusing_invalid():
            changed, unread = with_rules(item.but(description=""), scan(text), has_kind=True)
    except Refusal:
        return None
    rules = changed.but(name=item.name, description=item.description)
    if rules == item or not _is_whole(text, changed.description, unread, rules.power):
        return None
    if has_damage and not _damage(rules).startswith(_damage(item)):
        return None
    # Scraps of a sentence make no description, so the whole of it is kept.
    return rules.but(description=f"{item.description}\n{text}".strip()) if changed.description else rules


@lru_cache(maxsize=1024)
def foe_power(text: str, health: int) -> Power | None:
    """None if the words are only text."""
    if len(text) > _LONGEST:
        return None
    try:
        power, unread = read_power(text, Owner(health=health))
    except Refusal:
        return None
    return power if (power.has_effect or power.save) and _is_whole(text, power.text, unread, power) else None


def written_powers(sentences: Sequence[str]) -> tuple[Power, ...]:
    """As an export writes them: each read whole, and in quotes if it is only words. Else none."""
    try:
        reads = list(map(read_power, sentences[: MAX_POWERS + 1]))
    except Refusal:
        return ()
    is_prose = any(
        unread or power == Power(text=text) for text, (power, unread) in zip(sentences, reads, strict=False)
    )
    return () if is_prose or reads[MAX_POWERS:] else tuple(read.spec for read in reads)


def read_attack(text: str) -> Fields:
    """
    >>> read_attack("Bite +4 (1d6+2)")
    {'attack': 4, 'die': 6, 'damage': 'd6+2'}
    """
    line = scan(text[:_LONGEST])
    fields = {} if line.index("unreal|odd") is not None else take_numbers(line)
    # `2 claws +3`: a bare number is no health here.
    fields.pop("health", None)
    if not fields and line.index(NUMERIC) is not None:
        raise SheetError("attack")
    return fields
