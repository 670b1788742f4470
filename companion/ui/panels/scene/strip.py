"""The scene's foes, tasks and timers, and the party's allies, in a strip above the heroes."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QWheelEvent

from companion.model.questions.offers import offers
from companion.model.rules.coin import SpendCoin
from companion.model.rules.play import Command
from companion.model.rules.targets import AddFoe, RemoveTarget
from companion.model.rules.timers import RemoveTimer
from companion.model.state.scene import FoeSpec, Target, Timer
from companion.text.language import _
from companion.text.powers import power_sentence
from companion.text.things import condition_about, foe_summary
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas, start_drag
from companion.ui.desk.payload import InPlay, Payload
from companion.ui.kit.canvas import Scroller
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px, rect_in_pixels
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.panels.scene.layout import COMPACT, GAP, arranged
from companion.ui.parts.foes import cards
from companion.ui.parts.hero.roll_call import call_look

if TYPE_CHECKING:
    from companion.ui.panels.scene.adding import AddingBar

HEIGHT = 56
_SIDE, _ADDING, _ADDING_HEIGHT = 101, 860, 46


def _count_tip(target: Target) -> str:
    if target.kind == "task":
        return _("Progress {made} of {needed}").format(made=target.progress, needed=target.total)
    return _("Health {health} of {most}").format(health=target.left, most=target.total)


def _target_tip(target: Target) -> str:
    if target.kind == "person":
        return tooltip(target.name, _("Click for their notes and picture, or to make them a foe."))
    hint = _("Click it, then a stat or a weapon, to roll.")
    if target.side == "party":
        hint = _("An ally. Click it and then a foe to attack, or drag it there.")
    facts = [] if target.kind == "task" else [foe_summary(target)]
    facts.append(_count_tip(target))
    effects = [*map(condition_about, target.conditions), *map(power_sentence, target.powers)]
    return tooltip(target.name, " · ".join(facts), target.description, *effects, target.lore, hint)


class SceneStrip(DeskCanvas):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "window")
        self._scroller = Scroller(self, right=_SIDE + 2)
        self._known: set[str] | None = None
        self._allies: dict[str, cards.Card] = {}
        self.adding: AddingBar | None = None
        self.setAccessibleName(_("Foes and tasks"))
        self.setFixedHeight(px(HEIGHT))
        self.setMinimumWidth(px(_SIDE + COMPACT))

    def ask_for_foes(self) -> None:
        from companion.ui.panels.scene.adding import AddingBar

        self.adding = self.adding or AddingBar(self.desk, self)
        below = paint.right_part(self.bounds, min(_ADDING, self.bounds.width())).translated(0, HEIGHT + GAP)
        below.setHeight(_ADDING_HEIGHT)
        self.adding.setGeometry(rect_in_pixels(below).translated(self.mapTo(self.window(), QPoint())))
        self.adding.show()
        self.adding.raise_()
        self.adding.field.setFocus()

    def sync(self) -> None:
        scene = self.desk.campaign.scene
        self._allies = self._ally_cards()
        self.refresh_for(
            scene.targets, scene.timers, len(scene.loot), self._picked(), self._invited(), self._allies
        )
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
        if picks.lacks_only_a_target:
            return {target.id for target in picks.offers.targets}
        if picks.in_front:
            return set()
        if picks.aim.defender:
            return {foe.id for foe in campaign.scene.standing if foe.can_attack}
        return {target.id for target in picks.offers.targets}

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroller.wheel(event)

    def build(self) -> Iterator[Spot]:
        yield from self._side_buttons()
        scene = self.desk.campaign.scene
        room = QRect(0, 0, self.bounds.width() - _SIDE - GAP, HEIGHT)
        placed = arranged(scene, room, self._scroller)
        if not placed:
            hint = shapes.PushButton(_("Nobody is here yet. Add a foe or a task."), "ui/plus", "outline")
            yield Spot("hint", room, hint, self.ask_for_foes, menu=self.desk.tools.fill_room_menu)
        picked, invited = self._picked(), self._invited()
        for thing, cell in placed:
            yield from (
                self._target_spots(thing, cell, thing.id in picked, thing.id in invited)
                if isinstance(thing, Target)
                else [self._timer_spot(thing, cell)]
            )

    def _ally_cards(self) -> dict[str, cards.Card]:
        """They show what a hero's sheet does: who has yet to act, a roll call, and the wounds foreseen."""
        desk, by_id = self.desk, {}
        due = desk.foes.allies_yet_to_act
        for ally in desk.campaign.scene.allies:
            card = cards.card_of(ally, desk.picture_path(ally.picture))._replace(is_due=ally in due)
            line = desk.foes_line
            if line and (foreseen := line.after.find_anyone(ally.id)):
                card = card._replace(threatened=max(0, ally.left - foreseen.remaining))
            if call := call_look(desk, ally):
                note = call.answer or (_("Failed") if call.failed else call.face)
                role = "bad" if call.failed else "good" if call.answer else "accent"
                card = card._replace(is_called=True, note=note, note_role=role, conditions=())
            by_id[ally.id] = card
        return by_id

    def _target_spots(self, target: Target, rect: QRect, picked: bool, invited: bool) -> Iterator[Spot]:
        desk = self.desk
        card = self._allies.get(target.id) or cards.card_of(target, desk.picture_path(target.picture))
        menu = partial(desk.tools.fill_target_menu, target)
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
        if not target.is_finished:
            spot.click = partial(desk.attempt, desk.picks.pick_target, target.id)
        if target.can_attack:
            spot.drag = partial(
                start_drag, desk, self, InPlay("foe", target.id), target.name, card.icon, card.role
            )
        count = cards.count_rect(rect, card)
        # With a weapon picked, the whole card is the target.
        click = (
            spot.click
            if invited or desk.picks.awaits(target.id)
            else partial(desk.tools.open_health, self.place_at(rect), target.id)
        )
        tip = partial(tooltip, _count_tip(target), _("Click for damage, healing or a condition."))
        yield Spot(
            f"count:{target.id}",
            count,
            cards.CountLook(card.shown, card.total, card.is_over),
            click,
            menu=menu,
            tip=tip,
            drag=spot.drag,
            name=target.name,
        )

    def _timer_spot(self, timer: Timer, rect: QRect) -> Spot:
        desk, effect = self.desk, power_sentence(timer.power) if timer.power else ""
        end = desk.campaign.scene.find_target(timer.ends_with)
        stops = _("It stops with: {name}").format(name=end.name) if end and not end.hidden else ""
        return Spot(
            f"timer:{timer.id}",
            rect,
            cards.TimerLook(timer.name, timer.left),
            partial(desk.attempt, desk.picks.pick_power, timer.id)
            if timer.power and not timer.left
            else None,
            edit=partial(desk.tools.edit_timer, timer),
            menu=partial(desk.tools.fill_timer_menu, timer),
            tip=partial(tooltip, timer.name, effect, stops, _("It counts down as each round ends.")),
            delete=lambda: self.desk.run(RemoveTimer(timer=timer.id)),
        )

    def _side_buttons(self) -> Iterator[Spot]:
        desk, scene = self.desk, self.desk.campaign.scene
        upper, lower = paint.cells(paint.right_part(self.bounds, _SIDE), 1, 2, GAP)
        if hidden := len(scene.hidden_things) + len(scene.loot):
            yield Spot(
                "hidden",
                upper,
                shapes.PushButton(_("Hidden: {count}").format(count=hidden), "ui/eye-off", "outline", 11),
                partial(desk.shell.open_drawer, "room", secrets=True),
                menu=desk.tools.fill_hidden_menu if scene.hidden_things else None,
                tip=partial(
                    tooltip, _("What the players don't see yet"), _("Click to open the room's secrets.")
                ),
            )
        looks = shapes.PushButton(_("Add"), "ui/plus", "raised", 12)
        tip = partial(tooltip, _("Add a foe or a task") + " (Ctrl+G)")
        yield Spot("add", lower, looks, self.ask_for_foes, menu=self.desk.tools.fill_room_menu, tip=tip)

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
        if payload.kind == "foe":
            attacker = self.desk.campaign.scene.find_target(payload.id)
            return offers(self.desk.campaign, attacker).command([target.id])
        source = self.desk.campaign.find_item(payload.id) if payload.kind == "item" else None
        found = offers(self.desk.campaign, source.owner, source.item) if source and source.owner else None
        return found.thrown_at(target.id) if found else None
