"""Bringing an edited campaign back within the slot rules. What doesn't fit goes to the stash."""

from typing import Any

from companion.model.basics.values import MAX_HEROES, MAX_WEAPONS, SLOT_AREAS, SLOTS
from companion.storage.errors import Notice


def stash_excess(campaign: Any) -> list[Notice]:
    """Changes the raw JSON in place. Anything of an unexpected shape is left for validation to name."""
    if not isinstance(campaign, dict):
        return []
    heroes, stash = campaign.get("heroes"), campaign.setdefault("stash", [])
    if not isinstance(heroes, list) or not isinstance(stash, list):
        return []
    notices = []
    for hero in heroes[:MAX_HEROES]:
        if isinstance(hero, dict) and (excess := _take_excess(hero)):
            stash += excess
            names = [item.get("name") for item in excess]
            notices.append(Notice("moved_to_stash", {"hero": hero.get("name"), "items": names}))
    return notices


def _take_excess(hero: dict[str, Any]) -> list[dict[str, Any]]:
    excess = []
    for area in SLOT_AREAS:
        if not _holds_items(slots := hero.get(area)):
            continue
        weapons = 0
        for index, item in enumerate(slots := list(slots or ())):
            kind = item and item.get("kind")
            weapons += area == "equipped" and kind == "weapon"
            if kind == "wis_spell" or (kind == "weapon" and weapons > MAX_WEAPONS):
                excess.append(item)
                slots[index] = None
        hero[area] = slots[:SLOTS] + [None] * (SLOTS - len(slots))
        for item in slots[SLOTS:]:
            if item is not None and None in hero[area]:
                hero[area][hero[area].index(None)] = item
            elif item is not None:
                excess.append(item)
    if _holds_items(hero.get("absorbed")):
        absorbed = [item for item in hero["absorbed"] if item is not None]
        excess += [item for item in absorbed if item.get("kind") != "wis_spell"]
        hero["absorbed"] = [item for item in absorbed if item.get("kind") == "wis_spell"]
    return excess


def _holds_items(slots: Any) -> bool:
    return isinstance(slots, list) and all(item is None or isinstance(item, dict) for item in slots)
