"""What is hidden in the room, and its loot: each thing a click from the players' sight."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QWheelEvent

from companion.model.rules.dungeon import RevealLoot
from companion.model.rules.play import Command
from companion.model.rules.targets import EditTarget
from companion.model.rules.timers import EditTimer
from companion.model.state.item import Item
from companion.model.state.scene import Target, Timer
from companion.reading.guess import item_icon
from companion.text.language import _, pgettext
from companion.text.powers import power_sentence
from companion.text.things import item_label, item_summary
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.canvas import Scroller
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import spoken_list, tooltip
from companion.ui.kit.spot import Handler, Spot
from companion.ui.parts.colors import role_of
from companion.ui.parts.foes.cards import card_of

_ROW, _GAP, _CAPTION, _MOST_ROWS = 31, 4, 52, 2


class _ThingLook(NamedTuple):
    """The whole of it is the button that its `verb` names."""

    name: str
    icon: str
    role: str
    verb: str

    @property
    def spoken(self) -> str:
        return spoken_list(self.name, self.verb)

    @property
    def _button(self) -> shapes.PushButton:
        return shapes.PushButton(self.verb, None, "sunk", 11)

    @property
    def width(self) -> int:
        return paint.width_of(self.name, 12, paint.MEDIUM) + self._button.width + 38

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, "tile")
        button = paint.right_part(rect.adjusted(0, 3, -3, -3), self._button.width)
        paint.icon(painter, paint.left_part(rect, 28), self.icon, self.role, 16)
        paint.text(painter, rect.adjusted(28, 0, -button.width() - 8, 0), self.name, "text", 12, paint.MEDIUM)
        self._button._replace(look="offer" if hot else "sunk").draw(painter, button, False)


class HiddenThings(DeskCanvas):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._scroller = Scroller(self)
        self.setAccessibleName(_("Hidden"))

    def sync(self) -> None:
        scene = self.desk.campaign.scene
        groups = bool(scene.hidden_things) + bool(scene.loot)
        if self.hasFocus() and not groups:
            self.desk.shell.ask_for_faces()
        things = len(scene.hidden_things) + len(scene.loot)
        self.setFixedHeight(px(_ROW * min(_MOST_ROWS, max(groups, (things + 1) // 2))))
        self.refresh_for(scene.targets, scene.timers, scene.loot)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroller.wheel(event)

    def _rows(self) -> Iterator[list[Spot]]:
        """Each group begins a row with its caption, and goes on in as many as it needs."""
        scene, end = self.desk.campaign.scene, self.bounds.width() - Scroller.WIDTH
        groups: dict[str, tuple[str, Sequence[Target | Timer | Item]]] = {
            "unseen": (_("Hidden"), scene.hidden_things),
            "loot": (_("Loot"), list(scene.loot)),
        }
        for key, (caption, things) in groups.items():
            row, x = (
                [Spot(key, QRect(0, 0, _CAPTION, _ROW - _GAP), shapes.Caption(caption, size=11))],
                _CAPTION,
            )
            for thing in things:
                spot, wanted = self._spot(thing)
                width = min(wanted, end - _CAPTION)
                if x + width > end:
                    yield row
                    row, x = [], _CAPTION
                spot.rect = QRect(x, 0, width, _ROW - _GAP)
                row.append(spot)
                x += width + _GAP
            if things:
                yield row

    def build(self) -> Iterator[Spot]:
        rows, in_sight = list(self._rows()), max(1, self.bounds.height() // _ROW)
        first = self._scroller.first_row(len(rows), in_sight)
        for place, row in enumerate(rows[first : first + in_sight]):
            for spot in row:
                spot.rect.moveTop(place * _ROW + _GAP)
                yield spot

    def _spot(self, thing: Target | Timer | Item) -> tuple[Spot, int]:
        """Not yet placed, with the width that it needs."""
        desk, verb = self.desk, _("Reveal")
        reveal: Command
        edit: Handler
        if isinstance(thing, Item):
            reveal, edit = RevealLoot(item=thing.id), partial(desk.tools.edit_item, thing)
            look = _ThingLook(item_label(thing), item_icon(thing), role_of(thing), pgettext("loot", "Give"))
            verb = _("To the stash")
            about = [item_summary(thing, whole=thing.unknown), thing.description, thing.lore, thing.secret]
        elif isinstance(thing, Timer):
            reveal, edit = EditTimer(timer=thing.id, hidden=False), partial(desk.tools.edit_timer, thing)
            look = _ThingLook(f"{thing.name} · {thing.left}", "ui/timer", "accent", verb)
            about = [power_sentence(thing.power)] if thing.power else []
        else:
            reveal, edit = EditTarget(target=thing.id, hidden=False), partial(desk.tools.edit_target, thing)
            card = card_of(thing)
            look = _ThingLook(thing.name, card.icon, card.role, verb)
            about = [_("Ally") if card.is_ally else "", card.note, thing.description, thing.lore]

        def fill(menu: Menu) -> None:
            menu.add(verb, partial(desk.run, reveal), "ui/eye")
            menu.add(_("Edit…"), edit, "ui/pencil", keys="F2")

        tip = partial(tooltip, thing.name, *about, _("A click: {action}").format(action=verb.lower()))
        spot = Spot(
            f"hidden:{thing.id}", QRect(), look, partial(desk.run, reveal), menu=fill, tip=tip, edit=edit
        )
        return spot, look.width
