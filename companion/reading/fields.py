"""One call for each typed field: what a line makes, and the commands that make it.

Each rolls the counts that are dice, changes nothing, and raises Refusal for a line past the limits.
"""

from typing import Any, NamedTuple

from companion.model.basics.amounts import roll_count
from companion.model.basics.dice import Dice
from companion.model.basics.refusal import refusing_invalid
from companion.model.basics.values import SLOT_AREAS, SlotArea, new_id
from companion.model.questions.moves import placements
from companion.model.questions.scene_offers import bringing_in
from companion.model.rules.gear import AddItem, AddItems
from companion.model.rules.packing import Packer
from companion.model.rules.play import Batch, Command
from companion.model.rules.targets import AddFoe, AddPerson, AddTask
from companion.model.rules.timers import AddTimer
from companion.model.state.hero import Hero
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec, Scene
from companion.reading.draft import unread_in
from companion.reading.foe_rules import Opponent
from companion.reading.foes import read_foes
from companion.reading.items import read_items, stacks
from companion.reading.known import Known


class Diverted(NamedTuple):
    """An item that goes to another `area` than was asked, for a `cause` that is a refusal's code."""

    name: str
    area: str
    cause: str


class Rolled(NamedTuple):
    name: str
    dice: str
    total: int


class Typed(NamedTuple):
    """`unread` holds the clauses that do not play."""

    things: list[ItemSpec] | list[Opponent]
    commands: list[Command]
    unread: list[str]
    rolled: list[Rolled]
    diverted: tuple[Diverted, ...] = ()

    @property
    def command(self) -> Command | None:
        """All of it as one step of undo; None for an empty line."""
        return Batch(commands=tuple(self.commands)) if self.commands[1:] else next(iter(self.commands), None)


def _count(name: str, copies: int | str, rolled: list[Rolled]) -> int:
    count = roll_count(copies, Dice(), "program", owner="")
    if isinstance(copies, str):
        rolled.append(Rolled(name, copies, count))
    return count


def _items(text: str, known: Known) -> tuple[list[ItemSpec], list[str], list[Rolled]]:
    reads = read_items(text, known.item)
    items: list[ItemSpec] = []
    rolled: list[Rolled] = []
    for read in reads:
        items += stacks(read.spec, _count(read.spec.name, read.copies, rolled))
    return items, unread_in(reads), rolled


def typed_items(
    text: str, known: Known, hero: Hero | None = None, area: SlotArea = "backpack", slot: int | None = None
) -> Typed:
    """For a hero, or else for the stash."""
    items, unread, rolled = _items(text, known)
    if hero is None:
        return Typed(items, [AddItem.of(item, id=new_id()) for item in items], unread, rolled)
    commands: list[Command] = []
    diverted = []
    for item, goal in zip(items, placements(hero, items, area, slot), strict=True):
        commands.append(AddItem.of(item, id=new_id(), hero=hero.id, area=goal.area, slot=goal.slot))
        if goal.cause:
            diverted.append(Diverted(item.name, goal.area, goal.cause))
    return Typed(items, commands, unread, rolled, tuple(diverted))


def typed_kit(text: str, known: Known, hero_id: str) -> Typed:
    """For a new hero. What works only at hand is equipped, as far as the rules allow; the rest is packed."""
    specs, unread, rolled = _items(text, known)
    items = [spec.as_item(new_id()) for spec in specs]
    packer = Packer()
    for item in items:
        packer.ask(item, _wanted_area(item), 0)
    packed = packer.pack()
    places = {item.id: (area, slot) for area in SLOT_AREAS for slot, item in enumerate(packed[area]) if item}
    commands: list[Command] = []
    diverted = []
    for item in items:
        if item.kind == "wis_spell":
            commands.append(AddItem.of(item, id=item.id, hero=hero_id))
            continue
        area, slot = places.get(item.id, ("stash", None))
        commands.append(AddItem.of(item, id=item.id, hero=hero_id, area=area, slot=slot))
        if area == "stash":
            diverted.append(Diverted(item.name, area, "backpack_full"))
        elif area != _wanted_area(item):
            cause = "equipped_full" if all(packed["equipped"]) else "weapon_limit"
            diverted.append(Diverted(item.name, area, cause))
    return Typed(specs, commands, unread, rolled, tuple(diverted))


def _wanted_area(item: ItemSpec) -> SlotArea:
    return "equipped" if item.kind in ("weapon", "armor", "tool", "int_spell") else "backpack"


def typed_loot(text: str, known: Known, scene: str) -> Typed:
    """For a scene's hidden loot. A loot table takes the `things` as its rows."""
    items, unread, rolled = _items(text, known)
    return Typed(items, [AddItems(items=tuple(items), scene=scene)] if items else [], unread, rolled)


def enders(scene: Scene | None) -> dict[str, str]:
    """The ids, by their names, of the foes and tasks that a new timer may end with."""
    targets = scene.targets if scene else ()
    return {one.name: one.id for one in targets if one.kind in ("foe", "task") and not one.is_finished}


def typed_targets(text: str, known: Known, scene: Scene | None = None, is_prepared: bool = False) -> Typed:
    """Foes, allies, tasks, people and timers. Their `scene` is the one in play, unless it `is_prepared`."""
    ids = enders(scene)
    reads = read_foes(text, known.foe, list(ids))
    where = {"scene": scene.id} if scene and is_prepared else {}
    wanted = {read.spec.ends_with for read in reads}
    new_ids = {name: new_id() for read in reads if (name := read.spec.spec.name) in wanted}
    ids |= new_ids
    commands: list[Command] = []
    rolled: list[Rolled] = []
    with refusing_invalid():
        # A timer may end with a task that the line names after it.
        for read in sorted(reads, key=lambda read: read.spec.ends_with is not None):
            count = _count(read.spec.spec.name, read.copies, rolled)
            own_id = new_ids.pop(read.spec.spec.name, None) if read.spec.kind in ("foe", "task") else None
            commands += adding(read.spec, count, own_id, ids.get(read.spec.ends_with or ""), **where)
    return Typed([read.spec for read in reads], commands, unread_in(reads), rolled)


def typed_arrival(foe: FoeSpec, copies: int | str, scene: Scene) -> Typed:
    """For a link to foes."""
    rolled: list[Rolled] = []
    return Typed([], bringing_in(scene, foe, _count(foe.name, copies, rolled)), [], rolled)


def adding(
    opponent: Opponent, count: int, first_id: str | None = None, ends_with: str | None = None, **where: Any
) -> list[Command]:
    """`ends_with` is the id that a timer ends with."""
    spec = opponent.spec
    where["hidden"] = opponent.hidden
    if opponent.kind == "timer":
        where |= {"rounds": opponent.rounds, "repeats": opponent.repeats, "ends_with": ends_with}
        return [AddTimer(name=spec.name, power=next(iter(spec.powers), None), **where)]
    if opponent.kind in ("foe", "ally"):
        return [AddFoe.of(spec, count=count, id=first_id, **where)]
    where |= {"icon": spec.icon, "description": spec.description, "lore": spec.lore}
    names = [f"{spec.name} {number + 1}" for number in range(count)] if count > 1 else [spec.name]
    if opponent.kind == "person":
        return [AddPerson(name=name, **where) for name in names]
    where |= {"effort": spec.health, "powers": spec.powers}
    return [AddTask(id=None if place else first_id, name=name, **where) for place, name in enumerate(names)]
