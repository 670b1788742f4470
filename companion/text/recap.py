"""“Last time”: the story of the last evening, what is unfinished, and a few figures."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby

from companion.model.log.entry import Entry
from companion.model.log.event import ODD_RECORD, Event
from companion.model.log.gear_events import LootFound
from companion.model.log.roll_events import Finished, RolledForLife, Stabilized
from companion.model.log.table_events import SceneEntered
from companion.model.questions.evening import (
    Figures,
    entries_that_stand,
    figures,
    is_notable,
    last_evening,
    story,
)
from companion.model.questions.redactor import open_entry, tasks_seen
from companion.model.state.campaign import Campaign
from companion.model.state.combatant import Combatant
from companion.text import words
from companion.text.language import _, ngettext
from companion.text.log import LogLine, event_line, loot_names

_MOST_NAMED = 6


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + ("…" if names[_MOST_NAMED:] else "")


def _wound(who: Combatant) -> str:
    if who.remaining:
        return f"{who.name} {who.remaining}/{who.maximum}"
    return f"{who.name} ({words.fallen_state(who).lower()})"


def _told(event: Event) -> LogLine:
    match event:
        case RolledForLife():
            return LogLine(_("{hero} dies").format(hero=event.hero.name), "bad")
        case Stabilized() if event.target:
            return LogLine(
                _("{hero} → {target}: life saved").format(hero=event.hero.name, target=event.target.name),
                "good",
            )
        case Finished():
            return LogLine(_("Boss beaten: {name}").format(name=event.target.name), "good")
        case SceneEntered():
            return LogLine(f"→ {event.scene.name or words.floor_title(event.floor)}")
    return event_line(event)


def _story(campaign: Campaign, evening: list[Entry]) -> list[LogLine]:
    """Rooms that were passed with nothing to tell share a line, and so do finds."""
    lines = []
    for kind, run in groupby(story(campaign, evening), type):
        events = list(run)
        with suppress(*ODD_RECORD):
            if kind is LootFound:
                found = [
                    name for event in events if isinstance(event, LootFound) for name in loot_names(event)
                ]
                lines.append(LogLine(_("Found: {names}").format(names=_listed(found)), "accent"))
            elif kind is SceneEntered:
                lines.append(LogLine(" ".join(_told(event).text for event in events)))
            else:
                lines += map(_told, events)
    return lines


def _unfinished(campaign: Campaign, entries: Sequence[Entry], for_gm: bool) -> list[LogLine]:
    heroes = campaign.heroes
    visited = [scene for scene in campaign.scenes if scene.visited and scene.floor == campaign.scene.floor]
    if for_gm:
        undone = [target for scene in visited for target in scene.standing if target.kind == "task"]
    else:
        undone = [task for scene in visited for task in tasks_seen(campaign, scene, entries)]
    left = _("{task} ({left} to go)")
    tasks = [left.format(task=task.name, left=task.left) for task in undone]
    foes = [foe.name for foe in campaign.scene.standing if campaign.round and foe.can_attack]
    searchable = [scene.name or words.floor_title(scene.floor) for scene in visited if scene.loot and for_gm]
    wounded = [who for who in campaign.party if who.remaining < who.maximum]
    parts = [
        (_("Wounded: {names}"), list(map(_wound, wounded))),
        (_("The fight goes on: {names}"), foes),
        (_("Unfinished: {names}"), tasks),
        (_("In the stash: {names}"), [item.name for item in campaign.stash if is_notable(item)]),
        (_("Not searched yet: {names}"), searchable),
        (_("Advancement owed: {names}"), [hero.name for hero in heroes if hero.owed]),
    ]
    return [LogLine(template.format(names=_listed(names))) for template, names in parts if names]


def _figures(name: str, own: Figures) -> LogLine:
    parts = (
        (own.damage, _("damage dealt {amount}").format(amount=own.damage)),
        (own.healing, _("health restored {amount}").format(amount=own.healing)),
        (own.twenties, ngettext("{n} natural 20", "{n} natural 20s", own.twenties).format(n=own.twenties)),
        (own.coins, ngettext("{n} coin", "{n} coins", own.coins).format(n=own.coins)),
    )
    return LogLine(f"{name}: {', '.join(text for count, text in parts if count)}", "muted")


def recap(campaign: Campaign, entries: Sequence[Entry] = (), for_gm: bool = False) -> list[LogLine]:
    """Its three parts stand an empty line apart. `entries` are the log's latest, oldest first.

    Only the GM reads secret lines, and where loot is still hidden.
    """
    entries = entries_that_stand(entries)
    evening = [entry if for_gm else open_entry(entry) for entry in last_evening(entries)]
    counted = figures(evening)
    heroes = [hero for hero in campaign.heroes if any(counted.get(hero.id, ()))]
    parts = (
        _story(campaign, evening),
        _unfinished(campaign, entries, for_gm),
        [_figures(hero.name, counted[hero.id]) for hero in heroes],
    )
    lines = [line for part in parts if part for line in (LogLine(""), *part)]
    return [LogLine(_("Last time"), "heading"), *lines[1:]] if lines else []


def as_text(lines: Iterable[LogLine]) -> str:
    return "\n".join(line.text for line in lines)
