"""The tray's well: the die that the table must roll, or the last result with what may follow it."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.basics.values import CRIT_DIE, EASY_BONUS
from companion.model.questions.players import is_roll
from companion.model.rules.coin import SpendCoin
from companion.model.rules.gear import UseItem
from companion.model.rules.play import refusal_of
from companion.model.state.log import Entry
from companion.text import words
from companion.text.language import _
from companion.text.log import roll_heading
from companion.text.results import Result, result_of
from companion.ui.desk.aim import FARTHEST_BACK, NOTHING
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.plain import spoken_list, tooltip
from companion.ui.kit.spot import Spot

Roll = tuple[Entry, Result]


class Offer(NamedTuple):
    key: str
    text: str
    run: Callable[[], object]
    look: str = "plain"
    icon: str | None = None
    tip: str = ""


def last_roll(desk: Desk) -> Roll | None:
    for entry in islice(desk.session.standing_entries(), FARTHEST_BACK):
        if any(event.code == "restored" for event in entry.events):
            break
        try:
            result = result_of(entry)
        except (KeyError, TypeError, ValueError):
            # The log is a text file that anyone can edit.
            continue
        if result:
            return entry, result
    return None


def coin_offer(desk: Desk, entry: Entry) -> SpendCoin | None:
    """After damage to a foe or a task, while the hero has a coin and the target still stands."""
    data = entry.events[0].data
    hero = desk.campaign.find_hero(data.get("hero_id"))
    if not (hero and hero.coin and entry.events[0].code == "check" and "rolls" in data):
        return None
    command = SpendCoin(hero=hero.id, target=data["target_id"])
    return None if refusal_of(desk.campaign, command) else command


class Shown(NamedTuple):
    """The large number stands on a d20 only if it is a d20's face."""

    number: str
    is_d20: bool
    headline: str
    tone: str
    lines: tuple[str, ...]


class ResultLook(NamedTuple):
    shown: Shown

    @property
    def spoken(self) -> str:
        return spoken_list(self.shown.number, self.shown.headline, *self.shown.lines)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        number, is_d20, headline, tone, lines = self.shown
        die = QRect(rect.x(), rect.y(), 64, rect.height())
        if is_d20:
            paint.die(painter, die, 29)
        else:
            paint.box(painter, QRect(die.x() + 6, die.center().y() - 25, 52, 52), "tile", "line", radius=9)
        size = 26 if len(number) < 3 else 20 if len(number) < 5 else 12
        paint.text(painter, die, number, "text", size, paint.BOLD, paint.CENTER)
        room, step = rect.adjusted(68, 0, -4, 0), 15 if len(lines) < 3 else 13
        top = room.y() + (room.height() - 24 - step * len(lines)) // 2
        head_size = next(
            (size for size in (19, 16) if paint.width_of(headline, size, paint.BOLD) <= room.width()), 14
        )
        paint.text(painter, QRect(room.x(), top, room.width(), 24), headline, tone, head_size, paint.BOLD)
        for index, line in enumerate(lines):
            paint.text(
                painter,
                QRect(room.x(), top + 24 + step * index, room.width(), step),
                line,
                "muted",
                step // 2 + 5,
            )


def _picked_offers(desk: Desk) -> list[Offer]:
    command = desk.aiming.command()
    if command is None:
        return []
    text = _("Roll")
    if isinstance(command, UseItem):
        packed = desk.campaign.round and desk.campaign.locate(command.item).area == "backpack"
        text = _("Take out and use (2 actions)") if packed else _("Use")
    return [Offer("roll", text, partial(desk.aiming.roll, command), "primary", tip=f"{text} (Enter)")]


def _result_offers(desk: Desk, entry: Entry) -> list[Offer]:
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


def _content(desk: Desk, last: Roll | None) -> tuple[Shown | None, list[Offer]]:
    if desk.pending:
        need = desk.pending.need
        so_far = _("So far: {faces}").format(faces=" ".join(map(str, need.faces))) if need.faces else ""
        lines = tuple(filter(None, (words.roll_purpose(need), so_far)))
        offer = Offer("roll", _("Let the program roll it"), partial(desk.give_faces, ()), tip="Enter")
        return Shown("?", need.sides == 20, words.roll_request(need.sides), "accent", lines), [offer]
    if last is None:
        return None, _picked_offers(desk)
    entry, (face, headline, tone, details) = last
    offers = _result_offers(desk, entry) if desk.aiming.aim == NOTHING else _picked_offers(desk)
    is_d20 = entry.events[0].code != "volley" and any("face" in event.data for event in entry.events)
    return Shown(words.minus(face), is_d20, headline, tone, tuple(details)), offers


def heading(desk: Desk, last: Roll | None) -> str:
    """Whose the result is, for a roll that has no picks to say so."""
    if desk.pending:
        return desk.pending.need.who
    events = last[0].events if last else ()
    if events and events[0].code == "volley":
        return _("Volley")
    return next(
        (roll_heading(event) for event in events if is_roll(event) and {"hero", "foe"} & set(event.data)), ""
    )


def spots(desk: Desk, last: Roll | None, room: QRect) -> Iterator[Spot]:
    shown, offers = _content(desk, last)
    yield Spot("well", room, shapes.Backdrop("well", "accent" if desk.pending else None))
    upper = room.adjusted(4, 2, -2, -30)
    if shown:
        yield Spot("result", upper, ResultLook(shown), tip=partial(tooltip, shown.headline, *shown.lines))
    else:
        looks = shapes.Caption(_("Rolls appear here."), "muted", 12, paint.REGULAR, paint.CENTER)
        yield Spot("no result", upper, looks)
    right = room.right() - 5
    for offer in reversed(offers):
        width = min(shapes.button_width(offer.text, bool(offer.icon), 12) - 2, right - room.x() - 4)
        rect = QRect(right - width + 1, room.bottom() - 28, width, 24)
        button = shapes.PushButton(offer.text, offer.icon, offer.look, 12)
        yield Spot(offer.key, rect, button, offer.run, tip=partial(tooltip, offer.tip))
        right -= width + 4
