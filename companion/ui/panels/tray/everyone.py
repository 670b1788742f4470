"""“Everyone checks”, chosen by chips in the tray's well: a stat, and the damage for those who fail."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QRect

from companion.model.basics.values import CHECK_STATS, CheckStat
from companion.model.state.power import Power
from companion.text import words
from companion.text.language import _, pgettext
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.rolling import open_everyone_checks

_DAMAGE = (None, "d4", "d6", "d8", "d10", "d12")


class EveryoneChecks:
    """The stat is the desk's, since the sheets light it too."""

    def __init__(self, desk: Desk, refresh: Callable[[], None]) -> None:
        self._desk, self._refresh = desk, refresh
        self._last_stat: CheckStat = "dex"
        self._damage: str | None = None

    def sync(self) -> None:
        """A link opens it too, at a stat of its own. It always opens with no damage."""
        if self._desk.everyone_checks:
            self._last_stat = self._desk.everyone_checks
        else:
            self._damage = None

    def toggle(self) -> None:
        if self._desk.everyone_checks:
            self._choose_stat(None)
        else:
            open_everyone_checks(self._desk, self._last_stat)

    def _choose_stat(self, stat: CheckStat | None) -> None:
        self._desk.everyone_checks = stat
        self._desk.aimed.emit()

    def _choose_damage(self, dice: str | None) -> None:
        self._damage = dice
        self._refresh()

    def roll(self) -> bool:
        """The program rolls at once, unless the table or a phone may want to."""
        desk = self._desk
        power = Power(at="all", save=self._last_stat, damage=self._damage)
        self._choose_stat(None)
        is_called = desk.attempt(desk.picks.make_up, power) and desk.picks.is_calling
        if is_called and "heroes" not in desk.settings.table_rolls and not desk.tools.are_phones_on:
            return desk.attempt(desk.picks.confirm)
        return is_called

    def spots(self, room: QRect) -> Iterator[Spot]:
        yield Spot("well", room, shapes.Backdrop("well"))
        inner = room.adjusted(8, 4, -8, -8)
        yield from self._heading(QRect(inner.x(), inner.y(), inner.width(), 22))
        is_roomy = inner.height() >= 170
        chips, caption = (31, 22) if is_roomy else (24, 0)
        line = QRect(inner.x(), inner.y() + 23 + caption, inner.width(), chips)
        if is_roomy:
            yield Spot(
                "stats", QRect(line.x(), line.y() - 18, line.width(), 16), shapes.Caption(_("Stat"), size=11)
            )
        for stat, cell in zip(CHECK_STATS, paint.cells(line, len(CHECK_STATS), 1, 4), strict=True):
            is_chosen = stat == self._last_stat
            looks = shapes.PushButton(words.stat_short(stat), None, "picked" if is_chosen else "plain", 12)
            choose = partial(self._choose_stat, stat)
            yield Spot(f"everyone:{stat}", cell, looks, choose, name=words.stat_name(stat), checked=is_chosen)

        line = line.translated(0, chips + max(caption, 15) + 3)
        about = shapes.Caption(_("Damage on a failure, if any"), size=11)
        yield Spot("damage", QRect(line.x(), line.y() - 17, line.width(), 16), about)
        for dice, cell in zip(_DAMAGE, paint.cells(line, len(_DAMAGE), 1, 4), strict=True):
            is_chosen, text = dice == self._damage, dice or pgettext("damage", "none")
            looks = shapes.PushButton(text, None, "picked" if is_chosen else "plain", 12)
            yield Spot(
                f"everyone:{dice or 'none'}",
                cell,
                looks,
                partial(self._choose_damage, dice),
                checked=is_chosen,
            )

        text = _("Roll: {stat} or {dice}") if self._damage else _("Roll: {stat}")
        looks = shapes.PushButton(
            text.format(stat=words.stat_name(self._last_stat).lower(), dice=self._damage), "ui/d20", "primary"
        )
        yield Spot(
            "roll", QRect(inner.x(), inner.bottom() + 1 - chips, inner.width(), chips), looks, self.roll
        )

    def _heading(self, line: QRect) -> Iterator[Spot]:
        title = _("Everyone checks")
        width = paint.width_of(title, 13, paint.BOLD)
        against = _("against {difficulty}").format(difficulty=self._desk.campaign.scene.difficulty)
        yield Spot("who", paint.left_part(line, width), shapes.Caption(title, "text", 13, paint.BOLD))
        yield Spot("against", line.adjusted(width + 6, 0, -24, 0), shapes.Caption(against))
        tip = partial(tooltip, _("Cancel") + " (Esc)")
        yield Spot("clear", paint.right_part(line, 22), shapes.Glyph("ui/x", size=14), self.toggle, tip=tip)
