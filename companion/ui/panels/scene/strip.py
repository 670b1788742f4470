"""The scene's foes, tasks and timers, in a strip above the heroes."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent, QWheelEvent

from companion.model.questions.offers import offers
from companion.model.rules.coin import SpendCoin
from companion.model.rules.play import Command
from companion.model.rules.targets import AddFoe, RemoveTarget
from companion.model.rules.timers import RemoveTimer
from companion.model.state.scene import FoeSpec, Target, Timer
from companion.text.language import _, pgettext
from companion.text.powers import power_sentence
from companion.text.things import condition_about, foe_summary
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas, start_drag
from companion.ui.desk.payload import InPlay, Payload
from companion.ui.kit.canvas import Scroller
from companion.ui.kit.controls import PromptField
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px, rect_in_pixels
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.panels.scene import menus
from companion.ui.panels.scene.layout import COMPACT, GAP, arranged
from companion.ui.parts.amounts import amount_hint, ask_amount
from companion.ui.parts.foes import cards
from companion.ui.parts.typed import add_typed

HEIGHT = 70
_SIDE, _ROOM, _MORE = 148, 64, 30


def _target_tip(target: Target) -> str:
    if target.kind == "person":
        return tooltip(target.name, _("Click for their notes and picture, or to make them a foe."))
    hint = _("Click it, then a stat or a weapon, to roll.")
    facts = [] if target.kind == "task" else [foe_summary(target)]
    facts.append(f"{target.left}/{target.total}")
    effects = [*map(condition_about, target.conditions), *map(power_sentence, target.powers)]
    return tooltip(target.name, " · ".join(facts), *effects, target.description, hint)


class SceneStrip(DeskCanvas):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "window")
        self._scroller = Scroller(self, right_margin=_SIDE + 2)
        self._known: set[str] | None = None
        self.field = PromptField(_("+ goblin x6"), self._add)
        self.field.setParent(self)
        self.field.textChanged.connect(self._place_field)
        self.field.setToolTip(
            tooltip(
                _("A new foe or task"),
                _("A name is enough: “goblin x6”, “chest”."),
                _("With health, attack and die: “ogre 20 +3 d8”."),
            )
        )
        desk.tools.complete(self.field, "foe")
        self.setAccessibleName(_("Room"))
        self.setFixedHeight(px(HEIGHT))
        self.setMinimumWidth(px(_SIDE + COMPACT))

    def _add(self, text: str) -> bool:
        self.desk.note_widget(self.field)
        return bool(text) and add_typed(self.desk, lambda: self.desk.tools.reader.targets(text))

    def sync(self) -> None:
        scene = self.desk.campaign.scene
        told = (scene.notes, bool(scene.loot), scene.read_aloud, scene.picture, self.desk.settings.room_open)
        self.refresh_for(scene.targets, scene.timers, told, self._picked(), self._invited())
        ids = {target.id for target in scene.targets}
        if self._known and ids > self._known:
            self._scroller.bar.setValue(self._scroller.bar.maximum())
        self._known = ids

    def _picked(self) -> tuple[str | None, ...]:
        aim = self.desk.picks.in_hand
        return (aim.source, *aim.targets)

    def _invited(self) -> set[str]:
        """The cards that the next click would roll with."""
        picks, campaign = self.desk.picks, self.desk.campaign
        if picks.in_front:
            return set()
        if picks.aim.defender:
            return {foe.id for foe in campaign.scene.standing if foe.can_attack}
        return {target.id for target in picks.offers.targets} if picks.aim.is_armed else set()

    def _place_field(self) -> None:
        """It grows over the cards with a long line."""
        right = self.room.width() - _MORE - GAP
        width = min(right, max(_SIDE - _MORE - GAP, paint.width_of(self.field.text(), 13) + 30))
        self.field.setGeometry(rect_in_pixels(QRect(right - width, 1, width, 32)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_field()
        super().resizeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroller.wheel(event)

    def build(self) -> Iterator[Spot]:
        yield from self._side_buttons()
        scene = self.desk.campaign.scene
        room = QRect(0, 0, self.room.width() - _SIDE - GAP - 1, HEIGHT)
        placed = arranged(scene, room, self._scroller)
        if not placed:
            hint = _("No foes or tasks yet. Type “goblin x6” or “chest” in the field on the right.")
            yield Spot("floor", room, shapes.Backdrop("window", "line"))
            yield Spot(
                "hint",
                room.adjusted(8, 0, -8, 0),
                shapes.Caption(hint, "muted", 13, paint.REGULAR, paint.CENTER, 2),
            )
        picked, invited = self._picked(), self._invited()
        for thing, cell in placed:
            yield from (
                self._target_spots(thing, cell, thing.id in picked, thing.id in invited)
                if isinstance(thing, Target)
                else [self._timer_spot(thing, cell)]
            )

    def _target_spots(self, target: Target, rect: QRect, picked: bool, invited: bool) -> Iterator[Spot]:
        desk, card = self.desk, cards.card_of(target, self.desk.picture_path(target.picture))
        menu = partial(menus.fill_target_menu, desk, target)
        spot = Spot(
            f"target:{target.id}",
            rect,
            cards.CardLook(card, "accent" if picked else "good" if invited else None),
            menu=menu,
            tip=partial(_target_tip, target),
            edit=partial(desk.tools.edit_target, target),
            delete=lambda: desk.run(RemoveTarget(target=target.id)),
            checked=picked,
        )
        yield spot
        if target.kind == "person":
            return
        if target.left:
            spot.click = partial(desk.attempt, desk.picks.pick_target, target.id)
        if target.can_attack:
            spot.drag = partial(
                start_drag, desk, self, InPlay("foe", target.id), target.name, card.icon, "bad"
            )
        count = cards.count_rect(rect, card)
        # With a weapon picked, the whole card is the target.
        click = (
            spot.click
            if invited or desk.picks.awaits(target.id)
            else partial(self._ask_amount, count, rect, target)
        )
        tip = partial(tooltip, f"{target.left}/{target.total}", amount_hint())
        yield Spot(
            f"count:{target.id}",
            count,
            cards.CountLook(card, rect.width()),
            click,
            menu=menu,
            tip=tip,
            drag=spot.drag,
            name=target.name,
        )

    def _ask_amount(self, count: QRect, card: QRect, target: Target) -> None:
        """Wider than a narrow card, since a condition may be typed."""
        width = max(card.width() - 6, 170)
        line = QRect(min(card.x() + 3, self.room.width() - width), count.y() - 3, width, 26)
        ask_amount(self.desk, self.place_at(line), target.id)

    def _timer_spot(self, timer: Timer, rect: QRect) -> Spot:
        desk, effect = self.desk, power_sentence(timer.power) if timer.power else ""
        return Spot(
            f"timer:{timer.id}",
            rect,
            cards.TimerLook(timer.name, timer.left),
            partial(desk.attempt, desk.picks.pick_power, timer.id)
            if timer.power and not timer.left
            else None,
            edit=partial(desk.tools.edit_timer, timer),
            menu=partial(menus.fill_timer_menu, self.desk, timer),
            tip=partial(tooltip, timer.name, effect, _("It counts down as each round ends.")),
            delete=lambda: self.desk.run(RemoveTimer(timer=timer.id)),
        )

    def _side_buttons(self) -> Iterator[Spot]:
        desk, scene, left = self.desk, self.desk.campaign.scene, self.room.width() - _SIDE
        below = QRect(left, 37, _SIDE, HEIGHT - 38)
        looks = shapes.PushButton(pgettext("button", "Foes' turn"), None, "raised", 12)
        tip = partial(tooltip, _("The foes' turn") + " (Ctrl+B)", _("Several foes attack at once."))
        yield Spot(
            "volley", paint.left_part(below, _SIDE - _ROOM - GAP), looks, desk.tools.open_foes_turn, tip=tip
        )
        is_open = bool(desk.settings.room_open)
        has_more = scene.notes or scene.loot or scene.read_aloud or scene.picture
        looks = shapes.PushButton(_("Room"), None, "offer" if has_more or is_open else "raised", 12)
        tip = partial(tooltip, _("Room: its text, secrets and ways on") + " (F4)")
        toggle = partial(desk.shell.show_room, not is_open)
        yield Spot("notes", paint.right_part(below, _ROOM), looks, toggle, tip=tip, checked=is_open)
        fill, tip = partial(menus.fill_scene_menu, desk), partial(tooltip, _("Tasks, timers and more"))
        looks = shapes.PushButton("", "ui/ellipsis", "offer" if scene.hidden_things else "raised")
        yield Spot("more", QRect(left + _SIDE - _MORE, 1, _MORE, 32), looks, menu=fill, tip=tip)

    def pictured(self, key: str) -> str | None:
        kind, _colon, target_id = key.partition(":")
        return target_id if kind in ("target", "count") else None

    def drop_command(self, payload: Payload, key: str) -> Command | None:
        if isinstance(payload, FoeSpec):
            return AddFoe.of(payload, count=1)
        kind, _colon, target_id = key.partition(":")
        target = self.desk.campaign.scene.find_target(target_id) if kind in ("target", "count") else None
        if target is None or not isinstance(payload, InPlay):
            return None
        if payload.kind == "coin":
            return SpendCoin(hero=payload.id, target=target.id)
        source = self.desk.campaign.find_item(payload.id) if payload.kind == "item" else None
        found = offers(self.desk.campaign, source.owner, source.item) if source and source.owner else None
        return found.thrown_at(target.id) if found else None
