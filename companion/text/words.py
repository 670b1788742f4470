"""The game's terms, and numbers as they are shown."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby

from companion.model.basics.dice import DieNeeded
from companion.model.basics.expression import parse_expression
from companion.model.basics.odds import Contest
from companion.model.basics.values import MAX_WEAPONS
from companion.model.questions.redactor import DieOwner
from companion.model.state.combatant import Combatant
from companion.model.state.condition import HELPED
from companion.model.state.hero import Hero
from companion.model.state.scene import Round
from companion.text.language import _, language, ngettext, pgettext


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else f"−{-number}" if number else "0"


def minus(text: object) -> str:
    """A number or a sum with the typographic minus."""
    return str(text).replace("-", "−")


def decimals(text: str) -> str:
    """Formatted numbers with the language's decimal mark."""
    return text.replace(".", pgettext("decimal mark", "."))


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def needed(contest: Contest) -> str:
    """The face needed, as it stands under a stat."""
    face = contest.face_needed
    return "—" if face is None else "20" if face == 20 else f"{face}+"


def odds_line(contest: Contest) -> str:
    if contest.face_needed is None:
        return _("no face will do")
    return _("needs {face} · {chance}").format(face=needed(contest), chance=percent(contest.chance))


def product_name() -> str:
    return _("Companion")


@cache
def _stat_names(_language: str) -> dict[str, str]:
    return {
        "str": _("Strength"),
        "dex": _("Dexterity"),
        "con": _("Constitution"),
        "int": _("Intelligence"),
        "wis": _("Wisdom"),
        "cha": _("Charisma"),
        "armor": _("Armor"),
    }


def stat_name(stat: str) -> str:
    return _stat_names(language())[stat]


def stat_short(stat: str) -> str:
    return pgettext("stat", "ARM") if stat == "armor" else stat_name(stat)[:3].upper()


def stat_use(stat: str) -> str:
    return {
        "str": _("feats of force, melee attacks"),
        "dex": _("mobility, coordination, ranged attacks"),
        "con": _("endurance, resisting poison, healing"),
        "int": _("magic, memory, knowledge"),
        "wis": _("magic, intuition, perception"),
        "cha": _("willpower, persuasion"),
        "armor": _("adds to defense, and is never checked"),
    }[stat]


def kind_name(kind: str) -> str:
    return {
        "gear": _("Gear"),
        "weapon": _("Weapon"),
        "tool": _("Tool"),
        "armor": _("Armor"),
        "consumable": _("Consumable"),
        "int_spell": _("Book (int spell)"),
        "wis_spell": _("Spell (wis)"),
    }[kind]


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


def area_name(area: str) -> str:
    return {
        "equipped": _("Equipped"),
        "backpack": _("Backpack"),
        "stash": _("Stash"),
        "absorbed": _("Absorbed"),
    }[area]


def option_name(option: str) -> str:
    return {
        "tie_succeeds": _("A tie succeeds"),
        "twenty_always_succeeds": _("A natural 20 always succeeds"),
        "foes_crit": _("A foe's natural 20 adds a d12"),
        "foe_tie_hits": _("A foe's tie hits"),
        "stable_keeps_rolling": _("A stable hero still rolls for the 20"),
        "free_order": _("Heroes act in any order"),
    }[option]


def turns(count: int) -> str:
    return ngettext("{n} turn", "{n} turns", count).format(n=count)


def rounds(count: int | str) -> str:
    """Of a number, or of dice."""
    if isinstance(count, str):
        # Russian agrees with the number that is said last: d4 раунда, d6 раундов.
        dice = parse_expression(count)
        last = dice.terms[-1].sides or dice.terms[-1].number
        return ngettext("{dice} rounds", "{dice} rounds", max(2, last)).format(dice=minus(dice))
    return ngettext("{n} round", "{n} rounds", count).format(n=count)


def things(count: int) -> str:
    return ngettext("{n} item", "{n} items", count).format(n=count)


def life_state(state: str, turns_left: int | None = None) -> str:
    if state == "dying":
        return _("Dying: {turns}").format(turns=turns(turns_left or 0))
    return {
        "up": _("Conscious"),
        "stable": pgettext("hero", "Stable"),
        "dead": pgettext("hero", "Dead"),
    }[state]


def fallen_state(who: Combatant) -> str:
    """Of one of the party: what stands in the place of their health. Empty while they have any."""
    if who.remaining:
        return ""
    if isinstance(who, Hero):
        return life_state(who.state, who.turns_left)
    return pgettext("ally", "down").capitalize()


def condition_name(name: str) -> str:
    return _("Helped") if name == HELPED else name


def open_name(name: str) -> str:
    """The redactor leaves a hidden foe, task or timer with no name."""
    return name or _("Something unseen")


def die_owner(owner: DieOwner) -> str:
    """Empty for a die that is nobody's."""
    if owner.who is None:
        return ""
    who = open_name(owner.who.name)
    if owner.at and owner.at != owner.who:
        return f"{who} → {open_name(owner.at.name)}"
    return f"{who}: {condition_name(owner.condition)}" if owner.condition else who


def round_title(current: Round, heroes: Iterable[Hero]) -> str:
    if current.turn is None:
        return _("Round {number} · the heroes' turn").format(number=current.number)
    hero = next((hero.name for hero in heroes if hero.id == current.turn), None)
    text = _("Round {number} · {hero}'s turn") if hero else _("Round {number} · the GM's turn")
    return text.format(number=current.number, hero=hero)


def weapon_count(count: int) -> str:
    return _("weapons {count}/{most}").format(count=count, most=MAX_WEAPONS)


def floor_title(floor: int, name: str = "") -> str:
    return " · ".join(filter(None, (_("Floor {floor}").format(floor=floor), name)))


def advancement_name(stat: str | None, max_health: int | None, note: str | None) -> str:
    if stat:
        return f"{stat_name(stat)} +1"
    if max_health:
        return _("Maximum health +{gain}").format(gain=max_health)
    return note or ""


def awaited_dice(need: DieNeeded) -> str:
    """
    >>> from companion.model.basics.dice import DieLabel
    >>> awaited_dice(DieNeeded(DieLabel("damage"), (6, 6, 4)))
    '2d6+d4'
    """
    counts = ((len(list(run)), sides) for sides, run in groupby(need.dice))
    return "+".join(f"{count if count > 1 else ''}d{sides}" for count, sides in counts)


def roll_request(need: DieNeeded) -> str:
    if need.is_handful:
        return _("Roll {dice}").format(dice=awaited_dice(need))
    return _("Roll a d{sides}").format(sides=need.sides)


def face_prompt(need: DieNeeded) -> str:
    if need.is_handful:
        return _("{dice}: the faces, or their sum").format(dice=awaited_dice(need))
    return _("What came up on the d{sides}?").format(sides=need.sides)


def roll_purpose(need: DieNeeded) -> str:
    damage = _("crit! Now the damage") if need.faces == (20,) else _("success! Now the damage")
    if [throw.label.purpose for throw in need.before] not in (["check"], ["attack"]):
        damage = _("the damage")
    what = {
        "check": _("check"),
        "attack": _("attack"),
        "damage": damage,
        "crit": _("the extra die for a 20"),
        "coin": _("the coin"),
        "healing": _("healing"),
        "dying": _("turns until death"),
        "life": _("roll for life"),
        "save": _("check"),
        "rounds": _("for how many rounds"),
        "tick": _("the round's end"),
    }.get(need.purpose, "")
    return what[:1].upper() + what[1:]
