"""The reader of typed lines, as a desk uses it: with the library's names, and loaded at the first word."""

from companion.exchange.library import known_things
from companion.model.basics.values import SlotArea
from companion.model.state.condition import ConditionSpec
from companion.model.state.hero import Hero
from companion.model.state.power import Power
from companion.reading.conditions import read_condition
from companion.reading.fields import Typed, typed_items, typed_kit, typed_loot, typed_targets
from companion.reading.known import Known
from companion.reading.powers import read_power
from companion.reading.tokens import Read
from companion.ui.parts.library.desk_library import DeskLibrary


class LineReader:
    """Each raises Refusal for a line that is past the limits."""

    def __init__(self, store: DeskLibrary) -> None:
        self._library = store.library
        self._known: tuple[object, Known] | None = None

    def _names(self) -> Known:
        self._library.refresh()
        own = self._library.things
        if self._known is None or self._known[0] is not own:
            self._known = (own, known_things(own))
        return self._known[1]

    def items(
        self, text: str, hero: Hero | None = None, area: SlotArea = "backpack", slot: int | None = None
    ) -> Typed:
        return typed_items(text, self._names(), hero, area, slot)

    def kit(self, text: str, hero_id: str) -> Typed:
        return typed_kit(text, self._names(), hero_id)

    def loot(self, text: str, scene: str) -> Typed:
        return typed_loot(text, self._names(), scene)

    def targets(self, text: str, scene: str | None = None) -> Typed:
        return typed_targets(text, self._names(), scene)

    def power(self, text: str) -> Read[Power]:
        return read_power(text)

    def condition(self, text: str) -> Read[ConditionSpec]:
        return read_condition(text)
