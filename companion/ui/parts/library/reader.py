"""The reader of typed lines, as a desk uses it. It knows the campaign's things and the library's."""

from typing import Any

from companion.exchange.library import known_things
from companion.model.basics.values import SlotArea
from companion.model.state.condition import ConditionSpec
from companion.model.state.hero import Hero
from companion.model.state.power import Power
from companion.model.state.scene import FoeSpec
from companion.reading.conditions import read_condition
from companion.reading.draft import Read
from companion.reading.fields import (
    Typed,
    enders,
    typed_arrival,
    typed_items,
    typed_kit,
    typed_loot,
    typed_targets,
)
from companion.reading.foe_rules import named_target
from companion.reading.foes import read_foes
from companion.reading.items import read_items
from companion.reading.known import Known, KnownInCampaign
from companion.reading.links.finding import find_links
from companion.reading.links.link import Arrival, Link
from companion.reading.links.surroundings import Surroundings
from companion.reading.powers import Owner, read_power
from companion.ui.desk.desk import Desk
from companion.ui.kit.field_hint import Hint
from companion.ui.parts.library.desk_library import DeskLibrary
from companion.ui.parts.reading_hint import hint_for


class LineReader:
    """Each raises Refusal for a line that is past the limits."""

    def __init__(self, desk: Desk, store: DeskLibrary) -> None:
        self._desk, self._library = desk, store.library
        self._entries: object = None
        self._campaign: object = None
        self._in_library = self._known = Known()
        self._around: Surroundings | None = None
        self._around_campaign: object = None

    def _follow_the_library(self) -> None:
        self._library.refresh()
        if self._entries is not self._library.things:
            self._entries = self._library.things
            self._campaign = self._around_campaign = None
            self._in_library = known_things(self._library.things)

    def _surroundings(self) -> Surroundings:
        """Asked for at each redrawing, so it is made, and the library's file looked at, once for a change."""
        if self._around is None or self._around_campaign is not self._desk.campaign:
            self._follow_the_library()
            self._around_campaign = self._desk.campaign
            self._around = Surroundings.of(self._desk.campaign, self._in_library)
        return self._around

    def _names(self) -> Known:
        self._follow_the_library()
        if self._campaign is not self._desk.campaign:
            self._campaign = self._desk.campaign
            self._known = KnownInCampaign(self._desk.campaign, self._in_library)
        return self._known

    def library(self) -> Known:
        """Without the campaign's things, so that notes read the same before and after their import."""
        self._follow_the_library()
        return self._in_library

    def items(
        self, text: str, hero: Hero | None = None, area: SlotArea = "backpack", slot: int | None = None
    ) -> Typed:
        return typed_items(text, self._names(), hero, area, slot)

    def kit(self, text: str, hero_id: str) -> Typed:
        return typed_kit(text, self._names(), hero_id)

    def loot(self, text: str, scene: str) -> Typed:
        return typed_loot(text, self._names(), scene)

    def targets(self, text: str, scene: str | None = None) -> Typed:
        return typed_targets(text, self._names(), self._desk.campaign.scene_by_id(scene), scene is not None)

    def power(self, text: str, heals: bool = False) -> Read[Power]:
        """With `heals`, bare dice are healing."""
        return read_power(text, Owner(heals=heals))

    def condition(self, text: str) -> Read[ConditionSpec]:
        return read_condition(text)

    def links(self, text: str, owner: str = "") -> tuple[Link, ...]:
        return find_links(text, self._surroundings(), owner)

    def foe(self, name: str) -> FoeSpec:
        return self._names().foe(name) or named_target(name, "foe")

    def arrival(self, arrival: Arrival) -> Typed:
        return typed_arrival(self.foe(arrival.name), arrival.copies, self._desk.campaign.scene)

    def hint(self, read: Read[Any], warning: str = "") -> Hint:
        return hint_for([read], warning)

    def items_hint(self, text: str) -> Hint:
        return hint_for(read_items(text, self._names().item))

    def targets_hint(self, text: str, scene: str | None) -> Hint:
        present = enders(self._desk.campaign.scene_by_id(scene))
        return hint_for(read_foes(text, self._names().foe, list(present)))
