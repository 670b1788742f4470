"""Where imported rows go in a campaign. Each answer is one command: whole, and one step of undo."""

from collections.abc import Sequence

from companion.exchange.sheets.table import Found
from companion.model.campaign import Campaign
from companion.model.item import ItemSpec
from companion.model.play import Batch, Command
from companion.model.rules.dungeon import AddScene, SetLootTable
from companion.model.rules.gear import AddItems
from companion.model.rules.targets import AddFoe
from companion.model.scene import FoeSpec, LootRow
from companion.model.values import new_id


def into_scene(rows: Sequence[Found], scene_id: str | None) -> Batch:
    """Items become the scene's hidden loot. With no scene they go to the stash, and foes into play."""
    commands: list[Command] = [
        AddFoe.of(row.thing, count=row.copies, scene=scene_id)
        for row in rows
        if isinstance(row.thing, FoeSpec)
    ]
    if items := tuple(row.thing for row in rows if isinstance(row.thing, ItemSpec)):
        commands.append(AddItems(items=items, scene=scene_id))
    return Batch(commands=tuple(commands))


def onto_floor(campaign: Campaign, rows: Sequence[Found], floor: int, unnamed: str) -> Batch:
    """Each row joins the floor's scene that it names, which is made if need be."""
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


def as_loot_table(rows: Sequence[Found], name: str) -> SetLootTable:
    items = (row.thing for row in rows if isinstance(row.thing, ItemSpec))
    return SetLootTable(name=name, rows=tuple(LootRow(item=item) for item in items))
