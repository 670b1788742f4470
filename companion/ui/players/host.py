"""Joins the phones' server to the window: commands come in on the window's thread, and states go out."""

import errno
import sys
from collections import deque
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from companion.model.dice import Dice
from companion.model.play import Command
from companion.phones import USUAL_PORT
from companion.phones.links import Links
from companion.phones.orders import Order
from companion.phones.server import PhoneServer
from companion.phones.site import Snapshot
from companion.text.language import _
from companion.ui import tools

if TYPE_CHECKING:
    from companion.ui.desk import Desk

# Windows reports a reserved port as a denial, and has its own number for a busy one.
_PORT_IS_TAKEN = (errno.EADDRINUSE, errno.EACCES, 10048, 10013)
# Between two players' commands, so that however many wait, the GM's own click goes first.
_REST_MS = 33


class PhoneHost(QObject):
    """It exists only while phones are on. Raises OSError if the address can't be listened on."""

    _ordered = Signal(object)

    def __init__(self, desk: "Desk", address: str, port: int, may_roll: bool = False) -> None:
        super().__init__()
        self._desk, self.may_roll, self._is_on = desk, may_roll, True
        self._waiting: deque[Order] = deque()
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._carry_out_next)
        self._ordered.connect(self._queue, Qt.ConnectionType.QueuedConnection)
        self.server = PhoneServer(
            address, port, Links(desk.campaign.id), self._snapshot(), self._ordered.emit
        )
        self.setParent(desk.window)
        self.setObjectName(tools.PHONES)
        desk.changed.connect(self._publish)
        desk.closing.connect(self.stop)

    def allow_rolls(self, may_roll: bool) -> None:
        self.may_roll = may_roll
        self._publish()

    def stop(self) -> None:
        if self._is_on:
            self._is_on = False
            self.setObjectName("")
            self.server.stop()
            self.deleteLater()

    def _snapshot(self) -> Snapshot:
        return Snapshot(self._desk.campaign, tuple(self._desk.session.standing_entries()), self.may_roll)

    def _publish(self) -> None:
        if self._is_on:
            self.server.publish(self._snapshot())

    def _queue(self, order: Order) -> None:
        self._waiting.append(order)
        if not self._rest.isActive():
            self._carry_out_next()

    def _carry_out_next(self) -> None:
        if self._is_on and self._waiting:
            self._rest.start()
            self._waiting.popleft().carry_out(self._desk.campaign, self.may_roll, self._apply)

    def _apply(self, command: Command, by: str) -> None:
        self._desk.commit(self._desk.session.game.apply(command, Dice(), by))


def is_port_taken(error: OSError) -> bool:
    return error.errno in _PORT_IS_TAKEN


def explain_failure(error: OSError, port: int) -> str:
    if is_port_taken(error):
        text = _("Port {port} is taken by another program. Try another port.")
    else:
        text = _("This network can't be used: {reason}. Choose another.")
    return text.format(port=port, reason=error.strerror or error)


def serve_and_print_links(desk: "Desk", address: str, port: int | None) -> None:
    port = USUAL_PORT if port is None else port
    try:
        server = PhoneHost(desk, address, port).server
    except OSError as error:
        print(explain_failure(error, port), file=sys.stderr)
        desk.window.banner.announce("phones", explain_failure(error, port), look="bad")
    else:
        for hero in desk.campaign.playing:
            print(server.link(hero.id), hero.name, flush=True)
