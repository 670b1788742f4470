"""One row's cells as an item or a foe."""

import re
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from companion.model.basics.values import (
    DAMAGE_DICE,
    FOE_DICE,
    MAX_AMOUNT,
    MAX_BONUS,
    MAX_DIFFICULTY,
    MAX_NAME,
    MAX_PILE,
    MAX_TARGETS,
    MAX_TEXT,
    STATS,
    Stat,
)
from companion.model.state.item import ItemSpec, Kind
from companion.model.state.power import MAX_POWERS, Power
from companion.model.state.scene import MAX_ACTIONS, USUAL_EFFORT, FoeSpec
from companion.reading.foe_rules import HEART
from companion.reading.names import split_outside_quotes
from companion.reading.tables import cells, effects, headings, kinds
from companion.reading.tables.grid import SheetError
from companion.reading.tables.headings import Subject
from companion.reading.things import item_meaning, item_named
from companion.reading.tokens import scan

Guess = Callable[[str], ItemSpec]
Values = dict[str, Any]
_BRACKETS = re.compile(r"(?P<name>[^()]*[^()\s])\s*\((?P<rules>[^()]+)\)")


class Kinds(NamedTuple):
    """What gives a kind to a row with none: the `headed` one of its section or column, which may be `spell`;
    the one that the user has `chosen`; and a `guess` from the name. In an export, a name is only a name."""

    headed: str | None
    chosen: Kind | None
    guess: Guess | None
    is_an_export: bool = False


class CellReader:
    """`percent` is what 1% counts as. `roll` heads the column of weights, if it holds a die's faces."""

    def __init__(self, subject: Subject, percent: Fraction, roll: str | None) -> None:
        self._is_foe, self._percent, self._roll = subject == "foes", percent, roll
        # The sums of several dice are not equally likely.
        dice = re.fullmatch(r"(?i)([2-4])[dкдk]([0-9]|1[02])", roll or "")
        faces = product(range(1, int(dice[2]) + 1), repeat=int(dice[1])) if dice else ()
        self._ways = Counter(map(sum, faces))

    def take(self, values: Values, field: str, text: str, heading: str) -> None:
        match field:
            case "name" | "scene" | "ammo":
                values[field] = _within(" ".join(text.split()), MAX_NAME)
            case "description":
                _describe(values, text, "" if headings.meaning(heading) in (field, "effect") else heading)
            case "secret" | "lore":
                values[field] = _within(text, MAX_TEXT)
            case "effect":
                values.setdefault("effects", []).append(_within(text, MAX_TEXT))
            case "power":
                if powers := effects.written_powers(
                    split_outside_quotes(text, ";\n") if self._is_foe else [text]
                ):
                    values["powers"] = powers
                else:
                    self.take(values, "effect", text, heading)
            case "kind":
                try:
                    values[field] = kinds.read_kind(text, values.get("stat"))
                except SheetError as error:
                    values["doubt"] = error.code
            case "die" | "damage" if self._is_foe and not re.search("[0-9]", text):
                _describe(values, text, heading)
            case "die" | "damage":
                self._take_damage(values, field, text, heading)
            case "stat":
                values[field] = cells.read_stat(text)
            case "bonuses":
                _take_bonuses(values, text)
            case "armor_class":
                _add_bonus(values, "armor", bonus := cells.read_armor_class(text))
                values["is_armor"] = bonus > 0
            case "health":
                in_hearts = cells.keyword(heading) in ("hearts", "сердца") and cells.find_whole(text)
                values[field] = min(cells.read_health(text) * (HEART if in_hearts else 1), MAX_AMOUNT)
            case "uses" | "max_charges":
                values[field] = cells.read_count(text, MAX_AMOUNT)
            case "refill":
                values[field] = cells.read_refill(text)
            case "charges":
                values[field] = 0 if cells.find_whole(text) == 0 else cells.read_count(text, MAX_AMOUNT)
            case "count":
                values[field] = cells.read_count(text, MAX_TARGETS if self._is_foe else MAX_PILE)
            case "actions":
                values[field] = cells.read_whole(text, 0, MAX_ACTIONS)
            case "difficulty":
                values[field] = cells.read_whole(text, 1, MAX_DIFFICULTY)
            case "weight":
                values[field] = self._weight(text)
            case "attack" if re.search(r"[^\W\d_]", text):
                cells.refuse_a_date(text)
                values.update(effects.read_attack(text) | values)
                _describe(values, text, heading)
            case "attack":
                values[field] = cells.read_whole(text, -MAX_BONUS, MAX_BONUS)
            case "heals":
                values[field] = cells.read_healing(text)
            case "boss" | "ally" | "unknown":
                values[field] = cells.read_yes(text)
            case "icon":
                if not headings.ICON.fullmatch(text):
                    raise SheetError("icon")
                values[field] = text
            case _:
                _add_bonus(values, STATS[STATS.index(field)], cells.read_whole(text, -MAX_BONUS, MAX_BONUS))

    def _take_damage(self, values: Values, field: str, text: str, heading: str) -> None:
        allowed = FOE_DICE if self._is_foe else DAMAGE_DICE
        # Beside a column of dice, a number in that of damage is only a number.
        is_flat = field == "damage" and (number := cells.find_whole(text)) is not None
        dice, has_more = cells.Amount(str(number)) if is_flat else cells.read_damage(text, allowed)
        die = next((die for die in allowed if dice == f"d{die}"), None)
        if die and field == "die":
            values["die"] = die
        elif dice:
            values["damage"] = dice
        if has_more:
            _describe(values, text, heading)

    def _weight(self, text: str) -> Fraction:
        cells.refuse_a_date(text)
        span = cells.find_range(text)
        if span and (self._roll is not None or len(span) > 1):
            return Fraction(sum(self._ways[face] for face in span) or len(span))
        if weight := cells.find_weight(text, self._percent):
            return weight
        raise SheetError("weight")


def foe_of(values: Values, is_an_export: bool) -> FoeSpec:
    found = None if is_an_export else _BRACKETS.fullmatch(values["name"])
    numbers = effects.foe_numbers(found["rules"]) if found else {}
    if found and numbers and not numbers.keys() & values.keys():
        values |= numbers | {"name": found["name"]}
    powers = list(values.pop("powers", ()))
    for text in values.pop("effects", ()):
        parts = split_outside_quotes(text, ";\n")
        read = [effects.foe_power(part, values.get("health", USUAL_EFFORT)) for part in parts[:MAX_POWERS]]
        powers += filter(None, read)
        rest = [part for part, power in zip(parts, read, strict=False) if not power] + parts[MAX_POWERS:]
        _describe(values, "; ".join(rest) if any(read) else text)
    return FoeSpec(**values, powers=tuple(powers[:MAX_POWERS]))


def _with_dice_of_its_name(item: ItemSpec, has_kind: bool) -> ItemSpec:
    """`Dagger (d4)`. The name stays whole unless all that is in its brackets plays."""
    found = _BRACKETS.fullmatch(item.name)
    if not found or not scan(found["rules"]).has("dice"):
        return item
    bare = item.but(name=found["name"])
    if not has_kind and item_meaning(bare.name):
        bare, has_kind = bare.but(kind=item_named(bare.name).kind), True
    changed = effects.item_with_effect(bare, found["rules"], False, has_kind)
    return changed if changed and changed.description == item.description else item


def item_of(values: Values, given: Kinds) -> ItemSpec:
    if values.pop("stat_is_bonus", False) or values.get("stat") == "armor":
        del values["stat"]
    values["bonuses"] = {stat: bonus for stat, bonus in values.get("bonuses", {}).items() if bonus}
    kind = values.pop("kind", None) or _kind(values, given)
    has_damage = "die" in values or "damage" in values
    has_dice = has_damage or "heals" in values or "powers" in values
    texts, damage = values.pop("effects", ()), values.pop("damage", None)
    is_doubted, power = values.pop("doubt", None), next(iter(values.pop("powers", ())), None)
    values.pop("is_armor", None)
    if damage and not (power and (power.damage or power.heal)):
        power = (power or Power()).but(damage=damage)
    if kind is None and given.guess:
        guessed = given.guess(values.pop("name"))
        values = guessed.spec_fields() | values | ({"heals": None} if power else {})
    else:
        values["kind"] = kind or (item_named(values["name"]).kind if is_doubted else "gear")
    if values["kind"] == "consumable" and (charges := values.pop("charges", None)):
        values["uses"] = charges
    if values["kind"] == "consumable" and values.get("refill"):
        raise SheetError("consumable_refill")
    if values.get("max_charges") and not values.get("refill"):
        raise SheetError("needs_refill")
    item = ItemSpec.model_validate(values | {"power": power})
    if not (has_dice or given.is_an_export):
        item = _with_dice_of_its_name(item, has_kind=kind is not None)
    for text in texts:
        changed = effects.item_with_effect(item, text, has_damage)
        item = changed or item.but(description=_within(f"{item.description}\n{text}".strip(), MAX_TEXT))
    return item


def _kind(values: Values, given: Kinds) -> str | None:
    is_a_spell = values.get("doubt") == "which_spell" or given.headed == "spell"
    if is_a_spell and values.get("stat") in ("int", "wis"):
        return f"{values['stat']}_spell"
    if is_a_spell and given.chosen:
        return given.chosen
    if is_a_spell:
        raise SheetError("which_spell")
    deals_damage = "die" in values or "damage" in values
    if given.headed and (given.headed != "gear" or not deals_damage):
        return given.headed
    if deals_damage and given.chosen in (None, "gear", "armor"):
        # A bomb says otherwise by its name.
        named = item_named(values["name"]).kind
        return named if named in ("consumable", "tool") and not given.chosen else "weapon"
    return "armor" if values.get("is_armor") and given.chosen in (None, "gear", "weapon") else given.chosen


def _describe(values: Values, text: str, heading: str = "") -> None:
    line = f"{heading}: {text}" if heading else text
    values["description"] = _within(f"{values.get('description', '')}\n{line}".strip(), MAX_TEXT)


def _take_bonuses(values: Values, text: str) -> None:
    number = cells.find_whole(text)
    if number and "stat" in values:
        _add_bonus(values, values["stat"], cells.read_whole(text, -MAX_BONUS, MAX_BONUS))
        values["stat_is_bonus"] = True
    elif number != 0:
        for stat, bonus in cells.read_bonuses(text):
            _add_bonus(values, stat, bonus)


def _add_bonus(values: Values, stat: Stat, bonus: int) -> None:
    if bonus and values.setdefault("bonuses", {}).setdefault(stat, bonus) != bonus:
        raise SheetError("bonus_twice", stat=stat)


def _within(text: str, limit: int) -> str:
    if len(text) > limit:
        raise SheetError("too_long", limit=limit)
    return text
