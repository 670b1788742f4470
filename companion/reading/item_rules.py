"""What follows an item's name, or stands in its Effect cell: its numbers, its bonuses and its power."""

from companion.model.basics.values import DAMAGE_DICE, MAX_NAME, STATS, Stat
from companion.model.state.item import ItemSpec
from companion.model.state.power import Power
from companion.reading.conditions import EFFECTS, LENGTHS
from companion.reading.draft import Draft, Part, end_of_words, with_words
from companion.reading.patterns import Fields, picked, table
from companion.reading.powers import AMOUNTS, OUTCOMES, STATES, Owner, rules_of, settle
from companion.reading.things import all_meanings, is_plural, item_meaning, says_healing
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
    says_if = words.has("if|while") and words.at(0).has("if|when|while|prep|only")
    is_a_proviso = says_if and not words.has("dice|added|signed") and line.at(end).has("comma|dash")
    leads_in = is_a_proviso or line.at(end).has("colon")
    if leads_in and not line.at(end + 1).has(BREAKS):
        end = end_of_words(line, end + 1)
    return draft.keep(place, end)


def with_rules(item: ItemSpec, draft: Draft, has_kind: bool) -> ItemSpec:
    """Unless it `has_kind`, dice may make the item a weapon or a consumable. Raises ValidationError."""
    suffix = f" {draft.fields['plus']:+}" if draft.has("plus") and not _adds_to_its_dice(item, draft) else ""
    _settle_stack(item, draft)
    _settle_power(item, draft)
    _settle_bonuses(item, draft)
    owner = _as_an_owner(item)
    settle(draft, owner)
    _drop_idle_clauses(draft)
    fields = draft.fields
    changes = _own_fields(fields) | {"bonuses": item.bonuses | worn_bonuses(fields)}
    if item.refill and fields.get("charges"):
        changes["max_charges"] = fields["charges"]
    if "secret" in fields:
        changes["secret"] = "; ".join(
            part.fields["secret"] for part in draft.parts if "secret" in part.fields
        )
    if "huge" in fields:
        changes["die"] = HUGE_DIE
    changes["name"] = f"{item.name}{suffix}"[:MAX_NAME]
    changes["description"] = with_words(item.description, draft.text())
    return _with_power(item.but(**changes), rules_of(draft, owner).but(on_hit=False), has_kind)


def _as_an_owner(item: ItemSpec) -> Owner:
    effect = item.effect or Power()
    heals = item.kind != "weapon" and (bool(effect.heal) or says_healing(item.name))
    damage = None if item.heals else effect.damage or (f"d{item.die}" if item.die else None)
    return Owner(item.name, heals, is_item=True, damage=damage)


def _own_fields(fields: Fields) -> Fields:
    own = picked(fields, "charges", "refill", "max_charges", "lore", "ammo")
    own |= {"stat": fields["checked"]} if "checked" in fields else {}
    return own | ({"unknown": True} if "unknown" in fields else {})


def worn_bonuses(fields: Fields) -> dict[Stat, int]:
    return {stat: fields[f"worn_{stat}"] for stat in STATS if f"worn_{stat}" in fields}


def _adds_to_its_dice(item: ItemSpec, draft: Draft) -> bool:
    """`potion 2d4 +2`, while `sword d8 +2` is a bonus."""
    place = draft.part_with("plus").start
    return item.kind != "weapon" and draft.line.at(place - 1).has("dice")


def _is_a_count(item: ItemSpec, number: Part) -> bool:
    """After a weapon or armor it may be a die or a bonus, and «ключ от комнаты 12» is one key."""
    comes_in_many = any("many" in meaning.traits for meaning in all_meanings(item.name))
    is_numbered = scan(item.name).has("from|period|foreign")
    return bool(number.depth) or ((comes_in_many or item.kind not in ("weapon", "armor")) and not is_numbered)


def _settle_stack(item: ItemSpec, draft: Draft) -> None:
    if draft.has("number") and not draft.has("save", "otherwise"):
        if _is_a_count(item, draft.part_with("number")):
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
    if item.kind != "weapon":
        draft.drop("on_hit")
    elif draft.has("on_hit") and draft.has("heal"):
        draft.drop("on_hit", "heal")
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
    if draft.has("dice") and not (draft.has("at", "save") or _takes_bare_dice(item, draft.part_with("dice"))):
        draft.drop("dice")
    if item.kind in ("weapon", "armor", "tool", "gear") and not draft.has("save", "charges", "at", "on_hit"):
        _drop_what_it_is_like(draft)
    if draft.has("name"):
        _settle_title(draft, draft.part_with("name"))


def _drop_what_it_is_like(draft: Draft) -> None:
    """«Лук, лёгкий», "ring, cursed" and «факел горит 6 раундов» give nobody a condition."""
    states = [part for part in draft.parts if "state" in part.fields]
    draft.drop_parts([part for part in states if part.tokens.has("happens")])
    if not draft.has(*LENGTHS):
        draft.drop("checks", "attacked", "each_round")
        if not states:
            draft.drop("tick", "mend")
        draft.drop_parts(
            [part for part in states if len(part.tokens) == 1 and not part.tokens.has("inflicts")]
        )


def _settle_title(draft: Draft, title: Part) -> None:
    """Words that name no power may limit what follows their colon: «ночью: +1 лов»."""
    has_a_colon = draft.line.at(title.end).has("colon|dash")
    if not (draft.has("at", "save") or (has_a_colon and draft.has(*AMOUNTS, *STATES, *LENGTHS, "dice"))):
        place = draft.parts.index(title)
        draft.drop_parts(draft.parts[place : place + 2] if has_a_colon else [title])


def _takes_bare_dice(item: ItemSpec, dice: Part) -> bool:
    """Beside a potion they may heal or hurt, and in «мешок к6 ягод» they count."""
    meanings = all_meanings(item.name)
    if item.kind == "armor" or any("money" in one.traits for one in meanings[:1]):
        return False
    is_counted = item.kind == "gear" and is_plural(item.name)
    if is_counted or (item.kind != "weapon" and dice.line.at(dice.end).has("noun|money")):
        return False
    is_unknown = item.kind == "consumable" and not item_meaning(item.name)
    is_swallowed = is_unknown or any("swallowed" in one.traits for one in meanings)
    tells_which = scan(item.name).has("harmful|type") or says_healing(item.name) or item.heals or item.power
    return not is_swallowed or bool(tells_which)


def _stat_of_a_bare_bonus(item: ItemSpec) -> str | None:
    """«Кольцо силы +1», «кольчуга +2», "sword +1"."""
    if named := scan(item.name).values("stat"):
        return str(named[0])
    if item.kind == "armor":
        return "armor"
    return next(iter(item.bonuses)) if len(item.bonuses) == 1 and item.kind != "weapon" else item.usual_stat


def _settle_bonuses(item: ItemSpec, draft: Draft) -> None:
    if draft.has("plus") and (stat := _stat_of_a_bare_bonus(item)):
        draft.rename("plus", stat)
    draft.rename("armor_class", "armor", armor_bonus(draft.fields.get("armor_class", 0)))
    if item.kind == "weapon":
        draft.rename("to_hit", str(draft.fields.get("checked", item.usual_stat)))
    draft.drop("plus", "to_hit")
    if item.kind == "consumable":
        return
    with_bonuses = [part for part in draft.parts if part.fields.keys() & set(STATS)]
    alone = [part for part in with_bonuses if not part.fields.keys() & _OF_A_POWER]
    # A length or a target that has nothing else to be about is that of the bonuses.
    has_an_effect = (
        draft.has(*STATES, *AMOUNTS, "checks", "attacked", "stuns", "skips") or alone != with_bonuses
    )
    are_a_conditions = draft.has(*LENGTHS, "at") and not has_an_effect
    for part in alone:
        is_beside_the_name = item.kind in ("weapon", "armor") and part.start <= draft.parts[0].end + 2
        if is_beside_the_name or not are_a_conditions:
            part.fields = {
                f"worn_{name}" if name in STATS else name: one for name, one in part.fields.items()
            }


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
    said: Fields = (
        _own_fields(fields) | picked(fields, "kind", "heals", "secret") | {"die": die_of(fields.get("die"))}
    )
    return ItemSpec(name=name, bonuses=worn_bonuses(fields), description=facts.text(), **said)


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
