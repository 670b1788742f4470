"""Making, editing, seating and removing heroes."""

from collections import Counter

from pydantic import Field

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import Amount, Color, Id, Name, Positive, Stat, Text
from companion.model.log.table_events import (
    HeroAdded,
    HeroBenched,
    HeroEdited,
    HeroRemoved,
    HeroReturned,
    HeroSeated,
    PlaceTaken,
    StatSet,
)
from companion.model.rules.advancement import require_within_cap
from companion.model.rules.giving_conditions import end_conditions_from
from companion.model.rules.packing import Packer, places
from companion.model.rules.play import Command, Play, without
from companion.model.rules.rounds import settle_turn
from companion.model.rules.slots import BringsItems, put_in_stash
from companion.model.state.campaign import Campaign
from companion.model.state.hero import COLORS, EMPTY_SLOTS, Hero


def _checked(stats: dict[Stat, int]) -> dict[Stat, int]:
    for stat, value in stats.items():
        require_within_cap(stat, value)
    return {stat: value for stat, value in stats.items() if value}


def free_color(campaign: Campaign) -> str:
    worn = Counter(hero.color for hero in campaign.heroes)
    return min(COLORS, key=worn.__getitem__)


class AddHero(Command):
    do = "add_hero"
    id: Id | None = None
    name: Name
    stats: dict[Stat, int] = Field(default_factory=dict)
    color: Color | None = None

    def apply(self, play: Play) -> None:
        heroes = play.campaign.heroes
        hero = Hero(
            id=play.claim_id(self.id, self.name, play.campaign.scenes),
            name=self.name,
            base=_checked(self.stats),
            color=self.color or free_color(play.campaign),
        )
        play.update(heroes=(*heroes, hero))
        play.emit(HeroAdded(hero=hero))


class SetStat(Command):
    do = "set_stat"
    hero: Id
    stat: Stat
    value: int

    def apply(self, play: Play) -> None:
        base = _checked({**play.campaign.hero(self.hero).base, self.stat: self.value})
        play.emit(StatSet(hero=play.update_hero(self.hero, base=base), stat=self.stat, value=self.value))


class EditHero(Command):
    """Changes only the fields given."""

    do = "edit_hero"
    hero: Id
    name: Name | None = None
    color: Color | None = None
    stats: dict[Stat, int] | None = None
    max_health: Positive | None = None
    notes: Text | None = None

    def apply(self, play: Play) -> None:
        hero = play.campaign.hero(self.hero)
        changes = self.given("name", "color", "max_health", "notes")
        if self.stats is not None:
            changes["base"] = _checked({**hero.base, **self.stats})
        if self.max_health:
            unhurt = hero.health == hero.max_health
            changes["health"] = self.max_health if unhurt else min(hero.health, self.max_health)
        play.emit(HeroEdited(hero=play.update_hero(hero.id, **changes)))


class SeatHero(Command):
    """`seat` counts from 0; one past the end is the last."""

    do = "seat_hero"
    hero: Id
    seat: Amount

    def apply(self, play: Play) -> None:
        hero = play.campaign.hero(self.hero)
        others = without(play.campaign.heroes, hero.id)
        play.update(heroes=(*others[: self.seat], hero, *others[self.seat :]))
        play.emit(HeroSeated(hero=hero, seat=min(self.seat, len(others)) + 1))


class BenchHero(Command):
    do = "bench_hero"
    hero: Id
    benched: bool = True

    def apply(self, play: Play) -> None:
        hero = play.update_hero(self.hero, benched=self.benched)
        play.emit(HeroBenched(hero=hero) if self.benched else HeroReturned(hero=hero))
        settle_turn(play)


class RemoveHero(BringsItems):
    """The gear stays with the party, in the stash. Absorbed spells can't be moved, and go with the hero."""

    do = "remove_hero"
    hero: Id

    def apply(self, play: Play) -> None:
        hero = play.campaign.hero(self.hero)
        gear = [item for item in hero.equipped + hero.backpack if item]
        play.update(heroes=without(play.campaign.heroes, hero.id))
        put_in_stash(play, *gear, join=self.join)
        play.emit(HeroRemoved(hero=hero, count=len(gear)))
        end_conditions_from(play, hero.id)
        settle_turn(play)


class TakePlace(BringsItems):
    """`hero` gets the seat and the gear of `target`, who goes to the bench with their absorbed spells.

    Each thing keeps its slot where that is free and allowed; what finds no room goes to the stash.
    """

    do = "take_place"
    hero: Id
    target: Id

    def apply(self, play: Play) -> None:
        heir, former = play.campaign.hero(self.hero), play.campaign.hero(self.target)
        if heir is former:
            raise Refusal("wrong_targets")
        packer = Packer()
        for item, area, slot in (*places(heir), *places(former.but(absorbed=()))):
            packer.ask(item, area, slot)
        seated = heir.but(**packer.pack(), benched=False)
        others = without(play.campaign.heroes, heir.id)
        benched = former.but(equipped=EMPTY_SLOTS, backpack=EMPTY_SLOTS, benched=True)
        play.update(heroes=(*(seated if hero is former else hero for hero in others), benched))
        put_in_stash(play, *packer.to_stash, join=self.join)
        play.emit(PlaceTaken(hero=heir, target=former))
        settle_turn(play)
