"""The buttons at the foot of the tray's well: what may be done with the picks, or with the last result."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect

from companion.model.basics.values import CRIT_DIE, EASY_BONUS
from companion.model.log.entry import Entry
from companion.model.log.roll_events import HerosD20, ItemUsed, PowerUsed
from companion.model.questions.offers import coin_on_the_hit
from companion.model.questions.scene_offers import usable_powers
from companion.model.rules.d20 import D20Command
from companion.model.rules.play import Command
from companion.text import words
from companion.text.language import _
from companion.text.powers import power_sentence
from companion.text.things import power_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import shapes
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.panels.tray.result import ShownRoll

_MOST_POWERS, _GAP = 3, 4


class FollowUp(NamedTuple):
    key: str
    text: str
    run: Callable[[], object]
    look: str = "plain"
    icon: str | None = None
    tip: str = ""


def _coin_offer(desk: Desk, entry: Entry) -> Command | None:
    """For the hit that the tray shows."""
    first = entry.events[0]
    roller = first.hero if isinstance(first, HerosD20 | ItemUsed | PowerUsed) else None
    hero = desk.campaign.find_hero(roller.id) if roller else None
    return coin_on_the_hit(desk.campaign, hero, entry) if hero else None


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


def _result_follow_ups(desk: Desk, roll: ShownRoll) -> list[FollowUp]:
    picks, follow_ups = desk.picks, []
    step = picks.correctable()
    if step and step is roll.step and isinstance(command := step.command, D20Command):
        tip = _("Correct the last roll. Its faces stay.")
        for which, on, shift in (("easy", command.easy, EASY_BONUS), ("hard", command.hard, -EASY_BONUS)):
            text, look = _("had {shift}").format(shift=words.signed(shift)), "picked" if on else "plain"
            follow_ups.append(
                FollowUp(f"had_{which}", text, partial(desk.attempt, picks.correct, which), look, tip=tip)
            )
    if coin := _coin_offer(desk, roll.entry):
        tip = _("Spend the coin on this damage.")
        follow_ups.append(
            FollowUp("coin", f"+d{CRIT_DIE}", partial(desk.roll, coin), "offer", "ui/coin", tip)
        )
    if roll.is_the_one_to_repeat:
        tip = _("Roll again") + " (Enter)"
        follow_ups.append(
            FollowUp("roll", "", partial(desk.attempt, picks.confirm), icon="ui/repeat", tip=tip)
        )
    return follow_ups


def spots(desk: Desk, last: ShownRoll | None, line: QRect) -> Iterator[Spot]:
    """What corrects a roll stands on the left, and what rolls stands on the right."""
    if desk.need:
        offers = [FollowUp("roll", _("Let the program roll it"), partial(desk.give_faces, ()), tip="Enter")]
    else:
        offers = _result_follow_ups(desk, last) if last else _picked_follow_ups(desk)
    x = line.x()
    for offer in offers:
        button = shapes.PushButton(offer.text, offer.icon, offer.look, 12)
        share = line.width() // len(offers) - _GAP if offer.key.startswith("power:") else line.right() + 1 - x
        rect = QRect(x, line.y(), min(button.width, share), line.height())
        if offer.key == "roll":
            rect.moveRight(line.right())
        yield Spot(offer.key, rect, button, offer.run, tip=partial(tooltip, offer.tip or offer.text))
        x = rect.right() + 1 + _GAP
