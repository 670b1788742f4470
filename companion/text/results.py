"""A roll as the large result, with its arithmetic: for the dice tray and the table screen."""

from typing import NamedTuple

from companion.model.state.log import Entry, Record
from companion.text import log, words
from companion.text.language import _, ngettext

_OTHER_ROLLS = ("roll", "life_roll", "coin_spent", "item_used", "dying")


class Result(NamedTuple):
    """`face` is the large number; `lines` explain it."""

    face: int
    headline: str
    tone: log.Tone
    lines: list[str]


def _d20_sum(data: log.Data) -> str:
    parts = [f"{'+' if part > 0 else '−'} {abs(part)}" for part in (data["bonus"], data["shift"]) if part]
    total = " ".join([str(data["face"]), *parts, "=", words.minus(data["total"])]) if parts else data["face"]
    return _("{total} vs {against}").format(total=total, against=data["against"])


def _dice_sum(data: log.Data) -> str:
    if "expression" in data:
        return words.minus(f"{data['expression']} → {data['arithmetic']}")
    return " + ".join(f"d{sides} → {face}" for sides, face in data.get("rolls", ()))


def _change(data: log.Data) -> str:
    return f"{data['target']}: {data['before']} → {data['after']}" if "before" in data else ""


def _result(event: Record) -> Result | None:
    data = event.data
    if "success" not in data and event.code not in _OTHER_ROLLS:
        return None
    line = log.event_line(event)
    effect = log.amount_words(data, log.heals(event)) if "amount" in data else ""
    if "success" in data:
        headline = " · ".join(filter(None, (log.verdict(event).capitalize(), effect)))
        sums = " · ".join(filter(None, (_d20_sum(data), _dice_sum(data))))
        failed = not data["success"] and event.code != "foe_attack"
        lines = [sums, log.ruling(event), _change(data)]
        return Result(data["face"], headline, "bad" if failed else line.tone, list(filter(None, lines)))
    if event.code == "roll":
        shown = words.minus(data["arithmetic"])
        return Result(data["total"], words.minus(data["expression"]), "text", [shown] if " " in shown else [])
    if event.code == "life_roll":
        return Result(
            data["face"],
            log.life_outcome(data).capitalize(),
            line.tone,
            [_("{hero} rolls for life").format(**data)],
        )
    if event.code in ("coin_spent", "item_used") and effect:
        return Result(data["amount"], effect.capitalize(), line.tone, [_dice_sum(data), _change(data)])
    if event.code == "dying":
        return Result(data["turns"], words.life_state("dying", data["turns"]), "bad", [line.text])
    return None


def result_of(entry: Entry) -> Result | None:
    """The entry's first roll, or a volley's sum; None if nothing was rolled."""
    if entry.events and entry.events[0].code == "volley":
        attacks = [event.data for event in entry.events if event.code == "foe_attack"]
        hits = sum(attack["success"] for attack in attacks)
        headline = ngettext("{n} hit of {all}", "{n} hits of {all}", hits)
        damage = log.amount_words(
            {"target_kind": "hero", "amount": sum(hit.get("amount", 0) for hit in attacks)}
        )
        return Result(hits, headline.format(n=hits, all=len(attacks)), "bad" if hits else "text", [damage])
    return next(filter(None, map(_result, entry.events)), None)
