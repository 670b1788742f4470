"""One call for each typed field: what a line makes, and the commands that make it.

Each is quick enough to follow the keys, changes nothing, and raises Refusal for a line past the limits.
"""

from typing import Any, NamedTuple

from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.basics.values import MAX_TARGETS, SLOT_AREAS, SlotArea, new_id
from companion.model.questions.moves import placements
from companion.model.rules.gear import AddItem, AddItems
from companion.model.rules.packing import Packer
from companion.model.rules.play import Batch, Command
from companion.model.rules.targets import AddFoe, AddPerson, AddTask
from companion.model.rules.timers import AddTimer
from companion.model.state.hero import Hero
from companion.model.state.item import ItemSpec
from companion.reading.foes import Opponent, read_foes
from companion.reading.items import read_items
from companion.reading.known import Known


class Diverted(NamedTuple):
    """An item that goes to another `area` than was asked, for a `cause` that is a refusal's code."""

    name: str
    area: str
    cause: str


class Typed(NamedTuple):
    """`unread` holds the pieces that look like numbers or rules and had no effect."""

    things: list[ItemSpec] | list[Opponent]
    commands: list[Command]
    unread: list[str]
    diverted: tuple[Diverted, ...] = ()

    @property
    def command(self) -> Command | None:
        """All of it as one step of undo; None for an empty line."""
        return Batch(commands=tuple(self.commands)) if self.commands[1:] else next(iter(self.commands), None)


def typed_items(
    text: str, known: Known, hero: Hero | None = None, area: SlotArea = "backpack", slot: int | None = None
) -> Typed:
    """For a hero, or else for the stash."""
    items, unread = read_items(text, known.item)
    if hero is None:
        return Typed(items, [AddItem.of(item, id=new_id()) for item in items], unread)
    commands: list[Command] = []
    diverted = []
    for item, goal in zip(items, placements(hero, items, area, slot), strict=True):
        commands.append(AddItem.of(item, id=new_id(), hero=hero.id, area=goal.area, slot=goal.slot))
        if goal.cause:
            diverted.append(Diverted(item.name, goal.area, goal.cause))
    return Typed(items, commands, unread, tuple(diverted))


def typed_kit(text: str, known: Known, hero_id: str) -> Typed:
    """For a new hero. What works only at hand is equipped, as far as the rules allow; the rest is packed."""
    specs, unread = read_items(text, known.item)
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
    return Typed(specs, commands, unread, tuple(diverted))


def _wanted_area(item: ItemSpec) -> SlotArea:
    return "equipped" if item.kind in ("weapon", "armor", "tool", "int_spell") else "backpack"


def typed_loot(text: str, known: Known, scene: str) -> Typed:
    """For a scene's hidden loot. A loot table takes the `things` as its rows."""
    items, unread = read_items(text, known.item)
    return Typed(items, [AddItems(items=tuple(items), scene=scene)] if items else [], unread)


def typed_targets(text: str, known: Known, scene: str | None = None) -> Typed:
    """Foes, tasks, people or a timer, for a prepared scene or else the one in play."""
    opponents, unread = read_foes(text, known.foe)
    if sum(one.copies for one in opponents) > MAX_TARGETS:
        raise Refusal("invalid", place="", problem="too_long", limits={"max_length": MAX_TARGETS})
    commands: list[Command] = []
    with refusing_invalid():
        for opponent in opponents:
            commands += _adding(opponent, scene)
    return Typed(opponents, commands, unread)


def _adding(opponent: Opponent, scene: str | None) -> list[Command]:
    spec, kind, copies, typed, hidden, rounds = opponent
    where: dict[str, Any] = {"scene": scene, "hidden": hidden}
    if kind == "foe":
        return [AddFoe.of(spec, count=copies, **where)]
    if kind == "timer":
        power, repeats = next(iter(spec.powers), None), rounds if "repeats" in typed else None
        return [AddTimer(name=spec.name, rounds=rounds, power=power, repeats=repeats, **where)]
    where |= {"icon": spec.icon, "description": spec.description, "lore": spec.lore}
    names = [f"{spec.name} {number + 1}" for number in range(copies)] if copies > 1 else [spec.name]
    if kind == "person":
        return [AddPerson(name=name, **where) for name in names]
    return [AddTask(name=name, effort=spec.health, powers=spec.powers, **where) for name in names]
