"""What “+ room” opens: a name, and the choice of a fight for a room that nobody prepared."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent

from companion.model.questions.side_room import Lineup, SizedFight, side_room, sizing
from companion.model.questions.verdict import Hardness
from companion.model.state.campaign import Campaign
from companion.model.state.scene import FoeSpec
from companion.text.language import _
from companion.text.verdict import chances_behind, hardness_name, length_of
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import Place, read_out
from companion.ui.kit.canvas import Canvas
from companion.ui.kit.inline import InlineField
from companion.ui.kit.lists import ListRow, RowLook
from companion.ui.kit.look import shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.kit.worker import Worker
from companion.ui.parts.library.desk_library import DeskLibrary
from companion.ui.parts.verdicts.finding import SLICE_SECONDS
from companion.ui.parts.verdicts.line import HARDNESS_ROLES

_WIDTH, _MARGIN, _ROW = 340, 6, 38
_NAME = QRect(_MARGIN, _MARGIN, _WIDTH - 2 * _MARGIN, 28)
# None is the room with no fight.
_CHOICES: tuple[Hardness | None, ...] = (None, "easy", "fair", "hard")


def _free_name(campaign: Campaign) -> str:
    taken = {scene.name for scene in campaign.scenes}
    names = (_("Side room") + (f" {number}" if number > 1 else "") for number in count(1))
    return next(name for name in names if name not in taken)


class _NameField(InlineField):
    """Its arrows move among the choices. Left empty, it stands for the name that it suggests."""

    stepped = Signal(int)

    @property
    def name(self) -> str:
        return self.text().strip() or self.placeholderText()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(-1 if event.key() == Qt.Key.Key_Up else 1)
            return
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.setText(self.name)
        super().keyPressEvent(event)


class SideRoomPopover(Canvas):
    """Its field keeps the keyboard, and it closes with that field: on a choice, Escape or a click elsewhere.

    A fight may be chosen before it has been sized. The room is then made as soon as it is.
    """

    def __init__(self, desk: Desk, library: DeskLibrary, place: Place | None) -> None:
        super().__init__(background=None)
        self._desk, self._library = desk, library
        self._place = place or desk.shell.message_place()
        # None for a hardness that no foes can give. One that is still being sized is not here.
        self.fights: dict[Hardness, SizedFight | None] = {}
        self._current: Hardness | None = None
        self._is_chosen = False
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName(_("A room off this one"))
        self._appear()
        name, submit = _free_name(desk.campaign), lambda _name: self._choose(self._current)
        self.field = _NameField(self.place_at(_NAME), name, submit, name, returns_to=self._place.widget)
        self.field.setAccessibleName(_("The room's name"))
        self.field.stepped.connect(self._step)
        self.field.closed.connect(self.close)
        self.setFocusProxy(self.field)
        self._worker = Worker(self)
        self._size_fights()
        desk.changed.connect(self._size_fights)
        desk.closing.connect(self.close)

    def _appear(self) -> None:
        """Under its button, or as near as the window allows."""
        host = self._place.widget.window()
        self.setParent(host)
        self.resize(px(_WIDTH), px(_NAME.bottom() + 5 + _ROW * len(_CHOICES) + _MARGIN))
        corner = self._place.widget.mapTo(host, self._place.rect.bottomRight()) + QPoint(-self.width(), px(4))
        self.move(max(0, corner.x()), max(0, min(corner.y(), host.height() - self.height())))
        self.show()

    def _size_fights(self) -> None:
        """Again after any change, such as a phone's: the fights are for the party as it is now."""
        self.fights.clear()
        self.raise_()
        self.refresh()
        self._worker.run_in_slices(self._gather_fights(), SLICE_SECONDS)

    def _gather_fights(self) -> Iterator[None]:
        for offered in sizing(self._desk.campaign, self._librarys_foes):
            if offered:
                self.fights[offered.hardness] = offered.fight
                self.refresh()
                if self._is_chosen and offered.hardness == self._current:
                    self._choose(self._current)
            yield None

    def _librarys_foes(self) -> list[FoeSpec]:
        entries = self._library.search("", "foes")
        return [entry.thing for entry in entries if isinstance(entry.thing, FoeSpec)]

    def _choose(self, hardness: Hardness | None) -> bool:
        """Whether the room has been made."""
        self._current = hardness
        self._is_chosen = hardness is not None and hardness not in self.fights
        self.refresh()
        if hardness is None:
            return self._make(())
        fight = self.fights.get(hardness)
        return fight is not None and self._make(fight.foes)

    def _make(self, foes: Lineup) -> bool:
        desk, name = self._desk, self.field.name
        desk.note_place(self._place)
        is_made = desk.attempt(lambda: desk.run_or_refuse(side_room(desk.campaign, name, foes)))
        if is_made:
            self.field.finish()
        return is_made

    def _row(self, hardness: Hardness | None) -> ListRow:
        if hardness is None:
            return ListRow(_("No fight"), _("An empty room with a way back"), "ui/dungeon")
        row = ListRow(hardness_name(hardness), icon="ui/swords", role="faint")
        if hardness not in self.fights:
            is_awaited = self._is_chosen and hardness == self._current
            return row._replace(
                detail=_("One moment, and we go in…") if is_awaited else _("Picking the foes…")
            )
        fight = self.fights[hardness]
        if fight is None:
            return row._replace(detail=_("No foes make such a fight for this party"))
        foes = ", ".join(foe.name if foe.count == 1 else f"{foe.name} ×{foe.count}" for foe in fight.foes)
        verdict, role = fight.verdict, HARDNESS_ROLES[hardness]
        return row._replace(detail=foes, role=role, tail=length_of(verdict), about=chances_behind(verdict))

    def build(self) -> Iterator[Spot]:
        yield Spot("frame", self.bounds, shapes.Backdrop("card", "faint"))
        for place, hardness in enumerate(_CHOICES):
            rect = QRect(_MARGIN, _NAME.bottom() + 5 + _ROW * place, _NAME.width(), _ROW - 1)
            row = self._row(hardness)
            looks, tip = (
                RowLook(row, hardness == self._current),
                partial(tooltip, row.title, row.detail, row.about),
            )
            yield Spot(hardness or "none", rect, looks, partial(self._choose, hardness), tip=tip)

    def _step(self, step: int) -> None:
        self._current = _CHOICES[(_CHOICES.index(self._current) + step) % len(_CHOICES)]
        self._is_chosen = False
        self.refresh()
        read_out(self, self.spots[self._current or "none"].spoken)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._worker.give_up()
