"""Items, foes and stats described in words, for tooltips, lists and paper."""

from companion.model.basics.values import STAT_CAP, STATS, Stat
from companion.model.state.condition import Condition
from companion.model.state.hero import Hero
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec, Target
from companion.text.language import _, ngettext
from companion.text.words import advancement_name, floor_title, kind_name, minus, signed, stat_name


def item_label(item: ItemSpec) -> str:
    return f"{item.name} ×{item.uses}" if item.uses > 1 else item.name


def item_facts(item: ItemSpec) -> list[str]:
    """What an item does, without its kind."""
    facts = []
    if item.die and not item.heals:
        facts.append(f"d{item.die}")
    if item.usual_stat:
        facts.append(stat_name(item.usual_stat))
    if item.heals:
        facts.append(_("heals {dice}").format(dice=minus(item.heals)))
    facts += [f"{stat_name(stat)} {signed(item.bonuses[stat])}" for stat in STATS if item.bonuses.get(stat)]
    if item.uses > 1:
        uses = ngettext("{n} use", "{n} uses", item.uses)
        facts.append(uses.format(n=item.uses))
    return facts


def item_summary(item: ItemSpec) -> str:
    # A bonus to armor already says what kind of thing this is.
    kind = [] if item.kind == "armor" and item.bonuses.get("armor") else [kind_name(item.kind)]
    return " · ".join([*kind, *item_facts(item)])


def foe_numbers(foe: FoeSpec | Target) -> str:
    return f"{signed(foe.attack) if foe.attack else '+0'} · d{foe.die}"


def foe_summary(foe: FoeSpec | Target) -> str:
    return " · ".join([_("boss"), foe_numbers(foe)]) if foe.boss else foe_numbers(foe)


def condition_label(condition: Condition) -> str:
    return f"{condition.name} ({condition.rounds})" if condition.rounds else condition.name


def stat_sum_lines(hero: Hero, stat: Stat) -> list[str]:
    explained = hero.explain(stat)
    lines = [_("Base: {value}").format(value=signed(explained.base))]
    lines += [f"{name}: {signed(bonus)}" for name, bonus in explained.bonuses]
    if explained.unused:
        unused = _("Unused, above the +{cap} cap: {unused}")
        lines.append(unused.format(cap=STAT_CAP, unused=explained.unused))
    return lines


def advancement_lines(hero: Hero) -> list[str]:
    return [
        f"{floor_title(taken.floor)}: {advancement_name(taken.stat, taken.max_health, taken.note)}"
        for taken in hero.advancements
    ]
