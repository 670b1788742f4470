"""Joins the phones' server to the window: commands come in on the window's thread, and states go out."""

import errno
import sys
from collections import deque

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from companion.model.questions.odds import RollCall, Switches
from companion.phones import USUAL_PORT
from companion.phones.links import Links
from companion.phones.orders import Order
from companion.phones.server import PhoneServer
from companion.phones.site import Snapshot
from companion.text.language import _
from companion.ui.desk.desk import Desk

# Windows reports a reserved port as a denial, and has its own number for a busy one.
_PORT_IS_TAKEN = (errno.EADDRINUSE, errno.EACCES, 10048, 10013)
# Between two players' commands, so that however many wait, the GM's own click goes first.
_REST_MS = 66


class PhoneHost(QObject):
    """It exists only while phones are on. Raises OSError if the address can't be listened on."""

    _ordered = Signal(object)

    def __init__(self, desk: Desk, address: str, port: int, may_roll: bool = False) -> None:
        super().__init__()
        self._desk, self.may_roll, self.is_on = desk, may_roll, True
        self._waiting: deque[Order] = deque()
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._carry_out_next)
        self._ordered.connect(self._queue, Qt.ConnectionType.QueuedConnection)
        self.server = PhoneServer(
            address, port, Links(desk.campaign.id), self._snapshot(), self._ordered.emit
        )
        self.setParent(desk)
        desk.changed.connect(self._publish)
        desk.aimed.connect(self._follow_switches)
        desk.closing.connect(self.stop)

    def allow_rolls(self, may_roll: bool) -> None:
        self.may_roll = may_roll
        self._publish()

    def stop(self) -> None:
        if self.is_on:
            self.is_on = False

            self.server.stop()
            self.deleteLater()

    def _asked(self) -> tuple[Switches, RollCall | None]:
        return self._desk.picks.switches, self._desk.picks.call

    def _snapshot(self) -> Snapshot:
        self._published = self._asked()
        recent = tuple(self._desk.session.standing_entries())
        return Snapshot(self._desk.campaign, recent, self.may_roll, *self._published)

    def _publish(self) -> None:
        if self.is_on:
            self.server.publish(self._snapshot())

    def _follow_switches(self) -> None:
        if self._asked() != self._published:
            self._publish()

    def _queue(self, order: Order) -> None:
        self._waiting.append(order)
        if not self._rest.isActive():
            self._carry_out_next()

    def _carry_out_next(self) -> None:
        if self.is_on and self._waiting:
            self._rest.start()
            recent = self._desk.session.standing_entries()
            self._waiting.popleft().carry_out(
                self._desk.campaign, recent, self.may_roll, self._desk.picks.for_player
            )


class Phones:
    """The switch. It outlives the dialog, which only shows it."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._host: PhoneHost | None = None

    @property
    def host(self) -> PhoneHost | None:
        return self._host if self._host and self._host.is_on else None

    def switch_on(self, address: str, port: int, may_roll: bool = False) -> PhoneHost:
        self._host = PhoneHost(self._desk, address, port, may_roll)
        return self._host


def is_port_taken(error: OSError) -> bool:
    return error.errno in _PORT_IS_TAKEN


def explain_failure(error: OSError, port: int) -> str:
    if is_port_taken(error):
        text = _("Port {port} is taken by another program. Try another port.")
    else:
        text = _("This network can't be used: {reason}. Choose another.")
    return text.format(port=port, reason=error.strerror or error)


def serve_and_print_links(desk: Desk, phones: Phones, address: str, port: int | None) -> None:
    def complain(text: str) -> None:
        print(text, file=sys.stderr, flush=True)
        desk.shell.warn("phones", text)

    if desk.shell.is_welcoming:
        complain(_("Phones are off: no campaign is open. Name a campaign's file, or add --demo."))
        return
    port = USUAL_PORT if port is None else port
    try:
        server = phones.switch_on(address, port).server
    except OSError as error:
        complain(explain_failure(error, port))
        return
    if not desk.campaign.playing:
        complain(_("Phones are on, but there are no links: the party has no heroes."))
    for hero in desk.campaign.playing:
        print(server.link(hero.id), hero.name, flush=True)
