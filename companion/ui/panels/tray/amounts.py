"""The tray's ×2, ½, 0 and a number of the GM's own, for one target of the roll that it shows or for all."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QRect

from companion.model.questions.amounts import USUAL_BENDS, Bend, Share, bent
from companion.model.questions.rule_words import with_words_of_their_own
from companion.reading.numbers import read_count
from companion.text.amounts import amount_title, bend_name, share_name
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.inline import InlineField
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.panels.tray.result import ShownRoll, shown_roll
from companion.ui.parts.hero.chips import in_a_line

_TITLE, _BUTTON, _ALL, _GAP = 66, 35, 36, 4


def _identity(roll: ShownRoll) -> object:
    """It stays the same when an amount is changed."""
    if roll.row:
        return roll.row.move.key
    return roll.step.numbers[0] if roll.step else None


def _chosen(desk: Desk, roll: ShownRoll) -> list[Share]:
    """Until the GM chooses: the only target that has words of its own, or else all of them."""
    shares = roll.shares
    if _identity(roll) in desk.chosen_share:
        return [one for one in shares if one.key == desk.chosen_share[_identity(roll)]] or shares
    bearers = with_words_of_their_own(roll.parts)
    with_words = [one for one in shares if one.event.target and one.event.target.id in bearers]
    return with_words if len(with_words) == 1 else shares


def _choose(desk: Desk, roll: ShownRoll, key: str | None) -> None:
    desk.chosen_share = {_identity(roll): key}
    desk.aimed.emit()


def _bend_roll(desk: Desk, roll: ShownRoll, bend: Bend | None) -> None:
    """Raises Refusal."""
    shares = _chosen(desk, roll)
    if roll.row:
        desk.foes.bend(roll.row, shares, bend)
    elif roll.step:
        desk.rolls.correct(roll.step, bent(roll.step.command, shares, bend))


def bend_shown_roll(desk: Desk, bend: Bend) -> bool:
    roll = shown_roll(desk)
    if roll is None or not roll.shares:
        desk.say(_("The tray shows no damage or healing to change."), look="notice")
        return False
    _bend_roll(desk, roll, bend)
    return True


def _ask_number(tray: DeskCanvas, roll: ShownRoll, rect: QRect, now: int) -> None:
    def take(text: str) -> bool:
        return tray.desk.attempt(lambda: _bend_roll(tray.desk, roll, Bend(number=read_count(text, now))))

    field = InlineField(tray.place_at(rect), _("own number"), take, str(now))
    # It must not change a roll that has given way to another meanwhile.
    tray.desk.changed.connect(field.close)
    field.closed.connect(tray.desk.shell.ask_for_faces)


def target_spots(desk: Desk, roll: ShownRoll, line: QRect) -> list[Spot]:
    """For a roll with several amounts."""
    chosen = _chosen(desk, roll)

    def chip(key: str | None, text: str, tail: str, is_chosen: bool) -> Spot:
        looks = shapes.Chip(text, None, "muted", tail=tail)
        if is_chosen:
            looks = looks._replace(role="accent", fill="accent_wash", border="accent")
        tip = partial(tooltip, f"{text} {tail}", _("The buttons below change this amount."))
        return Spot(
            f"share:{key or 'all'}",
            QRect(),
            looks,
            partial(_choose, desk, roll, key),
            tip=tip,
            checked=is_chosen,
        )

    names = [share_name(desk.campaign, share) for share in roll.shares]
    whole = [
        shapes.Chip(name, None, "", tail=f"· {share.amount}")
        for name, share in zip(names, roll.shares, strict=True)
    ]
    is_tight = sum(one.width + _GAP for one in whole) > line.width() - _ALL
    chips = [chip(None, _("All"), "", len(chosen) > 1)]
    for share, looks in zip(roll.shares, whole, strict=True):
        # Where names must be shortened, a foe's number in its pack tells more than the amount.
        stem, _space, number = looks.text.rpartition(" ")
        if not is_tight:
            text, tail = looks.text, looks.tail
        elif number.isdecimal() and stem:
            text, tail = stem, number
        else:
            text, tail = looks.text, ""
        chips.append(chip(share.key, text, tail, chosen == [share]))
    return in_a_line(chips, line, "more shares", squeeze=True)


def _bend_spots(
    desk: Desk, roll: ShownRoll, shares: Sequence[Share], cells: Sequence[QRect]
) -> Iterator[Spot]:
    """A second click on one that is lit gives the dice their word back."""
    is_nothing = all(share.is_bent_by(Bend()) for share in shares)
    for (text, bend), cell in zip(USUAL_BENDS.items(), cells, strict=True):
        # Half of 1 is 0 too, and then only the 0 is lit.
        is_on = all(share.is_bent_by(bend) for share in shares) and is_nothing == (bend == Bend())
        yield Spot(
            f"amount:{text}",
            cell,
            shapes.PushButton(text, None, "picked" if is_on else "plain", 12),
            partial(desk.attempt, _bend_roll, desk, roll, None if is_on else bend),
            tip=partial(tooltip, bend_name(bend), _("The faces stay. You can also type x2, /2 or =9 below.")),
            name=bend_name(bend),
            checked=is_on,
        )


def spots(tray: DeskCanvas, roll: ShownRoll, line: QRect) -> Iterator[Spot]:
    shares = _chosen(tray.desk, roll)
    yield Spot(
        "amount",
        QRect(line.x() + 3, line.y(), _TITLE - 5, line.height()),
        shapes.Caption(amount_title(shares[0])),
    )
    buttons = QRect(line.x() + _TITLE, line.y(), 3 * _BUTTON + 2 * _GAP, line.height())
    number = line.adjusted(_TITLE + buttons.width() + _GAP, 0, 0, 0)
    yield from _bend_spots(tray.desk, roll, shares, paint.cells(buttons, 3, 1, _GAP))
    amounts = {share.amount for share in shares}
    looks = shapes.PushButton(
        str(shares[0].amount) if len(amounts) == 1 else "…", None, "blank", 12, _("own number")
    )
    if looks.width - 14 > number.width():
        looks = looks._replace(tail="")
    ask = partial(_ask_number, tray, roll, number, shares[0].amount)
    yield Spot("amount:own", number, looks, ask, tip=partial(tooltip, _("Click and type any amount.")))
