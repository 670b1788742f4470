"""The tray's well: the roll that is picked, the die that the table must roll, or the last result."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect

from companion.model.basics.dice import DieNeeded, Throw
from companion.model.log.roll_events import PowerUsed
from companion.model.questions.odds import damage_of
from companion.model.questions.redactor import open_die_owner, open_power
from companion.model.rules.use_commands import UsePower
from companion.session.aim import NOTHING
from companion.session.open_roll import OpenRoll
from companion.text import words
from companion.text.language import _
from companion.text.powers import power_sentence
from companion.text.things import cause_lines
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import shapes
from companion.ui.kit.look.dice import DieLook
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.panels.tray import follow_ups, picks
from companion.ui.panels.tray.empty_well import hint_spot
from companion.ui.panels.tray.result import ResultLook, foes_row_roll, last_roll, look_of
from companion.ui.parts.thrown import die_of

_LINE, _BUTTONS, _TALLEST_DICE = 21, 26, 76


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
    return [hero.name for hero in desk.campaign.heroes if hero.id in failed]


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
    lines = tuple(filter(None, (words.roll_purpose(need), whose)))
    return ResultLook(tuple(dice), words.roll_request(need), "accent", lines)


def _picked_power(desk: Desk) -> str:
    """What is about to happen, for a power that a name and a die don't tell."""
    aim = desk.picks.in_hand
    place = desk.campaign.find_item(aim.item) if aim.item else None
    power = place.item.power if place else desk.picks.offers.power
    sentence = power_sentence(open_power(desk.campaign, aim.source, power), named=False) if power else ""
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
        if target and target.can_attack:
            return _("With what?"), _("Click the attacker's weapon, or its victim's shield.")
        return _("With what?"), _("Click a stat or a tool.")
    command = desk.picks.command()
    if command and command.aims:
        return _("Ready to roll") if desk.picks.odds() else _("Ready to use"), ""
    if any(target.side == "party" for target in found.targets):
        return _("At whom?"), _("Click a hero's health.")
    return _("At whom?"), _("Click the targets.") if found.takes_several else _("Click a foe or a task.")


def _picked(desk: Desk, sentence: str) -> ResultLook:
    """`sentence` is a power's, where the well has no other room for it."""
    headline, hint = _next_click(desk)
    command, odds = desk.picks.command(), desk.picks.odds()
    dice = [DieLook(20, "?", is_awaited=True)] if odds or desk.picks.is_calling else []
    lines = [sentence or hint]
    if odds and not sentence:
        lines += [words.odds_line(odds.contest), *cause_lines(odds)]
    if command and not dice and damage_of(desk.campaign, command):
        dice = [DieLook(0, "?", is_awaited=True)]
    return ResultLook(tuple(dice), headline, "text", tuple(filter(None, lines)))


def spots(desk: Desk, room: QRect) -> Iterator[Spot]:
    """From the top: who at whom, the dice, with what, the words that matter, and what may follow."""
    yield Spot("well", room, shapes.Backdrop("well", "accent" if desk.picks.in_front else None))
    inner = room.adjusted(6, 4, -6, -6)
    buttons = QRect(inner.x(), inner.bottom() + 1 - _BUTTONS, inner.width(), _BUTTONS)
    top = QRect(inner.x(), inner.y(), inner.width(), _LINE)
    dice_height = min(_TALLEST_DICE, buttons.y() - top.bottom() - _LINE - 4)
    dice = QRect(inner.x(), top.bottom() + 1, inner.width(), dice_height)
    means = QRect(inner.x(), dice.bottom() + 2, inner.width(), _LINE)
    said = QRect(inner.x() + 3, means.bottom() + 1, inner.width() - 6, buttons.y() - means.bottom() - 3)

    is_picking = desk.picks.in_hand != NOTHING
    sentence = _picked_power(desk) if is_picking else ""
    if sentence and said.height() >= 28:
        looks = shapes.Caption(sentence, "text", 12, lines=said.height() // 14)
        yield Spot("power", said, looks, tip=partial(tooltip, sentence))
        sentence = ""

    is_free = not (desk.need or is_picking)
    foreseen = foes_row_roll(desk) if is_free else None
    last = last_roll(desk) if is_free and not foreseen else None
    shown, heading = None, ""
    if desk.need:
        shown, heading = (
            _awaited(desk, desk.need),
            words.die_owner(open_die_owner(desk.campaign, desk.need.label)),
        )
    elif is_picking:
        shown = _picked(desk, sentence)
    elif roll := foreseen or last:
        shown, heading = (
            look_of(roll),
            roll.result.heading or (_("The GM's effect") if roll.entry.has(PowerUsed) else ""),
        )

    has_picks = not is_free or bool(last and last.is_the_one_to_repeat)
    yield from picks.heading_spots(desk, top, heading, has_picks)
    if shown is None:
        yield hint_spot(room)
        return
    yield Spot("result", dice, shown, tip=partial(tooltip, shown.headline, *shown.lines))
    yield Spot(
        "rule", QRect(means.x() + 3, means.y() - 1, means.width() - 6, 1), shapes.Backdrop("tile", radius=0)
    )
    if has_picks:
        yield from picks.means_spots(desk, means)
    if not foreseen:
        yield from follow_ups.spots(desk, last, buttons)
