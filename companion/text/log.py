"""Events as the lines of the log. Russian lines neither decline a name nor guess its gender."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, NamedTuple

from companion.model.state.log import Entry, Record
from companion.text import words
from companion.text.language import _, language, ngettext

Tone = Literal["text", "muted", "good", "bad", "accent", "heading"]
Data = dict[str, Any]


class Line(NamedTuple):
    text: str
    tone: Tone = "text"


@cache
def _plain_lines(_language: str) -> dict[str, Line]:
    """Events that need no more than their parameters filled in."""
    return {
        "hero_added": Line(_("{hero} joins the party")),
        "hero_edited": Line(_("{hero}: sheet changed"), "muted"),
        "hero_seated": Line(_("{hero} takes seat {seat}"), "muted"),
        "hero_benched": Line(_("{hero} sits this evening out"), "muted"),
        "hero_returned": Line(_("{hero} is back in the game")),
        "gear_from_file": Line(_("{hero}: gear taken from a hero file")),
        "sheet_from_file": Line(_("{hero}: sheet taken from a hero file")),
        "difficulty": Line(_("Difficulty {value}"), "muted"),
        "renamed": Line(_("The campaign is now “{name}”"), "muted"),
        "item_edited": Line(_("Item changed: {item}"), "muted"),
        "item_removed": Line(_("Item removed: {item}"), "muted"),
        "task_added": Line(_("New task: {name}")),
        "target_edited": Line(_("{target}: card changed"), "muted"),
        "target_removed": Line(_("{target} leaves the scene"), "muted"),
        "dying": Line(_("{hero} is dying: d6 → {turns}"), "bad"),
        "awake": Line(_("{hero} comes to"), "good"),
        "revived": Line(_("{hero} returns to life"), "good"),
        "coin_awarded": Line(_("{hero} gets a coin"), "accent"),
        "coin_given": Line(_("{hero} → {to}: coin"), "accent"),
        "floor_beaten": Line(_("Floor {floor} is cleared: time to advance"), "accent"),
        "round": Line(_("Round {number}"), "heading"),
        "rounds_stopped": Line(_("Free play"), "heading"),
        "act": Line(_("{hero} uses an action"), "muted"),
        "run": Line(_("{hero} runs")),
        "extra_action": Line(_("{hero}: action {count} this round"), "accent"),
        "out_of_turn": Line(_("{hero} acts out of turn"), "accent"),
        "condition_ended": Line(_("{target}: “{name}” ends"), "muted"),
        "timer_done": Line(_("Time is up: {name}"), "bad"),
        "timer_removed": Line(_("Timer removed: {name}"), "muted"),
        "restored": Line(_("Back to the backup from {time}"), "heading"),
        "prepared": Line(_("Preparing the dungeon"), "muted"),
    }


def amount_words(data: Data, healing: bool = False) -> str:
    if healing:
        return _("heals {amount}").format(**data)
    if data["target_kind"] == "task":
        return _("progress {amount}").format(**data)
    return _("damage {amount}").format(**data)


def heals(event: Record) -> bool:
    return event.code in ("heal", "patch_up") or "expression" in event.data


def verdict(event: Record) -> str:
    success = event.data["success"]
    if len(event.data.get("rolls", ())) > 1:
        return _("crit")
    if event.code == "foe_attack":
        return _("hit") if success else _("miss")
    return _("success") if success else _("failure")


def ruling(event: Record) -> str:
    """The rule or ruling that decided a tie, or a natural 20 that fell short."""
    decided_by, success = event.data.get("decided_by"), event.data.get("success")
    if decided_by == "twenty":
        return _("a 20 always succeeds (ruling C3)")
    if decided_by != "tie":
        return ""
    if event.code == "foe_attack":
        return _("a tie hits (ruling S2)") if success else _("a tie misses (ruling S2)")
    return _("a tie succeeds (ruling C2)") if success else _("a tie fails (ruling C2)")


def roll_heading(event: Record) -> str:
    data = event.data
    actor = data.get("foe") or data["hero"]
    aimed = "target" in data and data["target_id"] != data.get("hero_id")
    return f"{actor} → {data['target']}" if aimed else str(actor)


def _d20_line(event: Record) -> Line:
    data = event.data
    what = {"patch_up": _("patching up"), "stabilize": _("stabilizing")}.get(event.code)
    what = what or data.get("item") or (words.stat_name(data["stat"]) if "stat" in data else "")
    compared = _("{total} vs {against}").format(total=words.minus(data["total"]), against=data["against"])
    parts = [what, compared, ruling(event) or verdict(event)]
    if "amount" in data:
        parts.append(amount_words(data, heals(event)))
    tone: Tone = "text" if not data["success"] else "bad" if event.code == "foe_attack" else "good"
    return Line(f"{roll_heading(event)}: {', '.join(filter(None, parts))}", tone)


def life_outcome(data: Data) -> str:
    if data["state"] == "dying":
        left = ngettext("{n} turn left", "{n} turns left", data["turns"])
        return left.format(n=data["turns"])
    return {
        "up": _("back on their feet"),
        "stable": _("still unconscious"),
        "dead": _("death"),
    }[data["state"]]


def _item_line(data: Data) -> Line:
    place = words.area_name(data["area"]).lower()
    if "swapped" in data:
        place = _("{place}, in exchange for “{swapped}”").format(place=place, swapped=data["swapped"])
    same = data.get("hero_id") == data.get("to_id")
    who = " → ".join(filter(None, (data.get("hero"), None if same else data.get("to"))))
    return Line(f"{who}: {data['item']} ({place})" if who else f"{data['item']} → {place}")


def _composed_line(event: Record) -> Line:
    data = event.data
    match event.code:
        case "check" | "foe_attack" | "patch_up" | "stabilize":
            return _d20_line(event)
        case "damage" | "heal":
            tone: Tone = "good" if heals(event) else "bad" if data["target_kind"] == "hero" else "text"
            return Line(
                f"{data['target']}: {amount_words(data, heals(event))} ({data['before']} → {data['after']})",
                tone,
            )
        case "item_added" | "item_moved":
            return _item_line(data)
        case "item_used":
            effect = f", {amount_words(data, healing=True)}" if "amount" in data else ""
            return Line(f"{roll_heading(event)}: {data['item']}{effect}", "good" if effect else "text")
        case "items_added":
            return Line(f"{words.area_name('stash')}: +{words.things(data['count'])}")
        case "loot_found":
            return Line(_("Loot: {names}").format(names=", ".join(data["names"])), "accent")
        case "coin_spent":
            if "amount" not in data:
                return Line(_("{hero} spends the coin").format(**data), "accent")
            spent = _("{who}: coin, {effect}")
            return Line(spent.format(who=roll_heading(event), effect=amount_words(data)), "accent")
        case "finished":
            done = _("{target}: done") if data["target_kind"] == "task" else _("{target} falls")
            return Line(done.format(**data), "good")
        case "life_roll":
            return Line(
                f"{data['hero']}: d20 → {data['face']}, {life_outcome(data)}",
                "good" if data["state"] == "up" else "bad",
            )
        case "rest":
            hours = data["length"] == "hours"
            return Line(_("A few hours' rest") if hours else _("A few days' rest"), "heading")
        case "rest_skipped":
            dead = data["state"] == "dead"
            why = _("{hero}: rest does not help the dead") if dead else _("{hero} is dying, and can't rest")
            return Line(why.format(**data), "bad")
        case "turn":
            turn = _("{hero}'s turn") if "hero" in data else _("The GM's turn")
            return Line(turn.format(**data), "muted")
        case "volley":
            volley = ngettext("Volley: {n} attack", "Volley: {n} attacks", data["count"])
            return Line(volley.format(n=data["count"]))
        case "foe_added":
            name = f"{data['name']} ×{data['count']}" if data["count"] > 1 else data["name"]
            return Line(_("Enters the scene: {name}").format(name=name))
        case "hero_removed":
            gear = (
                _("; to the stash: {things}").format(things=words.things(data["count"]))
                if data["count"]
                else ""
            )
            return Line(_("{hero} leaves the party").format(**data) + gear)
        case "stat_set":
            return Line(
                f"{data['hero']}: {words.stat_name(data['stat'])} {words.signed(data['value'])}", "muted"
            )
        case "option":
            state = _("yes") if data["value"] else _("no")
            return Line(f"{words.option_name(data['option'])}: {state}", "muted")
        case "advanced":
            gain = words.advancement_name(data.get("stat"), data.get("max_health"), data.get("note"))
            return Line(_("{hero} advances: {gain}").format(hero=data["hero"], gain=gain), "accent")
        case "condition_added":
            lasting = f", {words.rounds(data['rounds'])}" if "rounds" in data else ""
            return Line(f"{data['target']}: {data['name']}{lasting}")
        case "timer_set":
            return Line(f"{data['name']}: {words.rounds(data['rounds'])}")
        case "scene_entered":
            return Line(words.floor_title(data["floor"], data["scene"]), "heading")
        case "roll":
            return Line(words.minus(f"{data['expression']} → {data['total']}"))
        case "undone" | "redone":
            what = event_line(Record(code=data["event"], data=data)).text if "event" in data else ""
            step = _("Undone: {what}") if event.code == "undone" else _("Redone: {what}")
            return Line(step.format(what=what), "muted")
    raise KeyError(event.code)


def event_line(event: Record) -> Line:
    """Raises KeyError, TypeError or ValueError for an event that the program did not write."""
    plain = _plain_lines(language()).get(event.code)
    return Line(plain.text.format(**event.data), plain.tone) if plain else _composed_line(event)


def entry_lines(entry: Entry) -> Iterator[Line]:
    for index, event in enumerate(entry.events):
        try:
            line = event_line(event)
        except (KeyError, TypeError, ValueError):
            # The log is a text file that anyone can edit; one odd line must not hide the rest.
            line = Line(event.code, "muted")
        if entry.by and not index:
            line = line._replace(text=_("{line} (player: {by})").format(line=line.text, by=entry.by))
        yield line
