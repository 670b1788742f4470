"""What is hidden in the room, each thing a click from the players' sight."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QWheelEvent

from companion.model.rules.dungeon import RevealLoot
from companion.model.rules.play import Command
from companion.model.rules.targets import EditTarget
from companion.model.rules.timers import EditTimer
from companion.model.state.item import Item
from companion.model.state.scene import Target, Timer
from companion.reading.guess import item_icon
from companion.text.language import _
from companion.text.powers import power_sentence
from companion.text.things import item_label, item_summary
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.canvas import Scroller
from companion.ui.kit.look import shapes
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Handler, Spot
from companion.ui.parts.colors import role_of
from companion.ui.parts.foes.cards import card_of

_ROW = 22


class HiddenThings(DeskCanvas):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._scroller = Scroller(self)
        self.setAccessibleName(_("Hidden"))

    def sync(self) -> None:
        scene = self.desk.campaign.scene
        if self.hasFocus() and not self._things():
            self.desk.shell.ask_for_faces()
        self.setVisible(bool(self._things()))
        self.refresh_for(scene.targets, scene.timers, scene.loot)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroller.wheel(event)

    def _things(self) -> list[Target | Timer | Item]:
        scene = self.desk.campaign.scene
        return [*scene.hidden_things, *scene.loot]

    def build(self) -> Iterator[Spot]:
        things, rows = self._things(), max(1, (self.room.height() + 2) // _ROW)
        first = self._scroller.first_row(len(things), rows)
        width = self.room.width() - (Scroller.WIDTH + 2) * (len(things) > rows)
        for place, thing in enumerate(things[first : first + rows]):
            yield self._spot(thing, QRect(0, place * _ROW, width, _ROW - 2))

    def _spot(self, thing: Target | Timer | Item, rect: QRect) -> Spot:
        desk, verb = self.desk, _("Reveal")
        reveal: Command
        edit: Handler
        if isinstance(thing, Item):
            reveal, edit = RevealLoot(item=thing.id), partial(desk.tools.edit_item, thing)
            look = shapes.Chip(item_label(thing), item_icon(thing), role_of(thing))
            verb, about = _("To the stash"), [item_summary(thing), thing.description, thing.secret]
        elif isinstance(thing, Timer):
            reveal, edit = EditTimer(timer=thing.id, hidden=False), partial(desk.tools.edit_timer, thing)
            look = shapes.Chip(thing.name, "ui/timer", "accent", tail=str(thing.left))
            about = [power_sentence(thing.power)] if thing.power else []
        else:
            reveal, edit = EditTarget(target=thing.id, hidden=False), partial(desk.tools.edit_target, thing)
            card = card_of(thing)
            look, about = shapes.Chip(thing.name, card.icon, card.role), [card.note, thing.description]

        def fill(menu: Menu) -> None:
            menu.add(verb, partial(desk.run, reveal), "ui/eye")
            menu.add(_("Edit…"), edit, "ui/pencil", keys="F2")

        tip = partial(tooltip, thing.name, *about, _("A click: {action}").format(action=verb.lower()))
        return Spot(
            f"hidden:{thing.id}", rect, look, partial(desk.run, reveal), menu=fill, tip=tip, edit=edit
        )
