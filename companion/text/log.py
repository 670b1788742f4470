"""Events as the lines of the log. Russian lines neither decline a name nor guess its gender."""

from collections.abc import Iterator
from functools import cache
from itertools import starmap, zip_longest
from typing import Literal, NamedTuple

from companion.model.log.entry import Entry
from companion.model.log.event import (
    ODD_RECORD,
    AboutAStep,
    Amended,
    Event,
    Mention,
    Prepared,
    Redone,
    Restored,
    TakenBack,
    Undone,
)
from companion.model.log.gear_events import (
    AmmoSet,
    Counted,
    Identified,
    ItemAdded,
    ItemEdited,
    ItemMoved,
    ItemRemoved,
    ItemsAdded,
    LootFound,
    LootHidden,
    SharedOut,
    StackMoved,
)
from companion.model.log.roll_events import (
    D20,
    AllyDown,
    Attacked,
    Checked,
    CoinAwarded,
    CoinGiven,
    CoinSpent,
    ConditionAdded,
    ConditionEnded,
    Damaged,
    Effect,
    Fell,
    Finished,
    Healed,
    Helped,
    HerosD20,
    ItemUsed,
    PatchedUp,
    PowerUsed,
    Rested,
    RestSkipped,
    Revived,
    RolledForLife,
    Saved,
    Stabilized,
    Volleyed,
    Woke,
)
from companion.model.log.table_events import (
    Acted,
    ActedAgain,
    ActedOutOfTurn,
    Advanced,
    DifficultySet,
    DungeonChanged,
    FloorBeaten,
    FoeAdded,
    FreelyRolled,
    GearTaken,
    HeroAdded,
    HeroBenched,
    HeroEdited,
    HeroRemoved,
    HeroReturned,
    HeroSeated,
    Noted,
    OptionSet,
    PictureSet,
    PlaceTaken,
    Ran,
    Renamed,
    RoundBegan,
    RoundsStopped,
    SceneEntered,
    SecretlyNoted,
    SheetTaken,
    Shown,
    StatSet,
    TargetEdited,
    TargetRemoved,
    TaskAdded,
    TimerDone,
    TimerRemoved,
    TimerSet,
    TurnCame,
    TurnedAlly,
    TurnedFoe,
)
from companion.model.questions.redactor import open_entry
from companion.text import words
from companion.text.language import _, language, ngettext

Tone = Literal["text", "muted", "good", "bad", "accent", "heading"]


class LogLine(NamedTuple):
    text: str
    tone: Tone = "text"


@cache
def _plain_lines(_language: str) -> dict[type[Event], LogLine]:
    """Events that need no more than their parameters filled in."""
    return {
        HeroAdded: LogLine(_("{hero} joins the party")),
        HeroEdited: LogLine(_("{hero}: sheet changed"), "muted"),
        HeroSeated: LogLine(_("{hero} takes seat {seat}"), "muted"),
        HeroBenched: LogLine(_("{hero} sits this evening out"), "muted"),
        HeroReturned: LogLine(_("{hero} is back in the game")),
        GearTaken: LogLine(_("{hero}: gear taken from a hero file")),
        SheetTaken: LogLine(_("{hero}: sheet taken from a hero file")),
        DifficultySet: LogLine(_("Difficulty {value}"), "muted"),
        Renamed: LogLine(_("The campaign is now “{name}”"), "muted"),
        ItemEdited: LogLine(_("{item}: edited by the GM"), "muted"),
        ItemRemoved: LogLine(_("Out of the game: {item}"), "muted"),
        TaskAdded: LogLine(_("New task: {name}")),
        TargetEdited: LogLine(_("{target}: card changed"), "muted"),
        TargetRemoved: LogLine(_("{target} leaves the room"), "muted"),
        Fell: LogLine(_("{hero} is dying: d6 → {turns}"), "bad"),
        Woke: LogLine(_("{hero} comes to"), "good"),
        Revived: LogLine(_("{hero} returns to life"), "good"),
        CoinAwarded: LogLine(_("{hero} gets a coin"), "accent"),
        CoinGiven: LogLine(_("{hero} → {to}: coin"), "accent"),
        FloorBeaten: LogLine(_("Floor {floor} is cleared: time to advance"), "accent"),
        RoundBegan: LogLine(_("Round {number}"), "heading"),
        RoundsStopped: LogLine(_("Free play"), "heading"),
        Acted: LogLine(_("{hero} uses an action"), "muted"),
        Ran: LogLine(_("{hero} runs")),
        ActedAgain: LogLine(_("{hero}: action {count} this round"), "accent"),
        ActedOutOfTurn: LogLine(_("{hero} acts out of turn"), "accent"),
        Helped: LogLine(_("{hero} → {target}: help"), "good"),
        TimerDone: LogLine(_("Time is up: {name}"), "bad"),
        Restored: LogLine(_("Back to the backup from {time}"), "heading"),
        Noted: LogLine("{text}", "accent"),
        SecretlyNoted: LogLine(_("Secret: {text}"), "muted"),
        TurnedAlly: LogLine(_("{target} is an ally now"), "good"),
        AllyDown: LogLine(_("{target} is down"), "bad"),
        AmmoSet: LogLine(_("{item}: spends “{ammo}”")),
        Identified: LogLine(_("Identified: {item}"), "accent"),
        TurnedFoe: LogLine(_("{target} is a foe now"), "bad"),
        PlaceTaken: LogLine(_("{target} → {hero}: the seat and the gear"), "accent"),
        Prepared: LogLine(_("Preparing the dungeon"), "muted"),
    }


def damage_words(amount: int) -> str:
    return _("damage {amount}").format(amount=amount)


def gms_arithmetic(event: Effect) -> str:
    """How the GM's amount came from what was rolled. Empty where the dice decided."""
    rolled, amount = event.rolled, event.amount or 0
    if rolled is None or rolled == amount:
        return ""
    if amount == rolled * 2:
        return f"{rolled} × 2 = {amount}"
    if amount and amount == rolled // 2:
        return f"{rolled} × ½ = {amount}"
    return _("{amount} instead of {rolled}").format(amount=amount, rolled=rolled)


def amount_words(event: Effect, with_arithmetic: bool = True) -> str:
    """Empty if it changed nobody's health."""
    if event.amount is None:
        return ""
    if event.heals:
        template = _("heals {amount}")
    elif event.target_kind == "task":
        template = _("progress {amount}")
    else:
        template = _("half damage {amount}") if event.halved else _("damage {amount}")
    return template.format(amount=(with_arithmetic and gms_arithmetic(event)) or event.amount)


def is_bad_news(event: Effect) -> bool:
    """It is harm to one of the party."""
    return not event.heals and event.target_kind in ("hero", "ally")


def verdict(event: D20) -> str:
    if not isinstance(event, Saved) and (event.crit or len(event.rolls or ()) > 1):
        return _("crit")
    if isinstance(event, Attacked):
        return _("hit") if event.success else _("miss")
    return _("success") if event.success else _("failure")


def ruling(event: D20) -> str:
    """The rule or ruling that decided a tie, or a natural 20 that fell short."""
    if event.decided_by == "twenty":
        return _("a 20 always succeeds")
    if event.decided_by != "tie":
        return ""
    if isinstance(event, Attacked):
        return _("a tie hits") if event.success else _("a tie misses")
    return _("a tie succeeds") if event.success else _("a tie fails")


def roll_heading(event: Event) -> str:
    """Who rolled, and at whom; empty for a roll that is nobody's."""
    if isinstance(event, PowerUsed):
        user = event.hero.name if event.hero else event.source
        return ": ".join(filter(None, (None if user is None else words.open_name(user), event.name)))
    if not isinstance(event, HerosD20 | Attacked | ItemUsed | CoinSpent | RolledForLife | Fell):
        return ""
    actor = event.foe if isinstance(event, Attacked) else event.hero
    target = event.target if isinstance(event, Effect) else None
    if target and target.id != actor.id:
        return f"{words.open_name(actor.name)} → {words.open_name(target.name)}"
    return actor.name


def compared(event: D20) -> str:
    if event.total is None:
        return ""
    return _("{total} vs {against}").format(total=words.minus(event.total), against=event.against)


def rolled_with(event: D20) -> str:
    """A hero's item, stat or action. Empty for a foe's attack."""
    if isinstance(event, PatchedUp | Stabilized):
        return _("patching up") if isinstance(event, PatchedUp) else _("stabilizing")
    if isinstance(event, Checked) and event.item:
        return event.item.name
    return words.stat_name(event.stat) if isinstance(event, HerosD20) else ""


def _d20_line(event: D20) -> LogLine:
    parts = [rolled_with(event), compared(event), ruling(event) or verdict(event), amount_words(event)]
    tone: Tone = "good" if event.success else "bad" if isinstance(event, Saved) else "text"
    if isinstance(event, Attacked) and event.success and is_bad_news(event):
        tone = "bad"
    return LogLine(f"{roll_heading(event)}: {', '.join(filter(None, parts))}", tone)


def life_outcome(event: RolledForLife) -> str:
    if event.turns:
        return ngettext("{n} turn left", "{n} turns left", event.turns).format(n=event.turns)
    return {
        "up": _("back on their feet"),
        "stable": _("still unconscious"),
        "dead": _("death"),
    }[event.state]


def _health_line(event: Event) -> LogLine | None:
    match event:
        case D20():
            return _d20_line(event)
        case Damaged(target=Mention(name=name)) | Healed(target=Mention(name=name)):
            tone: Tone = "good" if event.heals else "bad" if is_bad_news(event) else "text"
            what = ", ".join(filter(None, (event.cause, amount_words(event))))
            return LogLine(f"{name}: {what} ({event.before} → {event.after})", tone)
        case ItemUsed():
            what = ", ".join(filter(None, (event.item.name, amount_words(event))))
            return LogLine(f"{roll_heading(event)}: {what}", "text" if event.amount is None else "good")
        case PowerUsed():
            return LogLine(roll_heading(event) or _("The GM's effect"), "accent")
        case CoinSpent(amount=None):
            return LogLine(_("{hero} spends the coin").format(hero=event.hero.name), "accent")
        case CoinSpent():
            spent = _("{who}: coin, {effect}")
            return LogLine(spent.format(who=roll_heading(event), effect=amount_words(event)), "accent")
        case Finished():
            done = _("{target}: done") if event.target_kind == "task" else _("{target} falls")
            return LogLine(done.format(target=event.target.name), "good")
        case RolledForLife():
            text = f"{event.hero.name}: d20 → {event.face}, {life_outcome(event)}"
            return LogLine(text, "good" if event.state == "up" else "bad")
        case Rested():
            return LogLine(
                _("A few hours' rest") if event.length == "hours" else _("A few days' rest"), "heading"
            )
        case RestSkipped():
            dead = event.state == "dead"
            why = _("{hero}: rest does not help the dead") if dead else _("{hero} is dying, and can't rest")
            return LogLine(why.format(hero=event.hero.name), "bad")
        case Volleyed(with_allies=True):
            return LogLine(ngettext("{n} attack", "{n} attacks", event.count).format(n=event.count))
        case Volleyed():
            return LogLine(
                ngettext("The foes make {n} attack", "The foes make {n} attacks", event.count).format(
                    n=event.count
                )
            )
        case ConditionAdded():
            lasting = f", {words.rounds(event.rounds)}" if event.rounds else ""
            return LogLine(f"{event.target.name}: {words.condition_name(event.name)}{lasting}")
        case ConditionEnded():
            text = _("{target}: “{name}” ends")
            return LogLine(
                text.format(target=event.target.name, name=words.condition_name(event.name)), "muted"
            )
    return None


def times(name: str, count: int | None) -> str:
    return f"{name} ×{count}" if count and count > 1 else name


def loot_names(event: LootFound) -> list[str]:
    return list(starmap(times, zip_longest(event.names, event.counts or ())))


def _item_line(event: ItemAdded | ItemMoved) -> LogLine:
    place, item = words.area_name(event.area).lower(), times(event.item.name, event.count)
    giver, swapped = (event.hero, event.swapped) if isinstance(event, ItemMoved) else (None, None)
    if swapped:
        place = _("{place}, in exchange for “{swapped}”").format(place=place, swapped=swapped.name)
    who = " → ".join(hero.name for hero in dict.fromkeys((giver, event.to)) if hero)
    return LogLine(f"{who}: {item} ({place})" if who else f"{item} → {place}")


def _gear_line(event: Event) -> LogLine | None:
    stash = words.area_name("stash")
    match event:
        case ItemAdded() | ItemMoved():
            return _item_line(event)
        case ItemsAdded():
            return LogLine(f"{stash}: +{words.things(event.count)}")
        case LootFound():
            return LogLine(_("Loot: {names}").format(names=", ".join(loot_names(event))), "accent")
        case LootHidden():
            return LogLine(_("Hidden loot: {names}").format(names=", ".join(event.names)), "muted")
        case Counted(cause="ammo", after=0, hero=Mention(name=name)):
            return LogLine(
                _("{hero}: “{item}” has run out").format(hero=name, item=event.item.name), "accent"
            )
        case Counted():
            what = (
                _("{item}, charges").format(item=event.item.name)
                if event.what == "charges"
                else event.item.name
            )
            return LogLine(
                f"{event.hero.name if event.hero else stash}: {what} {event.before} → {event.after}"
            )
        case StackMoved():
            who = " → ".join(hero.name if hero else stash for hero in dict.fromkeys((event.hero, event.to)))
            return LogLine(f"{who}: {event.item.name} ×{event.count}")
        case SharedOut():
            text = _("{item}: {each} each to {names}").format(
                item=event.item.name, each=event.each, names=", ".join(event.names)
            )
            return LogLine(text + (_("; {left} left over").format(left=event.left) if event.left else ""))
    return None


def _dungeon_line(event: DungeonChanged) -> LogLine:
    templates = {
        ("scene", "added"): _("New room: {name}"),
        ("scene", "edited"): _("Room changed: {name}"),
        ("scene", "removed"): _("Room removed: {name}"),
        ("scene", "reset"): _("Room back to how it was prepared: {name}"),
        ("dungeon", "added"): _("Dungeon added: {name}"),
        ("dungeon", "edited"): _("Dungeon updated from its notes: {name}"),
        ("floor", "edited"): _("Floor changed: {name}"),
        ("loot_table", "added"): _("New loot table: {name}"),
        ("loot_table", "edited"): _("Loot table changed: {name}"),
        ("loot_table", "removed"): _("Loot table removed: {name}"),
    }
    return LogLine(templates[event.what, event.change].format(name=event.name or "—"), "muted")


def _table_line(event: Event) -> LogLine | None:
    match event:
        case TurnCame(hero=Mention(name=name)):
            return LogLine(_("{hero}'s turn").format(hero=name), "muted")
        case TurnCame():
            return LogLine(_("The heroes' turn") if event.party else _("The GM's turn"), "muted")
        case FoeAdded():
            return LogLine(_("Enters the room: {name}").format(name=times(event.name, event.count)))
        case HeroRemoved():
            gear = (
                _("; to the stash: {things}").format(things=words.things(event.count)) if event.count else ""
            )
            return LogLine(_("{hero} leaves the party").format(hero=event.hero.name) + gear)
        case StatSet():
            return LogLine(
                f"{event.hero.name}: {words.stat_name(event.stat)} {words.signed(event.value)}", "muted"
            )
        case OptionSet():
            state = _("yes") if event.value else _("no")
            return LogLine(f"{words.option_name(event.option)}: {state}", "muted")
        case Advanced():
            gain = words.advancement_name(event.stat, event.max_health, event.note)
            return LogLine(_("{hero} advances: {gain}").format(hero=event.hero.name, gain=gain), "accent")
        case TimerRemoved():
            text = _("Stopped in time: {name}") if event.is_stopped else _("Timer removed: {name}")
            return LogLine(text.format(name=event.name), "good" if event.is_stopped else "muted")
        case TimerSet():
            return LogLine(f"{event.name}: {words.rounds(event.rounds)}")
        case SceneEntered():
            return LogLine(words.floor_title(event.floor, event.scene.name), "heading")
        case DungeonChanged():
            return _dungeon_line(event)
        case PictureSet():
            text = _("{name}: picture removed") if event.removed else _("{name}: a new picture")
            return LogLine(text.format(name=event.target.name or _("Room")), "muted")
        case Shown():
            return LogLine(
                _("Taken off the players' screens") if event.removed else _("Shown to the players"), "muted"
            )
        case FreelyRolled():
            return LogLine(words.minus(f"{event.expression} → {event.total}"))
    return None


def _step_line(event: AboutAStep) -> LogLine:
    templates: dict[type[AboutAStep], str] = {
        Undone: _("Undone: {what}"),
        Redone: _("Redone: {what}"),
        TakenBack: _("Taken back: {what}"),
        Amended: _("Corrected: {what}"),
    }
    what = event_line(event.first).text if event.first else ""
    return LogLine(templates[type(event)].format(what=what), "muted")


def event_line(event: Event) -> LogLine:
    """Raises one of ODD_RECORD for an event that the program did not write."""
    if isinstance(event, AboutAStep):
        return _step_line(event)
    if plain := _plain_lines(language()).get(type(event)):
        return LogLine(plain.text.format(**event.written_fields()), plain.tone)
    if line := _health_line(event) or _gear_line(event) or _table_line(event):
        return line
    raise KeyError(event.code)


def first_line(entry: Entry) -> str:
    """What a step is called where players can see it."""
    return next((line.text for line in entry_lines(open_entry(entry))), "")


def entry_lines(entry: Entry) -> Iterator[LogLine]:
    """Of every event in it: pass it through the redactor first, wherever players can see."""
    for index, event in enumerate(entry.events):
        try:
            line = event_line(event)
        except ODD_RECORD:
            line = LogLine(event.record().code, "muted")
        if entry.typed and not index:
            typed = _("{line} (dice typed by: {by})")
            line = line._replace(text=typed.format(line=line.text, by=", ".join(entry.typed)))
        elif entry.by and not index:
            line = line._replace(text=_("{line} (player: {by})").format(line=line.text, by=entry.by))
        yield line
