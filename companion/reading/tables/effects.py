"""Cells that hold rules in words. They have the clauses of a typed line.

Nobody watches a cell being read, and books put a rule's limits before it. So a cell stays text as a whole
if a clause that does not play comes before one that does.
"""

from collections.abc import Sequence
from functools import lru_cache

from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.state.item import ItemSpec
from companion.model.state.power import MAX_POWERS, Power
from companion.reading.draft import Draft, Part, next_clause
from companion.reading.foe_rules import played_power, spec_numbers
from companion.reading.item_rules import read_item_clause, with_rules
from companion.reading.patterns import Fields, table
from companion.reading.powers import Owner, read_power
from companion.reading.tables.grid import SheetError
from companion.reading.tokens import scan

_LONGEST = 400


def _opens_with_its_rules(parts: Sequence[Part]) -> bool:
    words = [part.start for part in parts if part.role == "words"]
    rules = [part.start for part in parts if part.fields.keys() - {"secret"}]
    return not (words and rules) or max(rules) <= min(words)


def _damage(item: ItemSpec) -> str:
    return (item.power.damage or "") if item.power else f"d{item.die}"


def item_with_effect(item: ItemSpec, text: str, has_damage: bool, has_kind: bool = True) -> ItemSpec | None:
    """None if the cell is only text. If the row `has_damage`, the effect may add to it but not replace it."""
    if len(text) > _LONGEST:
        return None
    line, place = scan(text), 0
    draft = Draft(line)
    while (place := next_clause(line, place)) < len(line):
        place = read_item_clause(draft, place)
    draft.drop("kind", "sort", "number")
    try:
        with refusing_invalid():
            changed = with_rules(item, draft, has_kind).but(name=item.name, description=item.description)
    except Refusal:
        return None
    if not draft.fields or draft.has("count") or not _opens_with_its_rules(draft.parts):
        return None
    if has_damage and not _damage(changed).startswith(_damage(item)):
        return None
    if not draft.text():
        return changed
    # Scraps of a sentence make no description, so the whole of it is kept, unless players must not read it.
    words = draft.text() if draft.has("secret") else text
    return changed.but(description=f"{item.description}\n{words}".strip())


@lru_cache(maxsize=1024)
def foe_power(text: str, health: int) -> Power | None:
    """None if the words are only text."""
    if len(text) > _LONGEST:
        return None
    draft = Draft.of(text, table("power alone"))
    try:
        with refusing_invalid():
            power = played_power(draft, "foe", Owner(health=health))
    except Refusal:
        return None
    return power if power and _opens_with_its_rules(draft.parts) and not power.is_only_words else None


def written_powers(sentences: Sequence[str]) -> tuple[Power, ...]:
    """As an export writes them: each read whole, and in quotes if it is only words. Else none."""
    try:
        reads = list(map(read_power, sentences[: MAX_POWERS + 1]))
    except Refusal:
        return ()
    if reads[MAX_POWERS:] or any(read.unread for read in reads):
        return ()
    return tuple(read.spec for read in reads)


def read_attack(text: str) -> Fields:
    """
    >>> read_attack("Bite +4 (1d6+2)")
    {'attack': 4, 'die': 6, 'damage': 'd6+2'}
    """
    draft = Draft.of(text[:_LONGEST], table("foe"))
    draft.drop("health", "effort", "lore", "boss")
    draft.drop_later("die", "damage")
    fields = spec_numbers(draft.fields)
    fields.pop("actions", None)
    if draft.line.has("unreal") and not fields:
        raise SheetError("attack")
    return fields


def foe_numbers(text: str) -> Fields:
    """What the brackets of a foe's name say. It is empty unless all of it plays."""
    draft = Draft.of(text[:_LONGEST], table("foe"))
    draft.drop_later("die", "damage")
    if draft.text() or not draft.fields.keys() <= {"die", "damage", "attack", "boss", "ally"}:
        return {}
    return spec_numbers(draft.fields) | ({"ally": True} if draft.has("ally") else {})
