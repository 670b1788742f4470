"""The tray's well: the die that the table must roll, or the last result with what may follow it."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.basics.dice import DieNeeded
from companion.model.basics.values import CRIT_DIE, EASY_BONUS
from companion.model.log.entry import Entry
from companion.model.log.event import Restored
from companion.model.log.roll_events import HerosD20, ItemUsed, PowerUsed
from companion.model.questions.offer import Offer
from companion.model.questions.offers import offers
from companion.model.questions.redactor import open_die_owner, open_entry, open_power
from companion.model.questions.scene_offers import usable_powers
from companion.model.rules.d20 import D20Command
from companion.session.aim import NOTHING
from companion.session.last_roll import FARTHEST_BACK
from companion.text import words
from companion.text.language import _
from companion.text.powers import power_sentence
from companion.text.results import Result, result_of
from companion.text.things import power_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.plain import spoken_list, tooltip
from companion.ui.kit.spot import Spot

Roll = tuple[Entry, Result]
_MOST_POWERS = 3


class FollowUp(NamedTuple):
    key: str
    text: str
    run: Callable[[], object]
    look: str = "plain"
    icon: str | None = None
    tip: str = ""


def last_roll(desk: Desk) -> Roll | None:
    for entry in map(open_entry, islice(desk.session.standing_entries(), FARTHEST_BACK)):
        if entry.has(Restored):
            break
        if result := result_of(entry):
            return entry, result
    return None


def _coin_offer(desk: Desk, entry: Entry) -> Offer | None:
    """For the hit that the tray shows."""
    first = entry.events[0]
    roller = first.hero if isinstance(first, HerosD20 | ItemUsed | PowerUsed) else None
    hero = desk.campaign.find_hero(roller.id) if roller else None
    found = offers(desk.campaign, hero, "coin", recent=[entry]) if hero and hero.coin else None
    usual = (offer for offer in found.usual if offer.verb == "spend_coin" and offer.target) if found else None
    return next(usual, None) if usual else None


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


def _picked_follow_ups(desk: Desk) -> list[FollowUp]:
    picks = desk.picks
    if not picks.aim.is_armed and (foe := desk.campaign.scene.find_target(picks.aim.target)):
        return [
            FollowUp(
                f"power:{index}",
                power_name(power),
                partial(desk.attempt, picks.pick_power, foe.id, index),
                "offer",
                tip=power_sentence(power),
            )
            for index, power in enumerate(usable_powers(foe)[:_MOST_POWERS])
        ]
    if picks.command() is None:
        return []
    text = _("Roll") if picks.odds() else _("Use")
    if picks.offers.actions > 1:
        text = _("Take out and use (2 actions)")
    follow_ups = []
    call = desk.call if picks.is_calling else None
    if call and desk.table.calls.takes_damage_next:
        text = _("Apply")
    elif call:
        text, passed = _("Roll for all"), _("Nobody failed")
        if call.faces:
            text, passed = _("Roll for the rest"), _("The rest passed")
        elif len(call.odds) == 1:
            text, passed = _("Roll"), _("success").capitalize()
        follow_ups.append(FollowUp("nobody", passed, partial(desk.attempt, picks.nobody_failed)))
    return [
        *follow_ups,
        FollowUp("roll", text, partial(desk.attempt, picks.confirm), "primary", tip=f"{text} (Enter)"),
    ]


def _result_follow_ups(desk: Desk, entry: Entry) -> list[FollowUp]:
    picks, follow_ups = desk.picks, []
    step = picks.correctable()
    if step and isinstance(command := step.command, D20Command):
        tip = _("Correct the last roll. Its faces stay.")
        for which, on, shift in (("hard", command.hard, -EASY_BONUS), ("easy", command.easy, EASY_BONUS)):
            text, look = _("had {shift}").format(shift=words.signed(shift)), "primary" if on else "plain"
            follow_ups.append(
                FollowUp(f"had_{which}", text, partial(desk.attempt, picks.correct, which), look, tip=tip)
            )
    if coin := _coin_offer(desk, entry):
        tip = _("Spend the coin on this damage.")
        follow_ups.append(
            FollowUp("coin", f"+d{CRIT_DIE}", partial(desk.roll, coin.command), "offer", "ui/coin", tip)
        )
    if picks.command():
        tip = _("Roll again") + " (Enter)"
        follow_ups.append(
            FollowUp("roll", "", partial(desk.attempt, picks.confirm), icon="ui/repeat", tip=tip)
        )
    return follow_ups


def _awaited(desk: Desk, need: DieNeeded) -> Shown:
    """It says whose die it is, unless the picks above it say that."""
    aim = desk.picks.in_hand
    roller = aim.hero or aim.source or (aim.target if aim.defender else None)
    is_named_above = need.label.owner == roller and need.purpose != "dying" and len(aim.targets) < 2
    whose = "" if is_named_above else words.die_owner(open_die_owner(desk.campaign, need.label))
    so_far = _("So far: {faces}").format(faces=" ".join(map(str, need.faces))) if need.faces else ""
    return Shown(
        "?",
        need.sides == 20,
        words.roll_request(need),
        "accent",
        tuple(filter(None, (words.roll_purpose(need), whose, so_far))),
    )


def _picked_power(desk: Desk) -> str:
    """What is about to happen, for a power that a name and a die don't tell."""
    aim = desk.picks.in_hand
    place = desk.campaign.find_item(aim.item) if aim.item else None
    power = place.item.power if place else desk.picks.offers.power
    return power_sentence(open_power(desk.campaign, aim.source, power), named=False) if power else ""


def _content(desk: Desk, last: Roll | None) -> tuple[Shown | str, list[FollowUp]]:
    if desk.need:
        roll = FollowUp("roll", _("Let the program roll it"), partial(desk.give_faces, ()), tip="Enter")
        return _awaited(desk, desk.need), [roll]
    if sentence := _picked_power(desk):
        return sentence[:1].upper() + sentence[1:], _picked_follow_ups(desk)
    if last is None:
        return "", _picked_follow_ups(desk)
    entry, result = last
    follow_ups = (
        _result_follow_ups(desk, entry) if desk.picks.in_hand == NOTHING else _picked_follow_ups(desk)
    )
    shown = Shown(words.minus(result.face), result.is_d20, result.headline, result.tone, tuple(result.lines))
    return shown, follow_ups


def heading(desk: Desk, last: Roll | None) -> str:
    """Whose the result is, for a roll that has no picks to say so."""
    if desk.need:
        return words.die_owner(open_die_owner(desk.campaign, desk.need.label))
    return last[1].heading if last else ""


def spots(desk: Desk, last: Roll | None, room: QRect) -> Iterator[Spot]:
    shown, follow_ups = _content(desk, last)
    yield Spot("well", room, shapes.Backdrop("well", "accent" if desk.picks.in_front else None))
    upper = room.adjusted(4, 2, -2, -30)
    if shown and isinstance(shown, str):
        looks = shapes.Caption(shown, "text", 13, paint.MEDIUM, paint.LEFT, 4)
        yield Spot("power", upper.adjusted(6, 0, -6, 0), looks, tip=partial(tooltip, shown))
    elif isinstance(shown, Shown):
        yield Spot("result", upper, ResultLook(shown), tip=partial(tooltip, shown.headline, *shown.lines))
    else:
        looks = shapes.Caption(_("Rolls appear here."), "muted", 12, paint.REGULAR, paint.CENTER)
        yield Spot("no result", upper, looks)
    right = room.right() - 5
    for offer in reversed(follow_ups):
        share = (room.width() - 6) // len(follow_ups) - 4 if offer.key.startswith("power:") else room.width()
        width = min(shapes.button_width(offer.text, bool(offer.icon), 12) - 2, right - room.x() - 4, share)
        rect = QRect(right - width + 1, room.bottom() - 28, width, 24)
        button = shapes.PushButton(offer.text, offer.icon, offer.look, 12)
        yield Spot(offer.key, rect, button, offer.run, tip=partial(tooltip, offer.tip))
        right -= width + 4
