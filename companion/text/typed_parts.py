"""Each part of a typed line in words, as what it became."""

from collections.abc import Callable
from typing import Any

from companion.model.basics.values import STATS
from companion.model.state.condition import ConditionSpec
from companion.model.state.power import Power
from companion.reading.conditions import spec_fields
from companion.reading.names import capitalised, quoted, usual_name
from companion.reading.patterns import Fields, picked
from companion.text.language import _, language, ngettext, pgettext
from companion.text.powers import bonus_words, condition_sentence, power_sentence
from companion.text.words import kind_name, minus, rounds, stat_name


def kind_label(kind: str) -> str:
    """Before a colon, the reader takes it for that kind."""
    labels = {
        "foe": pgettext("kind", "foe"),
        "ally": pgettext("kind", "ally"),
        "task": pgettext("kind", "task"),
        "person": pgettext("kind", "NPC"),
        "timer": _("Timer").lower(),
        "int_spell": pgettext("kind", "int spell"),
        "wis_spell": pgettext("kind", "wis spell"),
    }
    return labels.get(kind) or kind_name(kind).lower()


def _quoted(text: str) -> str:
    return quoted(text, language())


def _damage(dice: str) -> str:
    return pgettext("power", "{dice} damage").format(dice=minus(dice))


def _wordings() -> dict[str, Callable[[Any], str]]:
    """For the fields that say something by themselves."""
    return {
        "count": lambda count: f"×{count}",
        "name": lambda name: f"{capitalised(name)}:",
        "weapon": str,
        "words": _quoted,
        "boss": lambda _yes: _("boss"),
        "hidden": lambda _yes: _("Hidden from the players").lower(),
        "health": lambda health: _("health {health}").format(health=health),
        "effort": lambda effort: pgettext("task", "effort {effort}").format(effort=effort),
        "attack": lambda bonus: pgettext("foe", "attack {bonus}").format(bonus=minus(f"{bonus:+}")),
        "die": _damage,
        "heals": lambda dice: _("heals {dice}").format(dice=minus(dice)),
        "huge": lambda _yes: _damage("d8"),
        "actions": lambda count: ngettext("{n} action", "{n} actions", count).format(n=count),
        "repeats": lambda count: _("again in {rounds}").format(rounds=rounds(count)),
        "ends_with": lambda name: _("ends with {name}").format(name=_quoted(name)),
        "checked": stat_name,
        "charges": lambda count: ngettext("{n} charge", "{n} charges", count).format(n=count),
        "refill": lambda refill: _("a rest refills") if refill == "rest" else _("a new room refills"),
        "ammo": lambda name: pgettext("sentence", "spends {ammo}").format(ammo=_quoted(name)),
        "unknown": lambda _yes: pgettext("sentence", "unidentified"),
        "secret": lambda _text: _("with a secret"),
        "lore": lambda text: _("lore {text}").format(text=_quoted(text)),
        "powers": lambda powers: "; ".join(map(power_sentence, powers)),
    }


def _power_words(fields: Fields) -> str:
    said = picked(fields, "at", "save", "damage", "heal", "every", "below")
    said |= {"half": "half" in fields or "halved" in fields, "on_hit": "on_hit" in fields}
    said["cures"] = usual_name(fields["cured"]) if "cured" in fields else fields.get("cures")
    if "each_round" in fields:
        said.setdefault("every", 1)
    words = power_sentence(Power.model_construct(**said))
    return ", ".join(filter(None, [words, f"+{fields['extra']}" if "extra" in fields else ""]))


def _condition_words(fields: Fields) -> str:
    said = spec_fields(fields, in_a_power=False)
    words = condition_sentence(ConditionSpec.model_construct(name="", **said), named=False)
    if fields.get("until") == "never":
        words = ", ".join(filter(None, [words, _("until removed")]))
    name = usual_name(fields["state"]) if "state" in fields else fields.get("called", "")
    return f"{name} ({words})" if name and words else name or words


def fields_in_words(fields: Fields) -> str:
    """Empty for those that only join others."""
    wordings = _wordings()
    words = [wordings[name](value) for name, value in fields.items() if name in wordings]
    words += bonus_words({stat: fields[f"worn_{stat}"] for stat in STATS if f"worn_{stat}" in fields})
    condition = _condition_words(fields)
    if condition and "save" in fields and not fields.keys() & {"damage", "heal"}:
        condition = _("{stat} or {harm}").format(stat=stat_name(fields["save"]), harm=condition)
        fields = {name: value for name, value in fields.items() if name != "save"}
    words += [_power_words(fields), condition]
    return ", ".join(filter(None, words)).replace(":, ", ": ")
