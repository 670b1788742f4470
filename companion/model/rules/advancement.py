"""What a floor's fallen boss brings."""

from typing import Self

from pydantic import model_validator
from pydantic_core import PydanticCustomError

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import STAT_CAP, Id, Name, Positive, Stat
from companion.model.log.gear_events import ItemAdded
from companion.model.log.table_events import Advanced, FloorBeaten
from companion.model.rules.play import Play
from companion.model.rules.slots import BringsItems, put, put_in_stash
from companion.model.state.hero import Advancement
from companion.model.state.item import ItemSpec
from companion.model.state.scene import Target

OFFERED_HEALTH = 5


def require_within_cap(stat: Stat, base: int) -> None:
    if abs(base) > STAT_CAP:
        raise Refusal("stat_cap", stat=stat)


def reward_if_last_boss(play: Play, fallen: Target) -> None:
    campaign = play.campaign
    floor = campaign.scene.floor
    standing = any(
        target.boss and target.left and target.kind != "person" for target in campaign.scene.targets
    )
    if not fallen.boss or standing or floor in campaign.beaten_floors:
        return
    play.update(beaten_floors=(*campaign.beaten_floors, floor))
    for hero in campaign.heroes:
        if hero.takes_turns:
            play.update_hero(hero.id, owed=(*hero.owed, floor))
    play.emit(FloorBeaten(floor=floor))


class Advance(BringsItems):
    """A `gift` goes to the backpack, or to the stash if that is full."""

    do = "advance"
    hero: Id
    stat: Stat | None = None
    max_health: Positive | None = None
    note: Name | None = None
    gift: ItemSpec | None = None

    @model_validator(mode="after")
    def _one_choice(self) -> Self:
        if len(self.given("stat", "max_health", "note")) != 1:
            raise PydanticCustomError("one_of", "give one field", {"fields": "stat, max_health, note"})
        return self

    def apply(self, play: Play) -> None:
        hero = play.campaign.hero(self.hero)
        if not hero.owed:
            raise Refusal("no_advancement", name=hero.name)
        if self.stat:
            raised = hero.base.get(self.stat, 0) + 1
            require_within_cap(self.stat, raised)
            play.update_hero(hero.id, base={**hero.base, self.stat: raised})
        if self.max_health:
            health = hero.health + self.max_health if hero.state == "up" else 0
            play.update_hero(hero.id, max_health=hero.max_health + self.max_health, health=health)
        choice = self.given("stat", "max_health", "note")
        taken = Advancement(floor=hero.owed[0], **choice)
        play.update_hero(hero.id, owed=hero.owed[1:], advancements=(*hero.advancements, taken))
        play.emit(Advanced(hero=hero, **choice))
        if self.gift:
            item = self.gift.as_item(play.new_id(self.gift.name))
            if item.kind == "wis_spell" or None in hero.backpack:
                area = put(play, item, hero.id, "backpack", join=self.join)
                play.emit(ItemAdded(item=item, to=hero, area=area))
            else:
                put_in_stash(play, item, join=self.join)
                play.emit(ItemAdded(item=item, area="stash"))
