"""Where each card lies in the strip. What is hidden takes no place, since players would count it."""

from collections.abc import Iterator

from PySide6.QtCore import QRect

from companion.model.state.scene import Scene, Target, Timer
from companion.text.things import foe_numbers
from companion.ui.kit.canvas import Scroller
from companion.ui.kit.look import paint
from companion.ui.parts.foes.cards import BOSS_FACE, MARK

GAP = 4
COMPACT = 145
_MOST_STRETCH = 1.5
_WIDEST_PHASE = 150

Thing = Target | Timer


def _words_of_phases(thing: Thing) -> str:
    """Of all of them, begun or not."""
    powers = thing.powers if isinstance(thing, Target) else ()
    return "; ".join(power.text or power.name for power in powers if power.below is not None)


def _wanted_width(thing: Thing) -> int:
    """By what play does not change, so that a wound or a condition moves no card."""
    if isinstance(thing, Timer):
        return max(84, min(paint.width_of(thing.name, 12, paint.BOLD) + 16, 150))
    name = min(paint.width_of(thing.name, 12, paint.BOLD), 150) + 32
    count = paint.width_of(f"{thing.total}/{thing.total}", 13, paint.BOLD)
    numbers = paint.width_of(foe_numbers(thing), 11) + count + 24
    if thing.description:
        numbers += MARK
    if thing.side == "party":
        name += MARK
    if phases := _words_of_phases(thing):
        # They take two short lines.
        numbers += min(paint.width_of(phases, 10, paint.MEDIUM) * 3 // 5 + 12, _WIDEST_PHASE)
    return max(name + BOSS_FACE, numbers + 2 * BOSS_FACE // 3) + 30 if thing.boss else max(name, numbers, 88)


def _matters(thing: Thing) -> bool:
    return (
        isinstance(thing, Timer)
        or thing.side == "party"
        or bool(thing.left and (thing.boss or thing.kind == "task"))
    )


def _crowded(things: list[Thing], room: QRect, scroller: Scroller) -> Iterator[tuple[Thing, QRect]]:
    """Timers, allies, bosses and tasks stay in sight, as long as they take no more than a row."""
    columns = max(1, min(room.width() // COMPACT, -(-len(things) // 2)))
    pinned: list[Thing] = []
    if len(things) > 2 * columns:
        pinned = list(filter(_matters, things))[:columns]
        room = room.adjusted(0, 0, -Scroller.WIDTH, 0)
    others = [thing for thing in things if not any(thing is kept for kept in pinned)]
    out_of_sight = max(0, len(things) - 2 * columns)
    first = min(out_of_sight, scroller.first_row(1 + -(-out_of_sight // columns), 1) * columns)
    return zip(pinned + others[first:], paint.cells(room, columns, 2, 2), strict=False)


def _crowded_beside_a_boss(things: list[Thing], room: QRect, scroller: Scroller) -> list[tuple[Thing, QRect]]:
    """A low card has no room for the words of a second phase, so the first boss who has one stays tall."""
    bosses = (thing for thing in things if isinstance(thing, Target) and thing.boss)
    boss = next(filter(_words_of_phases, bosses), None)
    if boss is None or _wanted_width(boss) > room.width() // 2:
        return list(_crowded(things, room, scroller))
    card = paint.left_part(room, _wanted_width(boss))
    others = [thing for thing in things if thing is not boss]
    return [(boss, card), *_crowded(others, room.adjusted(card.width() + GAP, 0, 0, 0), scroller)]


def arranged(scene: Scene, room: QRect, scroller: Scroller) -> list[tuple[Thing, QRect]]:
    """One row of tall cards if they fit, else two rows of low ones, which scroll."""
    others = [target for target in scene.targets if target.kind != "ally"]
    things: list[Thing] = [*others, *scene.timers, *scene.allies]
    things = [thing for thing in things if not thing.hidden]
    widths = [_wanted_width(thing) for thing in things]
    for_cards = room.width() - GAP * (len(things) - 1)
    if sum(widths) > for_cards:
        return _crowded_beside_a_boss(things, room, scroller)
    scroller.first_row(0, 1)
    stretch = min(_MOST_STRETCH, for_cards / max(1, sum(widths)))
    placed, x = [], room.x()
    for thing, width in zip(things, widths, strict=True):
        placed.append((thing, QRect(x, room.y(), int(width * stretch), room.height())))
        x += int(width * stretch) + GAP
    return placed
