"""Powers and conditions as plain sentences.

The reader takes an `exact` one back as the same power or condition. The others don't say that a condition
has no `until`, which the reader would give it.
"""

from collections.abc import Mapping

from companion.model.basics.expression import parse_expression
from companion.model.basics.values import MAX_NAME, STATS, Stat
from companion.model.state.condition import ConditionSpec
from companion.model.state.power import Power
from companion.reading.names import (
    BEFORE_TEXT,
    QUOTES,
    USUAL,
    is_plain,
    quoted,
    unspoken_until,
)
from companion.text.language import _, language, ngettext, pgettext
from companion.text.words import minus, rounds, stat_name

_ENOUGH_TO_TELL = 2 * MAX_NAME


def usual_conditions() -> list[ConditionSpec]:
    """Poisoned, burning, stunned, prone, grabbed, blessed and helped."""
    return [usual.spec(language()) for usual in USUAL]


def _dice(text: str) -> str:
    return minus(parse_expression(text))


def in_quotes(name: str) -> str:
    return quoted(name, language())


def _of_stat(stat: str) -> str:
    return {
        "str": pgettext("a check of", "Strength"),
        "dex": pgettext("a check of", "Dexterity"),
        "con": pgettext("a check of", "Constitution"),
        "int": pgettext("a check of", "Intelligence"),
        "wis": pgettext("a check of", "Wisdom"),
        "cha": pgettext("a check of", "Charisma"),
    }[stat]


def bonus_words(bonuses: Mapping[Stat, int]) -> list[str]:
    return [f"{stat_name(stat)} {minus(f'{bonuses[stat]:+}')}" for stat in STATS if stat in bonuses]


def _shifts(condition: ConditionSpec) -> list[str]:
    parts = []
    if condition.checks and condition.stat:
        text = _("{stat} checks are easy") if condition.checks == "easy" else _("{stat} checks are hard")
        parts.append(text.format(stat=_of_stat(condition.stat)))
    elif condition.checks:
        parts.append(_("checks are easy") if condition.checks == "easy" else _("checks are hard"))
    elif condition.stat:
        parts.append(_("only {stat}").format(stat=stat_name(condition.stat)))
    if condition.attacked:
        parts.append(_("easy to hit") if condition.attacked == "easy" else _("hard to hit"))
    return parts


def _ending(condition: ConditionSpec, exact: bool, in_a_power: bool) -> list[str]:
    """It goes without saying that a few rounds don't outlast the room."""
    is_brief = bool(condition.rounds or condition.once)
    if condition.until == "source":
        return [_("while its source stands")]
    if condition.until == "rest":
        return [_("until a rest")]
    if condition.until == "scene":
        return [] if is_brief else [_("until the party moves on")]
    if exact and unspoken_until(dict(condition), in_a_power) and not condition.ends_with_the_scene:
        return [_("in any room") if is_brief else _("until removed")]
    return []


def condition_sentence(
    condition: ConditionSpec, named: bool = True, exact: bool = False, in_a_power: bool = False
) -> str:
    """`Poisoned: d4 damage a round, 3 rounds`. Unnamed, it is empty for one that is only a name."""
    parts = [pgettext("condition", "can't act")] if condition.stuns else []
    parts += _shifts(condition) + bonus_words(condition.bonuses)
    if condition.damage:
        parts.append(_("{dice} damage a round").format(dice=_dice(condition.damage)))
    if condition.heal:
        parts.append(_("heals {dice} a round").format(dice=_dice(condition.heal)))
    has_effect = bool(parts) and (len(parts) > 1 or bool(condition.checks) or not condition.stat)
    if condition.once:
        parts.append(pgettext("condition", "once"))
    if condition.rounds:
        parts.append(rounds(condition.rounds))
    parts += _ending(condition, exact, in_a_power)
    if condition.text:
        parts.append(in_quotes(condition.text))
    if not named:
        return ", ".join(parts)
    name = condition.name if is_plain(condition.name) and has_effect else in_quotes(condition.name)
    return f"{name}: {', '.join(parts)}" if parts else name


def _timing(power: Power) -> list[str]:
    parts = [pgettext("power", "on a hit")] if power.on_hit else []
    if power.every == 1:
        parts.append(pgettext("power", "every round"))
    elif power.every:
        parts.append(ngettext("every {n} round", "every {n} rounds", power.every).format(n=power.every))
    if power.below is not None:
        parts.append(_("at {health} health or less").format(health=power.below))
    return parts


def _effects(power: Power, exact: bool) -> list[str]:
    parts = []
    if power.damage:
        parts.append(pgettext("power", "{dice} damage").format(dice=_dice(power.damage)))
    if power.heal:
        parts.append(_("heals {dice}").format(dice=_dice(power.heal)))
    if power.cures:
        parts.append(_("cures {condition}").format(condition=in_quotes(power.cures)))
    if power.condition:
        name = in_quotes(power.condition.name)
        rules = condition_sentence(power.condition, named=False, exact=exact, in_a_power=True)
        given = f"{name} ({rules})" if rules else name
        follows_a_save = power.save and not power.heal and not power.cures
        parts.append(given if follows_a_save else _("gives {condition}").format(condition=given))
    return parts


def _reads_as_a_name(name: str, rules: str) -> bool:
    """Before a colon, «Все» or "On a hit" would be taken for a rule."""
    from companion.reading.powers import read_power

    return read_power(f"{name}: {rules}"[:_ENOUGH_TO_TELL]).spec.name == name


def power_sentence(power: Power, named: bool = True, exact: bool = False) -> str:
    """`Breath: everyone, Dexterity or d10 damage, half on a success`, and then its own text."""
    reach = {
        "several": pgettext("power", "several targets"),
        "all": pgettext("power", "everyone"),
        "self": pgettext("power", "self"),
    }
    parts = _timing(power) + ([reach[power.at]] if power.at in reach else [])
    effects = pgettext("power", " and ").join(_effects(power, exact))
    if power.save and effects:
        parts.append(_("{stat} or {harm}").format(stat=stat_name(power.save), harm=effects))
    elif power.save:
        parts.append(_("{stat} check").format(stat=_of_stat(power.save)))
    elif effects:
        parts.append(effects)
    if power.half:
        parts.append(_("half on a success"))
    rules = ", ".join(parts)
    if named and power.name:
        is_bare = is_plain(power.name) and bool(rules) and (not exact or _reads_as_a_name(power.name, rules))
        name = power.name if is_bare else in_quotes(power.name)
        rules = f"{name}: {rules}" if rules else name if power.text else f"{name}:"
    elif named and power.text and not rules:
        return in_quotes(power.text)
    if not (rules and power.text):
        return rules or power.text
    # A foe's powers are parted by semicolons and line breaks.
    needs_quotes = any(mark in power.text for mark in (";", "\n", *QUOTES))
    return rules + BEFORE_TEXT + (in_quotes(power.text) if needs_quotes else power.text)
