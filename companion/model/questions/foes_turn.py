"""The foes' turn: who is yet to do what, at whom, filled in as last time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Literal, NamedTuple

from companion.model.log.event import Event
from companion.model.log.roll_events import Attacked
from companion.model.questions.offer import Offers
from companion.model.questions.offers import bare_offers, offers
from companion.model.rules.play import Command
from companion.model.rules.use_commands import use_of
from companion.model.state.campaign import Campaign
from companion.model.state.combatant import Combatant
from companion.model.state.power import Power
from companion.model.state.scene import Target, Timer

Why = Literal["action", "every", "below", "on_hit", "timer"]


class MadeMove(NamedTuple):
    """What a foe or a timer has done: its power at `which`, or with None its attack, which may have `hit`."""

    source: str
    which: int | None
    targets: tuple[str, ...]
    hit: bool = False


class FoeMove(NamedTuple):
    """What one is about to do. `turn` counts its moves in this turn, and `why` is what brings this one."""

    source: Target | Timer
    turn: int
    why: Why
    which: int | None
    targets: tuple[str, ...]

    @property
    def key(self) -> str:
        return f"{self.source.id}#{self.turn}" if self.turn else self.source.id

    def offers(self, campaign: Campaign) -> Offers:
        return offers(campaign, self.source, self.which)


def moves_made(campaign: Campaign, command: Command, events: Sequence[Event]) -> list[MadeMove]:
    """By foes, allies, tasks and timers, in a step that began with this campaign."""
    use = use_of(campaign, command)
    if use and use.user and use.power_number is not None:
        return [MadeMove(use.user.id, use.power_number, command.aims)]
    return attacks_made(events)


def attacks_made(events: Sequence[Event]) -> list[MadeMove]:
    attacks = (event for event in events if isinstance(event, Attacked))
    return [MadeMove(one.foe.id, None, (one.target.id,), one.success) for one in attacks if one.target]


def _has_a_moment(power: Power) -> bool:
    return bool(power.every or power.below is not None or power.on_hit)


def _is_routine(power: Power) -> bool:
    """It would be used again as last time: it waits for no moment, and is not for the foe itself."""
    return not _has_a_moment(power) and power.at != "self"


def _takes_action(power: Power) -> bool:
    return not power.on_hit and power.at != "self" and not power.is_only_words


def _why_due(campaign: Campaign, foe: Target, index: int) -> Why | None:
    """A power that waits for a low health comes once, unless it also comes every so many rounds."""
    power = foe.powers[index]
    if power.on_hit or (power.below is not None and foe.left > power.below):
        return None
    if power.every:
        is_its_round = campaign.round and campaign.round.number % power.every == 0
        return "every" if is_its_round else None
    return "below" if power.below is not None and index not in foe.spent else None


def worth_aiming_at(found: Offers) -> list[Combatant]:
    """Those who stand. For a power that only heals, the wounded among them, and the worst first."""
    standing, power = [target for target in found.targets if target.remaining], found.power
    if not (power and power.heal) or power.condition or power.cures:
        return standing
    wounded = [target for target in standing if target.remaining < target.maximum]
    return sorted(wounded, key=lambda target: target.remaining - target.maximum)


def aim(
    campaign: Campaign, source: Target | Timer, index: int | None, wanted: Sequence[str]
) -> tuple[str, ...]:
    """Those `wanted` that still stand, as many as it reaches; else the first that it may be aimed at.

    Healing goes to the wounded, and the worst first.
    """
    return aim_among(bare_offers(campaign, source, index), wanted)


def aim_among(found: Offers, wanted: Sequence[str]) -> tuple[str, ...]:
    """As `aim`, for a caller that has the offers already."""
    if found.reach in ("all", "self"):
        return tuple(target.id for target in found.targets)
    if found.at(None):
        return ()
    standing = [target.id for target in worth_aiming_at(found)]
    kept = [one for one in wanted if one in standing] or standing[:1]
    return tuple(kept if found.takes_several else kept[:1])


def on_hit(campaign: Campaign, foe: Target, done: Sequence[MadeMove]) -> Iterator[tuple[int, str]]:
    """Each power that a foe's or an ally's hits have earned and not yet used, with the one who was hit."""
    own = [made for made in done if made.source == foe.id]
    if not any(made.hit for made in own):
        return
    living = {one.id for one in (*campaign.party, *campaign.scene.standing)}
    for index, power in enumerate(foe.powers):
        if power.on_hit and (power.below is None or foe.left <= power.below):
            hit = Counter(made.targets[0] for made in own if made.hit)
            uses = [made for made in own if made.which == index]
            unserved = list((hit - Counter(target for made in uses for target in made.targets)).elements())
            # A use counts even if it went to someone else, such as the foe itself.
            earned = unserved[: max(0, hit.total() - len(uses))]
            yield from ((index, hero_id) for hero_id in earned if hero_id in living)


def _power_of(foe: Target, made: MadeMove) -> Power | None:
    """None for a plain attack, and for a power that has since been edited away."""
    if made.which is None or made.which >= len(foe.powers):
        return None
    return foe.powers[made.which]


def _took_an_action(foe: Target, made: MadeMove) -> bool:
    """A power that waits for no moment was chosen in an attack's place, whatever it does."""
    power = _power_of(foe, made)
    return power is None or _takes_action(power) or not _has_a_moment(power)


def _is_a_habit(foe: Target, made: MadeMove) -> bool:
    power = _power_of(foe, made)
    return _is_routine(power) if power else made.which is None


def _moves_of(
    campaign: Campaign, foe: Target, done: list[MadeMove], earlier: list[MadeMove], spread: Iterator[str]
) -> Iterator[tuple[Why, int | None, tuple[str, ...]]]:
    """`spread` gives the heroes in turn, for a foe that has no target from last time."""
    for index, hero_id in on_hit(campaign, foe, done):
        is_at_that_hero = foe.powers[index].at in ("one", "several")
        yield "on_hit", index, (hero_id,) if is_at_that_hero else aim(campaign, foe, index, ())
    actions_taken = sum(_took_an_action(foe, made) for made in done)
    victims = [target for made in earlier for target in made.targets]
    for index, power in enumerate(foe.powers):
        why = _why_due(campaign, foe, index)
        if why and all(made.which != index for made in done):
            if _takes_action(power):
                actions_taken += 1
            yield why, index, (*victims, next(spread, ""))
    if foe.side != "foes" or actions_taken >= foe.actions:
        return
    habits = [made for made in earlier if _is_a_habit(foe, made)]
    conscious = {one.id for one in (*campaign.heroes, *campaign.scene.allies) if one.remaining}
    for turn in range(actions_taken, foe.actions):
        habit = habits[min(turn, len(habits) - 1)] if habits else MadeMove(foe.id, None, ())
        next_hero = next(spread, "")
        wanted = habit.targets if conscious.intersection(habit.targets) else (next_hero,)
        usual = _power_of(foe, habit)
        if usual and usual.heal and not worth_aiming_at(bare_offers(campaign, foe, habit.which)):
            # A healer with nobody to heal attacks.
            habit = habit._replace(which=None)
        yield "action", habit.which, wanted


def moves_due(campaign: Campaign, done: Sequence[MadeMove], earlier: Sequence[MadeMove]) -> Iterator[FoeMove]:
    """`done` is this turn's so far, and `earlier` each one's last turn. The hidden and the stunned sit out.

    A power whose time has come takes an action's place, unless it follows a hit, is for the foe itself
    or is only words. Only a move that follows a hit is aimed: the others' targets are those wanted.
    """
    spread = cycle([one.id for one in campaign.party_on_its_feet])
    for foe in campaign.scene.standing:
        if not foe.is_stunned:
            own = [made for made in done if made.source == foe.id]
            before = [made for made in earlier if made.source == foe.id]
            coming = _moves_of(campaign, foe, own, before, spread)
            yield from (FoeMove(foe, turn, *move) for turn, move in enumerate(coming, len(own)))
    for timer in campaign.scene.timers:
        # One that does not repeat has had its moment once it is used.
        used = done if timer.repeats else (*done, *earlier)
        if timer.power and not timer.left and all(made.source != timer.id for made in used):
            yield FoeMove(timer, 0, "timer", 0, ())


def foes_moves(
    campaign: Campaign, done: Sequence[MadeMove] = (), earlier: Sequence[MadeMove] = ()
) -> list[FoeMove]:
    """The moves that are due, each aimed."""
    moves = []
    for move in moves_due(campaign, done, earlier):
        if move.why == "on_hit":
            moves.append(move)
        else:
            moves.append(move._replace(targets=aim(campaign, move.source, move.which, move.targets)))
    return moves
