"""What was understood of a typed line, and what was not."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from companion.model.basics.expression import parse_expression
from companion.model.basics.values import MAX_AMOUNT, MAX_NAME, STAT_CAP
from companion.model.state.condition import ConditionSpec
from companion.model.state.item import DEFAULT_DICE, ItemSpec
from companion.model.state.power import Power
from companion.model.state.scene import FoeSpec
from companion.text.language import _, ngettext, pgettext
from companion.text.powers import bonus_words, condition_sentence, in_quotes, power_sentence
from companion.text.words import kind_label, minus, rounds, signed, stat_name

if TYPE_CHECKING:
    from companion.reading.draft import Read
    from companion.reading.fields import Typed
    from companion.reading.foe_rules import Opponent
    from companion.reading.heroes import Fault


def explain_dice(params: dict[str, Any]) -> str:
    """From the parameters of a `bad_expression` refusal."""
    if params["problem"] == "too_long":
        return _("The expression is longer than {limit} characters.").format(**params)
    return {
        "term_expected": _("A number or a die is missing. Write it like 2d6+3."),
        "sides_expected": _("The die needs its number of sides. Write it like 2d6 or d%."),
        "sign_expected": _("Join dice and whole numbers with + or −, like 2d6+3, d8+d4 or 2d6*10."),
        "sides": _("A die has from 1 to {limit} sides, like d6 or d100."),
        "dice": _("From 1 to {limit} dice can be rolled, like 3d6."),
        "factor": _("Multiply by a number from 1 to {limit}, like 2d6*10."),
    }[params["problem"]].format(**params)


def _named(
    name: str,
    count: int | str,
    facts: list[str],
    description: str = "",
    lore: str = "",
    last: Sequence[str] = (),
) -> str:
    said = [*facts, in_quotes(description)] if description else [*facts]
    if lore:
        said.append(_("lore {text}").format(text=in_quotes(lore)))
    return f"{in_quotes(name)}{f' ×{count}' if count != 1 else ''} ({', '.join([*said, *last])})"


def item_sentence(
    item: ItemSpec, exact: bool = True, count: int | str | None = None, more: Sequence[str] = ()
) -> str:
    """`“Sword” (weapon, d8, Strength +1): its power`. It reads back as the same item, but for the icon."""
    facts = [kind_label(item.kind)]
    if item.die and (item.die != DEFAULT_DICE.get(item.kind) or not (item.power or item.heals)):
        facts.append(f"d{item.die}")
    facts += [stat_name(item.stat)] if item.stat else []
    facts += bonus_words(item.bonuses)
    if item.heals:
        facts.append(_("heals {dice}").format(dice=minus(parse_expression(item.heals))))
    if item.charges is not None:
        facts.append(ngettext("{n} charge", "{n} charges", item.charges).format(n=item.charges))
    if item.refill:
        refills = (
            _("a rest refills to {count}") if item.refill == "rest" else _("a new room refills to {count}")
        )
        facts.append(refills.format(count=item.max_charges))
    if item.ammo:
        facts.append(pgettext("sentence", "spends {ammo}").format(ammo=in_quotes(item.ammo)))
    if item.unknown:
        facts.append(pgettext("sentence", "unidentified"))
    head = _named(item.name, count or item.uses, facts, item.description, item.lore, more)
    return f"{head}: {power_sentence(item.power, exact=exact)}" if item.power else head


def foe_sentence(
    foe: FoeSpec, count: int | str = 1, kind: str = "foe", exact: bool = True, hidden: bool = False
) -> str:
    """`“Wyrm” (health 40, attack +4, d8); its powers`. It reads back as the same foe, but for the icon."""
    if kind == "person":
        facts = [_("not a foe")]
    elif kind == "task":
        facts = [pgettext("kind", "task"), pgettext("task", "effort {effort}").format(effort=foe.health)]
    else:
        facts = [_("boss")] if foe.boss else []
        facts += [pgettext("kind", "ally")] if foe.ally else []
        facts.append(_("health {health}").format(health=foe.health))
        facts.append(pgettext("foe", "attack {bonus}").format(bonus=minus(f"{foe.attack:+}")))
        if not foe.damage or foe.die != FoeSpec.model_fields["die"].default:
            facts.append(f"d{foe.die}")
        if foe.damage:
            facts.append(pgettext("power", "{dice} damage").format(dice=minus(parse_expression(foe.damage))))
        if foe.actions != 1:
            facts.append(ngettext("{n} action", "{n} actions", foe.actions).format(n=foe.actions))
    facts += [pgettext("sentence", "hidden")] if hidden else []
    powers = [power_sentence(power, exact=exact) for power in foe.powers]
    return "; ".join([_named(foe.name, count, facts, foe.description, foe.lore), *powers])


def _in_the_scene(one: "Opponent", count: int | str) -> str:
    spec = one.spec.but(description="", lore="")
    if one.kind == "timer":
        facts = [_("Timer").lower(), rounds(one.rounds), *([_("repeats")] if one.repeats else [])]
        if one.ends_with:
            facts.append(_("ends with {name}").format(name=in_quotes(one.ends_with)))
        told = ": ".join([_named(spec.name, 1, facts), *map(power_sentence, spec.powers)])
    else:
        told = foe_sentence(spec, count, one.kind, exact=False)
    return f"{told} — {_('Hidden from the players').lower()}" if one.hidden else told


def sentence_for(read: "Read[Any]") -> str:
    """What a part of a line makes. An item's or a foe's description is left out: it is no rule."""
    spec = read.spec
    if isinstance(spec, Power):
        return power_sentence(spec, exact=True)
    if isinstance(spec, ConditionSpec):
        return condition_sentence(spec, exact=True)
    if not isinstance(spec, ItemSpec):
        return _in_the_scene(spec, read.copies)
    # A table that doesn't count arrows should not hear of them.
    ammo = spec.ammo if any("ammo" in part.fields for part in read.parts) else None
    told = item_sentence(spec.but(description="", lore="", ammo=ammo), exact=False, count=read.copies)
    return told + " — " + _("with a secret") if spec.secret else told


def hero_sentence(name: str, numbers: Mapping[str, int]) -> str:
    """`“Miron”: Strength +3, health 12`."""
    facts = ", ".join(
        _("health {health}").format(health=number)
        if key == "health"
        else f"{stat_name(key)} {signed(number)}"
        for key, number in numbers.items()
    )
    return f"{in_quotes(name)}: {facts}" if name else facts


def hero_faults(faults: "Sequence[Fault]") -> str:
    """The first of them, since the others often follow from it. Empty if there are none."""
    if not faults:
        return ""
    cause, piece = faults[0]
    text = {
        "no_number": _("“{piece}” needs a number. If it is part of the name, put the name in quotes."),
        "no_stat": _("Which stat is “{piece}” for? If it is part of the name, put the name in quotes."),
        "twice": _("“{piece}”: this is already given. Leave one of the two."),
        "stat_range": _("“{piece}”: a base stat is from −{cap} to +{cap}."),
        "health_range": _("“{piece}”: health is from 1 to {most}."),
        "long_name": _("A name holds at most {longest} characters."),
        "unread": _("“{piece}” is not understood. The name comes first, then stats: “str 3 dex 2”."),
    }[cause]
    return text.format(piece=piece, cap=STAT_CAP, most=MAX_AMOUNT, longest=MAX_NAME)


def not_understood(unread: Sequence[str]) -> str:
    return _("Not understood: {pieces}").format(pieces=", ".join(unread)) if unread else ""


def unread_note(unread: Sequence[str]) -> str:
    """Empty if all was read."""
    pieces = ", ".join(in_quotes(piece) for piece in unread)
    return _("No effect, kept as text: {pieces}.").format(pieces=pieces) if unread else ""


def rolled_note(typed: "Typed") -> str:
    counts = ", ".join(f"{name} ×{total} ({dice})" for name, dice, total in typed.rolled)
    return _("Rolled: {counts}.").format(counts=counts) if counts else ""


def diverted_notes(typed: "Typed") -> list[str]:
    """Where the items went that had no room."""
    causes = {
        "weapon_limit": _("Three weapons are already equipped."),
        "equipped_full": _("All ten equipped slots are taken."),
        "backpack_full": _("The backpack is full."),
    }
    places = {"backpack": _("Into the backpack: {names}."), "stash": _("Into the stash: {names}.")}
    groups: dict[tuple[str, str], list[str]] = {}
    for name, area, cause in typed.diverted:
        groups.setdefault((cause, area), []).append(name)
    return [
        f"{causes[cause]} {places[area].format(names=', '.join(names))}"
        for (cause, area), names in groups.items()
    ]
