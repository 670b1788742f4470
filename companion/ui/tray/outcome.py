"""The tray's well: the die that the table must roll, or the last result with what may follow it."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.events import Entry
from companion.model.play import refusal_of
from companion.model.rules.coin import SpendCoin
from companion.model.rules.gear import UseItem
from companion.model.values import CRIT_DIE, EASY_BONUS
from companion.text import words
from companion.text.language import _
from companion.text.results import Result, result_of
from companion.ui.aim import NOTHING
from companion.ui.look import paint, shapes
from companion.ui.widgets.canvas import Spot
from companion.ui.widgets.plain import tooltip

if TYPE_CHECKING:
    from companion.ui.desk import Desk

_FARTHEST_BACK = 20


class Offer(NamedTuple):
    key: str
    text: str
    run: Callable[[], object]
    look: str = "plain"
    icon: str | None = None
    tip: str = ""


def last_roll(desk: "Desk") -> tuple[Entry, Result] | None:
    for entry in islice(desk.session.standing_entries(), _FARTHEST_BACK):
        try:
            result = result_of(entry)
        except (KeyError, TypeError, ValueError):
            # The log is a text file that anyone can edit.
            continue
        if result:
            return entry, result
    return None


def coin_offer(desk: "Desk", entry: Entry) -> SpendCoin | None:
    """After damage to a foe or a task, while the hero has a coin and the target still stands."""
    data = entry.events[0].data
    hero = desk.campaign.find_hero(data.get("hero_id"))
    if not (hero and hero.coin and entry.events[0].code == "check" and "rolls" in data):
        return None
    command = SpendCoin(hero=hero.id, target=data["target_id"])
    return None if refusal_of(desk.campaign, command) else command


def _draw_result(
    painter: QPainter, rect: QRect, hot: bool, face: str, headline: str, role: str, *lines: str
) -> None:
    if not face:
        paint.text(painter, rect, lines[0], "muted", 12, align=paint.CENTER)
        return
    die = QRect(rect.x(), rect.y(), 64, rect.height())
    paint.die(painter, die, 29)
    size = 26 if len(face) < 3 else 20 if len(face) < 5 else 14
    paint.text(painter, die, face, "text", size, paint.BOLD, paint.CENTER)
    room = rect.adjusted(68, 0, -4, 0)
    top = room.y() + (room.height() - 24 - 15 * len(lines)) // 2
    head_size = next(
        (size for size in (19, 16) if paint.width_of(headline, size, paint.BOLD) <= room.width()), 14
    )
    paint.text(painter, QRect(room.x(), top, room.width(), 24), headline, role, head_size, paint.BOLD)
    for index, line in enumerate(lines):
        paint.text(painter, QRect(room.x(), top + 24 + 15 * index, room.width(), 15), line, "muted", 12)


def _picked_offers(desk: "Desk") -> list[Offer]:
    command = desk.aiming.command()
    if command is None:
        return []
    text = _("Roll")
    if isinstance(command, UseItem):
        packed = desk.campaign.round and desk.campaign.locate(command.item).area == "backpack"
        text = _("Take out and use (2 actions)") if packed else _("Use")
    return [Offer("roll", text, partial(desk.aiming.roll, command), "primary", tip=f"{text} (Enter)")]


def _result_offers(desk: "Desk", entry: Entry) -> list[Offer]:
    aiming, offers = desk.aiming, []
    if command := aiming.correctable():
        tip = _("Correct the last roll. Its faces stay.")
        for which, on, shift in (("hard", command.hard, -EASY_BONUS), ("easy", command.easy, EASY_BONUS)):
            text = _("had {shift}").format(shift=words.signed(shift))
            offers.append(
                Offer(
                    f"had_{which}",
                    text,
                    partial(aiming.correct, which),
                    "primary" if on else "plain",
                    tip=tip,
                )
            )
    if coin := coin_offer(desk, entry):
        tip = _("Spend the coin on this damage.")
        offers.append(Offer("coin", f"+d{CRIT_DIE}", partial(aiming.roll, coin), "offer", "ui/coin", tip))
    if again := aiming.command():
        offers.append(
            Offer("roll", "", partial(aiming.roll, again), icon="ui/repeat", tip=_("Roll again") + " (Enter)")
        )
    return offers


def _content(desk: "Desk") -> tuple[tuple[str, ...], list[Offer]]:
    if desk.pending:
        need = desk.pending.need
        so_far = _("So far: {faces}").format(faces=" ".join(map(str, need.faces))) if need.faces else ""
        lines = filter(None, (words.roll_purpose(need.purpose, need.who), so_far))
        offer = Offer("roll", _("Let the program roll it"), partial(desk.give_faces, ()), tip="Enter")
        return ("?", words.roll_request(need.sides), "accent", *lines), [offer]
    last = last_roll(desk)
    if last is None:
        return ("", "", "muted", _("The roll will be here.")), _picked_offers(desk)
    entry, result = last
    offers = _result_offers(desk, entry) if desk.aiming.aim == NOTHING else _picked_offers(desk)
    return (words.minus(result.face), result.headline, result.tone, *result.lines), offers


def spots(desk: "Desk", room: QRect) -> Iterator[Spot]:
    looks, offers = _content(desk)
    yield Spot("well", room, shapes.panel, ("well", "accent" if desk.pending else None))
    tip = partial(tooltip, looks[1], *looks[3:]) if looks[1] else None
    yield Spot("result", room.adjusted(4, 2, -2, -30), _draw_result, looks, tip=tip)
    right = room.right() - 5
    for offer in reversed(offers):
        width = min(shapes.button_width(offer.text, bool(offer.icon), 12) - 2, right - room.x() - 4)
        rect = QRect(right - width + 1, room.bottom() - 28, width, 24)
        button = (offer.text, offer.icon, offer.look, 12)
        yield Spot(offer.key, rect, shapes.button, button, offer.run, tip=partial(tooltip, offer.tip))
        right -= width + 4
