"""What an empty field for an item offers: kinds to look through, and recent things."""

from collections import defaultdict

from companion.model.state.item import ItemSpec, Kind
from companion.reading.guess import KIND_ICONS
from companion.reading.tokens import MAX_LINE
from companion.text.language import _
from companion.text.library import Shelved
from companion.text.reading import item_sentence
from companion.text.words import kind_name
from companion.ui.parts.library.desk_library import DeskLibrary

# A row, and the line that it puts in the field.
Offered = tuple[Shelved, str]

_KINDS: tuple[Kind, ...] = ("weapon", "armor", "tool", "consumable", "int_spell", "wis_spell", "gear")
_MOST_RECENT = 4
_EXAMPLES = 3


class KindRow(Shelved):
    """Leads to the things of its `thing`'s kind. That is a stand-in, with examples for a description."""

    @property
    def summary(self) -> str:
        return self.thing.description


class BackRow(KindRow):
    """Leads back to the kinds."""

    @property
    def icon(self) -> str:
        return "ui/chevron-left"


class RecentRow(Shelved):
    @property
    def summary(self) -> str:
        return " · ".join(filter(None, [_("Recent"), super().summary]))


def _by_kind(store: DeskLibrary) -> dict[Kind, list[Shelved]]:
    by_kind: dict[Kind, list[Shelved]] = defaultdict(list)
    for one in store.search("", "items", "spells"):
        if isinstance(one.thing, ItemSpec):
            by_kind[one.thing.kind].append(one)
    return by_kind


def _line_for(item: ItemSpec) -> str:
    """A recent thing may differ from its namesake in the library, so it is spelled out."""
    line = item_sentence(item)
    return line if len(line) <= MAX_LINE else item_sentence(item.but(description="", lore=""))


def kinds_and_recent(store: DeskLibrary) -> list[Offered]:
    """The kinds come first, so that they are always in the same places."""
    rows: list[Offered] = []
    by_kind = _by_kind(store)
    for kind in _KINDS:
        examples = ", ".join(one.thing.name for one in by_kind[kind][:_EXAMPLES])
        stand_in = ItemSpec(
            name=f"{kind_name(kind)} ›", kind=kind, icon=KIND_ICONS[kind], description=examples
        )
        rows.append((KindRow(stand_in, False), ""))
    return rows + [(RecentRow(item, True), _line_for(item)) for item in store.recent_items(_MOST_RECENT)]


def behind(store: DeskLibrary, row: KindRow) -> list[Offered]:
    """The rows that this one leads to."""
    if isinstance(row, BackRow) or not isinstance(row.thing, ItemSpec):
        return kinds_and_recent(store)
    back = BackRow(ItemSpec(name=_("All kinds")), False)
    return [(back, ""), *((one, one.thing.name) for one in _by_kind(store)[row.thing.kind])]
