"""Making, moving, editing and removing items."""

from typing import Annotated, ClassVar, Self

from pydantic import Field

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_PILE, Area, Id, Slot, SlotArea
from companion.model.log.gear_events import (
    AmmoSet,
    Identified,
    ItemAdded,
    ItemEdited,
    ItemMoved,
    ItemRemoved,
    ItemsAdded,
    LootHidden,
)
from companion.model.rules.actions import use_actions
from companion.model.rules.play import Command, Play
from companion.model.rules.slots import (
    BringsItems,
    piled,
    plan_landing,
    put,
    put_in_stash,
    replace_at,
    require_movable,
    set_slot,
)
from companion.model.state.campaign import Whereabouts
from companion.model.state.hero import Hero
from companion.model.state.item import ItemSpec

_MOST_NAMED = 20


class AddItem(BringsItems, ItemSpec):
    do: ClassVar[str] = "add_item"
    id: Id | None = None
    hero: Id | None = None
    area: Area | None = None
    slot: Slot | None = None

    @classmethod
    def of(cls, spec: ItemSpec, **where: object) -> "AddItem":
        return cls.model_validate({**spec.spec_fields(), **where})

    def apply(self, play: Play) -> None:
        hero = play.campaign.hero(self.hero) if self.hero else None
        item = self.as_item(play.claim_id(self.id, self.name))
        if hero is None or (self.area == "stash" and item.kind != "wis_spell"):
            put_in_stash(play, item, join=self.join)
            play.emit(ItemAdded(item=item, area="stash"))
        else:
            wanted: SlotArea = "equipped" if self.area == "equipped" else "backpack"
            area = put(play, item, hero.id, wanted, self.slot, self.join)
            play.emit(ItemAdded(item=item, to=hero, area=area))


class AddItems(BringsItems):
    """Many items at once: into the stash, or as the hidden loot of a `scene`."""

    do = "add_items"
    items: Annotated[tuple[ItemSpec, ...], Field(min_length=1)]
    scene: Id | None = None

    def apply(self, play: Play) -> None:
        pile = play.campaign.scene_by_id(self.scene).loot if self.scene else play.campaign.stash
        if len(pile) + len(self.items) > MAX_PILE:
            raise Refusal("pile_full", limit=MAX_PILE)
        items = tuple(spec.as_item(play.new_id(spec.name)) for spec in self.items)
        if self.scene:
            scene = play.update_scene(self.scene, loot=piled(pile, items, self.join))
            play.emit(LootHidden(scene=scene, names=[item.name for item in items[:_MOST_NAMED]]))
        else:
            put_in_stash(play, *items, join=self.join)
            play.emit(ItemsAdded(count=len(items)))

    def in_scene(self, scene_id: str) -> Self:
        """With no `scene` it fills the stash, wherever the party is."""
        return self


class MoveItem(Command):
    do = "move_item"
    item: Id
    area: Area
    hero: Id | None = None
    slot: Slot | None = None

    def apply(self, play: Play) -> None:
        source = play.campaign.locate(self.item)
        hero = play.campaign.hero(self.hero) if self.hero else source.owner
        require_movable(source)
        if hero and source.item.kind == "wis_spell":
            replace_at(play, source, None)
            play.emit(ItemMoved(item=source.item, to=hero, area=put(play, source.item, hero.id, "backpack")))
        elif self.area == "stash":
            if source.area != "stash":
                replace_at(play, source, None)
                put_in_stash(play, source.item)
            play.emit(ItemMoved(item=source.item, hero=source.owner, area="stash"))
            if source.owner and source.area == "backpack":
                use_actions(play, source.owner.id)
        elif hero:
            self._to_slot(play, source, hero, self.area)
        else:
            raise Refusal("invalid", place="hero", problem="missing", limits={})

    def _to_slot(self, play: Play, source: Whereabouts, hero: Hero, area: SlotArea) -> None:
        slot, displaced = plan_landing(source, hero, area, self.slot)
        # Both leave before either lands, so that a swap of weapons never holds four.
        set_slot(play, hero.id, area, slot, None)
        replace_at(play, source, displaced)
        set_slot(play, hero.id, area, slot, source.item)
        play.emit(ItemMoved(item=source.item, hero=source.owner, to=hero, area=area, swapped=displaced))
        if source.owner and source.owner.id == hero.id and source.area == area:
            return
        if source.owner and source.area == "backpack":
            use_actions(play, source.owner.id)
        if displaced and area == "backpack":
            use_actions(play, hero.id)


class EditItem(Command):
    """Replace all but the id. A change of kind obeys the same limits as a move."""

    do = "edit_item"
    item: Id
    to: ItemSpec

    def apply(self, play: Play) -> None:
        place = play.campaign.locate(self.item)
        item = self.to.as_item(self.item)
        if place.owner is None or item.kind == place.item.kind:
            replace_at(play, place, item)
        else:
            replace_at(play, place, None)
            slot = None if place.area == "absorbed" else place.slot
            put(play, item, place.owner.id, "equipped" if place.area == "equipped" else "backpack", slot)
        if place.item.unknown and not item.unknown:
            play.emit(Identified(item=item, concerns=(place,)))
        elif item.ammo and item.ammo != place.item.ammo and not item.unknown:
            play.emit(AmmoSet(item=item, ammo=item.ammo, concerns=(place,)))
        else:
            play.emit(ItemEdited(item=item, hero=place.owner, concerns=(place,)))


class RemoveItem(Command):
    do = "remove_item"
    item: Id

    def apply(self, play: Play) -> None:
        place = play.campaign.locate(self.item)
        replace_at(play, place, None)
        play.emit(ItemRemoved(item=place.item, hero=place.owner, concerns=(place,)))
