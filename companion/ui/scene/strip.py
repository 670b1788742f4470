"""The scene's foes, tasks and timers, in a strip above the heroes."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent, QWheelEvent

from companion.model.play import Command
from companion.model.rules.checks import Check
from companion.model.rules.coin import SpendCoin
from companion.model.rules.conditions import RemoveTimer
from companion.model.rules.targets import AddFoe, RemoveTarget
from companion.model.scene import FoeSpec, Target, Timer
from companion.text.language import _
from companion.text.things import condition_label, foe_summary
from companion.ui import tools
from companion.ui.amounts import amount_hint, ask_amount
from companion.ui.dragging import DeskCanvas, InPlay, Payload, start_drag
from companion.ui.look import paint, shapes
from companion.ui.scene import cards, menus
from companion.ui.scene.typed import typed_target
from companion.ui.widgets.bubble import Place
from companion.ui.widgets.canvas import RowScroller, Spot
from companion.ui.widgets.controls import EntryField
from companion.ui.widgets.plain import tooltip

if TYPE_CHECKING:
    from companion.ui.desk import Desk

HEIGHT = 70
_SIDE = 118
_NARROWEST, _COMPACT, _WIDEST, _TIMER = 104, 145, 190, 76
_GAP = 4


def _timer_width(timer: Timer) -> int:
    longest = max(paint.width_of(word, 11, paint.MEDIUM) for word in timer.name.split() or [""])
    return _TIMER if timer.hidden else max(_TIMER, min(longest + 12, 110))


def _target_tip(target: Target) -> str:
    if target.hidden:
        return tooltip(_("Hidden from the players"), _("Click to reveal."))
    hint = _("Click it, then a stat or a weapon, to roll.")
    facts = [] if target.kind == "task" else [foe_summary(target)]
    facts += [f"{target.left}/{target.total}", *map(condition_label, target.conditions)]
    return tooltip(target.name, " · ".join(facts), target.description, hint)


class SceneStrip(DeskCanvas):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk, "window")
        self._scroller = RowScroller(self, right_margin=_SIDE + 2)
        self._known: set[str] | None = None
        self.field = EntryField(_("+ goblin x6"), self._add)
        self.field.setParent(self)
        self.field.setToolTip(
            tooltip(
                _("A new foe or task"),
                _("A name is enough: “goblin x6”, “chest”."),
                _("With health, attack and die: “ogre 20 +3 d8”."),
            )
        )
        tools.complete_from_library(desk, self.field, "foe")
        self.setFixedHeight(HEIGHT)
        self.setMinimumWidth(_SIDE + _COMPACT)

    def _add(self, text: str) -> bool:
        self.desk.note_widget(self.field)
        return bool(text) and self.desk.attempt(lambda: self.desk.run(typed_target(self.desk, text)))

    def sync(self) -> None:
        scene, aiming = self.desk.campaign.scene, self.desk.aiming
        picked = aiming.shown().target if self.desk.pending else aiming.aim.target
        self.refresh_for(scene.targets, scene.timers, scene.notes, bool(scene.loot), picked, self._invites())
        ids = {target.id for target in scene.targets}
        if self._known and ids > self._known:
            self._scroller.bar.setValue(self._scroller.bar.maximum())
        self._known = ids

    def _invites(self) -> str:
        """Which cards the next click would roll with."""
        aiming = self.desk.aiming
        if self.desk.pending or aiming.wants_ally:
            return ""
        return "foes" if aiming.aim.defender else "all" if aiming.aim.hero else ""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.field.setGeometry(self.width() - _SIDE, 1, _SIDE, 32)
        super().resizeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroller.wheel(event)

    def build(self) -> Iterator[Spot]:
        yield from self._side_buttons()
        scene = self.desk.campaign.scene
        room = QRect(0, 0, self.width() - _SIDE - _GAP - 1, HEIGHT)
        if not (scene.targets or scene.timers):
            hint = _("No foes or tasks yet. Type “goblin x6” or “chest” in the field on the right.")
            yield Spot("floor", room, shapes.panel, ("window", "line"))
            yield Spot(
                "hint",
                room.adjusted(8, 0, -8, 0),
                shapes.label,
                (hint, "muted", 13, paint.REGULAR, paint.CENTER, 2),
            )
        for thing, cell in self._arranged(room):
            yield from (
                self._target_spots(thing, cell)
                if isinstance(thing, Target)
                else [self._timer_spot(thing, cell)]
            )

    def _arranged(self, room: QRect) -> Iterator[tuple[Target | Timer, QRect]]:
        """One row of tall cards if they fit, else two rows of low ones, which scroll."""
        scene = self.desk.campaign.scene
        count = len(scene.targets)
        timers = [(timer, _timer_width(timer)) for timer in scene.timers]
        for_targets = room.width() + _GAP - sum(width + _GAP for _timer, width in timers)
        if for_targets < count * (_NARROWEST + _GAP):
            yield from self._crowded(room)
            return
        self._scroller.first_row(0, 1)
        if count:
            cards_room = paint.left_part(room, min(for_targets, count * (_WIDEST + _GAP)) - _GAP)
            yield from zip(scene.targets, paint.cells(cards_room, count, 1, _GAP), strict=True)
        for timer, width in timers:
            yield timer, paint.right_part(room, width)
            room.setRight(room.right() - width - _GAP)

    def _crowded(self, room: QRect) -> Iterator[tuple[Target | Timer, QRect]]:
        """Timers, bosses and tasks stay in sight, as long as they take no more than a row."""
        scene = self.desk.campaign.scene
        things: list[Target | Timer] = [*scene.timers, *scene.targets]
        columns = max(1, min(room.width() // _COMPACT, -(-len(things) // 2)))
        pinned: list[Target | Timer] = []
        if len(things) > 2 * columns:
            pinned = [
                one
                for one in things
                if isinstance(one, Timer) or (one.left and (one.boss or one.kind == "task"))
            ]
            pinned = pinned[:columns]
            room.setRight(room.right() - RowScroller.WIDTH)
        others, places = (
            [one for one in things if not any(one is kept for kept in pinned)],
            2 * columns - len(pinned),
        )
        first = self._scroller.first_row(1 + max(0, -(-(len(others) - places) // columns)), 1) * columns
        first = max(0, min(first, len(others) - places))
        yield from zip(pinned + others[first:], paint.cells(room, columns, 2, _GAP), strict=False)

    def _target_spots(self, target: Target, rect: QRect) -> Iterator[Spot]:
        desk, card, invites = self.desk, cards.card_of(target), self._invites()
        picked = desk.aiming.shown().target if desk.pending else desk.aiming.aim.target
        invited = not target.hidden and (target.can_attack if invites == "foes" else invites and target.left)
        menu = partial(menus.fill_target_menu, desk, target)
        spot = Spot(
            f"target:{target.id}",
            rect,
            cards.draw_card,
            (card, "accent" if target.id == picked else "good" if invited else None),
            menu=menu,
            tip=partial(_target_tip, target),
            edit=partial(menus.edit_target, desk, target),
            delete=lambda: desk.run(RemoveTarget(target=target.id)),
        )
        yield spot
        if target.hidden:
            return
        if target.left:
            spot.click = lambda: desk.aiming.pick_target(target.id)
        if target.can_attack:
            spot.drag = partial(
                start_drag, desk, self, InPlay("foe", target.id), target.name, card.icon, "bad"
            )
        count = cards.count_rect(rect, card)
        line = Place(self, QRect(rect.x() + 3, count.y() - 3, rect.width() - 6, 26))
        # With a weapon picked, the whole card is the target.
        click = spot.click if invited else partial(ask_amount, desk, line, target.id)
        tip = partial(tooltip, f"{target.left}/{target.total}", amount_hint())
        yield Spot(
            f"count:{target.id}",
            count,
            cards.draw_count,
            (card, rect.width()),
            click,
            menu=menu,
            tip=tip,
            drag=spot.drag,
        )

    def _timer_spot(self, timer: Timer, rect: QRect) -> Spot:
        name = _("Hidden") if timer.hidden else timer.name
        return Spot(
            f"timer:{timer.id}",
            rect,
            cards.draw_timer,
            (name, None if timer.hidden else timer.left),
            menu=partial(menus.fill_timer_menu, self.desk, timer),
            tip=partial(tooltip, name, _("It counts down as each round ends.")),
            delete=lambda: self.desk.run(RemoveTimer(timer=timer.id)),
        )

    def _side_buttons(self) -> Iterator[Spot]:
        desk, scene = self.desk, self.desk.campaign.scene
        volley, notes, more = paint.cells(QRect(self.width() - _SIDE, 37, _SIDE, HEIGHT - 38), 3, 1, _GAP)
        volley_tip = partial(tooltip, _("Volley"), _("Several foes attack at once."))
        yield Spot(
            "volley",
            volley,
            shapes.button,
            ("", "ui/swords", "raised"),
            partial(menus.open_volley, desk),
            tip=volley_tip,
        )
        looks = ("", "ui/sticky-note", "offer" if scene.notes or scene.loot else "raised")
        notes_tip = partial(tooltip, _("The GM's notes and hidden loot"))
        yield Spot("notes", notes, shapes.button, looks, partial(menus.open_notes, desk), tip=notes_tip)
        fill, tip = partial(menus.fill_scene_menu, desk), partial(tooltip, _("Tasks, timers and more"))
        yield Spot("more", more, shapes.button, ("", "ui/ellipsis", "raised"), menu=fill, tip=tip)

    def drop_command(self, payload: Payload, key: str) -> Command | None:
        if isinstance(payload, FoeSpec):
            return AddFoe.of(payload, count=1)
        kind, _colon, target_id = key.partition(":")
        target = self.desk.campaign.scene.find_target(target_id) if kind in ("target", "count") else None
        if target is None or target.hidden or not isinstance(payload, InPlay):
            return None
        if payload.kind == "coin":
            return SpendCoin(hero=payload.id, target=target.id)
        source = self.desk.campaign.find_item(payload.id) if payload.kind == "item" else None
        if source and source.owner and source.item.usual_stat and not source.item.heals:
            return Check(
                hero=source.owner.id, stat=source.item.usual_stat, item=source.item.id, target=target.id
            )
        return None
