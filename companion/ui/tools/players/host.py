"""Joins the phones' server to the window: commands come in on the window's thread, and states go out."""

import time
from collections import deque

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from companion.phones import NOTHING_ALLOWED, Allowed
from companion.phones.dice import OpenRolls
from companion.phones.links import Links
from companion.phones.orders import Order
from companion.phones.server import PhoneServer
from companion.phones.snapshot import Snapshot
from companion.ui.desk.desk import Desk
from companion.ui.kit.worker import Worker
from companion.ui.tools.players.awake import keep_awake

_REST_TO_WORK = 20
_LONGEST_REST_MS = 250
_WATCH_MS = 1_000


def _rest_ms(seconds_of_work: float) -> int:
    """The pause after a player's command, so that however many wait, the GM's click finds the window free.

    It follows the work, since on a slow laptop a fixed pause would leave the GM less.

    >>> _rest_ms(0.004), _rest_ms(0.012), _rest_ms(2)
    (80, 240, 250)
    """
    return min(round(seconds_of_work * 1000 * _REST_TO_WORK), _LONGEST_REST_MS)


class PhoneHost(QObject):
    """It exists only while phones are on. Raises OSError if the address can't be listened on."""

    broke = Signal()
    _ordered = Signal(object)

    def __init__(self, desk: Desk, address: str, port: int, allowed: Allowed = NOTHING_ALLOWED) -> None:
        super().__init__()
        self._desk, self.allowed, self.is_on = desk, allowed, True
        self._waiting: deque[Order] = deque()
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._carry_out_next)
        self._ordered.connect(self._queue, Qt.ConnectionType.QueuedConnection)
        self.server = PhoneServer(
            address,
            port,
            Links(desk.campaign.id),
            self._snapshot(),
            self._ordered.emit,
            Worker(self).give_way,
        )
        self.setParent(desk)
        desk.rolls.players = self._heroes_whose_players_roll
        self._let_sleep = keep_awake()
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(self._look_at_server)
        self._watch.start()
        desk.changed.connect(self._publish)
        desk.aimed.connect(self._follow_rolls)
        desk.closing.connect(self.stop)

    def allow(self, allowed: Allowed) -> None:
        self.allowed = allowed
        self._publish()

    def stop(self) -> None:
        if self.is_on:
            self.is_on = False
            self._let_sleep()
            self.server.stop()
            self.deleteLater()

    def _heroes_whose_players_roll(self) -> list[str]:
        if not (self.is_on and any(self.allowed)):
            return []
        return [hero.id for hero in self._desk.campaign.playing if self.server.has_joined(hero.id)]

    def _look_at_server(self) -> None:
        if self.is_on and not self.server.is_listening:
            self.stop()
            self.broke.emit()

    def _snapshot(self) -> Snapshot:
        self._published = Snapshot.of(self._desk.table, self.allowed)
        return self._published

    def _publish(self) -> None:
        if self.is_on:
            self.server.publish(self._snapshot())

    def _follow_rolls(self) -> None:
        table, told = self._desk.table, self._published
        if (table.calls.so_far, OpenRolls.of(table)) != (told.view.call, told.rolls):
            self._publish()

    def _queue(self, order: Order) -> None:
        self._waiting.append(order)
        if not self._rest.isActive():
            self._carry_out_next()

    def _carry_out_next(self) -> None:
        if not (self.is_on and self._waiting):
            return
        desk, asked, began = self._desk, self._desk.need, time.perf_counter()
        try:
            self._waiting.popleft().carry_out(desk.table, self.allowed)
        finally:
            self._rest.start(_rest_ms(time.perf_counter() - began))
        if asked and asked.label.is_for_life and not (desk.need and desk.need.label == asked.label):
            desk.note_that_a_phone_answered()
