"""An item typed with its numbers: `молот к8`, `кольчуга +2`, `кольцо силы +1`, `зелье лечения 2к4`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from companion.model.basics.expression import parse_expression
from companion.model.basics.values import DAMAGE_DICE, Stat
from companion.model.state.item import ItemSpec
from companion.reading.guess import guess_item
from companion.reading.tables.cells import find_stat

USUAL_ARMOR = 1
_DICE = re.compile(r"\s([0-9]*[dkкдв][0-9]+(?:[-+][0-9]+)?)(?!\S)", re.IGNORECASE)
_BONUS = re.compile(r"\s([-+−][0-9]{1,2})(?!\S)(?:\s(?:(?:к|to)\s)?([^\W\d]+))?")
# A comma before a number belongs to that number's item.
_BETWEEN_ITEMS = re.compile(r"[,;]\s*(?=[^\W\d])")


class TypedItem(NamedTuple):
    """`unread` are the numbers that stayed in the name with no effect."""

    spec: ItemSpec
    unread: list[str]


def split_items(text: str) -> list[str]:
    return [part.strip() for part in _BETWEEN_ITEMS.split(text) if part.strip()]


def _with_dice(spec: ItemSpec, dice: str) -> ItemSpec | None:
    expression = str(parse_expression(dice))
    if spec.kind == "consumable" or spec.heals:
        return spec.but(heals=expression)
    die = next((die for die in DAMAGE_DICE if expression == f"d{die}"), None)
    if die is None or spec.kind == "armor":
        return None
    return spec.but(die=die, kind="weapon" if spec.kind == "gear" else spec.kind)


def _implied_stat(spec: ItemSpec) -> Stat | None:
    named = next(filter(None, map(find_stat, spec.name.split())), None)
    own = next(iter(spec.bonuses)) if len(spec.bonuses) == 1 else None
    return named or ("armor" if spec.kind == "armor" else own or spec.usual_stat)


def read_typed_item(text: str, known: Callable[[str], ItemSpec | None]) -> TypedItem:
    """`known` gives the library's entry for a name. Raises ValidationError or Refusal for a hopeless text."""
    if whole := known(text):
        return TypedItem(whole, [])
    bonuses: dict[Stat, int] = {}
    bare_bonuses: list[str] = []

    def take_bonus(match: re.Match[str]) -> str:
        if stat := find_stat(match[2] or ""):
            bonuses[stat] = int(match[1].replace("−", "-"))
            return ""
        bare_bonuses.append(match[1])
        return match[0][match.end(1) - match.start() :]

    spaced = re.sub(r",(?=\s*[-+−0-9])", " ", text)
    name = " ".join(_BONUS.sub(take_bonus, _DICE.sub("", spaced)).split())
    spec = known(name)
    if spec is None:
        spec = guess_item(name)
        spec = spec.but(bonuses={"armor": USUAL_ARMOR}) if spec.kind == "armor" else spec
    unread = []
    for dice in _DICE.findall(spaced):
        if armed := _with_dice(spec, dice):
            spec = armed
        else:
            unread.append(dice)
    suffixes = [*unread, *bare_bonuses]
    for bonus in bare_bonuses:
        stat = _implied_stat(spec)
        if stat and stat not in bonuses:
            bonuses[stat] = int(bonus.replace("−", "-"))
        else:
            unread.append(bonus)
    return TypedItem(spec.but(name=" ".join([spec.name, *suffixes]), bonuses=spec.bonuses | bonuses), unread)
