"""Items as a GM lists them: `меч +1, 3 зелья лечения, жезл молний к10, 3 заряда и 40 золотых`."""

from collections.abc import Callable, Sequence
from typing import Self

from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.state.item import ItemSpec, Kind
from companion.reading.draft import Draft, Read, in_order, next_clause
from companion.reading.entries import Entry
from companion.reading.item_rules import given_by_name, read_item_clause, spelled_out_item, with_rules
from companion.reading.names import capitalised, language_of
from companion.reading.patterns import picked, table
from companion.reading.powers import power_of
from companion.reading.search import fold
from companion.reading.things import all_meanings, item_meaning, item_named, word_key
from companion.reading.tokens import BREAKS

USUAL_ARMOR = 1
# Each of them is an item of its own, so a slip of the finger must not make thousands.
MOST_WITH_CHARGES = 100
Lookup = Callable[[str], ItemSpec | None]
_COINS = {
    "gold": {"en": "Gold", "ru": "Золото"},
    "silver": {"en": "Silver", "ru": "Серебро"},
    "copper": {"en": "Copper", "ru": "Медь"},
    "coins": {"en": "Coins", "ru": "Монеты"},
}
# A clause that says no more than these may as well be a thing: «яд к6».
_OF_A_NAME = {"state", "dice", "damage", "tick"}


def read_items(text: str, known: Lookup = lambda _name: None) -> list[Read[ItemSpec]]:
    """`known` gives the entry for a name. A count is in `copies`. Raises Refusal for a line past the limits.

    >>> [(one.spec.name, one.copies) for one in read_items("sword, 2 torches and 3d6 gp")]
    [('Sword', 1), ('Torch', 2), ('Gold', '3d6')]
    """
    entries = _Item.all_in(text, known)
    names = [entry.head.name for entry in entries]
    with refusing_invalid():
        return [entry.result(names) for entry in entries]


def refuse_too_many(item: ItemSpec, count: int) -> None:
    if item.charges is not None and count > MOST_WITH_CHARGES:
        raise Refusal("invalid", place="", problem="too_long", limits={"max_length": MOST_WITH_CHARGES})


def stacks(item: ItemSpec, count: int) -> list[ItemSpec]:
    """L6: things with charges don't stack. Raises Refusal for too many of them."""
    refuse_too_many(item, count)
    return [item.but(uses=count)] if item.charges is None else [item] * count


class _Item(Entry[ItemSpec]):
    subject = "item"

    @property
    def is_money(self) -> bool:
        is_of_coins = self.words.at(0).has("money") and all(word.has("money|piece") for word in self.words)
        return is_of_coins and self.own.has("count", "number", "dice")

    def table_at(self, place: int) -> str:
        return "item"

    def is_a_rule_of(self, last: Self) -> bool:
        if self.is_money:
            return self._may_be_the_price_of(last)
        clause = table("item").clause(self.line, self.start)
        if clause is None or clause.end < self.end or clause.has("name", "sort", "said") or not clause.fields:
            return False
        if clause.has("bottles"):
            # «Святая вода, 3 флакона»
            is_a_consumable = (last.base or item_named(last.head.name)).kind == "consumable"
            return is_a_consumable and not last.own.has("count")
        may_be_a_thing = clause.fields.keys() <= _OF_A_NAME or clause.fields == {"kind": "armor"}
        is_listed = last.is_only_a_name() or self.joint.text == ";" or self.joint.has("row")
        return not (may_be_a_thing and is_listed and (self.base or self.words.has("item")))

    def _may_be_the_price_of(self, last: Self) -> bool:
        """It stands among the item's other properties, or is all that follows one valuable."""
        before, meaning = last.own.parts[-1], item_meaning(last.head.name)
        is_a_property = before.is_marked and not before.depth and not before.tokens.has("money")
        is_the_whole_line = last.joint.has("edge") and next_clause(self.line, self.end) == len(self.line)
        is_a_valuable = (not meaning or "valuable" in meaning.traits) and not last.own.has("count")
        follows_one = is_a_property or last.own.has("armor_class") or (is_the_whole_line and is_a_valuable)
        return (follows_one and self.joint.has("comma")) or self.is_among_rules()

    def has_numbers_apart_from(self, last: Self) -> bool:
        line = self.line
        if self.is_money or (self.joint.text == ";" and self.words.at(0).has("noun|adjective")):
            return True
        is_being_described = line.part(last.head.end, self.start).has("colon|dash|verb")
        has_a_price = line.at(self.head.end).has("count") and line.at(self.head.end + 1).has("money")
        has_numbers = self.own.has("count", "dice", "damage", "plus") or has_a_price
        if self.is_about(last):
            return False
        # «Жало (к8), кокошник (+1 Харизма)»: each name has its own numbers in brackets.
        in_brackets = line.part(self.head.end, line.next_place("close", self.head.end))
        if self.joint.has("comma") and line.at(self.start - 2).has("close") and in_brackets.at(0).has("open"):
            has_numbers_too = in_brackets.has("signed|dice") and line.at(last.head.end).has("open")
            if has_numbers_too and not self.words.has("limb|type|state|whom"):
                return True
        is_of_the_last = is_being_described or self.words.has("charge|use|round|damage|health|limb|measure")
        return has_numbers and line.at(self.end).has(BREAKS) and not is_of_the_last

    def has_a_known_noun(self) -> bool:
        return bool(item_meaning(self.head.name)) or self.words.at(0).has("quoted|spell")

    def is_about(self, last: Self) -> bool:
        """`Frostbite, shortsword d6` may be one weapon with a name of its own."""
        is_a_proper_name = last.words.at(len(last.words) - 1).text.istitle() and not last.own.fields
        is_unknown = not (last.base or last.has_a_known_noun()) and last.is_only_a_name()
        is_its_sort = self.words.has("arms") and self.words.text.islower() and not self.own.has("count")
        return is_a_proper_name and is_unknown and is_its_sort and self.joint.has("comma")

    def read_clause(self, place: int) -> int:
        line = self.line
        if self.is_exact and not line.at(place).depth:
            self.powers.append(Draft(line))
            return self.powers[-1].read(table("power alone"), place, line.next_place("semicolon", place))
        return read_item_clause(self.own, place, "item facts" if self.is_exact else "item")

    def result(self, names: Sequence[str]) -> Read[ItemSpec]:
        """`names` are those of the line's items. Raises ValidationError."""
        own = self.own
        if self.is_exact:
            item = spelled_out_item(self.head.name, own).but(power=next(map(power_of, self.powers), None))
            return Read(item, in_order(own, *self.powers), own.fields.get("count", 1))
        if own.has("ammo") and not own.part_with("ammo").tokens.has("quoted"):
            own.rename("ammo", "ammo", self._stack_named(own.fields["ammo"], names))
        named = self._of_its_kind(self._named())
        has_kind = bool(self.base or own.has("kind", "sort") or self.is_money) or _is_no_weapon(named.name)
        item = with_rules(named, own, has_kind)
        # The library's stack comes whole, unless the line names one piece or tries to count them.
        has_a_stray_number = any(part.is_marked and part.text.isdigit() for part in own.parts)
        is_whole = fold(named.name) == fold(self.head.name) and not has_a_stray_number
        count = own.fields.get("count", named.uses if is_whole else 1)
        if isinstance(count, int):
            refuse_too_many(item, count)
        given = given_by_name(item.but(uses=1 if own.has("count") else count), own)
        return Read(item.but(uses=1), in_order(own), count, given, self.base is not None)

    def _stack_named(self, words: str, names: Sequence[str]) -> str:
        """«Стреляет болтами» takes from the stack that is named «Болты»."""
        if known := self.known(words):
            return known.name
        wanted = list(map(word_key, words.split()))
        return next(
            (name for name in names if list(map(word_key, name.split())) == wanted), capitalised(words)
        )

    def _named(self) -> ItemSpec:
        """All that its name says."""
        name, own, first = self.head.name, self.own, self.words.at(0)
        is_a_named_weapon = (
            own.has("sort") and own.part_with("sort").tokens.has("arms") and not self.words.has("arms")
        )
        if self.base or self.is_money or (item_meaning(name) and not is_a_named_weapon):
            own.drop("sort")
        if self.is_money:
            own.rename("dice", "count")
            return ItemSpec(name=_COINS[first.tags["money"]][language_of(first.text)], icon="two-coins")
        if self.base:
            return self.base
        is_magic = self.words.has("spell") or own.has("dice") or _has_a_word_of_magic(name)
        if first.has("book") and is_magic:
            # «Книга огня к10» is a spell, and «Книга рецептов» is not.
            return ItemSpec(name=name, kind="int_spell")
        return item_named(own.fields.get("sort", name)).but(name=name, unknown=self.words.has("unknown"))

    def _of_its_kind(self, item: ItemSpec) -> ItemSpec:
        kind = self._kind(item)
        if kind != item.kind:
            kept = picked(dict(item), "name", "heals", "power", "lore", "unknown")
            item = ItemSpec(kind=kind, **kept)
        if kind == "armor" and not item.bonuses and item is not self.base:
            return item.but(bonuses={"armor": USUAL_ARMOR})
        return item

    def _kind(self, named: ItemSpec) -> Kind:
        own, meaning = self.own, item_meaning(named.name)
        if own.has("kind"):
            kind: Kind = own.fields["kind"]
            # «Заклинание Свет» is the library's spell, whichever stat it takes.
            is_any_spell = kind == "int_spell" and not own.part_with("kind").tokens.has("school|book")
            names_wisdom = own.fields.get("named") == "wis" and not own.has("otherwise")
            return "wis_spell" if is_any_spell and (names_wisdom or named.kind == "wis_spell") else kind
        if own.has("armor_class") and not (meaning or self.base):
            return "armor"
        is_a_vessel = meaning and "vessel" in meaning.traits
        is_emptied = is_a_vessel and own.has("charges", "heal", "rounds", "cured", "dice", "damage")
        has_doses = own.has("charges") and own.part_with("charges").tokens.has("dose")
        is_used_up = named.kind == "gear" and (is_emptied or has_doses) and not own.has("refill")
        return "consumable" if is_used_up else named.kind


def _has_a_word_of_magic(name: str) -> bool:
    return any(one.kind.endswith("_spell") and "heals" not in one.traits for one in all_meanings(name))


def _is_no_weapon(name: str) -> bool:
    """Dice make a weapon of a thing that the vocabulary lacks, but not of «Ледяной луч»."""
    return _has_a_word_of_magic(name) or item_meaning(name) is not None
