"""What happened to a hero, told to their player. Every entry here has been through the redactor."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from companion.model.log.entry import Entry
from companion.model.log.event import ODD_RECORD, Event
from companion.model.log.gear_events import Counted, ItemAdded, ItemMoved, SharedOut, StackMoved
from companion.model.log.roll_events import (
    Attacked,
    CoinAwarded,
    CoinGiven,
    Damaged,
    Effect,
    Healed,
    PowerUsed,
    Rested,
    RolledForLife,
    Saved,
)
from companion.model.questions.hero_logs import LoggedPart, is_own_use
from companion.model.questions.players_view import is_by
from companion.model.state.hero import Hero
from companion.text import log
from companion.text.language import _
from companion.text.log import LogLine
from companion.text.players import ShownRoll, own_roll
from companion.text.words import open_name, stat_name


class News(NamedTuple):
    """`key` tells it from any other."""

    key: str
    text: str
    tone: log.Tone


class Happening(NamedTuple):
    """One step of play, as far as it touched the hero. The `heading` names its cause.

    It `is_news` unless it only repeats what the player has just tapped.
    """

    number: int
    heading: str
    face: int | None
    lines: list[LogLine]
    is_undone: bool
    is_news: bool


def news_for(hero: Hero, recent: Iterable[Entry]) -> Iterator[News]:
    """Gifts, wounds and healing, newest first."""
    for entry in recent:
        for place, event in enumerate(entry.events):
            with suppress(*ODD_RECORD):
                if line := _news_line(hero, event, entry):
                    yield News(f"{entry.number}.{place}", *line)


def happenings(hero: Hero, logged: Iterable[LoggedPart]) -> Iterator[Happening]:
    for one in logged:
        with suppress(*ODD_RECORD):
            yield _happening(hero, one)


def _happening(hero: Hero, logged: LoggedPart) -> Happening:
    part = logged.part
    roll, others = _own_roll_and_the_rest(hero, part)
    lines = [LogLine(roll.headline, roll.tone)] if roll else []
    if roll and not part.has(RolledForLife):
        lines += [LogLine(line, "muted") for line in roll.lines]
    is_news = bool(roll) or part.by != hero.name or logged.how != "happened"
    for event in others:
        if line := _news_line(hero, event, part):
            lines.append(line)
            is_news = True
        elif isinstance(event, ItemMoved) and event.area == "stash":
            lines.append(
                LogLine(_("To the stash: {item}").format(item=log.times(event.item.name, event.count)))
            )
        elif not isinstance(event, PowerUsed | Rested) or len(part.events) == 1:
            lines.append(log.event_line(event))
    heading, face = _heading(hero, logged, roll), roll.face if roll else None
    return Happening(logged.number, heading, face, lines, logged.how == "undone", is_news)


def _heading(hero: Hero, logged: LoggedPart, roll: ShownRoll | None) -> str:
    events = logged.part.events
    causes = [] if is_own_use(logged.part, hero.id) else [_cause(event) for event in events]
    if roll:
        causes.append(roll.heading)
    cause = " · ".join(dict.fromkeys(filter(None, causes)))
    if logged.how != "happened":
        by_the_gm = _("Undone by the GM") if logged.how == "undone" else _("Redone by the GM")
        return f"{by_the_gm}: {cause}" if cause else by_the_gm
    has_no_cause = any(isinstance(one, Damaged | Healed | Counted) and not one.cause for one in events)
    is_the_gms_word = has_no_cause and not logged.part.by
    return cause or (_("From the GM") if is_the_gms_word else "")


def _own_roll_and_the_rest(hero: Hero, part: Entry) -> tuple[ShownRoll | None, list[Event]]:
    rolled: list[Event]
    if is_own_use(part, hero.id):
        rolled = [one for one in part.events if isinstance(one, PowerUsed | Effect)]
    else:
        rolled = [
            one for one in part.events if isinstance(one, Saved | RolledForLife) and is_by(one, hero.id)
        ]
        rolled = rolled[:1]
    roll = own_roll(part.model_copy(update={"events": tuple(rolled)})) if rolled else None
    told = set(map(id, rolled)) if roll else set()
    return roll, [one for one in part.events if id(one) not in told]


def _cause(event: Event) -> str:
    """Who or what did it. Empty where the event's own line says so."""
    if isinstance(event, PowerUsed):
        return log.roll_heading(event)
    if isinstance(event, Rested):
        return log.event_line(event).text
    if isinstance(event, Attacked):
        return open_name(event.foe.name)
    if isinstance(event, Saved) and event.amount and event.face is None:
        return _("Check: {stat}").format(stat=stat_name(event.stat))
    user, item = vars(event).get("hero"), vars(event).get("item")
    if isinstance(event, Effect) and event.amount and user and item:
        return f"{user.name}: {item.name}"
    return (event.cause or "") if isinstance(event, Healed) else ""


def _news_line(hero: Hero, event: Event, entry: Entry) -> LogLine | None:
    return _change_of_health(hero, event) or _gift(hero, event, entry)


def _change_of_health(hero: Hero, event: Event) -> LogLine | None:
    if not (isinstance(event, Effect) and event.amount and event.target and event.target.id == hero.id):
        return None
    if event.heals:
        gain = (event.after or 0) - (event.before or 0)
        return LogLine(_("Health +{amount}").format(amount=gain), "good") if gain else None
    if isinstance(event, Attacked):
        return LogLine(_("You are hit: damage {amount}").format(amount=event.amount), "bad")
    cause = event.cause if isinstance(event, Damaged) else None
    damage = log.damage_words(event.amount)
    return LogLine(f"{cause}: {damage}" if cause else damage.capitalize(), "bad")


def _gift(hero: Hero, event: Event, entry: Entry) -> LogLine | None:
    if isinstance(event, ItemAdded | ItemMoved | StackMoved):
        thing = log.times(event.item.name, event.count)
        giver, taker = getattr(event, "hero", None), event.to
    elif isinstance(event, CoinGiven):
        thing, giver, taker = _("the coin"), event.hero, event.to
    elif isinstance(event, CoinAwarded):
        thing, giver, taker = _("the coin"), None, event.hero
    elif isinstance(event, SharedOut) and event.each and hero.name in event.names:
        return LogLine(_("Your share: {item}").format(item=f"{event.item.name} ×{event.each}"), "accent")
    else:
        return None
    if giver and taker and giver.id != taker.id:
        if hero.id not in (giver.id, taker.id):
            return None
        is_given = giver.id == hero.id
        line = _("{name} gets from you: {item}") if is_given else _("{name} gives you: {item}")
        return LogLine(line.format(name=taker.name if is_given else giver.name, item=thing), "accent")
    # What a player took from the stash is no news to them.
    is_from_gm = taker and taker.id == hero.id and not (giver or entry.by)
    return LogLine(_("You get: {item}").format(item=thing), "accent") if is_from_gm else None
