"""Where an import can go, what each place makes of the rows, and how that is told."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from companion.exchange.sheets import placing
from companion.model.basics.values import MAX_FLOOR, new_id
from companion.model.rules.play import Command
from companion.model.state.campaign import Campaign
from companion.model.state.item import ItemSpec
from companion.model.state.scene import LootTable
from companion.reading.tables.headings import chance_column
from companion.reading.tables.table import Found, Table
from companion.text import words
from companion.text.language import _, ngettext

_LONGEST_NAME = 50
_UNUSED_FIELDS = {
    "library": {"count", "scene", "difficulty", "weight"},
    "play": {"scene", "difficulty", "weight"},
    "loot": {"scene", "difficulty"},
    "scene": {"scene", "weight"},
    "floor": {"weight"},
}


def _loot_title(name: str) -> str:
    return _("Loot table “{name}”").format(name=name[:_LONGEST_NAME])


class Destination(NamedTuple):
    """Written as `library`, `play`, `loot` (a new table), `loot:<id>`, `floor:<number>` or `scene:<id>`."""

    kind: str
    which: str

    @classmethod
    def parse(cls, key: str) -> Self:
        kind, _colon, which = key.partition(":")
        return cls(kind, which)

    @property
    def is_loot_table(self) -> bool:
        return self.kind == "loot"

    def unused_fields(self, rows: Sequence[Found]) -> set[str]:
        # A consumable's count has become its uses, which go everywhere.
        return _UNUSED_FIELDS[self.kind] - (set() if any(row.copies > 1 for row in rows) else {"count"})

    def objections(self, rows: Sequence[Found]) -> list[str]:
        if self.is_loot_table and not all(isinstance(row.thing, ItemSpec) for row in rows):
            return [_("A loot table can't hold foes.")]
        sets_difficulty = "difficulty" not in _UNUSED_FIELDS[self.kind]
        if sets_difficulty and (rivals := placing.rival_difficulties(rows, self.kind == "scene")):
            text = _(
                "One room is given two difficulties: {one} in row {one_row} and {other} in row {other_row}."
            )
            one, other = rivals
            return [
                text.format(one=one.difficulty, one_row=one.row, other=other.difficulty, other_row=other.row)
            ]
        return []

    def counts(self, rows: Sequence[Found]) -> dict[str, str]:
        """How many `items` and `foes` will arrive, in words."""
        sizes = [1 if self.kind in ("library", "loot") else row.copies for row in rows]
        items = sum(size for size, row in zip(sizes, rows, strict=True) if isinstance(row.thing, ItemSpec))
        foes = sum(sizes) - items
        counts = {"items": words.things(items)} if items or not foes else {}
        return counts | ({"foes": ngettext("{n} foe", "{n} foes", foes).format(n=foes)} if foes else {})

    def command(self, campaign: Campaign, rows: Sequence[Found], name: str) -> Command:
        """`name` is for a new loot table, or a scene that the rows don't name."""
        if self.kind == "floor":
            return placing.onto_floor(campaign, rows, int(self.which), name)
        if self.is_loot_table:
            table = campaign.loot_table(self.which) if self.which else LootTable(id=new_id(), name=name)
            return placing.into_loot_table(rows, table)
        return placing.into_scene(rows, self.which or None)

    def news(self, campaign: Campaign, rows: Sequence[Found], name: str) -> str:
        counts = self.counts(rows)
        if self.kind == "play":
            places = {"items": words.area_name("stash").lower(), "foes": _("the room in play")}
            went = ", ".join(f"{count} → {places[what]}" for what, count in counts.items())
            return _("Imported: {what}.").format(what=went)
        if self.is_loot_table:
            place = _loot_title(campaign.loot_table(self.which).name if self.which else name)
        elif self.kind == "scene":
            place = offers(campaign)[f"scene:{self.which}"]
        else:
            place = words.floor_title(int(self.which))
        text = _("Imported: {what}. See Dungeon (Ctrl+D) → {place}.")
        return text.format(what=", ".join(counts.values()), place=place)


def offers(campaign: Campaign) -> dict[str, str]:
    """The library comes first, and what is new before what exists."""
    floors = sorted({scene.floor for scene in campaign.scenes})
    offered = {"library": _("Library"), "play": _("Into play: the stash and this room")}
    if (new := floors[-1] + 1) <= MAX_FLOOR:
        offered[f"floor:{new}"] = _("New floor {floor} from the spreadsheet").format(floor=new)
    offered["loot"] = _("A new loot table")
    offered |= {f"loot:{table.id}": _loot_title(table.name) for table in campaign.loot_tables}
    for floor in floors:
        offered[f"floor:{floor}"] = _("Floor {floor}: rooms from the spreadsheet").format(floor=floor)
        for scene in campaign.scenes:
            if scene.floor == floor:
                offered[f"scene:{scene.id}"] = words.floor_title(floor, scene.name[:_LONGEST_NAME])
    return offered


def likeliest(campaign: Campaign, tables: Sequence[Table], rows: Sequence[Found], asked: str) -> str:
    """`asked` is where the import began. A sheet with scenes is a floor; one with chances, a loot table."""
    start = Destination.parse(asked)
    if start.is_loot_table:
        return asked
    if any("scene" in table.columns for table in tables):
        return f"floor:{placing.floor_for(campaign, rows, start.which)}"
    is_loot = all(
        table.subject == "items" and chance_column(table.headings, table.body) is not None for table in tables
    )
    return "loot" if is_loot and not asked else asked
