"""Each part of a typed line in words, as what it became."""

from collections.abc import Callable
from typing import Any

from companion.model.state.condition import ConditionSpec
from companion.model.state.power import Power
from companion.reading.conditions import spec_fields
from companion.reading.item_rules import worn_bonuses
from companion.reading.names import capitalised, usual_name
from companion.reading.patterns import Fields, picked
from companion.text.language import _, ngettext, pgettext
from companion.text.powers import bonus_words, condition_sentence, in_quotes, power_sentence
from companion.text.words import minus, rounds, stat_name


def _damage(dice: str) -> str:
    return pgettext("power", "{dice} damage").format(dice=minus(dice))


def _wordings() -> dict[str, Callable[[Any], str]]:
    """For the fields that say something by themselves."""
    return {
        "count": lambda count: f"×{count}",
        "name": lambda name: f"{capitalised(name)}:",
        "weapon": str,
        "words": in_quotes,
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
        "ends_with": lambda name: _("ends with {name}").format(name=in_quotes(name)),
        "checked": stat_name,
        "charges": lambda count: ngettext("{n} charge", "{n} charges", count).format(n=count),
        "refill": lambda refill: _("a rest refills") if refill == "rest" else _("a new room refills"),
        "ammo": lambda name: pgettext("sentence", "spends {ammo}").format(ammo=in_quotes(name)),
        "unknown": lambda _yes: pgettext("sentence", "unidentified"),
        "secret": lambda _text: _("with a secret"),
        "lore": lambda text: _("lore {text}").format(text=in_quotes(text)),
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
    words += bonus_words(worn_bonuses(fields))
    condition = _condition_words(fields)
    if condition and "save" in fields and not fields.keys() & {"damage", "heal"}:
        condition = _("{stat} or {harm}").format(stat=stat_name(fields["save"]), harm=condition)
        fields = {name: value for name, value in fields.items() if name != "save"}
    words += [_power_words(fields), condition]
    return ", ".join(filter(None, words)).replace(":, ", ": ")
