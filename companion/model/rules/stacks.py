"""Like things in one slot: counting, splitting, merging and sharing them out."""

from typing import Annotated, Self

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_AMOUNT, MAX_HEROES, Amount, Area, Id, Positive, Slot
from companion.model.log.gear_events import Counted, SharedOut, StackMoved
from companion.model.rules.actions import use_actions
from companion.model.rules.play import Command, Play
from companion.model.rules.slots import (
    BringsItems,
    put,
    put_in_stash,
    require_movable,
    set_uses,
    stack_to_join,
)
from companion.model.state.campaign import Whereabouts
from companion.model.state.hero import Hero
from companion.model.state.item import Item


def _pay_for_unpacking(play: Play, source: Whereabouts, taker: Hero | None, area: str) -> None:
    stays_packed = taker and source.owner and taker.id == source.owner.id and area == "backpack"
    if source.owner and source.area == "backpack" and not stays_packed:
        use_actions(play, source.owner.id)


class SetCount(Command):
    """It uses no action (L6). With 0 `uses` the item is gone.

    `by` changes whatever the count is by then, and so keeps what someone else has changed meanwhile.
    """

    do = "set_count"
    item: Id
    uses: Amount | None = None
    charges: Amount | None = None
    by: Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)] | None = None

    @model_validator(mode="after")
    def _sets_or_changes(self) -> Self:
        for count in self.given("uses", "charges"):
            if self.by is not None:
                raise PydanticCustomError("not_both", "give one field at most", {"fields": f"{count}, by"})
        return self

    def counts_for(self, item: Item) -> dict[str, int]:
        """Its new `uses`, `charges` or both. With nothing given, the log still says how many there are."""
        if self.by is None:
            return self.given("uses", "charges") or {"uses": item.uses}
        if item.shown_count + self.by < 0:
            raise Refusal("too_few", count=item.shown_count, item=item.name)
        return {"charges" if item.shows_charges else "uses": item.shown_count + self.by}

    def apply(self, play: Play) -> None:
        place = play.campaign.locate(self.item)
        counts = self.counts_for(place.item)
        item = place.item.but(charges=counts.get("charges", place.item.charges))
        set_uses(play, place._replace(item=item), counts.get("uses", item.uses))
        for what, after in counts.items():
            before = getattr(place.item, what) or 0
            play.emit(
                Counted(item=item, hero=place.owner, what=what, before=before, after=after, concerns=(place,))
            )


class SplitItem(BringsItems):
    """What lies in a `slot` that is asked for goes to the stash, since nothing can swap with half a stack."""

    do = "split_item"
    item: Id
    uses: Positive
    area: Area
    id: Id | None = None
    hero: Id | None = None
    slot: Slot | None = None

    def apply(self, play: Play) -> None:
        source = play.campaign.locate(self.item)
        hero = play.campaign.hero(self.hero) if self.hero else source.owner
        require_movable(source)
        if self.uses >= source.item.uses:
            raise Refusal("invalid", place="uses", problem="whole_stack", limits={})
        part = source.item.but(id=play.claim_id(self.id, self.item), uses=self.uses)
        set_uses(play, source, source.item.uses - self.uses)
        # A part that is put beside the rest is meant to stay apart.
        stays_there = source.owner is None if self.area == "stash" else hero is source.owner
        join = self.join and not stays_there
        if self.area == "stash" and not (hero and part.kind == "wis_spell"):
            put_in_stash(play, part, join=join)
            hero = None
        elif hero:
            put(play, part, hero.id, "equipped" if self.area == "equipped" else "backpack", self.slot, join)
        else:
            raise Refusal("invalid", place="hero", problem="missing", limits={})
        play.emit(StackMoved(item=part, count=self.uses, hero=source.owner, to=hero))
        _pay_for_unpacking(play, source, hero, self.area)


class MergeItems(Command):
    do = "merge_items"
    item: Id
    into: Id

    def apply(self, play: Play) -> None:
        source, goal = play.campaign.locate(self.item), play.campaign.locate(self.into)
        if self.item == self.into:
            raise Refusal("invalid", place="into", problem="duplicate_id", limits={"id": self.into})
        if not source.item.is_like(goal.item):
            raise Refusal(
                "not_alike", has_charges=source.item.name == goal.item.name and goal.item.charges is not None
            )
        require_movable(source)
        set_uses(play, goal, goal.item.uses + source.item.uses)
        set_uses(play, source, 0)
        count = source.item.uses
        play.emit(StackMoved(item=goal.item, count=count, hero=source.owner, to=goal.owner, concerns=(goal,)))
        _pay_for_unpacking(play, source, goal.owner, goal.area)


class ShareItem(Command):
    """Equal shares go to backpacks, and join like stacks there. The remainder stays."""

    do = "share_item"
    item: Id
    heroes: Annotated[tuple[Id, ...], Field(max_length=MAX_HEROES)] | None = None

    def apply(self, play: Play) -> None:
        campaign = play.campaign
        source = campaign.locate(self.item)
        takers = (
            campaign.living if self.heroes is None else list(map(campaign.hero, dict.fromkeys(self.heroes)))
        )
        require_movable(source)
        item = source.item
        each = item.uses // len(takers) if takers else 0
        # One who has the stack in their backpack keeps their share in it.
        keeper = source.owner if source.area == "backpack" else None
        others = [hero for hero in takers if hero is not keeper] if each else []
        set_uses(play, source, item.uses - each * len(others))
        for hero in others:
            if like := stack_to_join(hero.backpack, item, "backpack"):
                set_uses(play, play.campaign.locate(like.id), like.uses + each)
            else:
                put(play, item.but(id=play.new_id(hero.id), uses=each), hero.id, "backpack")
        names, left = [hero.name for hero in takers], item.uses - each * len(takers)
        play.emit(SharedOut(item=item, each=each, names=names, left=left, concerns=() if each else (source,)))
        if others:
            _pay_for_unpacking(play, source, None, "backpack")
