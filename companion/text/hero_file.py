"""What a returning hero file would change, in words."""

from typing import NamedTuple

from companion.model.basics.values import SLOT_AREAS, STATS
from companion.model.rules.hero_return import HeroFile, Merged, merge
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.text import words
from companion.text.language import _, pgettext
from companion.text.things import condition_label, item_label, item_summary


class Differences(NamedTuple):
    """What taking the `gear` changes; what more taking the `sheet` changes; what `stays` as it is here."""

    gear: list[str]
    sheet: list[str]
    stays: list[str]


def differences(campaign: Campaign, file: HeroFile) -> Differences:
    present = campaign.find_hero(file.hero.id)
    gear, everything = merge(campaign, file, "gear"), merge(campaign, file, "everything")
    stays = [_not_taken(campaign, item) for item in gear.not_taken]
    if present is None:
        return Differences(_gear_lines(None, gear), [], stays)
    if _health(everything.hero) != _health(file.hero):
        kept = _("Health stays {here}; the file has {there}")
        stays.insert(0, kept.format(here=_health(everything.hero), there=_health(file.hero)))
    return Differences(_gear_lines(present, gear), _sheet_lines(gear.hero, everything.hero), stays)


def _not_taken(campaign: Campaign, item: Item) -> str:
    place = campaign.find_item(item.id)
    if place is None or place.scene:
        where = _("used up or gone since")
    elif place.owner:
        where = _("{name} has it now").format(name=place.owner.name)
    else:
        where = _("it is in the stash now")
    return f"{item.name}: {where}"


def _where(hero: Hero | None) -> dict[str, tuple[str, int]]:
    if hero is None:
        return {}
    places: dict[str, tuple[str, int]] = {item.id: ("absorbed", 0) for item in hero.absorbed}
    for area in SLOT_AREAS:
        places |= {item.id: (area, slot) for slot, item in enumerate(hero.slots(area)) if item}
    return places


def _count(item: Item) -> int:
    return item.uses if item.charges is None else item.charges


def _gear_lines(present: Hero | None, merged: Merged) -> list[str]:
    before, after = _where(present), _where(merged.hero)
    counts = {item.id: _count(item) for item in present.items()} if present else {}
    lines, reordered = [], False
    for item in (*merged.hero.items(), *merged.to_stash):
        area = words.area_name(after.get(item.id, ("stash", 0))[0]).lower()
        if item.id not in before:
            new = _("New: {item} ({facts}) → {area}")
            lines.append(new.format(item=item.name, facts=item_summary(item), area=area))
        elif item.id not in after or before[item.id][0] != after[item.id][0]:
            lines.append(f"{item_label(item)}: {words.area_name(before[item.id][0]).lower()} → {area}")
        else:
            reordered |= before[item.id] != after[item.id]
        if counts.get(item.id, _count(item)) != _count(item):
            spent = _("{item}: used at home, ×{before} → ×{after}")
            lines.append(spent.format(item=item.name, before=counts[item.id], after=_count(item)))
    return lines + [_("Items change slots")] * reordered


def _health(hero: Hero) -> str:
    state = "" if hero.state == "up" else f" ({words.life_state(hero.state, hero.turns_left).lower()})"
    return f"{hero.health}/{hero.max_health}{state}"


def _facts(hero: Hero) -> dict[str, str]:
    taken = (words.advancement_name(step.stat, step.max_health, step.note) for step in hero.advancements)
    return {
        pgettext("hero", "Name"): hero.name,
        _("Health"): _health(hero),
        **{words.stat_name(stat): words.signed(hero.base.get(stat, 0)) for stat in STATS},
        _("The coin"): _("yes") if hero.coin else _("no"),
        _("Conditions"): ", ".join(map(condition_label, hero.conditions)),
        _("Advancement"): ", ".join(taken),
        _("Advancements owed"): str(len(hero.owed)),
        _("Notes"): hero.notes,
        _("Colour"): hero.color,
    }


def _sheet_lines(before: Hero, after: Hero) -> list[str]:
    old, items = _facts(before), {item.id: item for item in before.items()}
    lines = [
        f"{name}: {old[name] or '—'} → {now or '—'}"
        for name, now in _facts(after).items()
        if now != old[name]
    ]
    for item in after.items():
        if (was := items.get(item.id, item)) != item:
            then, now = (item_summary(one, whole=was.ammo != item.ammo) for one in (was, item))
            lines.append(f"{was.name} ({then}) → {item.name} ({now})")
    return lines
