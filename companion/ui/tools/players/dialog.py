"""Switching phones on, and each hero's QR code."""

from functools import partial

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from companion.model.state.hero import Hero
from companion.phones import USUAL_PORT, Allowed
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Label, column, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.lists import ListRow
from companion.ui.kit.look import paint
from companion.ui.kit.look.scale import px
from companion.ui.kit.pickers import Number
from companion.ui.parts.listing import Listing
from companion.ui.tools.players.host import PhoneHost
from companion.ui.tools.players.networks import LOOPBACK, networks
from companion.ui.tools.players.switch import explain_failure, is_port_taken, phones_of

_CODE_SIDE = 270
_LAST_PORT = 65_535


class QrCode(QWidget):
    """Black on white in either theme, since some cameras read nothing else."""

    def __init__(self) -> None:
        super().__init__()
        self.link = ""
        self._modules: list[list[int]] = []
        self.setFixedSize(_CODE_SIDE, _CODE_SIDE)

    def show_link(self, link: str) -> None:
        if link and link != self.link:
            import segno

            self._modules = [list(line) for line in segno.make_qr(link, error="m").matrix_iter(border=4)]
        self.link = link
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint.box(painter, self.rect(), "#ffffff" if self.link else "well", radius=8)
            if not self.link:
                hint = _("Switch phones on, and each hero gets a QR code here.")
                paint.text(
                    painter,
                    self.rect().adjusted(30, 0, -30, 0),
                    hint,
                    "muted",
                    px(13),
                    align=paint.CENTER,
                    lines=3,
                )
                return
            side = _CODE_SIDE // len(self._modules)
            start = (_CODE_SIDE - side * len(self._modules)) // 2
            for y, line in enumerate(self._modules):
                for x in (x for x, is_dark in enumerate(line) if is_dark):
                    painter.fillRect(
                        QRect(start + x * side, start + y * side, side, side), Qt.GlobalColor.black
                    )


class PhonesDialog(Dialog):
    """Closing it leaves the phones on."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.shell.dialog_parent(), _("Players' phones…").rstrip("…"))
        self._desk = desk
        self._phones = phones = phones_of(desk)
        self.network, self.port = (
            QComboBox(),
            Number(desk.settings.phones_port or USUAL_PORT, 1024, _LAST_PORT),
        )
        self.switch = Button("", self._switch, look="primary")
        self.may_roll = QCheckBox(_("Players may roll checks from their phones"))
        self.may_type = QCheckBox(_("Players may type the faces of their real dice"))
        self.problem, self.advice = Label(tone="bad", wrap=True), Label(tone="muted", size=12, wrap=True)
        self.heroes = Listing(desk, self._describe, _("The party has no heroes yet."))
        self.code, self._owner = QrCode(), Label(size=15, bold=True)
        self._owner.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.copy = Button(_("Copy the link"), lambda: QGuiApplication.clipboard().setText(self.code.link))
        self.revoke = Button(
            _("Revoke"), self._revoke, tip=_("The old link stops working, and a new code appears.")
        )
        top = row(
            Label(_("Network"), "muted"),
            self.network,
            Label(_("Port"), "muted"),
            self.port,
            self.switch,
            spacing=8,
        )
        top.setStretchFactor(self.network, 1)
        left = column(self.heroes, self.may_roll, self.may_type, spacing=10)
        middle = row(left, column(self._owner, self.code, row(self.copy, self.revoke), None), spacing=16)
        middle.setStretchFactor(left, 1)
        self.body.addLayout(top)
        self.body.addWidget(self.problem)
        self.body.addLayout(middle)
        self.body.addWidget(self.advice)
        if host := self.host:
            address, _colon, port = host.server.host.partition(":")
            self.network.addItem(address, address)
            self.port.setValue(int(port))
        self.may_roll.setChecked(phones.allowed.roll)
        self.may_type.setChecked(phones.allowed.typing)
        self.may_roll.toggled.connect(self._allow)
        self.may_type.toggled.connect(self._allow)
        self.heroes.moved.connect(self._show_code)
        self.network.currentIndexChanged.connect(self._advise)
        timer = QTimer(self, interval=1_000)
        timer.timeout.connect(self.sync)
        timer.start()
        self._offered: list[str] = []
        self.problem.hide()
        self.sync()
        self.size_to(690, 560)

    @property
    def host(self) -> PhoneHost | None:
        return self._phones.host

    def sync(self) -> None:
        is_on = self.host is not None
        self._offer_networks()
        self.network.setEnabled(not is_on)
        self.port.setEnabled(not is_on)
        self.switch.set_text(_("Switch off") if is_on else _("Switch on"))
        self.heroes.show_things(self._desk.campaign.playing)
        self._advise()

    def show_code_of(self, hero_id: str) -> None:
        """Only a hero who is playing has one."""
        self.sync()
        playing = [hero.id for hero in self._desk.campaign.playing]
        if hero_id in playing:
            self.heroes.move_to(playing.index(hero_id))
            if self.host is None:
                self._switch()

    def _offer_networks(self) -> None:
        """They come and go while the GM sets up a hotspot."""
        offers = {network.address: f"{network.name} · {network.address}" for network in networks()}
        offers[LOOPBACK] = _("This computer only, to try it out")
        if list(offers) != self._offered and self.host is None:
            self.network.clear()
            for address, text in offers.items():
                self.network.addItem(text, address)
            self.network.setCurrentIndex(max(0, self.network.findData(self._desk.settings.phones_address)))
        self._offered = list(offers)

    def _advise(self) -> None:
        if self._offered == [LOOPBACK]:
            text = _(
                "This computer is on no network. Join the room's Wi-Fi, or a hotspot on any phone; no "
                "internet is needed."
            )
        elif self.host and self.network.currentData() not in self._offered:
            text = _("The network has changed. Switch phones off and on, and scan the new codes.")
        else:
            text = _(
                "Phones must be on the same Wi-Fi or hotspot. If the page doesn't open, switch off the "
                "phone's mobile data, and allow this program in the firewall's settings: a firewall that "
                "was once refused doesn't ask again. A guest network may keep devices apart; then use a "
                "hotspot. Nothing is encrypted, so choose a network that you trust."
            )
        self.advice.setText(text)

    def _describe(self, hero: Hero) -> ListRow:
        host = self.host
        if host and host.server.is_connected(hero.id):
            return ListRow(hero.name, _("connected"), "ui/smartphone", "good")
        return ListRow(hero.name, _("not connected") if host else "", "ui/smartphone", "faint")

    def _show_code(self) -> None:
        host, chosen = self.host, self.heroes.current
        self.code.show_link(host.server.link(chosen.value.id) if host and chosen else "")
        self._owner.setText(paint.elide(chosen.value.name, _CODE_SIDE, px(15), paint.BOLD) if chosen else "")
        for button in (self.copy, self.revoke):
            button.setEnabled(bool(self.code.link))

    def _switch(self) -> None:
        self.problem.hide()
        if self.host:
            self._phones.switch_off()
            self._offered = []
        else:
            try:
                self._phones.switch_on(self.network.currentData(), self.port.value())
            except OSError as error:
                self.problem.setText(explain_failure(error, self.port.value()))
                self.problem.show()
                self.port.setValue(self.port.value() + is_port_taken(error))
        self.sync()

    def _allow(self) -> None:
        self._phones.allow(Allowed(self.may_roll.isChecked(), self.may_type.isChecked()))

    def _revoke(self) -> None:
        if (host := self.host) and self.heroes.current:
            self._desk.attempt(partial(host.server.revoke, self.heroes.current.value.id))
            self.sync()


def open_phone_of(desk: Desk, hero_id: str) -> None:
    desk.tools.show_one(PhonesDialog, desk).show_code_of(hero_id)
