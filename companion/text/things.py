"""Items, foes and stats described in words, for tooltips, lists and paper."""

from collections.abc import Iterable

from companion.model.basics.odds import Odds
from companion.model.basics.values import STAT_CAP, STATS, Stat
from companion.model.questions.redactor import open_mention
from companion.model.rules.checks import PatchUp, Stabilize
from companion.model.rules.coin import SpendCoin
from companion.model.rules.health import DeathRoll
from companion.model.rules.play import Command
from companion.model.rules.use_commands import use_of
from companion.model.state.campaign import Campaign
from companion.model.state.condition import Condition, ConditionSpec
from companion.model.state.hero import Hero
from companion.model.state.item import ItemSpec
from companion.model.state.power import Power
from companion.model.state.scene import FoeSpec, Target
from companion.text.language import _, ngettext
from companion.text.powers import condition_sentence, power_sentence
from companion.text.words import (
    advancement_name,
    condition_name,
    floor_title,
    kind_name,
    minus,
    open_name,
    signed,
    stat_name,
)


def item_label(item: ItemSpec) -> str:
    label = f"{item.name} ×{item.uses}" if item.uses > 1 else item.name
    return f"{label} ({item.charges})" if item.shows_charges else label


def item_facts(item: ItemSpec, whole: bool = False) -> list[str]:
    """What an item does, without its kind.

    Only the `whole` tells what an unknown item does, or names ammo, which many a table does not count.
    """
    if item.unknown and not whole:
        return [f"×{item.uses}"] if item.uses > 1 else []
    facts = []
    if item.power:
        facts.append(power_sentence(item.power))
    elif item.die and not item.heals:
        facts.append(f"d{item.die}")
    if item.usual_stat:
        facts.append(stat_name(item.usual_stat))
    if item.heals and not item.power:
        facts.append(_("heals {dice}").format(dice=minus(item.heals)))
    facts += [f"{stat_name(stat)} {signed(item.bonuses[stat])}" for stat in STATS if item.bonuses.get(stat)]
    if item.uses > 1 and item.kind == "consumable":
        facts.append(ngettext("{n} use", "{n} uses", item.uses).format(n=item.uses))
    elif item.uses > 1:
        facts.append(f"×{item.uses}")
    if item.charges is not None:
        facts.append(ngettext("{n} charge", "{n} charges", item.charges).format(n=item.charges))
    if item.refill:
        refills = (
            _("back to {count} with a rest") if item.refill == "rest" else _("back to {count} in each room")
        )
        facts.append(refills.format(count=item.max_charges))
    if whole and item.ammo:
        facts.append(_("spends “{ammo}”").format(ammo=item.ammo))
    if whole and item.unknown:
        facts.append(_("not identified"))
    return list(filter(None, facts))


def item_summary(item: ItemSpec, whole: bool = False) -> str:
    # A bonus to armor already says what kind of thing this is.
    is_evident = item.kind == "armor" and item.bonuses.get("armor") and (whole or not item.unknown)
    kind = [] if is_evident else [kind_name(item.kind)]
    return " · ".join([*kind, *item_facts(item, whole)])


def foe_numbers(foe: FoeSpec | Target) -> str:
    return f"{signed(foe.attack) if foe.attack else '+0'} · {minus(foe.damage or f'd{foe.die}')}" + (
        f" ×{foe.actions}" if foe.actions != 1 else ""
    )


def foe_summary(foe: FoeSpec | Target) -> str:
    return " · ".join([_("boss"), foe_numbers(foe)]) if foe.boss else foe_numbers(foe)


def power_name(power: Power) -> str:
    """For its button."""
    return power.name or power_sentence(power) or _("Effect")


def roll_title(campaign: Campaign, command: Command) -> str:
    """With what and at whom a hero rolls: `Boathook → Rat`."""
    match command:
        case PatchUp():
            return _("Patch up")
        case Stabilize():
            return _("Stabilize: {name}").format(name=_names_of(campaign, command.aims))
        case DeathRoll():
            return _("Roll for life")
        case SpendCoin():
            return " → ".join((_("The coin"), _names_of(campaign, command.aims)))
    use = use_of(campaign, command)
    if use is None:
        return ""
    means = use.item.item.name if use.item else stat_name(use.stat or "str")
    return " → ".join(filter(None, (means, _names_of(campaign, [target.id for target in use.targets]))))


def _names_of(campaign: Campaign, ids: Iterable[str]) -> str:
    mentions = (open_mention(campaign, some_id) for some_id in ids)
    return ", ".join(open_name(mention.name) for mention in mentions if mention)


def condition_label(condition: Condition) -> str:
    name = condition_name(condition.name)
    return f"{name} ({condition.rounds})" if condition.rounds else name


def condition_about(condition: ConditionSpec) -> str:
    if isinstance(condition, Condition) and condition.until == "source" and condition.giver is None:
        # Given by hand, it has no source that could fall.
        condition = condition.but(until="scene")
    return condition_sentence(condition.but(name=condition_name(condition.name)))


def tone_of(condition: ConditionSpec) -> str:
    if condition.is_only_a_name:
        return "muted"
    return "good" if condition.is_good else "bad"


def cause_lines(odds: Odds) -> list[str]:
    """The conditions that make this d20 easy or hard."""
    eases = {"easy": _("easy"), "hard": _("hard")}
    return [f"{condition_name(cause.name)}: {eases[cause.ease]}" for cause in odds.causes]


def stat_sum_lines(hero: Hero, stat: Stat) -> list[str]:
    explained = hero.explain(stat)
    lines = [_("Base: {value}").format(value=signed(explained.base))]
    lines += [f"{condition_name(name)}: {signed(bonus)}" for name, bonus in explained.bonuses]
    if explained.unused:
        unused = _("Unused, above the +{cap} cap: {unused}")
        lines.append(unused.format(cap=STAT_CAP, unused=explained.unused))
    return lines


def advancement_lines(hero: Hero) -> list[str]:
    return [
        f"{floor_title(taken.floor)}: {advancement_name(taken.stat, taken.max_health, taken.note)}"
        for taken in hero.advancements
    ]
