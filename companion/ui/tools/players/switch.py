"""Switching phones on and off, and remembering how for the next evening."""

import errno
import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from companion.phones import NOTHING_ALLOWED, USUAL_PORT, Allowed
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import WayOut

if TYPE_CHECKING:
    from companion.ui.tools.players.host import PhoneHost

# Windows reports a reserved port as a denial, and has its own number for a busy one.
_PORT_IS_TAKEN = (errno.EADDRINUSE, errno.EACCES, 10048, 10013)
_TOPIC = "phones"


def is_port_taken(error: OSError) -> bool:
    return error.errno in _PORT_IS_TAKEN


def explain_failure(error: OSError, port: int) -> str:
    if is_port_taken(error):
        text = _("Port {port} is taken by another program. Try another port.")
    else:
        text = _("This network can't be used: {reason}. Choose another.")
    return text.format(port=port, reason=error.strerror or error)


class Phones(QObject):
    """A child of the desk, which outlives the dialog. The server is not loaded until it is switched on."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._host: PhoneHost | None = None
        # The campaign that phones follow in this run, through a restore or a visit to another.
        self._campaign_id: str | None = None
        self._last = (desk.settings.phones_address, desk.settings.phones_port)
        self.allowed = Allowed(desk.settings.phones_roll, desk.settings.phones_type)

    @property
    def host(self) -> "PhoneHost | None":
        return self._host if self._host and self._host.is_on else None

    def _serve(self, address: str, port: int) -> "PhoneHost":
        from companion.ui.tools.players.host import PhoneHost

        host = self._host = PhoneHost(self._desk, address, port, self.allowed)
        host.broke.connect(self._tell_broken)
        self._last, self._campaign_id = (address, host.server.port), self._desk.campaign.id
        self._desk.shell.withdraw(_TOPIC)
        return host

    def switch_on(self, address: str, port: int) -> None:
        """Raises OSError."""
        self._serve(address, port)
        settings = self._desk.settings
        settings.phones_address, settings.phones_port = self._last
        settings.phones_wanted = True
        self._desk.save_settings_soon()

    def switch_off(self) -> None:
        if host := self.host:
            host.stop()
        self._campaign_id, self._desk.settings.phones_wanted = None, False
        self._desk.shell.withdraw(_TOPIC)
        self._desk.save_settings_soon()

    def allow(self, allowed: Allowed) -> None:
        settings = self._desk.settings
        settings.phones_roll, settings.phones_type = self.allowed = allowed
        self._desk.save_settings_soon()
        if host := self.host:
            host.allow(allowed)

    def follow_campaign(self) -> None:
        """One has been opened. If phones were serving it they go on; for any other, the GM is asked."""
        if self._campaign_id == self._desk.campaign.id:
            self._resume()
        elif self._desk.settings.phones_wanted:
            ways = [WayOut(_("Switch on"), self._resume), WayOut(_("Not any more"), self.switch_off)]
            self._desk.shell.warn(
                _TOPIC, _("Players' phones were on last time. Now they are off."), ways, "notice"
            )

    def _resume(self) -> None:
        try:
            self._serve(*self._last)
        except OSError as error:
            text = (
                explain_failure(error, self._last[1])
                if is_port_taken(error)
                else _("The laptop no longer has the address that it had, so players need new codes.")
            )
            ways = [
                WayOut(_("Try again"), self._resume),
                WayOut(_("Players' phones…"), self._desk.tools.open_phones),
            ]
            self._desk.shell.warn(_TOPIC, _("Phones are off.") + " " + text, ways)

    def _tell_broken(self) -> None:
        self._desk.shell.warn(
            _TOPIC, _("The phones' server has stopped."), [WayOut(_("Switch on"), self._resume)]
        )

    def serve_and_print_links(self, address: str, port: int | None) -> None:
        """For the command line, which neither uses what is remembered nor changes it."""
        desk, port = self._desk, USUAL_PORT if port is None else port

        def complain(text: str) -> None:
            print(text, file=sys.stderr, flush=True)
            desk.shell.warn(_TOPIC, text)

        if desk.shell.is_welcoming:
            complain(_("Phones are off: no campaign is open. Name a campaign's file, or add --demo."))
            return
        self.allowed = NOTHING_ALLOWED
        try:
            server = self._serve(address, port).server
        except OSError as error:
            complain(explain_failure(error, port))
            return
        if not desk.campaign.playing:
            complain(_("Phones are on, but there are no links: the party has no heroes."))
        for hero in desk.campaign.playing:
            print(server.link(hero.id), hero.name, flush=True)


def phones_of(desk: Desk) -> Phones:
    return desk.findChild(Phones) or Phones(desk)


def were_phones_used(desk: Desk) -> bool:
    return desk.findChild(Phones) is not None


def are_phones_on(desk: Desk) -> bool:
    return were_phones_used(desk) and phones_of(desk).host is not None


def follow_campaign(desk: Desk) -> None:
    phones_of(desk).follow_campaign()


def start_phones(desk: Desk, address: str, port: int | None) -> None:
    phones_of(desk).serve_and_print_links(address, port)
