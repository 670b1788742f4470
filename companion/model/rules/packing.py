"""Laying out a whole kit at once, as near to where each thing wants to be as the rules allow."""

from companion.model.basics.values import MAX_WEAPONS, SLOT_AREAS, SlotArea
from companion.model.state.hero import EMPTY_SLOTS, Hero, count_weapons
from companion.model.state.item import Item


def places(hero: Hero) -> list[tuple[Item, SlotArea, int]]:
    slotted = [
        (item, area, slot) for area in SLOT_AREAS for slot, item in enumerate(hero.slots(area)) if item
    ]
    return slotted + [(item, "backpack", 0) for item in hero.absorbed]


class Packer:
    """Gives each item the slot it asks for, else another that the rules allow, else the stash."""

    def __init__(self) -> None:
        self._asked: dict[str, tuple[Item, SlotArea | None, int]] = {}
        self._slots: dict[SlotArea, list[Item | None]] = {area: list(EMPTY_SLOTS) for area in SLOT_AREAS}
        self.to_stash: list[Item] = []

    def ask(self, item: Item, area: SlotArea | None, slot: int) -> None:
        """Only an item's first wish counts. With no `area` it goes to the stash."""
        self._asked.setdefault(item.id, (item, area, slot))

    def pack(self) -> dict[str, tuple[Item | None, ...]]:
        absorbed, waiting = [], []
        for item, area, slot in self._asked.values():
            if item.kind == "wis_spell":
                absorbed.append(item)
            elif area is None:
                self.to_stash.append(item)
            elif not self._put(item, area, slot):
                waiting.append((item, area))
        for item, area in waiting:
            areas: tuple[SlotArea, ...] = (area, "backpack")
            if not any(self._put(item, tried, slot) for tried in areas for slot in range(len(EMPTY_SLOTS))):
                self.to_stash.append(item)
        return {"absorbed": tuple(absorbed), **{area: tuple(held) for area, held in self._slots.items()}}

    def _put(self, item: Item, area: SlotArea, slot: int) -> bool:
        slots = self._slots[area]
        if slots[slot] or (area == "equipped" and count_weapons([*slots, item]) > MAX_WEAPONS):
            return False
        slots[slot] = item
        return True
