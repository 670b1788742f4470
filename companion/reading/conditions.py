"""A condition as a GM says it: `яд к4 3 раунда`, `prone: attacks on it are easy, 1 round`."""

from companion.model.basics.refusal import refusing_invalid
from companion.model.basics.values import MAX_NAME, STATS
from companion.model.state.condition import ConditionSpec
from companion.reading.draft import Draft, Read, in_order
from companion.reading.heads import end_of_name
from companion.reading.names import capitalised, effect_name, language_of, unspoken_until, usual_named
from companion.reading.patterns import Fields, picked, table
from companion.reading.tokens import Line, scan

EFFECTS = ("checks", "attacked", "tick", "mend", "stuns", "skips", *STATS)
LENGTHS = ("rounds", "until", "once")


def read_condition(text: str, in_a_power: bool = False) -> Read[ConditionSpec]:
    """A usual name with no effect of its own gives the usual one. Raises Refusal for an empty line.

    >>> read_condition("яд к4 3 раунда").spec.model_dump()
    {'name': 'Яд', 'rounds': 3, 'damage': 'd4', 'until': 'scene'}
    """
    line = scan(text)
    draft, name = Draft(line), line.part(0, _end_of_name(line))
    if name:
        draft.keep(0, len(name), "name")
    draft.read(table("condition"), len(name), len(line))
    if in_a_power:
        draft.rename("source", "until", "source")
    _settle(draft, name)
    fields, language = draft.fields, language_of(text)
    # After a colon, what is spelled out is all that there is.
    is_spelled_out = line.at(len(name)).has("colon") and draft.has(*EFFECTS)
    # «Не отравлен» and «яд через 2 раунда» poison nobody now.
    has_more_words = line.at(len(name)).has("word") and any(part.role == "words" for part in draft.parts[1:2])
    is_qualified = name.has("not|prep") or has_more_words
    named_states = [] if is_spelled_out or is_qualified or len(name) > 2 else name.values("state")
    state = fields.get("state") or next(iter(named_states), "")
    implied = implied_by(state, fields)
    said = spec_fields(fields | implied, in_a_power)
    if words := draft.text():
        said["text"] = words
    if usual := usual_named(line.text.rstrip(".,")):
        title = usual.names[language]
    elif name.at(0).has("quoted"):
        title = name.values("quoted")[0]
    else:
        title = capitalised(name.text or state or effect_name(said, language) or line.text)
    with refusing_invalid():
        return Read(ConditionSpec(name=title[:MAX_NAME], **said), in_order(draft), given=implied)


def _end_of_name(line: Line) -> int:
    """It is 0 if the line begins with a rule."""
    colon = line.next_place("colon|dash")
    if line.at(0).has("quoted"):
        return 1
    if colon < len(line) and all(token.has("word") for token in line.part(0, colon)):
        # «Жажда до отдыха: …» says when it ends before the colon.
        ending = line.next_place("till|until", 1)
        return min(ending, colon)
    if not line.at(0).has("word") or (table("condition").clause(line, 0) and not line.at(0).has("state")):
        return 0
    return end_of_name(
        line,
        0,
        "condition",
        is_an_event=not line.part(1).has("amount|signed|stuns|skips|ease|till|until|not"),
    )


def _settle(draft: Draft, name: Line) -> None:
    """Bare dice hurt or heal each round, but `сон к4` counts rounds. `яд 2` could be either, and is words."""
    draft.drop("cures", "cured", "called", "otherwise", "extra", "source")
    if name and draft.has("state"):
        state = scan(draft.fields["state"])
        if not (state.has("out|hurting|mending") or usual_named(state.text)):
            draft.drop("state")
    if draft.has("number"):
        number, usual = draft.fields["number"], usual_named(name.text)
        if not name.has("hurting|mending|heal") or (usual and draft.has("tick", "dice", "damage")):
            draft.rename("number", "rounds")
        elif draft.has("rounds") or not usual:
            draft.rename("number", "dice", str(number))
    if name.has("holding") and not draft.has("rounds"):
        draft.rename("dice", "rounds")
    if name.has("mending") and not draft.line.has("damage"):
        draft.rename("tick", "mend")
        draft.rename("damage", "mend")
    if not name.has("holding|boon"):
        draft.rename("dice", "mend" if name.has("heal") else "tick")
    for typed, each_round in {"damage": "tick", "heal": "mend", "gained": "mend"}.items():
        draft.rename(typed, each_round)
    draft.drop("dice", "number")
    draft.drop_later("tick", "mend")


def implied_by(state: str, fields: Fields) -> Fields:
    """What the word for a state says, where the typed `fields` don't say otherwise."""
    usual = usual_named(state)
    implied: Fields = {}
    if usual and not fields.keys() & set(EFFECTS):
        implied = usual.fields_in(language_of(state))
        if "damage" in implied:
            implied["tick"] = implied.pop("damage")
        if fields.keys() & set(LENGTHS):
            implied = {name: value for name, value in implied.items() if name not in ("rounds", "once")}
    is_out = scan(state).has("out") or (usual and "stuns" in usual.fields)
    if is_out and not fields.keys() & {"checks", *STATS}:
        implied["stuns"] = True
    return {name: value for name, value in implied.items() if name not in fields}


def spec_fields(fields: Fields, in_a_power: bool) -> Fields:
    """All of a condition but its name, as its spec has it."""
    said = picked(fields, "rounds", "checks", "stat", "attacked", "text")
    said |= {"damage": fields.get("tick"), "heal": fields.get("mend"), "once": "once" in fields}
    said["bonuses"] = {stat: fields[stat] for stat in STATS if stat in fields}
    said["stuns"] = "stuns" in fields or "skips" in fields
    if "skips" in fields:
        said.setdefault("rounds", 1)
    until = fields.get("until") or unspoken_until(said, in_a_power)
    return said | {"until": None if until == "never" else until}
