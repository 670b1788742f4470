"""Where imported rows go in a campaign. Each answer is one command: whole, and one step of undo."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_FLOOR, MAX_PILE, MAX_WEIGHT, new_id
from companion.model.rules.dungeon import AddScene, EditScene, SetLootTable
from companion.model.rules.gear import AddItems
from companion.model.rules.play import Batch, Command
from companion.model.rules.targets import AddFoe
from companion.model.state.campaign import Campaign
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec, LootRow, LootTable, Scene
from companion.reading.tables.table import Found


def refuse_many_copies(rows: Sequence[Found]) -> None:
    """Before they are made: a short sheet can ask for millions."""
    if sum(row.copies for row in rows if isinstance(row.thing, ItemSpec)) > MAX_PILE:
        raise Refusal("pile_full", limit=MAX_PILE)


def into_scene(rows: Sequence[Found], scene_id: str | None) -> Batch:
    """Items become the scene's hidden loot. With no scene they go to the stash, and foes into play."""
    refuse_many_copies(rows)
    commands: list[Command] = [
        AddFoe.of(row.thing, count=row.copies, scene=scene_id)
        for row in rows
        if isinstance(row.thing, FoeSpec)
    ]
    piles = [(row.thing, row.copies) for row in rows if isinstance(row.thing, ItemSpec)]
    if piles:
        items = tuple(item for item, copies in piles for _ in range(copies))
        commands.append(AddItems(items=items, scene=scene_id))
    if scene_id and (difficulty := next((row.difficulty for row in rows if row.difficulty), None)):
        commands.append(EditScene(scene=scene_id, difficulty=difficulty))
    return Batch(commands=tuple(commands))


def onto_floor(campaign: Campaign, rows: Sequence[Found], floor: int, unnamed: str) -> Batch:
    """Each row joins the floor's scene that it names, which is made if need be."""
    refuse_many_copies(rows)
    ids = {scene.name.casefold(): scene.id for scene in campaign.scenes if scene.floor == floor}
    commands: list[Command] = []
    groups: dict[str, list[Found]] = {}
    for row in rows:
        name = row.scene or unnamed
        if name.casefold() not in ids:
            ids[name.casefold()] = new_id()
            commands.append(AddScene(id=ids[name.casefold()], name=name, floor=floor))
        groups.setdefault(ids[name.casefold()], []).append(row)
    return Batch(commands=(*commands, *(into_scene(group, scene_id) for scene_id, group in groups.items())))


def rival_difficulties(rows: Sequence[Found], in_one_scene: bool) -> tuple[Found, Found] | None:
    """Two rows that give one scene different difficulties."""
    firsts: dict[str, Found] = {}
    for row in rows:
        if row.difficulty:
            first = firsts.setdefault("" if in_one_scene else row.scene.casefold(), row)
            if first.difficulty != row.difficulty:
                return first, row
    return None


def floor_for(campaign: Campaign, rows: Sequence[Found], chosen_scene: str = "") -> int:
    """The floor that has most of the scenes named; else the chosen scene's, if it is bare; else a new one."""
    named = {row.scene.casefold() for row in rows if row.scene}
    floors: dict[int, list[Scene]] = {}
    for scene in campaign.scenes:
        floors.setdefault(scene.floor, []).append(scene)
    for floor, scenes in floors.items():
        if 2 * len(named & {scene.name.casefold() for scene in scenes}) > len(named):
            return floor
    for floor, scenes in floors.items():
        is_chosen = any(scene.id == chosen_scene for scene in scenes) or len(campaign.scenes) == 1
        if is_chosen and not any(scene.targets or scene.loot for scene in scenes):
            return floor
    return min(MAX_FLOOR, max(floors) + 1)


def whole_weights(weights: Sequence[Fraction | None]) -> list[int]:
    """In the same proportions, rounded only if they can't be exact. A row with none gets the least, 1.

    >>> whole_weights([Fraction("0.6"), Fraction("0.05"), None])
    [60, 5, 1]
    """
    given = set(filter(None, weights)) or {Fraction(1)}
    exact = 1
    for weight in given:
        exact = min(lcm(exact, weight.denominator), MAX_WEIGHT**2)
    most = MAX_WEIGHT / max(given)
    scale = next((scale for scale in (1, 100, exact) if scale % exact == 0 and scale <= most), most)
    return [max(1, round(weight * scale)) if weight else 1 for weight in weights]


def _stacked(item: ItemSpec, copies: int) -> ItemSpec:
    return item.but(uses=item.uses * copies) if item.charges is None else item


def into_loot_table(rows: Sequence[Found], table: LootTable) -> SetLootTable:
    """After the rows that the table has. A row gives one item, so its count makes that a stack.

    A thing with charges comes alone.
    """
    weights = whole_weights([row.weight for row in rows])
    added = (
        LootRow(item=_stacked(row.thing, row.copies), weight=weight)
        for row, weight in zip(rows, weights, strict=True)
        if isinstance(row.thing, ItemSpec)
    )
    return SetLootTable(id=table.id, name=table.name, rows=(*table.rows, *added))
