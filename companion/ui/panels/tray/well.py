"""The tray's well: the roll that is picked, the die that the table must roll, or the last result."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect

from companion.model.basics.dice import DieNeeded, Throw
from companion.model.log.roll_events import PowerUsed
from companion.model.questions.odds import damage_of
from companion.model.questions.redactor import open_die_owner, open_refusal
from companion.model.rules.use_commands import UsePower
from companion.model.state.power import Power
from companion.session.aim import NOTHING
from companion.session.open_roll import OpenRoll
from companion.text import words
from companion.text.language import _
from companion.text.powers import power_sentence
from companion.text.refusals import explain
from companion.text.things import cause_lines
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.look import shapes
from companion.ui.kit.look.dice import DieLook
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.panels.tray import amounts, follow_ups, picks, rule_words
from companion.ui.panels.tray.empty_well import hint_spot
from companion.ui.panels.tray.result import ResultLook, ShownRoll, look_of, shown_roll
from companion.ui.parts.thrown import die_of

_LINE, _BUTTONS, _AMOUNTS, _TARGETS, _GAP = 21, 26, 24, 19, 3
_LOWEST_DICE, _USUAL_DICE, _TALLEST_DICE, _INDENT = 46, 58, 76, 3


def _verdict_role(roll: OpenRoll, throw: Throw) -> str:
    """Empty for any die but a save."""
    odds = roll.shown.get(throw.label)
    if odds is None or throw.label.purpose != "save":
        return ""
    return "good" if odds.contest.wins(throw.face) else "bad"


def _failed_saves(desk: Desk, roll: OpenRoll) -> list[str]:
    """By their faces, or by the GM's word."""
    failed = {throw.label.owner for throw in roll.throws if _verdict_role(roll, throw) == "bad"}
    if isinstance(roll.command, UsePower):
        failed.update(roll.command.failed or ())
    return [one.name for one in desk.campaign.party if one.id in failed]


def _awaited(desk: Desk, need: DieNeeded) -> ResultLook:
    """It says whose die it is, unless the picks above it say that."""
    aim = desk.picks.in_hand
    roller = aim.hero or aim.source or (aim.target if aim.defender else None)
    is_named_above = need.label.owner == roller and need.purpose != "dying" and len(aim.targets) < 2
    is_named_above = is_named_above or aim == NOTHING
    whose = "" if is_named_above else words.die_owner(open_die_owner(desk.campaign, need.label))
    roll = desk.rolls.awaited
    assert roll
    dice = [die_of(throw, _verdict_role(roll, throw)) for throw in need.before[-6:]]
    if need.purpose == "damage" and (failed := _failed_saves(desk, roll)):
        whose = _("Failed: {names}").format(names=", ".join(failed))
    dice += [DieLook(sides, "?", "accent", is_awaited=True) for sides in need.dice[: 8 - len(dice)]]
    if desk.picks.lacks_only_a_target and desk.campaign.scene.standing:
        whose = _("Type the d20, or first click a target.")
    or_a_phone = _("The player can roll it on their phone.") if desk.rolls.is_a_players(need) else ""
    lines = tuple(filter(None, (words.roll_purpose(need), whose, or_a_phone)))
    return ResultLook(tuple(dice), words.roll_request(need), "accent", lines)


def _without_words(power: Power) -> Power:
    return power.but(text="", condition=power.condition.but(text="") if power.condition else None)


def _picked_power(desk: Desk) -> str:
    """What is about to happen, for a power that a name and a die don't tell. Its words are apart."""
    aim = desk.picks.in_hand
    place = desk.campaign.find_item(aim.item) if aim.item else None
    power = place.item.power if place else desk.picks.offers.power
    if power is None or (place and place.item.unknown):
        return ""
    sentence = power_sentence(_without_words(power), named=False)
    return sentence[:1].upper() + sentence[1:]


def _next_click(desk: Desk) -> tuple[str, str]:
    """What the picks wait for, as a headline and a line under it."""
    aim, found = desk.picks.aim, desk.picks.offers
    if desk.picks.is_calling:
        return _("Who failed?"), _("Click them, or type the d20s from left to right.")
    if aim.defender:
        return _("Who attacks?"), _("Click the foe that attacks.")
    if not aim.is_armed:
        target = desk.campaign.scene.find_target(aim.target)
        if target and target.side == "party":
            hint = _("Click the foe that it attacks.") if target.left else _("Click what heals it.")
            return _("At whom?"), hint
        if target and target.can_attack:
            return _("With what?"), _("Click the attacker's weapon, or its victim's shield.")
        return _("With what?"), _("Click a stat or a tool.")
    if found.barred:
        return _("Not now"), explain(open_refusal(desk.campaign, found.barred))
    command = desk.picks.command()
    if command and command.aims:
        return _("Ready to roll") if desk.picks.odds() else _("Ready to use"), ""
    if any(target.side == "party" for target in found.targets):
        return _("At whom?"), _("Click a hero's health.")
    return _("At whom?"), _("Click the targets.") if found.takes_several else _("Click a foe or a task.")


def _picked(desk: Desk, sentence: str) -> ResultLook:
    """`sentence` is a power's."""
    headline, hint = _next_click(desk)
    command, odds = desk.picks.command(), desk.picks.odds()
    dice = [DieLook(20, "?", is_awaited=True)] if odds or desk.picks.is_calling else []
    if desk.picks.offers.barred:
        return ResultLook((), headline, "bad", (hint,))
    lines = [sentence or hint]
    if odds and not sentence:
        lines += [words.odds_line(odds.contest), *cause_lines(odds)]
    if command and not dice and damage_of(desk.campaign, command):
        dice = [DieLook(0, "?", is_awaited=True)]
    return ResultLook(tuple(dice), headline, "text", tuple(filter(None, lines)))


class _Rows(NamedTuple):
    """One that is not wanted, or has no room, is None."""

    dice: QRect
    means: QRect | None
    words: QRect | None
    targets: QRect | None
    amounts: QRect | None


def _rows(room: QRect, has_means: bool, said: rule_words.TrayWords, shares: int) -> _Rows:
    """From the foot up, so that the buttons stay under the hand. The dice get what is left."""
    room = QRect(room)

    def take(height: int, leaving: int = _LOWEST_DICE) -> QRect | None:
        if not height or room.height() - height < leaving:
            return None
        row = QRect(room.x(), room.bottom() + 1 - height, room.width(), height)
        room.setBottom(row.top() - 1 - _GAP)
        return row

    amounts = take(_AMOUNTS if shares else 0)
    targets = take(_TARGETS if shares > 1 else 0)
    has_means = has_means and not targets
    # Long words wrap only where that costs the rest nothing.
    lines, step = sum(said.lines_wanted(room.width() - _INDENT)), rule_words.LINE
    words_row = take(lines * step, leaving=_USUAL_DICE + (_LINE + _GAP if has_means else 0))
    words_row = words_row or take(min(lines, rule_words.IN_SIGHT) * step) or take(min(lines, 1) * step)
    means = take(_LINE if has_means else 0)
    if not targets:
        room.setHeight(min(room.height(), _TALLEST_DICE))
    if means:
        means.moveTop(room.bottom() + 2)
    if words_row:
        words_row.moveTop((means or room).bottom() + _GAP + 1)
    return _Rows(room, means, words_row, targets, amounts)


def _shown(desk: Desk, roll: ShownRoll | None) -> tuple[ResultLook | None, str]:
    """The dice with their words, and a heading for when the picks give none."""
    if desk.need:
        return _awaited(desk, desk.need), words.die_owner(open_die_owner(desk.campaign, desk.need.label))
    if roll:
        unnamed = _("The GM's effect") if roll.entry.has(PowerUsed) else ""
        return look_of(roll), roll.result.heading or unnamed
    if desk.picks.in_hand == NOTHING:
        return None, ""
    return _picked(desk, _picked_power(desk)), ""


def spots(tray: DeskCanvas, room: QRect) -> Iterator[Spot]:
    """From the top: who at whom, the dice, with what, the words that matter, and what may follow."""
    desk = tray.desk
    yield Spot("well", room, shapes.Backdrop("well", "accent" if desk.picks.in_front else None))
    inner, roll = room.adjusted(6, 4, -6, -6), shown_roll(desk)
    shown, heading = _shown(desk, roll)
    has_picks = roll.is_the_one_to_repeat if roll else shown is not None
    who, means = picks.two_lines(desk, heading) if has_picks else picks.heading_alone(heading)
    yield from picks.heading_spots(desk, QRect(inner.x(), inner.y(), inner.width(), _LINE), who)
    if shown is None:
        yield hint_spot(room)
        return
    buttons = QRect(inner.x(), inner.bottom() + 1 - _BUTTONS, inner.width(), _BUTTONS)
    said = rule_words.tray_words(desk, roll.parts if roll else rule_words.picked_parts(desk))
    has_means = has_picks and bool(means or desk.picks.odds())
    rows = _rows(
        inner.adjusted(0, _LINE, 0, -_BUTTONS - _GAP), has_means, said, len(roll.shares) if roll else 0
    )
    yield Spot("result", rows.dice, shown, tip=partial(tooltip, shown.headline, *shown.lines))
    rule = QRect(inner.x() + 3, rows.dice.bottom() + 1, inner.width() - 6, 1)
    yield Spot("rule", rule, shapes.Backdrop("tile", radius=0))
    if rows.means:
        yield from picks.means_spots(desk, rows.means, means)
    if rows.words:
        yield from rule_words.spots(desk, said, rows.words.adjusted(_INDENT, 0, 0, 0))
    if roll and rows.targets:
        yield from amounts.target_spots(desk, roll, rows.targets)
    if roll and rows.amounts:
        yield from amounts.spots(tray, roll, rows.amounts)
    if not (roll and roll.row):
        yield from follow_ups.spots(desk, roll, buttons)
