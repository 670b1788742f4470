"""The log as its panel tells it: a short line for each thing that happened, and none that says nothing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.model.log.entry import Entry
from companion.model.log.event import ODD_RECORD, Event, Redone, Undone
from companion.model.log.gear_events import Counted, ItemAdded, ItemEdited
from companion.model.log.roll_events import (
    D20,
    Checked,
    ConditionEnded,
    Damaged,
    Healed,
    PowerUsed,
    Rested,
    Saved,
    Volleyed,
)
from companion.model.log.table_events import (
    HeroAdded,
    HeroEdited,
    RoundBegan,
    SceneEntered,
    TargetEdited,
    TurnCame,
)
from companion.text import log, words
from companion.text.language import _
from companion.text.log import LogLine

# The sheet or the card shows an edit, the top bar whose turn it is, and a struck-out line what was undone.
_SHOWN_ELSEWHERE = (HeroEdited, TargetEdited, ItemEdited, Volleyed, Undone, Redone)


class BriefLine(NamedTuple):
    """`whole` has the arithmetic too."""

    event: Event
    line: LogLine
    whole: str


def _says_nothing(event: Event) -> bool:
    if isinstance(event, Damaged | Healed):
        return event.before == event.after and event.rolled is None
    if isinstance(event, Counted):
        # The tile counts the arrows, and only the last one is news.
        return event.before == event.after or (event.cause == "ammo" and event.after > 0)
    if isinstance(event, PowerUsed):
        return not log.roll_heading(event)
    if isinstance(event, TurnCame):
        return bool(event.hero or event.party)
    return isinstance(event, _SHOWN_ELSEWHERE)


def _shortened(event: Event, line: LogLine) -> LogLine:
    if isinstance(event, TurnCame):
        return LogLine(_("The foes' turn"), "heading")
    if isinstance(event, D20) and event.amount is not None:
        outcome = [log.verdict(event)] if event.face == 20 or isinstance(event, Saved) else []
        return line._replace(
            text=f"{log.roll_heading(event)}: {', '.join([*outcome, log.amount_words(event)])}"
        )
    if isinstance(event, D20):
        outcome = [log.rolled_with(event), log.verdict(event)]
        return line._replace(text=f"{log.roll_heading(event)}: {', '.join(filter(None, outcome))}")
    if isinstance(event, Damaged | Healed) and event.target and event.target_kind == "task":
        # Its card counts progress upward, and the event knows only what is left.
        what = _("setback {amount}").format(amount=event.amount) if event.heals else log.amount_words(event)
        return line._replace(text=f"{event.target.name}: {what}")
    return line


def _in_the_order_told(entry: Entry) -> list[tuple[Event, LogLine]]:
    """What happened as a round ended stands before the heading of the next."""
    told = list(zip(entry.events, log.entry_lines(entry), strict=True))
    if isinstance(next(iter(entry.events), None), RoundBegan):
        heading = told.pop(0)
        turns = (place for place, (event, _line) in enumerate(told) if isinstance(event, TurnCame))
        told.insert(next(turns, len(told)), heading)
    return told


def _with_bearers(events: Sequence[ConditionEnded]) -> str:
    bearers: dict[str, list[str]] = {}
    for event in events:
        bearers.setdefault(words.condition_name(event.name), []).append(event.target.name)
    return ", ".join(f"{name} ({', '.join(names)})" for name, names in bearers.items())


def _summed_up(entry: Entry) -> Iterator[tuple[Sequence[Event], LogLine]]:
    """A new room or a rest ends and refills many things at once, and each kind gets one line."""
    if not entry.has(SceneEntered, Rested):
        return
    if refilled := [one for one in entry.events if isinstance(one, Counted) and one.cause == "refill"]:
        names = ", ".join(dict.fromkeys(one.item.name for one in refilled))
        yield refilled, LogLine(_("Ready again: {names}").format(names=names), "good")
    if ended := [one for one in entry.events if isinstance(one, ConditionEnded)]:
        yield ended, LogLine(_("Ended: {names}").format(names=_with_bearers(ended)), "muted")


def brief_lines(entry: Entry) -> Iterator[BriefLine]:
    """Pass the entry through the redactor first."""
    is_a_starting_kit = entry.has(HeroAdded, HeroEdited) and entry.has(ItemAdded)
    is_success_told = False
    sums: list[tuple[Sequence[Event], LogLine]] = []
    with suppress(*ODD_RECORD):
        sums = list(_summed_up(entry))
    summed = {id(event) for events, _line in sums for event in events}
    for event, line in _in_the_order_told(entry):
        if id(event) in summed:
            continue
        try:
            if is_a_starting_kit and isinstance(event, HeroEdited) and not entry.has(HeroAdded):
                count = sum(isinstance(one, ItemAdded) for one in entry.events)
                kit = f"{event.hero.name}: +{words.things(count)}"
                yield BriefLine(event, LogLine(kit), kit)
            if _says_nothing(event) or (is_a_starting_kit and isinstance(event, ItemAdded)):
                continue
            # One d20 blesses four allies, and the next lines say whom.
            if isinstance(event, Checked) and event.success and event.amount is None:
                if is_success_told:
                    continue
                is_success_told = True
            is_signed = (entry.by or entry.typed) and event is entry.events[0]
            yield BriefLine(event, line if is_signed else _shortened(event, line), line.text)
        except ODD_RECORD:
            yield BriefLine(event, line, line.text)
    for events, line in sums:
        yield BriefLine(events[0], line, line.text)
