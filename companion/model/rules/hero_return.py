"""A hero comes back from a player's home, while the game may have gone on without them."""

from typing import Any, Literal, NamedTuple

from companion.model.basics.values import Frozen
from companion.model.log.gear_events import ItemMoved
from companion.model.log.table_events import GearTaken, HeroAdded, SheetTaken
from companion.model.rules.packing import Packer, places
from companion.model.rules.play import Command, Play, replaced
from companion.model.rules.slots import put_in_stash
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.item import Item

Take = Literal["gear", "everything"]
# Fields in one group change together, or not at all.
_SHEET = (("name",), ("color",), ("notes",), ("coin",), ("conditions",), ("owed", "advancements"))
_LIFE = ("health", "state", "turns_left")


class HeroFile(Frozen):
    """`as_exported` tells what changed at home from what changed at the table."""

    hero: Hero
    as_exported: Hero

    @classmethod
    def of(cls, hero: Hero) -> "HeroFile":
        at_home = hero.with_each_item(Item.as_players_know_it).but(actions=0, benched=False)
        return cls(hero=at_home, as_exported=at_home)


class Merged(NamedTuple):
    """`not_taken` are the file's items that have since been used up, or lie elsewhere."""

    hero: Hero
    to_stash: list[Item]
    not_taken: list[Item]


def merge(campaign: Campaign, file: HeroFile, take: Take) -> Merged:
    """What changed at home is taken; what changed at the table stays. Wounds always stay."""
    present = campaign.find_hero(file.hero.id)
    own = {item.id: item for item in present.items()} if present else {}
    exported = {item.id: item for item in file.as_exported.items()} if present else {}
    in_play = {item.id for item in campaign.items()}
    packer, not_taken = Packer(), []
    for item, area, slot in places(file.hero):
        if item.id in own:
            here, left = own[item.id], exported.get(item.id)
            # The file holds next to nothing of an unknown item, and must not take its place.
            edited = take == "everything" and not here.unknown and here.as_players_know_it() == left
            packer.ask(item.but(secret=here.secret) if edited else _less_uses(here, item, left), area, slot)
        elif item.id in in_play or item.id in exported:
            not_taken.append(item)
        else:
            packer.ask(item, area, slot)
    at_the_table = places(present) if present else []
    for item, area, slot in at_the_table:
        left_at_home = item.id in exported and item.kind != "wis_spell"
        packer.ask(item, None if left_at_home else area, slot)
    sheet = _sheet(present, file) if present and take == "everything" else {}
    gear = packer.pack()
    hero = present or file.hero.but(actions=0, benched=False)
    return Merged(hero.but(**sheet, **gear), packer.to_stash, not_taken)


def _less_uses(own: Item, at_home: Item, exported: Item | None) -> Item:
    """What was spent at home is spent here too. The lower count stands, so nothing is spent twice."""
    if exported is None:
        return own
    if at_home.uses < min(exported.uses, own.uses):
        own = own.but(uses=at_home.uses)
    if at_home.charges is not None and at_home.charges < min(exported.charges or 0, own.charges or 0):
        own = own.but(charges=at_home.charges)
    return own


def _sheet(present: Hero, file: HeroFile) -> dict[str, Any]:
    def values(hero: Hero, fields: tuple[str, ...]) -> dict[str, Any]:
        return {field: getattr(hero, field) for field in fields}

    home, before = file.hero, file.as_exported
    sheet: dict[str, Any] = {}
    for group in (*_SHEET, ("max_health",)):
        if values(home, group) != values(before, group):
            sheet |= values(home, group)
    changed = {stat for stat in home.base | before.base if home.base.get(stat) != before.base.get(stat)}
    base = present.base | {stat: home.base.get(stat, 0) for stat in changed}
    sheet["base"] = {stat: value for stat, value in base.items() if value}
    sheet |= values(home if values(present, _LIFE) == values(before, _LIFE) else present, _LIFE)
    sheet["health"] = min(sheet["health"], sheet.get("max_health", present.max_health))
    return sheet


class ReturnHero(Command):
    """A hero who is not in the party joins it."""

    do = "return_hero"
    file: HeroFile
    take: Take = "gear"

    def apply(self, play: Play) -> None:
        hero, to_stash, _ = merge(play.campaign, self.file, self.take)
        heroes = play.campaign.heroes
        if play.campaign.find_hero(hero.id):
            play.update(heroes=replaced(heroes, hero))
            play.emit(GearTaken(hero=hero) if self.take == "gear" else SheetTaken(hero=hero))
        else:
            play.claim_id(hero.id, hero.name, play.campaign.scenes)
            play.update(heroes=(*heroes, hero))
            play.emit(HeroAdded(hero=hero))
        put_in_stash(play, *to_stash)
        for item in to_stash:
            play.emit(ItemMoved(item=item, hero=hero, area="stash"))
