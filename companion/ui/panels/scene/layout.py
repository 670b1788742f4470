"""Where each card lies in the scene's strip. What is hidden takes no place, since players would count it."""

from collections.abc import Iterator

from PySide6.QtCore import QRect

from companion.model.state.scene import Scene, Target, Timer
from companion.ui.kit.canvas import Scroller
from companion.ui.kit.look import paint

GAP = 4
COMPACT = 145
_NARROWEST, _WIDEST = 104, 190

Thing = Target | Timer


def _timer_width(timer: Timer) -> int:
    longest = max(paint.width_of(word, 11, paint.MEDIUM) for word in timer.name.split() or [""])
    return max(76, min(longest + 12, 110))


def _matters(thing: Thing) -> bool:
    return isinstance(thing, Timer) or bool(thing.left and (thing.boss or thing.kind == "task"))


def _crowded(things: list[Thing], room: QRect, scroller: Scroller) -> Iterator[tuple[Thing, QRect]]:
    """Timers, bosses and tasks stay in sight, as long as they take no more than a row."""
    columns = max(1, min(room.width() // COMPACT, -(-len(things) // 2)))
    pinned: list[Thing] = []
    if len(things) > 2 * columns:
        pinned = list(filter(_matters, things))[:columns]
        room.setRight(room.right() - Scroller.WIDTH)
    others = [thing for thing in things if not any(thing is kept for kept in pinned)]
    out_of_sight = max(0, len(things) - 2 * columns)
    first = min(out_of_sight, scroller.first_row(1 + -(-out_of_sight // columns), 1) * columns)
    return zip(pinned + others[first:], paint.cells(room, columns, 2, GAP), strict=False)


def arranged(scene: Scene, room: QRect, scroller: Scroller) -> list[tuple[Thing, QRect]]:
    """One row of tall cards if they fit, else two rows of low ones, which scroll."""
    room = QRect(room)
    targets = [target for target in scene.targets if not target.hidden]
    timers = [timer for timer in scene.timers if not timer.hidden]
    for_targets = room.width() + GAP - sum(_timer_width(timer) + GAP for timer in timers)
    if for_targets < len(targets) * (_NARROWEST + GAP):
        return list(_crowded([*timers, *targets], room, scroller))
    scroller.first_row(0, 1)
    placed: list[tuple[Thing, QRect]] = []
    if targets:
        cards = paint.left_part(room, min(for_targets, len(targets) * (_WIDEST + GAP)) - GAP)
        placed += zip(targets, paint.cells(cards, len(targets), 1, GAP), strict=True)
    for timer in timers:
        placed.append((timer, paint.right_part(room, _timer_width(timer))))
        room.setRight(placed[-1][1].left() - GAP - 1)
    return placed
