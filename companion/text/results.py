"""A roll as the large result, with its arithmetic: for the dice tray, the table screen and the phones."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.model.basics.values import CRIT_DIE
from companion.model.log.entry import Entry
from companion.model.log.event import ODD_RECORD, Event
from companion.model.log.roll_events import (
    D20,
    Attacked,
    Checked,
    CoinSpent,
    ConditionAdded,
    Damaged,
    Effect,
    Fell,
    Healed,
    ItemUsed,
    PowerUsed,
    Rested,
    RolledForLife,
    Saved,
    Volleyed,
)
from companion.model.log.table_events import FreelyRolled
from companion.text import log, words
from companion.text.language import _, ngettext


class Result(NamedTuple):
    """`face` is the large number, and `lines` explain it. `heading` is who rolled at what.

    Beside drawn dice, `facts` take the place of `lines`, and a free roll's `total` joins its headline.
    """

    face: int
    headline: str
    tone: log.Tone
    lines: list[str]
    heading: str = ""
    is_d20: bool = False
    facts: Sequence[str] = ()
    total: int | None = None

    @property
    def headline_with_total(self) -> str:
        return self.headline if self.total is None else f"{self.headline} = {words.minus(self.total)}"


def _d20_sum(event: D20) -> str:
    if event.total is None:
        return ""
    parts = [f"{'+' if part > 0 else '−'} {abs(part)}" for part in (event.bonus, event.shift) if part]
    total = " ".join([str(event.face), *parts, "=", words.minus(event.total)]) if parts else event.face
    return _("{total} vs {against}").format(total=total, against=event.against)


def _dice_sum(event: Effect) -> str:
    rolls = [f"d{sides} → {face}" for sides, face in event.rolls or ()]
    if dice := event.expression or event.damage:
        rolls = [words.minus(f"{dice} → {event.arithmetic}")] if event.arithmetic not in (None, dice) else []
        rolls += [f"d{CRIT_DIE} → {event.crit}"] if event.crit else []
    return " + ".join(rolls)


def _short_amount(event: Effect) -> str:
    return log.amount_words(event, with_arithmetic=False)


def _change(event: Effect) -> str:
    if event.target and event.target_kind == "task" and event.after is not None:
        left = _("{task} ({left} to go)") if event.after else _("{task}: done")
        return left.format(task=event.target.name, left=event.after)
    return (
        f"{event.target.name}: {event.before} → {event.after}"
        if event.target and event.before not in (None, event.after)
        else ""
    )


def _caught(effect: Effect) -> str:
    """Where no change is told: players are not told a foe's health, and 0 changes nobody's."""
    name = words.open_name(effect.target.name) if effect.target else ""
    return name if effect.amount else f"{name}: {_short_amount(effect)}"


def _d20_result(event: D20, face: int, given: Sequence[str]) -> Result:
    headline = " · ".join(filter(None, (log.verdict(event).capitalize(), _short_amount(event))))
    sums = " · ".join(filter(None, (_d20_sum(event), _dice_sum(event))))
    why = " · ".join(filter(None, (log.ruling(event), *map(words.condition_name, event.causes or ()))))
    tone: log.Tone = "good" if event.success else "bad"
    if isinstance(event, Attacked) and not event.by_ally:
        tone = "bad" if event.success else "text"
    lines = [sums, why, " · ".join(filter(None, (log.gms_arithmetic(event), _change(event), *given)))]
    facts = [_d20_sum(event), "" if event.rolls else _dice_sum(event), *lines[1:]]
    return Result(
        face, headline, tone, list(filter(None, lines)), is_d20=True, facts=list(filter(None, facts))
    )


def _single(event: Event, given: Sequence[str]) -> Result | None:
    match event:
        case D20(face=int(face)):
            return _d20_result(event, face, given)
        case FreelyRolled():
            shown = words.minus(event.arithmetic)
            lines = [shown] if " " in shown else []
            return Result(event.total, words.minus(event.expression), "text", lines, total=event.total)
        case RolledForLife():
            tone: log.Tone = "good" if event.state == "up" else "bad"
            lines = [_("{hero} rolls for life").format(hero=event.hero.name)]
            return Result(event.face, log.life_outcome(event).capitalize(), tone, lines, is_d20=True)
        case CoinSpent(amount=int(amount)) | ItemUsed(amount=int(amount)):
            tone = "accent" if isinstance(event, CoinSpent) else "good"
            lines = [_dice_sum(event), log.gms_arithmetic(event), _change(event)]
            return Result(amount, _short_amount(event).capitalize(), tone, list(filter(None, lines)))
        case Fell():
            told = _("{hero} is dying: d6 → {turns}").format(hero=event.hero.name, turns=event.turns)
            return Result(event.turns, words.life_state("dying", event.turns), "bad", [told])
    return None


def _hits(attacks: Sequence[Attacked]) -> Result:
    hits = sum(attack.success for attack in attacks)
    headline = ngettext("{n} hit of {all}", "{n} hits of {all}", hits).format(n=hits, all=len(attacks))
    damage = log.damage_words(sum(attack.amount or 0 for attack in attacks))
    is_bad = any(attack.success and not attack.by_ally for attack in attacks)
    return Result(hits, headline, "bad" if is_bad else "good" if hits else "text", [damage])


def _several(effects: Sequence[Effect]) -> Result | None:
    """One power's work on all its targets."""
    changed = [effect for effect in effects if effect.amount is not None]
    strongest = max(changed, key=lambda effect: effect.amount or 0, default=None)
    amount, dice = (_short_amount(strongest), _dice_sum(strongest)) if strongest else ("", "")
    changes = " · ".join(_change(effect) or _caught(effect) for effect in changed)
    if checks := [effect for effect in effects if isinstance(effect, Checked)]:
        best = max(checks, key=lambda check: (check.success, check.amount or 0))
        first = _d20_result(best, best.face or 0, ())
        return first._replace(
            lines=list(filter(None, (first.lines[0], changes))), facts=[*first.facts[:1], changes]
        )
    if saves := [effect for effect in effects if isinstance(effect, Saved)]:
        failed = [save.hero.name for save in saves if not save.success]
        headline = _("Failed: {count} of {all}").format(count=len(failed), all=len(saves))
        lines = [" · ".join(filter(None, (amount, dice))), changes or ", ".join(failed)]
        # The large number is read as what came up, so the count stands there only where nothing did.
        number = (strongest.amount or 0) if strongest else len(failed)
        return Result(number, headline, "bad" if failed else "good", list(filter(None, lines)))
    if attacks := [effect for effect in effects if isinstance(effect, Attacked)]:
        return _hits(attacks)._replace(lines=[changes] if changes else [])
    if strongest is None:
        return None
    tone: log.Tone = "bad" if log.is_bad_news(strongest) else "good"
    return Result(strongest.amount or 0, amount.capitalize(), tone, list(filter(None, (dice, changes))))


def _result(events: Sequence[Event]) -> Result | None:
    effects = [event for event in events if isinstance(event, Effect)]
    if isinstance(events[0], Volleyed):
        return _hits([event for event in events if isinstance(event, Attacked)])._replace(
            heading=_("The foes' turn")
        )
    is_one_d20 = len(effects) == 1 and isinstance(effects[0], D20) and effects[0].face
    if isinstance(events[0], PowerUsed) and not is_one_d20:
        found = _several(effects)
        return found._replace(heading=log.roll_heading(events[0])) if found else None
    given = [words.condition_name(event.name) for event in events if isinstance(event, ConditionAdded)]
    for event in events:
        if found := _single(event, given):
            return found._replace(heading=log.roll_heading(event))
    return None


def result_of(entry: Entry) -> Result | None:
    """The entry's first roll, or the sum of a volley or a power; None if nothing was rolled."""
    try:
        return _result(entry.events)
    except ODD_RECORD:
        return None


def unrolled_result(entry: Entry) -> Result | None:
    """Damage or healing with no roll of anyone's: what conditions did as a round ended, or what was typed."""
    changes = [event for event in entry.events if isinstance(event, Damaged | Healed)]
    if not changes or entry.has(Rested):
        return None
    first = changes[0]
    headline = " · ".join(filter(None, (first.cause, _short_amount(first))))
    tone: log.Tone = "bad" if log.is_bad_news(first) else "good"
    lines = [line for event in changes for line in (log.gms_arithmetic(event), _change(event)) if line]
    heading = _("The round's end") if first.cause or not first.target else first.target.name
    return Result(first.amount or 0, headline[:1].upper() + headline[1:], tone, lines, heading)
