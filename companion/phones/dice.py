"""The rolls that wait for a player: their own, a roll call, and the dice of their hero's life."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from companion.model.basics.dice import DieNeeded
from companion.model.basics.odds import Odds
from companion.model.questions.hero_logs import LoggedPart
from companion.model.questions.odds import NO_SWITCHES, Switches, odds_of, switched
from companion.model.questions.players_view import PlayersView
from companion.model.questions.rule_words import RollParts, parts_before, words_at
from companion.model.rules.health import DeathRoll
from companion.model.rules.script import parse_command
from companion.model.rules.use_commands import use_of
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.phones.buttons import Json, as_sent
from companion.phones.history import page_history
from companion.phones.orders import DYING_ROLL, SAVE
from companion.session.dice_table import DiceTable
from companion.session.life_dice import LifeDie, life_dice
from companion.text import words
from companion.text.language import _
from companion.text.players import answer_in_call, call_line, needed_in_call
from companion.text.things import cause_lines, roll_title


class BegunRoll(NamedTuple):
    """The command as the phone sent it, the numbers so far, and the easy or hard that it has taken."""

    hero_id: str
    command: Json
    numbers: tuple[int, ...]
    switches: Switches
    is_half_typed: bool


class OpenRolls(NamedTuple):
    """As far as phones know of them. `switches`, for each one's next roll, and `life_dice` are by hero."""

    switches: Mapping[str, Switches] = {}
    begun: Sequence[BegunRoll] = ()
    life_dice: Mapping[str, LifeDie] = {}

    @classmethod
    def of(cls, table: DiceTable) -> Self:
        switches = {hero.id: table.phones.switches_for(hero.id) for hero in table.session.campaign.heroes}
        begun = [
            BegunRoll(seat.hero_id, json.loads(seat.sent), roll.numbers, roll.switches, roll.is_half_done)
            for seat, roll in table.rolls.open.items()
            if seat.kind == "phone"
        ]
        return cls(switches, begun, life_dice(table.rolls))

    @property
    def falling(self) -> list[str]:
        """The ids of the heroes who are felled by a blow that still waits for a d6."""
        return [hero_id for hero_id, die in self.life_dice.items() if die.is_of_a_fall]


def dice_state(view: PlayersView, hero: Hero, rolls: OpenRolls, may_roll: bool, may_type: bool) -> Json:
    """`pads` say what each roll that takes a face from this player is for."""
    begun = [one for one in rolls.begun if one.hero_id == hero.id and may_type]
    call, life_die = _call(view, hero, rolls, may_roll), _life_die(view, hero, rolls, may_roll)
    pads = [_own_pad(view.campaign, hero, one, rolls.switches.get(hero.id, NO_SWITCHES)) for one in begun]
    if call and call["canAnswer"] and view.call:
        odds = view.call.odds[hero.id]
        pads.append(_pad(call["command"], call["text"], [odds], parts_before(None, None, None, [hero])))
    if life_die and life_die["canAnswer"]:
        pads.append(_pad(life_die["command"], life_die["text"], [], RollParts(), life_die["needed"]))
    return {
        "call": call,
        "lifeDie": life_die,
        "awaited": _life_dice_awaited(view, hero, rolls),
        "halfTyped": [_half_typed(view.campaign, one) for one in begun if one.is_half_typed],
        "pads": pads,
    }


def page_need(need: DieNeeded, may_roll: bool) -> Json:
    prompt = (
        _("{dice}: their sum").format(dice=words.awaited_dice(need))
        if need.is_handful
        else words.face_prompt(need)
    )
    return {
        "prompt": prompt,
        "purpose": words.roll_purpose(need),
        "low": len(need.dice),
        "high": sum(need.dice),
        "mayRoll": may_roll,
    }


def _half_typed(campaign: Campaign, roll: BegunRoll) -> Json:
    label = _("Finish the roll: {faces}").format(faces=" ".join(map(str, roll.numbers)))
    if title := roll_title(campaign, parse_command(roll.command)):
        label += f" ({title})"
    return {"label": label, "command": roll.command, "faces": roll.numbers}


def _own_pad(campaign: Campaign, hero: Hero, roll: BegunRoll, waiting: Switches) -> Json:
    """A roll with no face yet takes the GM's switches that are `waiting`."""
    command = switched(campaign, parse_command(roll.command), roll.switches if roll.numbers else waiting)
    parts, odds = RollParts([hero]), [odds_of(campaign, command)]
    if use := use_of(campaign, command):
        parts = parts_before(hero, use.item.item if use.item else None, use.power, use.targets)
        odds = [use.check_odds(campaign, target) for target in use.targets] or odds
    needed = "20" if isinstance(command, DeathRoll) else ""
    return _pad(roll.command, roll_title(campaign, command), [] if roll.numbers else odds, parts, needed)


def _pad(command: Json, title: str, odds: Sequence[Odds | None], parts: RollParts, needed: str = "") -> Json:
    """One d20 may need another face at each of its targets, and so has several `odds`."""
    known = list(filter(None, odds))
    needed = needed or " / ".join(dict.fromkeys(words.needed(one.contest) for one in known))
    causes = (line for one in known for line in cause_lines(one))
    return {
        "command": command,
        "title": title,
        "needed": _("Needs {face}").format(face=needed) if needed else "",
        "words": list(dict.fromkeys((*causes, *_rule_words(parts)))),
    }


def _rule_words(parts: RollParts) -> Iterator[str]:
    for said in words_at(parts):
        name = words.condition_name(said.of.name)
        if not said.secret:
            yield f"{name}: {said.text}" if name and name != said.text else said.text


def _call(view: PlayersView, hero: Hero, rolls: OpenRolls, may_roll: bool) -> Json | None:
    if not (view.call and (needed := needed_in_call(view, hero.id))):
        return None
    answer = answer_in_call(view, hero.id)
    can_answer = bool(may_roll and view.call.odds[hero.id] and not answer)
    if hero.id in view.call.waiting:
        awaited = "" if may_roll else _("Tell the GM what came up")
    else:
        awaited = "" if can_answer else _awaited(view, hero, rolls)
    note, tone = answer or (_("Tap to roll") if can_answer else "", "muted")
    return {
        "text": call_line(view),
        "needed": needed,
        "canAnswer": can_answer,
        "note": note,
        "tone": tone,
        "stat": view.call.stat,
        "command": {"do": SAVE},
        "awaited": awaited,
    }


def _life_die(view: PlayersView, hero: Hero, rolls: OpenRolls, may_roll: bool) -> Json | None:
    """It is shown as a call is."""
    die = rolls.life_dice.get(hero.id)
    if die is None:
        return None
    is_a_fall, can_answer = die.is_of_a_fall, may_roll and not die.face
    if die.face:
        note, fall = f"{'d6' if is_a_fall else 'd20'} → {die.face}", _("You fall!")
    else:
        fall = _("You fall! The d6 says how many turns you have left")
        note = _("Tap to roll") if may_roll else _("Tell the GM what came up")
    return {
        "text": fall if is_a_fall else _("Roll for life"),
        "needed": "" if is_a_fall or die.face else "20",
        "canAnswer": can_answer,
        "note": note,
        "tone": "text" if die.face else "muted",
        "command": {"do": DYING_ROLL} if is_a_fall else as_sent(DeathRoll(hero=hero.id)),
        "awaited": _awaited(view, hero, rolls) if die.face else "",
        "blow": page_history(hero, [LoggedPart(0, die.blow)]) if die.blow else [],
    }


def _life_dice_awaited(view: PlayersView, hero: Hero, rolls: OpenRolls) -> str:
    """The whole table waits for these, so every phone says whose they are."""
    ids = [hero_id for hero_id, die in rolls.life_dice.items() if die.awaited]
    if hero.id in ids:
        return _("Waiting for your roll")
    return _waiting_for(view, ids) if ids else ""


def _awaited(view: PlayersView, hero: Hero, rolls: OpenRolls) -> str:
    """Whose dice are still lacking."""
    ids = view.call.waiting if view.call else []
    ids = ids or [hero_id for hero_id, die in rolls.life_dice.items() if die.awaited]
    return "" if hero.id in ids else _waiting_for(view, ids)


def _waiting_for(view: PlayersView, ids: Sequence[str]) -> str:
    """Dice that are nobody's in the party are the GM's."""
    names = [one.name for one in view.campaign.party if one.id in ids]
    return (
        _("Waiting for: {names}").format(names=", ".join(names)) if names else _("Waiting for the GM's roll")
    )
