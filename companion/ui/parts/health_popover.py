"""What a click on anyone's health opens: a number, Damage and Heal, and the usual conditions."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt

from companion.model.rules.conditions import AddCondition, RemoveCondition
from companion.model.rules.play import Command
from companion.model.state.condition import ConditionSpec, same_name
from companion.reading.numbers import is_dice, read_amount
from companion.text.language import _, pgettext
from companion.text.powers import usual_conditions
from companion.text.things import condition_about, tone_of
from companion.text.words import condition_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import Place
from companion.ui.kit.canvas import Canvas
from companion.ui.kit.field_hint import FieldHint
from companion.ui.kit.inline import InlineField
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px, rect_in_pixels
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.amounts import amount_hint, apply_to, understand_amount
from companion.ui.parts.typed import understanding

_WIDTH, _MARGIN, _ROW, _CHIP, _GAP = 216, 6, 27, 20, 3
_NUMBER = QRect(_MARGIN, _MARGIN, 54, _ROW)


class HealthPopover(Canvas):
    """Its field keeps the keyboard, and it closes with that field: on Enter, Escape or a click elsewhere."""

    def __init__(self, desk: Desk, place: Place, target_id: str) -> None:
        super().__init__(background=None)
        self._desk, self._place, self._target_id = desk, place, target_id
        self._is_task = desk.campaign.anyone(target_id).logged_kind == "task"
        self._chips = [] if self._is_task else list(self._placed_conditions())
        host = place.widget.window()
        self.setParent(host)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName(desk.campaign.anyone(target_id).name)
        bottom = self._chips[-1][1].bottom() if self._chips else _NUMBER.bottom()
        self.resize(px(_WIDTH), px(bottom + 1 + _MARGIN))
        corner = place.widget.mapTo(host, place.rect.bottomLeft()) + QPoint(-px(10), px(3))
        self.move(max(0, min(corner.x(), host.width() - self.width())), corner.y())
        self.show()
        self.field = InlineField(self.place_at(_NUMBER), "", self._apply_typed, returns_to=place.widget)
        self.field.setAccessibleName(amount_hint())
        self.setFocusProxy(self.field)
        self.field.textChanged.connect(self._fit_field)
        self.field.closed.connect(self.close)
        FieldHint(self.field, understanding(partial(understand_amount, desk)))

    def _placed_conditions(self) -> Iterator[tuple[ConditionSpec, QRect]]:
        x, y = _MARGIN, _NUMBER.bottom() + 1 + _GAP + 1
        for condition in sorted(usual_conditions(), key=lambda one: (one.is_good, -len(one.name))):
            width = shapes.Chip(condition_name(condition.name), None, "").width
            if x + width > _WIDTH - _MARGIN:
                x, y = _MARGIN, y + _CHIP + _GAP
            yield condition, QRect(x, y, width, _CHIP)
            x += width + _GAP

    def _fit_field(self, text: str) -> None:
        """Words are a condition, and need the buttons' room."""
        rect = QRect(_NUMBER)
        if paint.width_of(text, 13) > _NUMBER.width() - 12:
            rect.setRight(_WIDTH - _MARGIN - 1)
        self.field.setGeometry(rect_in_pixels(rect))

    def build(self) -> Iterator[Spot]:
        yield Spot("frame", self.bounds, shapes.Backdrop("raised", "faint"))
        buttons = QRect(_NUMBER.right() + 1 + _GAP, _MARGIN, 0, _ROW)
        buttons.setRight(_WIDTH - _MARGIN - 1)
        hurt, heal = paint.cells(buttons, 2, 1, _GAP)
        hurt_look = shapes.PushButton(pgettext("button", "Damage"), None, "harm")
        heal_look = shapes.PushButton(pgettext("button", "Heal"), None, "help")
        if self._is_task:
            hurt_look = shapes.PushButton(_("Progress"), None, "help")
            heal_look = shapes.PushButton(_("Setback"), None, "harm")
        yield Spot("damage", hurt, hurt_look, partial(self._press, ""), tip=partial(tooltip, amount_hint()))
        yield Spot("heal", heal, heal_look, partial(self._press, "+"))
        for condition, rect in self._chips:
            yield self._condition_spot(condition, rect)

    def _condition_spot(self, condition: ConditionSpec, rect: QRect) -> Spot:
        """A click on one that is borne already ends it."""
        who, tone = self._desk.campaign.anyone(self._target_id), tone_of(condition)
        borne = next((one for one in who.conditions if same_name(one.name, condition.name)), None)
        command: Command = AddCondition.of(condition, who.id)
        if borne:
            command = RemoveCondition(target=who.id, condition=borne.id)
        name = condition_name(condition.name)
        looks = shapes.Chip(name, None, tone, f"{tone}_wash", tone if borne else None)
        tip = partial(tooltip, condition_about(condition), _("Click to end it.") if borne else "")
        return Spot(
            f"condition:{name}", rect, looks, partial(self._run, command), tip=tip, checked=bool(borne)
        )

    def _run(self, command: Command) -> None:
        self.field.finish()
        self._desk.note_place(self._place)
        self._desk.run(command)

    def _press(self, sign: str) -> None:
        """The button says whether it hurts or heals, whatever sign was typed."""
        amount = self.field.text().strip().lstrip("+=-−– ")
        if not (read_amount(amount, self._target_id) or is_dice(amount)):
            self._desk.note_widget(self)
            self._desk.say(_("Type the number first."), look="notice")
        elif self._apply_typed(sign + amount):
            self.field.finish()

    def _apply_typed(self, text: str) -> bool:
        self._desk.note_place(self._place)
        return self._desk.attempt(apply_to, self._desk, self._target_id, text)
