"""A power as a GM says it: `дыхание: все, ловкость или к10`, `bite: con or poisoned d4 for 3 rounds`."""

from typing import NamedTuple

from companion.model.basics.expression import parse_expression
from companion.model.basics.refusal import refusing_invalid
from companion.model.basics.values import MAX_NAME
from companion.model.state.condition import ConditionSpec
from companion.model.state.power import Power
from companion.reading.conditions import EFFECTS, LENGTHS, implied_by, spec_fields
from companion.reading.draft import Draft, Read, in_order
from companion.reading.names import (
    BEFORE_TEXT,
    capitalised,
    effect_name,
    language_of,
    outside_quotes,
    unquoted,
    usual_name,
)
from companion.reading.patterns import Fields, picked, table
from companion.reading.things import word_key
from companion.reading.tokens import Line, scan

STATES = ("state", "called")
AMOUNTS = ("damage", "heal")
OUTCOMES = (*AMOUNTS, *STATES, *EFFECTS, "cures", "cured")
TIMING = ("every", "each_round", "below", "at_half", "on_hit")


class Owner(NamedTuple):
    """What the item or the foe that has the power adds to its words.

    With `heals`, bare dice heal. `+d4` adds to its `damage`. Only a foe or a task has `health`.
    """

    name: str = ""
    heals: bool = False
    is_item: bool = False
    damage: str | None = None
    health: int | None = None


NOBODY = Owner()


def read_power(text: str, owner: Owner = NOBODY) -> Read[Power]:
    """Clauses that are no rule become the power's text. Raises Refusal for a line past the limits.

    >>> read_power("все лов или к6").spec.model_dump()
    {'at': 'all', 'save': 'dex', 'damage': 'd6'}
    """
    # The power's own text may be far longer than a line.
    cut = next(outside_quotes(text, BEFORE_TEXT.strip()), len(text))
    draft = Draft.of(text[:cut] + BEFORE_TEXT * (cut < len(text)), table("power alone"))
    with refusing_invalid():
        power = power_of(draft, owner)
        own_text = unquoted(text[cut + 1 :].strip())
        return Read(power.but(text=", ".join(filter(None, [power.text, own_text]))), in_order(draft))


def power_of(draft: Draft, owner: Owner = NOBODY) -> Power:
    """Raises ValidationError."""
    settle(draft, owner)
    _settle_condition_text(draft)
    return rules_of(draft, owner).but(text=draft.text())


def settle(draft: Draft, owner: Owner) -> None:
    """Says what its bare numbers are, and makes words of the clauses that have nothing to hold on to."""
    title = scan(draft.fields.get("name", ""))
    heals = owner.heals or title.has("heal") or draft.has("cures", "cured")
    # Among a foe's clauses, a number with nothing beside it may be anything.
    is_an_amount = not owner.health or draft.has("save", "at", "named") or title.has("mending|limb")
    if draft.has("number") and is_an_amount:
        draft.rename("number", "dice", str(draft.fields["number"]))
    draft.drop("number")
    follows_its_name = [name for name in draft.fields if name in ("called", "dice")] == ["called", "dice"]
    draft.rename("dice", "tick" if follows_its_name else "heal" if heals else "damage")
    draft.rename("gained", "heal")
    draft.drop_later(*AMOUNTS)
    draft.drop_later(*STATES)
    if draft.has("at_half") and owner.health:
        draft.rename("at_half", "below", owner.health // 2)
    if draft.has("source") and _is_the_owner(draft.fields["source"], owner):
        draft.rename("source", "until", "source")
    draft.drop("at_half", "source")
    _settle_each_round(draft, owner, title)
    draft.drop_later("tick", "mend")
    if draft.has(*OUTCOMES):
        draft.rename("named", "save")
    while loose := _loose_fields(draft, owner):
        draft.drop(*loose)


def _is_the_owner(words: str, owner: Owner) -> bool:
    """Of «пока жив спрут». With no foe for an owner, whoever is named is the one that uses the power."""
    names = {word_key(token.text) for token in scan(owner.name)}
    is_named = all(token.has("filler") or word_key(token.text) in names for token in scan(words))
    return is_named or not owner.health


def _settle_each_round(draft: Draft, owner: Owner, title: Line) -> None:
    """Damage or healing that lasts is a condition. If nothing ends it, a foe just deals it again."""
    for amount, each_round in zip(AMOUNTS, ("tick", "mend"), strict=True):
        if draft.has(amount) and not draft.has(*STATES, *EFFECTS):
            if _is_followed_by_rounds(draft, amount):
                draft.rename(amount, each_round)
            elif draft.has("each_round") and (owner.is_item or draft.has("rounds")):
                draft.rename(amount, each_round)
                del draft.part_with("each_round").fields["each_round"]
    if owner.is_item or draft.has(*LENGTHS, "called"):
        return
    regenerates = title.has("mending") or scan(draft.fields.get("state", "")).has("mending")
    if regenerates and owner.health and draft.has("heal"):
        draft.rename("heal", "mend")
    for amount, each_round in zip(AMOUNTS, ("tick", "mend"), strict=True):
        is_its_own = each_round == "mend" and owner.health
        if draft.has(each_round) and not draft.has(amount) and (is_its_own or not draft.has("state", "save")):
            part = draft.part_with(each_round)
            part.fields.pop("state", None)
            usual: Fields = {"each_round": True} | ({"at": "self"} if is_its_own else {})
            part.fields |= {name: value for name, value in usual.items() if not draft.has(name)}
            draft.rename(each_round, amount)
    draft.drop_later(*AMOUNTS)


def _is_followed_by_rounds(draft: Draft, amount: str) -> bool:
    """As in `d4 for 3 rounds`, with no other clause between."""
    if not draft.has("rounds"):
        return False
    return 0 <= draft.parts.index(draft.part_with("rounds")) - draft.parts.index(draft.part_with(amount)) <= 1


def _loose_fields(draft: Draft, owner: Owner) -> list[str]:
    # «Зелье полёта, 3 раунда» gives a condition that is only a name.
    is_whole = not any(part.role == "words" for part in draft.parts)
    lasts_by_name = (draft.has("name") or (owner.is_item and is_whole)) and draft.has("rounds")
    has_a_condition = draft.has(*STATES, *EFFECTS) or (lasts_by_name and not draft.has(*AMOUNTS))
    needs = {
        "named": False,
        "halved": draft.has("save"),
        "otherwise": draft.has("save"),
        "extra": draft.has(*AMOUNTS) or bool(owner.damage),
        "name": _is_a_title(draft),
        **dict.fromkeys((*LENGTHS, "stat"), has_a_condition),
    }
    return [name for name, is_met in needs.items() if draft.has(name) and not is_met]


def _is_a_title(draft: Draft) -> bool:
    """With no colon or quotes, words are a power's name only if some rule follows."""
    if not draft.has("name"):
        return False
    part = draft.part_with("name")
    has_rules = bool(draft.fields.keys() - {"name", "state"}) or part.tokens.has("verb")
    return has_rules or draft.line.at(part.end).has("colon|dash") or part.tokens.has("quoted")


def _settle_condition_text(draft: Draft) -> None:
    """The words in quotes within `gives “Name” (…)` are the condition's own."""
    if draft.has("called"):
        name = draft.part_with("called")
        for part in draft.parts:
            if part.role == "said" and part.start > name.start and part.depth:
                part.role, part.fields = "rule", {"text": part.text}
                return


def rules_of(draft: Draft, owner: Owner) -> Power:
    """The power of a settled draft, without its text. Raises ValidationError."""
    fields = draft.fields
    said = picked(fields, "at", "save", *AMOUNTS, "cures", "every", "below")
    said |= {"half": draft.has("half", "halved"), "on_hit": draft.has("on_hit")}
    if "name" in fields:
        is_quoted = draft.part_with("name").tokens.at(0).has("quoted")
        said["name"] = (fields["name"].strip() if is_quoted else capitalised(fields["name"]))[:MAX_NAME]
    if "each_round" in fields:
        said.setdefault("every", 1)
    if "cured" in fields:
        said["cures"] = usual_name(fields["cured"])
    if "extra" in fields:
        amount = "heal" if "heal" in said else "damage"
        said[amount] = str(parse_expression(f"{said.get(amount, owner.damage)}+{fields['extra']}"))
    if draft.has(*STATES, *EFFECTS, "rounds"):
        said["condition"] = _condition(draft, said.get("name") or (owner.name if owner.is_item else ""))
    return Power(**said)


def _condition(draft: Draft, title: str) -> ConditionSpec:
    """With no name of its own it takes the `title` of its power or item, or else one for what it does."""
    fields = draft.fields
    words = scan(fields.get("name", ""))
    is_named_as_a_state = len(words) == 1 and words.has("state") and not draft.has("called")
    state = fields.get("state") or (title if is_named_as_a_state else "")
    if state:
        draft.part_with("state" if draft.has("state") else "name").fields |= implied_by(state, fields)
    said = spec_fields(draft.fields, in_a_power=True)
    name = fields.get("called", "").strip() or usual_name(state) or title
    return ConditionSpec(name=(name or effect_name(said, language_of(draft.line.source)))[:MAX_NAME], **said)
