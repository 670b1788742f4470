"""Several foes attack at once: who goes for whom, the faces, and each result."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QWheelEvent

from companion.model.rules.contest import foe_contest
from companion.model.rules.foes import FoeAttack, Volley
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.log import Record
from companion.model.state.scene import Target
from companion.text import log, words
from companion.text.language import _
from companion.text.log import Line
from companion.ui.desk.desk import Desk
from companion.ui.kit.canvas import Canvas, Scroller
from companion.ui.kit.controls import Button, ElidedLabel, PromptField, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.amounts import typed_faces
from companion.ui.parts.foes.cards import icon_of

_ROW, _NAME, _HERO, _RESULT = 30, 140, 82, 250
_MOST_ROWS = 12


class Board(Canvas):
    """A row for each foe and a column for each hero; a cell shows the face that would hit."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._scroller = Scroller(self)
        # A click leaves the keyboard in the field where the faces are typed.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.victims: dict[str, str] = {}
        self.results: dict[str, Line] = {}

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
            px(_NAME + _HERO * len(self.heroes()) + _RESULT), self.screen().availableGeometry().width() - 60
        )
        self.setFixedSize(width, px(_ROW * (1 + max(1, min(_MOST_ROWS, len(self.foes()))))))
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
            yield Spot("empty", self.room, shapes.Caption(_("No foe can attack"), "muted", 13))
            return
        first = self._scroller.first_row(len(foes), _MOST_ROWS)
        heads = paint.cells(QRect(_NAME, 0, self.room.width() - _NAME - _RESULT, _ROW - 3), len(heroes), 1)
        everyone = [foe.id for foe in foes]
        for hero, cell in zip(heroes, heads, strict=True):
            tip = partial(tooltip, hero.name, _("Click to turn every foe on this hero."))
            aim = partial(self._aim, everyone, hero.id)
            yield Spot(f"all:{hero.id}", cell, shapes.PushButton(hero.name, None, "flat", 12), aim, tip=tip)
        for index, foe in enumerate(foes[first : first + _MOST_ROWS], 1):
            line = QRect(0, index * _ROW, self.room.width() - Scroller.WIDTH, _ROW - 3)
            looks = shapes.Chip(foe.name, icon_of(foe), "text", "card")
            yield Spot(
                f"foe:{foe.id}",
                paint.left_part(line, _NAME),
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
                    shapes.PushButton(face, None, look),
                    aim,
                    repeats=True,
                    name=f"{foe.name} → {hero.name}",
                    checked=look == "primary",
                )
            if result := self.results.get(foe.id):
                looks_of_result = shapes.Caption(result.text, result.tone, 12, paint.MEDIUM, paint.LEFT, 2)
                rect, tip = paint.right_part(line, _RESULT - 20), partial(tooltip, result.text)
                yield Spot(f"result:{foe.id}", rect, looks_of_result, tip=tip)


def _verdict(total: int, against: int, *outcome: str) -> str:
    compared = _("{total} vs {against}").format(total=words.minus(total), against=against)
    return f"{compared}: {', '.join(outcome)}"


def _results(events: Sequence[Record]) -> Iterator[tuple[str, Line]]:
    for event, following in pairwise([*events, Record(code="")]):
        if event.code == "foe_attack":
            data = event.data
            outcome = [log.verdict(event), *([log.amount_words(data)] if data["success"] else [])]
            outcome += [_("the hero falls")] if following.code == "dying" else []
            yield (
                data["foe_id"],
                Line(
                    _verdict(data["total"], data["against"], *outcome), "bad" if data["success"] else "muted"
                ),
            )


def _results_so_far(campaign: Campaign, volley: Volley, faces: Sequence[int]) -> Iterator[tuple[str, Line]]:
    """The hits and misses, while their damage is still being rolled."""
    for attack, face in zip(volley.attacks, faces, strict=False):
        contest = foe_contest(campaign, campaign.target(attack.foe), campaign.hero(attack.hero))
        hits = contest.wins(face)
        text = _verdict(face + contest.bonus, contest.against, _("hit") if hits else _("miss"))
        yield attack.foe, Line(text, "bad" if hits else "muted")


class VolleyDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.shell.dialog_parent(), _("Volley"))
        self._desk = desk
        self.board = Board(desk)
        self.field = PromptField("", self._enter, longest=2_000)
        self.roll = Button(_("Roll"), self._press, "ui/d20", "primary")
        self.status = ElidedLabel()
        self.body.addWidget(self.status)
        self.body.addWidget(self.board)
        self.body.addLayout(row(Button(_("Spread evenly"), self.board.spread), self.field, self.roll))
        desk.changed.connect(self._sync)
        desk.aimed.connect(self._sync)
        self.board.spread()
        self._sync()
        self.field.setFocus()
        # Low, over the backpacks, so that the heroes' health stays in sight.
        self.adjustSize()
        window = desk.shell.free_room()
        self.move(window.left() + 40, max(window.top(), window.bottom() - self.height() - 40))

    def _awaited(self) -> bool:
        return bool(self._desk.pending and isinstance(self._desk.pending.command, Volley))

    def _sync(self) -> None:
        desk = self._desk
        step, pending = desk.session.game.last_step, desk.pending
        if pending and isinstance(pending.command, Volley):
            need = pending.need
            self.board.results = dict(_results_so_far(desk.campaign, pending.command, need.faces))
            self.status.set_text(
                f"{words.roll_request(need.sides)} · {need.who} · {words.roll_purpose(need)}", "accent"
            )
            self.field.setPlaceholderText(_("What came up on the d{sides}?").format(sides=need.sides))
        else:
            self.board.results = dict(
                _results(step.entry.events if step and isinstance(step.command, Volley) else ())
            )
            self.status.set_text(_("Choose each foe's target. A cell shows the face that hits."), "muted")
            self.field.setPlaceholderText(_("The d20 faces from the top down: 14 3 20"))
        self.board.fit()

    def _press(self) -> None:
        if self._roll(self.field.text()):
            self.field.clear()

    def _enter(self, text: str) -> bool:
        if not text and self.board.results and not self._awaited():
            # One Enter too many must not be a second volley.
            self.accept()
            return True
        return self._roll(text)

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
