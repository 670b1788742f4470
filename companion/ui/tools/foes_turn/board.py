"""A row for each move and a column for each hero. A cell shows the face that would hit, or save."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QWheelEvent

from companion.model.questions.foes_turn import FoeMove
from companion.model.questions.redactor import UNSEEN, open_mention, open_power
from companion.model.state.hero import Hero
from companion.model.state.power import Power
from companion.model.state.scene import Target, Timer
from companion.session.aim import NOTHING
from companion.text import words
from companion.text.language import _
from companion.text.log import LogLine
from companion.text.powers import power_sentence
from companion.text.things import cause_lines, power_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.canvas import Canvas, Scroller
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Handler, Spot
from companion.ui.parts.foes.cards import icon_of
from companion.ui.tools.foes_turn.results import lines_so_far, step_lines

_STEP, _NAME, _DEED, _HERO, _RESULT = 27, 136, 128, 76, 236
_MOST_IN_SIGHT = 9


class Turn(NamedTuple):
    """A move that is made has its `result`, and no `move`."""

    key: str
    source: Target | Timer
    which: int | None
    targets: tuple[str, ...]
    move: FoeMove | None = None
    result: LogLine | None = None

    @property
    def power(self) -> Power | None:
        powers = self.source.powers if isinstance(self.source, Target) else (self.source.power,)
        return None if self.which is None else next(iter(powers[self.which :]), None)


def _why(move: FoeMove, power: Power) -> str:
    reasons = {
        "every": _("Its round has come"),
        "below": _("Health is low"),
        "on_hit": _("After the hit"),
        "timer": _("Time is up"),
    }
    return reasons.get(move.why, "") or power_sentence(power, named=False)


class Board(Canvas):
    """`unfolded` asks for a source's own text, which is the GM's secret until then."""

    unfolded = Signal(str)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._scroller = Scroller(self)
        self.turns: list[Turn] = []
        self._next: set[str] = set()
        self.setAccessibleName(_("The foes' turn"))
        # A click leaves the keyboard in the field where the faces are typed.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _made(self) -> Iterator[Turn]:
        scene, counts = self._desk.campaign.scene, Counter[str]()
        for _number, group in groupby(self._desk.foes.done, lambda done: done.step.entry.number):
            deeds = list(group)
            for (deed, _step), line in zip(deeds, step_lines(deeds[0].step), strict=False):
                if source := scene.find_target(deed.source) or scene.find_timer(deed.source):
                    key = f"{source.id}#{counts[source.id]}" if counts[source.id] else source.id
                    counts[source.id] += 1
                    yield Turn(key, source, deed.which, deed.targets, result=line)

    def sync(self) -> None:
        desk = self._desk
        next_up, awaited = desk.foes.next_up(), desk.rolls.awaited
        lines = lines_so_far(desk.campaign, awaited) if awaited else ()
        results = {move.key: line for move, line in zip(next_up, lines, strict=False)}
        self._next = {move.key for move in next_up}
        # In the order of play, so that the d20s are typed from the top down.
        moves = sorted(desk.foes.moves, key=lambda move: move.which is not None)
        coming = [
            Turn(one.key, one.source, one.which, one.targets, one, results.get(one.key)) for one in moves
        ]
        was, self.turns = len(self.turns), [*self._made(), *coming]
        wanted = px(_NAME + _DEED + _HERO * len(desk.campaign.living) + _RESULT)
        width = min(wanted, max(px(700), desk.shell.free_room().width() - px(50)))
        self.setFixedSize(width, px(_STEP * (1 + max(1, min(_MOST_IN_SIGHT, len(self.turns))))))
        self.refresh()
        if (
            was
            and len(self.turns) > _MOST_IN_SIGHT
            and (first := next(iter(next_up), None))
            and first.which is not None
        ):
            self._scroller.bar.setValue([turn.key for turn in self.turns].index(first.key))

    def _change(self, change: Callable[[], object]) -> None:
        if self._desk.attempt(self._desk.foes.make_way_for_a_change):
            change()
            self._desk.picks.set(NOTHING)

    def _changing(self, change: Callable[..., object], *given: object) -> Handler:
        return partial(self._change, partial(change, *given))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroller.wheel(event)

    def build(self) -> Iterator[Spot]:
        heroes, width = self._desk.campaign.living, self.room.width()
        if not (self.turns and heroes):
            yield Spot("empty", self.room, shapes.Caption(_("No foe can attack"), "muted", 13))
            return
        first = self._scroller.first_row(len(self.turns), _MOST_IN_SIGHT)
        heads = paint.cells(
            QRect(_NAME + _DEED, 0, width - _NAME - _DEED - _RESULT, _STEP - 3), len(heroes), 1
        )
        attacks = [turn.move for turn in self.turns if turn.move and turn.which is None]
        for hero, cell in zip(heroes, heads, strict=True):
            tip = partial(tooltip, hero.name, _("Click to turn every foe on this hero."))
            aim = self._changing(self._desk.foes.aim_at, attacks, hero.id)
            yield Spot(f"all:{hero.id}", cell, shapes.PushButton(hero.name, None, "flat", 12), aim, tip=tip)
        for place, turn in enumerate(self.turns[first : first + _MOST_IN_SIGHT], 1):
            line = QRect(0, place * _STEP, width - Scroller.WIDTH, _STEP - 3)
            yield from self._source_spots(turn, line)
            yield from self._cells(turn, heroes, [head.translated(0, line.y()) for head in heads])
            power = open_power(self._desk.campaign, turn.source.id, turn.power) if turn.power else None
            result = turn.result or (
                LogLine(_why(turn.move, power), "accent") if turn.move and power else None
            )
            if result:
                looks = shapes.Caption(result.text, result.tone, 12, paint.MEDIUM, paint.LEFT, 2)
                rect = paint.right_part(line, _RESULT - 20)
                yield Spot(f"result:{turn.key}", rect, looks, tip=partial(tooltip, result.text))

    def _source_spots(self, turn: Turn, line: QRect) -> Iterator[Spot]:
        source, power, name = turn.source, turn.power, paint.left_part(line, _NAME - 2)
        icon = icon_of(source) if isinstance(source, Target) else "ui/timer"
        campaign = self._desk.campaign
        title = _("A hidden timer") if isinstance(source, Timer) else words.open_name(UNSEEN.name)
        if open_mention(campaign, source.id) is not UNSEEN:
            title = source.name
        role = "accent" if turn.key in self._next and power else "text" if turn.move else "muted"
        secrets = [source.description] if isinstance(source, Target) else [source.name] * source.hidden
        if text := "\n".join(filter(None, [*secrets, power.text if power else ""])):
            unfold = partial(self.unfolded.emit, f"{title}: {text}")
            tip = partial(tooltip, _("The GM's text: click to show it"))
            yield Spot(
                f"text:{turn.key}",
                paint.right_part(name, 20),
                shapes.Glyph("ui/sticky-note", "muted", 13),
                unfold,
                tip=tip,
            )
        name.setRight(name.right() - 16)
        yield Spot(
            f"foe:{turn.key}", name, shapes.Chip(title, icon, role, "card"), tip=partial(tooltip, title)
        )
        deed = _("Attack") + f" · {source.damage_dice}" if isinstance(source, Target) else ""
        power = open_power(campaign, source.id, power) if power else None
        deed = power_name(power.but(text="")) if power else deed
        is_idle = turn.move and not self._desk.foes.command_of(turn.move)
        looks = shapes.Dropdown(_("Stands by") if is_idle else deed, paint.REGULAR, turn.move is not None)
        yield Spot(
            f"deed:{turn.key}",
            QRect(_NAME, line.y(), _DEED - 3, line.height()),
            looks,
            menu=partial(self._fill_deeds, turn.move) if turn.move else None,
            tip=partial(tooltip, power_sentence(power.but(text="")) if power else deed),
            name=title,
        )

    def _fill_deeds(self, move: FoeMove, menu: Menu) -> None:
        foes, source = self._desk.foes, move.source
        if isinstance(source, Target) and source.can_attack:
            menu.add(_("Attack"), self._changing(foes.choose, move, None), "ui/sword")
        powers = source.powers if isinstance(source, Target) else filter(None, [source.power])
        for index, whole in enumerate(powers):
            power = open_power(self._desk.campaign, source.id, whole)
            menu.add(
                power_sentence(power.but(text="")) or power_name(power),
                self._changing(foes.choose, move, index),
                "ui/zap",
            )
        menu.add(_("Stands by"), self._changing(foes.stand_by, move), "ui/x")

    def _cells(self, turn: Turn, heroes: list[Hero], cells: list[QRect]) -> Iterator[Spot]:
        found = turn.move.offers(self._desk.campaign) if turn.move else None
        is_played = turn.move and self._desk.foes.command_of(turn.move)
        for hero, cell in zip(heroes, cells, strict=True):
            key, is_aimed = f"{turn.key}>{hero.id}", hero.id in turn.targets
            offer = found.at(hero.id) if found else None
            if not (turn.move and offer and offer.usual):
                if is_aimed:
                    yield Spot(key, cell, shapes.PushButton("", "ui/check", "off"), name=hero.name)
                continue
            face = words.needed(offer.odds.contest) if offer.odds else "•"
            yield Spot(
                key,
                cell,
                shapes.PushButton(face, None, "primary" if is_aimed and is_played else "plain"),
                self._changing(self._desk.foes.aim_at, [turn.move], hero.id),
                tip=partial(
                    tooltip, f"{hero.name}: {face}", *(cause_lines(offer.odds) if offer.odds else ())
                ),
                repeats=True,
                name=hero.name,
                checked=is_aimed,
            )
