"""A room that nobody prepared: off the present one, with a fight that the forecast has sized."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import cache
from itertools import permutations
from typing import Literal, NamedTuple

from companion.model.basics.amounts import mean_of
from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import new_id
from companion.model.questions.arena import arena_of, can_forecast
from companion.model.questions.scene_offers import kin_of
from companion.model.questions.verdict import HARDNESSES, Hardness, Verdict, hardness_of, judging
from companion.model.rules.contest import attack_contest
from companion.model.rules.dungeon import AddScene, EditScene, EnterScene
from companion.model.rules.play import Batch, resolve
from companion.model.rules.targets import AddFoe
from companion.model.state.campaign import Campaign, Options
from companion.model.state.hero import BASE_DEFENSE
from companion.model.state.scene import MAX_WAYS, FoeSpec

# A pack, with its count, and perhaps one stronger foe.
Lineup = tuple[AddFoe, ...]

_MOST_KINDS = 20
_FOES_TO_A_HERO, _SMALLEST_LIMIT, _LARGEST_PACK = 2, 4, 12
# A blow that fells a foe wastes about this much damage, so two foes outlast one with the health of both.
_WASTED_DAMAGE = 3
# Without it, an easy fight and a fair one could lie on either side of a threshold and hardly differ.
_MARGIN = 0.06


class SizedFight(NamedTuple):
    foes: Lineup
    verdict: Verdict


class Offered(NamedTuple):
    """With no `fight`, none of these foes make one of this hardness for this party."""

    hardness: Hardness
    fight: SizedFight | None


# It yields often, and returns what it has found.
_Search = Generator[None, None, SizedFight | None]


def side_room(campaign: Campaign, name: str, foes: Lineup = ()) -> Batch:
    """Makes it and enters it, as one step. It stands next in the list, and each room leads to the other."""
    here, room_id = campaign.scene, new_id()
    # The next in the list is a way on only while no way is named, so it is named now.
    ways = [way.id for way in campaign.ways_on(here)]
    # A blank room is dropped when the party leaves it, so there is nothing to come back to.
    back = () if here.without_allies().is_blank else (here.id,)
    return Batch(
        commands=(
            AddScene(id=room_id, name=name, ways=back),
            EditScene(scene=room_id, position=campaign.scenes.index(here) + 1),
            EditScene(scene=here.id, ways=(*ways, room_id)[:MAX_WAYS]),
            *(foe.but(scene=room_id) for foe in foes),
            EnterScene(scene=room_id),
        )
    )


def sizing(campaign: Campaign, library: Callable[[], Iterable[FoeSpec]]) -> Iterator[Offered | None]:
    """Yields a fair, a hard and an easy fight as each is found, and None very often in between.

    `library` is asked only if this floor's foes can't make one of them.
    """
    floors = _lineups(campaign, _floors_foes(campaign))
    librarys = cache(lambda: _lineups(campaign, map(AddFoe.of, library())))
    for hardness in ("fair", "hard", "easy"):
        fight = yield from _find(campaign, hardness, floors)
        if fight is None:
            fight = yield from _find(campaign, hardness, librarys())
        yield Offered(hardness, fight)


def _floors_foes(campaign: Campaign) -> Iterator[AddFoe]:
    for scene in campaign.scenes:
        if scene.floor == campaign.scene.floor:
            foes = (target for target in scene.targets_ever if target.side == "foes")
            yield from (AddFoe.of(kin_of(foe), picture=foe.picture) for foe in foes)


def _lineups(campaign: Campaign, foes: Iterable[AddFoe]) -> list[Lineup]:
    """From the weakest, by a guess that only tells the forecast where to look. A boss is one of a kind."""
    kinds: dict[str, AddFoe] = {}
    for foe in foes:
        if not (foe.boss or foe.ally):
            kinds.setdefault(foe.name, foe.but(count=1))
        if len(kinds) == _MOST_KINDS:
            break
    most = min(_LARGEST_PACK, max(_SMALLEST_LIMIT, _FOES_TO_A_HERO * len(campaign.living)))
    packs = {name: [foe.but(count=count) for count in range(1, most + 1)] for name, foe in kinds.items()}
    health = {name: foe.health + _WASTED_DAMAGE for name, foe in kinds.items()}
    damage = {name: _damage_in_a_round(foe, campaign.options) for name, foe in kinds.items()}

    def threat(lineup: Lineup) -> float:
        all_health = sum(health[foe.name] * (foe.count or 1) for foe in lineup)
        return all_health * sum(damage[foe.name] * (foe.count or 1) for foe in lineup)

    lineups: list[Lineup] = [(pack,) for name in kinds for pack in packs[name]]
    for leader, led in permutations(kinds, 2):
        if health[leader] * damage[leader] > health[led] * damage[led]:
            lineups += [(kinds[leader], pack) for pack in packs[led][:-1]]
    return sorted(lineups, key=threat)


def _damage_in_a_round(foe: FoeSpec, options: Options) -> float:
    chance = attack_contest(options, foe.attack, BASE_DEFENSE).chance
    return foe.actions * chance * mean_of(foe.damage or f"d{foe.die}")


def _find(campaign: Campaign, wanted: Hardness, lineups: Sequence[Lineup]) -> _Search:
    """A quick look for a fight that is well within its hardness, and else a careful one for any."""
    fight = yield from _halve(campaign, wanted, lineups, is_quick=True)
    if fight is None:
        fight = yield from _halve(campaign, wanted, lineups, is_quick=False)
    return fight


def _halve(campaign: Campaign, wanted: Hardness, lineups: Sequence[Lineup], is_quick: bool) -> _Search:
    """A quick search passes a lineup over on its rough verdict. Only a settled one is ever offered."""
    while lineups:
        middle = len(lineups) // 2
        arena = _arena_with(campaign, lineups[middle])
        if arena is None:
            return None
        for verdict in judging(arena):
            yield None
            if verdict is None or (verdict.is_rough and not is_quick):
                continue
            miss = _miss(verdict, wanted, _MARGIN if is_quick else 0)
            if miss:
                lineups = lineups[middle + 1 :] if miss == "too easy" else lineups[:middle]
                break
            if not verdict.is_rough:
                return SizedFight(lineups[middle], verdict)
    return None


def _miss(verdict: Verdict, wanted: Hardness, margin: float) -> Literal["too easy", "too hard"] | None:
    """None if it would be as hard as wanted even with every chance off by `margin`."""
    outlook = verdict.outlook
    win, falls, dies = outlook.win.value, outlook.someone_falls.value, outlook.someone_dies.value
    at_best = hardness_of(win + margin, falls - margin, dies - margin)
    at_worst = hardness_of(win - margin, falls + margin, dies + margin)
    if HARDNESSES.index(at_worst) > HARDNESSES.index(wanted):
        return "too hard"
    return "too easy" if at_best != wanted else None


def _arena_with(campaign: Campaign, foes: Lineup) -> Campaign | None:
    """The room is really made and entered, so its verdict is the very one that it will show.

    None if there can be no such room, or nobody is there to fight in it.
    """
    try:
        entered = resolve(campaign, side_room(campaign, "-", foes), Dice()).campaign
    except Refusal:
        return None
    return arena_of(entered, entered.scene) if can_forecast(entered) else None
