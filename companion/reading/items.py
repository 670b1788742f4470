"""Items as a GM lists them: `меч +1, 3 зелья лечения, жезл молний к10, 3 заряда и 40 золотых`."""

from collections.abc import Callable

from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.state.item import ItemSpec, Kind
from companion.reading import clauses
from companion.reading.draft import Draft, Read, in_order, next_clause
from companion.reading.heads import (
    Grammar,
    Head,
    clause_after,
    head_at,
    is_spelled_out,
    may_begin_a_thing,
    run_after,
)
from companion.reading.item_rules import given_by_name, read_item_clause, spelled_out_item, with_rules
from companion.reading.names import capitalised, language_of
from companion.reading.powers import power_of
from companion.reading.search import fold
from companion.reading.things import all_meanings, item_meaning, item_named
from companion.reading.tokens import BREAKS, scan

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
# A clause that says no more than these may as well be a thing: «яд к6», «броня».
_OF_A_NAME = {"name", "sort", "state", "kind", "dice", "damage", "tick"}


def read_items(text: str, known: Lookup = lambda _name: None) -> list[Read[ItemSpec]]:
    """`known` gives the entry for a name. A count is in `copies`. Raises Refusal for a line past the limits.

    >>> [(one.spec.name, one.copies) for one in read_items("sword, 2 torches and 3d6 gp")]
    [('Sword', 1), ('Torch', 2), ('Gold', '3d6')]
    """
    line, place = scan(text), 0
    grammar = Grammar(clauses.ITEM_LEAD, (clauses.ITEM,), known, measures_are_names=True)
    entries: list[_Entry] = []
    while (place := next_clause(line, place)) < len(line):
        may_begin = not entries or may_begin_a_thing(line, place)
        entry = _Entry(head_at(line, place, grammar), known) if may_begin else None
        if entry and (not entries or entries[-1].gives_way_to(entry, place)):
            entries.append(entry)
            place = entry.end
        else:
            place = entries[-1].read_clause(place)
    with refusing_invalid():
        return [entry.result() for entry in entries]


def stacks(item: ItemSpec, count: int) -> list[ItemSpec]:
    """L6: things with charges don't stack. Raises Refusal for too many of them."""
    if item.charges is None:
        return [item.but(uses=count)]
    if count > MOST_WITH_CHARGES:
        raise Refusal("invalid", place="", problem="too_long", limits={"max_length": MOST_WITH_CHARGES})
    return [item] * count


class _Entry:
    """One item of the line, which is made with its name and the numbers after that. `end` is where they end."""

    def __init__(self, head: Head, known: Lookup) -> None:
        self.head, self.line = head, head.line
        self.is_exact = is_spelled_out(head.line, head.start)
        self.base, self._known = known(head.name.lower()), known
        self.own = Draft(head.line)
        self.power: Draft | None = None
        self.own.add_each(head.lead)
        self.own.keep(head.start, head.end, "name")
        self.end = self.own.add_each(run_after(head, clauses.ITEM_RUN, clauses.ITEM))

    @property
    def is_money(self) -> bool:
        words = self.head.words
        return (
            words.at(0).has("money")
            and all(word.has("money|piece") for word in words)
            and self.own.has("count", "number", "dice")
        )

    def gives_way_to(self, other: "_Entry", place: int) -> bool:
        """Whether there is evidence that the `other`, which would begin at `place`, is an item of its own."""
        head, line = other.head, self.line
        joint = line.at(place - 1)
        if other.is_exact or self.power:
            return other.is_exact or joint.has("semicolon")
        is_listed = self._is_only_a_name(place) or joint.text == ";"
        following = clause_after(line, other.end, clauses.ITEM)
        owns_a_rule = bool(
            following
            and line.at(other.end).has("comma")
            and not following.fields.keys() & {"name", "sort"}
            and (following.fields or not line.at(other.end + 1).has("count"))
        )
        if other.is_money:
            # Before another of the item's numbers, it is the item's price.
            return not owns_a_rule
        clause = clauses.ITEM.clause(line, place)
        if (
            clause
            and clause.fields
            and clause.end >= other.end
            and not clause.fields.keys() & {"name", "sort", "said"}
        ):
            if "bottles" in clause.fields:
                return (self.base or item_named(self.head.name)).kind != "consumable" or self.own.has("count")
            is_a_thing_too = clause.fields.keys() <= _OF_A_NAME and (
                head.is_known or line.at(place).has("item")
            )
            if not (
                is_a_thing_too
                and is_listed
                and clause.fields.get("kind") in (None, "armor", "int_spell", "wis_spell")
            ):
                return False
        is_cut_short = other.end == head.end and not (
            line.at(head.end).has(BREAKS) or clauses.ITEM.clause(line, head.end)
        )
        if "kind" in head.lead.fields or joint.has("row"):
            return True
        if line.at(head.start).has("number") and not head.words.has("item"):
            return False
        if not head.is_a_name or (is_cut_short and not other.own.has("count")):
            return False
        if head.is_known or item_meaning(head.name) or line.at(head.start).has("quoted|spell"):
            return True
        if head.words.has("charge|use|round|damage|health|limb") or (
            self._is_being_described(place) and not is_listed
        ):
            return False
        if line.at(other.end).has("colon") and joint.has("semicolon"):
            return True
        has_a_price = line.part(head.end, other.end).has("money") and line.at(head.end).has("count")
        has_numbers = (other.own.has("count", "dice", "damage", "plus") or has_a_price) and line.at(
            other.end
        ).has(BREAKS)
        is_bare = other.end == head.end and head.words.has("noun")
        return has_numbers or (is_listed and is_bare and not owns_a_rule and joint.text != ".")

    def _is_only_a_name(self, place: int) -> bool:
        """So far the line is a plain list: there is no more than a count, and a remark in brackets."""
        parts = (
            part
            for part in self.own.parts
            if part.role not in ("name", "aside") and not part.tokens.at(0).depth
        )
        return all(part.fields and part.fields.keys() <= {"count", "number"} for part in parts)

    def _is_being_described(self, place: int) -> bool:
        return self.line.part(self.head.end, place).has("colon|dash|verb")

    def read_clause(self, place: int) -> int:
        """Returns where it ends."""
        line = self.line
        if self.is_exact and not line.at(place).depth:
            self.power = Draft(line)
            return self.power.read(clauses.POWER_ALONE, place, line.next_place("semicolon", place))
        return read_item_clause(self.own, place, clauses.ITEM_FACTS if self.is_exact else clauses.ITEM)

    def result(self) -> Read[ItemSpec]:
        """Raises ValidationError."""
        own = self.own
        if self.is_exact:
            item = spelled_out_item(self.head.name, own).but(
                power=power_of(self.power) if self.power else None
            )
            return Read(item, in_order(own, self.power or Draft(self.line)), own.fields.get("count", 1))
        is_money = self.is_money and not (
            self.base and self.base.name == self.head.words.text and len(self.head.words) > 1
        )
        if own.has("dice") and is_money:
            own.rename("dice", "count")
        if self.base or is_money or item_meaning(self.head.name):
            own.drop("sort")
        if own.has("ammo") and not own.part_with("ammo").tokens.has("quoted"):
            # «Стреляет болтами» takes from the stack that is named «Болты».
            stack = self._known(own.fields["ammo"])
            own.rename("ammo", "ammo", stack.name if stack else capitalised(own.fields["ammo"]))
        named = self._money() if is_money else self._of_kind(self.base or self._named())
        has_kind = bool(self.base or own.has("kind", "sort") or is_money) or _is_no_weapon(named.name)
        item = with_rules(named, own, has_kind)
        if self.head.words.has("unknown"):
            item = item.but(unknown=True)
        # The library's stack comes whole, unless the line names one piece or tries to count them.
        is_whole = fold(named.name) == fold(self.head.name) and not any(
            part.is_marked and part.tokens.has("amount|times") and len(part.tokens) == 1 for part in own.parts
        )
        count = own.fields.get("count", named.uses if is_whole else 1)
        if isinstance(count, int):
            stacks(item, count)
        given = given_by_name(item.but(uses=1 if own.has("count") else count), own)
        return Read(item.but(uses=1), in_order(own), count, given, self.base is not None)

    def _money(self) -> ItemSpec:
        word = self.head.words.at(0)
        return ItemSpec(name=_COINS[word.tags["money"]][language_of(word.text)], icon="two-coins")

    def _named(self) -> ItemSpec:
        """`Жало — кинжал к4` says what sort of thing an unknown name is."""
        name, own = self.head.name, self.own
        if own.has("sort"):
            item = item_named(own.fields["sort"]).but(name=name, description=own.fields["sort"])
        else:
            item = item_named(name)
        if own.has("armor_class") and not item_meaning(name):
            item = item.but(kind="armor")
        words = self.head.words
        is_magic = (
            words.has("spell")
            or own.has("dice")
            or any(one.kind.endswith("_spell") for one in all_meanings(name))
        )
        # «Книга огня к10» is a spell, and «Книга рецептов» is not.
        return ItemSpec(name=name, kind="int_spell") if words.at(0).has("book") and is_magic else item

    def _of_kind(self, item: ItemSpec) -> ItemSpec:
        own = self.own
        if (
            own.fields.get("kind", "").endswith("_spell")
            and own.fields.get("named") in ("int", "wis")
            and not own.has("half", "halved", "otherwise")
        ):
            own.part_with("kind").fields["kind"] = f"{own.fields['named']}_spell"
        meaning = item_meaning(item.name)
        is_emptied = (
            meaning
            and "vessel" in meaning.traits
            and own.has("charges", "heal", "rounds", "cured", "dice", "damage")
        )
        has_doses = own.has("charges") and own.part_with("charges").tokens.has("dose")
        is_used_up = item.kind == "gear" and (is_emptied or has_doses) and not own.has("refill")
        kind: Kind = own.fields.get("kind", "consumable" if is_used_up else item.kind)
        # «Заклинание Свет» is the library's spell, whichever stat it takes.
        is_any_spell = (
            own.has("kind") and not own.part_with("kind").tokens.has("school|book") and kind == "int_spell"
        )
        if kind != item.kind and not (is_any_spell and item.kind == "wis_spell"):
            item = ItemSpec(name=item.name, kind=kind, heals=item.heals, power=item.power, lore=item.lore)
        if item.kind == "armor" and not item.bonuses and item is not self.base:
            return item.but(bonuses={"armor": USUAL_ARMOR})
        return item


def _is_no_weapon(name: str) -> bool:
    """Dice make a weapon of a thing that the vocabulary lacks, but not of «Ледяной луч»."""
    is_magic = any(one.kind.endswith("_spell") and "heals" not in one.traits for one in all_meanings(name))
    return is_magic or item_meaning(name) is not None
