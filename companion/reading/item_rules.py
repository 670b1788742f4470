"""What follows an item's name, or stands in its Effect cell: its numbers, its bonuses and its power."""

from companion.model.basics.values import DAMAGE_DICE, MAX_NAME, STATS
from companion.model.state.item import ItemSpec
from companion.model.state.power import Power
from companion.reading.conditions import EFFECTS, LENGTHS
from companion.reading.draft import Draft, Part, end_of_words, with_words
from companion.reading.patterns import Fields, picked, table
from companion.reading.powers import OUTCOMES, STATES, Owner, rules_of, settle
from companion.reading.things import all_meanings, is_plural, says_healing
from companion.reading.tokens import BREAKS, scan

UNARMORED = 10
HUGE_DIE = 8
# A bonus beside any of these is a condition's. Any other holds while the item is worn.
_OF_A_POWER = {*LENGTHS, *STATES, "save", "otherwise", "at", "on_hit", "refill"}


def armor_bonus(number: int) -> int:
    """An armor class is the bonus above 10; a smaller number is the bonus itself."""
    return number - UNARMORED if number >= UNARMORED else number


def die_of(dice: str | None) -> int | None:
    return next((die for die in DAMAGE_DICE if dice == f"d{die}"), None)


def read_item_clause(draft: Draft, place: int, rules: str = "item") -> int:
    """Returns where it ends. Words such as "against the undead" take along the clause that they limit."""
    line = draft.line
    if match := table(rules).clause(line, place):
        return draft.add(match)
    end = end_of_words(line, place)
    words = line.part(place, end)
    is_a_proviso = (
        words.has("if|while")
        and words.at(0).has("if|when|while|prep|only")
        and not words.has("dice|added|signed")
    )
    leads_in = line.at(end).has("colon") or (is_a_proviso and line.at(end).has("comma|dash"))
    if leads_in and not line.at(end + 1).has(BREAKS):
        end = end_of_words(line, end + 1)
    return draft.keep(place, end)


def with_rules(item: ItemSpec, draft: Draft, has_kind: bool) -> ItemSpec:
    """Unless it `has_kind`, dice may make the item a weapon or a consumable. Raises ValidationError."""
    suffix = f" {draft.fields['plus']:+}" if draft.has("plus") and not _adds_to_its_dice(item, draft) else ""
    _settle_stack(item, draft)
    _settle_power(item, draft)
    _settle_bonuses(item, draft)
    heals = item.kind != "weapon" and bool(
        item.heals or (item.power and item.power.heal) or says_healing(item.name)
    )
    damage = None if item.heals else (item.power and item.power.damage) or (item.die and f"d{item.die}")
    owner = Owner(item.name, heals, True, damage or None)
    settle(draft, owner)
    _drop_idle_clauses(draft)
    fields = draft.fields
    changes = _own_fields(fields) | {"bonuses": item.bonuses | _worn(fields)}
    if item.refill and fields.get("charges"):
        changes["max_charges"] = fields["charges"]
    if "huge" in fields:
        changes["die"] = HUGE_DIE
    changes["name"] = f"{item.name}{suffix}"[:MAX_NAME]
    changes["description"] = with_words(item.description, draft.text())
    return _with_power(item.but(**changes), rules_of(draft, owner).but(on_hit=False), has_kind)


def _own_fields(fields: Fields) -> Fields:
    own = picked(fields, "charges", "refill", "max_charges", "lore", "secret", "ammo")
    own |= {"stat": fields["checked"]} if "checked" in fields else {}
    return own | ({"unknown": True} if "unknown" in fields else {})


def _worn(fields: Fields) -> Fields:
    return {stat: fields[f"worn_{stat}"] for stat in STATS if f"worn_{stat}" in fields}


def _adds_to_its_dice(item: ItemSpec, draft: Draft) -> bool:
    """`potion 2d4 +2`, while `sword d8 +2` is a bonus."""
    place = draft.part_with("plus").start
    return item.kind != "weapon" and draft.line.at(place - 1).has("dice")


def _settle_stack(item: ItemSpec, draft: Draft) -> None:
    if draft.has("number") and not draft.has("save", "otherwise"):
        # After a weapon or an armor, a number may be its die or its bonus, and «ключ от комнаты 12» is one key.
        comes_in_many = item.kind not in ("weapon", "armor") or any(
            "many" in one.traits for one in all_meanings(item.name)
        )
        is_in_brackets = draft.part_with("number").tokens.at(0).depth
        if (comes_in_many and not scan(item.name).has("from|period|foreign")) or is_in_brackets:
            draft.rename("number", "count")
        draft.drop("number")
    if item.kind == "consumable":
        draft.drop("refill")
        draft.rename("bottles", "count")
        if draft.fields.get("charges"):
            draft.rename("charges", "count")
        draft.drop("charges")
    draft.drop("bottles")
    if item.kind != "weapon" or draft.has("dice", "damage"):
        draft.drop("huge")


def _settle_power(item: ItemSpec, draft: Draft) -> None:
    """What an item of this kind can't do becomes words."""
    draft.drop("every", "below", "at_half")
    if draft.has("on_hit") and (item.kind != "weapon" or draft.has("heal")):
        draft.drop("on_hit", *(["heal"] * (item.kind == "weapon")))
    if item.kind == "weapon" and draft.fields.get("at") == "self" and not draft.has("heal"):
        draft.drop("at")
    if item.kind != "consumable":
        # On a thing that is worn, `+5 hp` would be more health.
        draft.drop("gained")
        is_for_all = draft.has("at") and not (item.usual_stat or draft.has("heal"))
        if draft.has("save") or not (is_for_all or draft.has("half", "halved", "otherwise")):
            draft.rename("named", "checked")
    if draft.has("plus") and _adds_to_its_dice(item, draft):
        draft.rename("plus", "extra", str(draft.fields["plus"]))
    if (
        draft.has("dice")
        and not draft.has("at", "save")
        and not _takes_bare_dice(item, draft.part_with("dice"))
    ):
        draft.drop("dice")
    if item.kind in ("weapon", "armor", "tool", "gear"):
        # «Лук, лёгкий» and "ring, cursed" say what the thing is like, and give nobody a condition.
        is_for_use = draft.has(*LENGTHS, "save", "charges", "at", "on_hit")
        lone = [
            part for part in draft.parts if part.fields.keys() & {"checks", "state"} and len(part.tokens) == 1
        ]
        draft.drop_parts([] if is_for_use else [part for part in lone if not part.tokens.has("verb")])
        if not is_for_use:
            draft.drop("checks", "attacked")
    if draft.has("name"):
        title = draft.part_with("name")
        has_a_colon = draft.line.at(title.end).has("colon|dash")
        if not draft.has("at", "save") and not (has_a_colon and draft.has(*OUTCOMES[:4], "dice", *LENGTHS)):
            place = draft.parts.index(title)
            draft.drop_parts(draft.parts[place : place + 1 + has_a_colon])


def _takes_bare_dice(item: ItemSpec, dice: Part) -> bool:
    """Beside a potion they may heal or hurt, and in «мешок к6 ягод» they count."""
    meanings = all_meanings(item.name)
    if item.kind == "armor" or any("money" in one.traits for one in meanings[:1]):
        return False
    is_counted = item.kind == "gear" and is_plural(item.name)
    if is_counted or (item.kind != "weapon" and dice.line.at(dice.end).has("noun|money")):
        return False
    is_swallowed = any("swallowed" in one.traits for one in meanings)
    return not is_swallowed or scan(item.name).has("harmful|type") or bool(item.heals or item.power)


def _settle_bonuses(item: ItemSpec, draft: Draft) -> None:
    if draft.has("plus"):
        named = scan(item.name).values("stat")
        own = list(item.bonuses) if len(item.bonuses) == 1 and item.kind != "weapon" else []
        implied = [*named, *(["armor"] * (item.kind == "armor")), *own, *filter(None, [item.usual_stat])]
        if implied:
            draft.rename("plus", implied[0])
    if draft.has("armor_class"):
        draft.rename("armor_class", "armor", armor_bonus(draft.fields["armor_class"]))
    if item.kind == "weapon" and draft.has("to_hit"):
        draft.rename("to_hit", draft.fields.get("checked") or item.usual_stat or "str")
    draft.drop("plus", "to_hit")
    # A length or a target in a clause by itself is that of the bonuses beside it.
    is_all_for_use = (
        draft.has(*LENGTHS, "at")
        and not any(
            part.fields.keys() & set(STATS) and part.fields.keys() & _OF_A_POWER for part in draft.parts
        )
        and not draft.has(*STATES, "checks", "attacked", "stuns", "skips", "damage", "heal")
    )
    for stat in STATS:
        if draft.has(stat) and item.kind != "consumable":
            part = draft.part_with(stat)
            is_its_own = item.kind in ("weapon", "armor") and part.start <= draft.parts[0].end + 2
            if not part.fields.keys() & _OF_A_POWER and (is_its_own or not is_all_for_use):
                draft.rename(stat, f"worn_{stat}")


def _drop_idle_clauses(draft: Draft) -> None:
    """Whom and when say nothing where nothing is done."""
    draft.drop("each_round")
    if not draft.has(*OUTCOMES, *EFFECTS, "save", "rounds", "extra"):
        draft.drop("at", "on_hit", "name", "half")


def _with_power(item: ItemSpec, power: Power, has_kind: bool) -> ItemSpec:
    """What a die or `heals` can say stays there, so that a plain item stays plain."""
    typed = {field: getattr(power, field) for field in power.model_dump(exclude_defaults=True)}
    if not typed:
        return item
    if not has_kind and item.charges is None and power.damage and power.at == "one" and not power.save:
        item = item.but(kind="weapon")
    elif not has_kind and item.charges is None and (power.heal or power.cures):
        item = item.but(kind="consumable")
    if item.power:
        old = item.power.but(damage=None, heal=None) if power.damage or power.heal else item.power
        return item.but(power=old.but(**typed))
    if typed.keys() == {"heal"} and item.kind != "weapon":
        return item.but(heals=power.heal)
    if typed.keys() == {"damage"} and item.usual_stat and item.kind != "consumable" and die_of(power.damage):
        return item.but(die=die_of(power.damage), heals=None)
    if not (power.damage or power.heal):
        # A power takes the place of the die and of healing, so it must carry them.
        strikes = item.kind == "weapon" and not power.is_help
        power = power.but(damage=f"d{item.die}") if strikes else power.but(heal=item.heals)
    return item.but(power=power, heals=None, die=None)


def spelled_out_item(name: str, facts: Draft) -> ItemSpec:
    """From the brackets of the program's own sentence. Raises ValidationError."""
    for stat in STATS:
        facts.rename(stat, f"worn_{stat}")
    if not die_of(facts.fields.get("die")):
        facts.drop("die")
    facts.drop("dice", "damage", "number", "plus", "extra", "to_hit", "armor_class")
    fields = facts.fields
    said: Fields = {
        "die": die_of(fields.get("die")),
        "heals": fields.get("heals"),
        "bonuses": _worn(fields),
    }
    return ItemSpec(
        name=name, kind=fields.get("kind", "gear"), description=facts.text(), **said, **_own_fields(fields)
    )


def given_by_name(item: ItemSpec, draft: Draft) -> Fields:
    """What the item has that no clause gave it."""
    fields: Fields = {"count": item.uses} if item.uses > 1 else {}
    fields |= {f"worn_{stat}": bonus for stat, bonus in item.bonuses.items()}
    fields |= {"checked": item.stat, "charges": item.charges, "refill": item.refill, "unknown": item.unknown}
    fields |= {"secret": item.secret, "words": item.description.removesuffix(draft.text()).strip()}
    if not draft.has("damage", "heal", "extra", "huge") and (effect := item.effect):
        is_all_given = item.power and not draft.has(*OUTCOMES, "at", "save")
        fields |= {"powers": [effect]} if is_all_given else {"damage": effect.damage, "heal": effect.heal}
    return {name: value for name, value in fields.items() if value and not draft.has(name)}
