"""Several foes attack at once: who goes for whom, the faces, and each result."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QWheelEvent

from companion.model.events import Event
from companion.model.hero import Hero
from companion.model.odds import foe_contest
from companion.model.rules.foes import FoeAttack, Volley
from companion.model.scene import Target
from companion.text import log, words
from companion.text.language import _
from companion.ui.look import paint, shapes
from companion.ui.scene.cards import icon_of
from companion.ui.tray.typed import typed_faces
from companion.ui.widgets.canvas import Canvas, RowScroller, Spot
from companion.ui.widgets.controls import Button, EntryField, Label, row
from companion.ui.widgets.dialog import Dialog
from companion.ui.widgets.plain import tooltip

if TYPE_CHECKING:
    from companion.ui.desk import Desk

_ROW, _NAME, _HERO, _RESULT = 30, 140, 82, 250
_MOST_ROWS = 12


class Board(Canvas):
    """A row for each foe and a column for each hero; a cell shows the face that would hit."""

    def __init__(self, desk: "Desk") -> None:
        super().__init__()
        self._desk = desk
        self._scroller = RowScroller(self)
        # A click leaves the keyboard in the field where the faces are typed.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.victims: dict[str, str] = {}
        self.results: dict[str, Event] = {}

    def foes(self) -> list[Target]:
        return [foe for foe in self._desk.campaign.scene.targets if foe.can_attack and not foe.hidden]

    def heroes(self) -> list[Hero]:
        return [hero for hero in self._desk.campaign.playing if hero.state != "dead"]

    def attacks(self) -> tuple[FoeAttack, ...]:
        living = {hero.id for hero in self.heroes()}
        aimed = [foe.id for foe in self.foes() if self.victims.get(foe.id) in living]
        return tuple(FoeAttack(foe=foe_id, hero=self.victims[foe_id]) for foe_id in aimed)

    def spread(self) -> None:
        standing = [hero for hero in self.heroes() if hero.state == "up"]
        if standing:
            self.victims = {
                foe.id: standing[index % len(standing)].id for index, foe in enumerate(self.foes())
            }
        self.refresh()

    def fit(self) -> None:
        width = min(
            _NAME + _HERO * len(self.heroes()) + _RESULT, self.screen().availableGeometry().width() - 60
        )
        self.setFixedSize(width, _ROW * (1 + max(1, min(_MOST_ROWS, len(self.foes())))))
        self.refresh()

    def _aim(self, foe_ids: list[str], hero_id: str) -> None:
        already = all(self.victims.get(foe_id) == hero_id for foe_id in foe_ids)
        self.victims |= dict.fromkeys(foe_ids, "" if already else hero_id)
        self.refresh()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroller.wheel(event)

    def build(self) -> Iterator[Spot]:
        foes, heroes = self.foes(), self.heroes()
        if not (foes and heroes):
            yield Spot("empty", self.rect(), shapes.label, (_("No foe can attack"), "muted", 13))
            return
        first = self._scroller.first_row(len(foes), _MOST_ROWS)
        heads = paint.cells(QRect(_NAME, 0, self.width() - _NAME - _RESULT, _ROW - 3), len(heroes), 1)
        everyone = [foe.id for foe in foes]
        for hero, cell in zip(heroes, heads, strict=True):
            tip = partial(tooltip, hero.name, _("Click to turn every foe on this hero."))
            aim = partial(self._aim, everyone, hero.id)
            yield Spot(f"all:{hero.id}", cell, shapes.button, (hero.name, None, "flat", 12), aim, tip=tip)
        for index, foe in enumerate(foes[first : first + _MOST_ROWS], 1):
            line = QRect(0, index * _ROW, self.width() - RowScroller.WIDTH, _ROW - 3)
            looks = (foe.name, icon_of(foe), "text", "card")
            yield Spot(
                f"foe:{foe.id}",
                paint.left_part(line, _NAME),
                shapes.chip,
                looks,
                tip=partial(tooltip, foe.name),
            )
            for hero, head in zip(heroes, heads, strict=True):
                face = words.needed(foe_contest(self._desk.campaign, foe, hero))
                look = "primary" if self.victims.get(foe.id) == hero.id else "plain"
                aim = partial(self._aim, [foe.id], hero.id)
                yield Spot(
                    f"{foe.id}>{hero.id}",
                    head.translated(0, line.y()),
                    shapes.button,
                    (face, None, look),
                    aim,
                    repeats=True,
                )
            if result := self.results.get(foe.id):
                yield _result_spot(foe.id, paint.right_part(line, _RESULT - 20), result)


def _result_spot(foe_id: str, rect: QRect, event: Event) -> Spot:
    data = event.data
    compared = _("{total} vs {against}").format(total=words.minus(data["total"]), against=data["against"])
    outcome = [log.verdict(event), *([log.amount_words(data)] if data["success"] else [])]
    looks = (
        f"{compared}: {', '.join(outcome)}",
        "bad" if data["success"] else "muted",
        12,
        paint.MEDIUM,
        paint.LEFT,
        2,
    )
    return Spot(
        f"result:{foe_id}", rect, shapes.label, looks, tip=partial(tooltip, log.event_line(event).text)
    )


class VolleyDialog(Dialog):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk.window, _("Volley"))
        self._desk = desk
        self.board = Board(desk)
        self.field = EntryField(_("The d20 faces from the top down: 14 3 20"), self._roll, longest=2_000)
        self.roll = Button(_("Roll"), self.field.submit, "ui/d20", "primary")
        self.status = Label(tone="muted", wrap=True)
        self.body.addWidget(self.status)
        self.body.addWidget(self.board)
        self.body.addLayout(row(Button(_("Spread evenly"), self.board.spread), self.field, self.roll))
        desk.changed.connect(self._sync)
        desk.aimed.connect(self._sync)
        self.board.spread()
        self._sync()
        self.field.setFocus()

    def _awaited(self) -> bool:
        return bool(self._desk.pending and isinstance(self._desk.pending.command, Volley))

    def _sync(self) -> None:
        desk = self._desk
        step = desk.session.game.last_step
        events = step.entry.events if step and isinstance(step.command, Volley) else ()
        self.board.results = {event.data["foe_id"]: event for event in events if event.code == "foe_attack"}
        self.board.fit()
        if desk.pending and self._awaited():
            need = desk.pending.need
            self.status.setText(
                f"{words.roll_request(need.sides)} — {words.roll_purpose(need.purpose, need.who)}"
            )
        else:
            self.status.setText(_("Choose each foe's target. A cell shows the face that hits."))

    def _roll(self, text: str) -> bool:
        desk, faces = self._desk, typed_faces(text)
        desk.note_widget(self.field)
        if faces is None:
            desk.say(_("Type the faces as numbers, with spaces between."))
        elif self._awaited():
            return desk.give_faces(faces)
        elif attacks := self.board.attacks():
            return desk.may_move_on() and desk.run(Volley(attacks=attacks), faces)
        else:
            desk.say(_("Give at least one foe a target."))
        return False
