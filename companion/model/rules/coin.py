"""The coin: awarded, passed and spent."""

from companion.model.basics.dice import DieLabel
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import CRIT_DIE, Id
from companion.model.log.roll_events import CoinAwarded, CoinGiven, CoinSpent
from companion.model.rules.gms_amounts import HasAmounts
from companion.model.rules.health import hurt, require_unfinished
from companion.model.rules.play import Command, Play
from companion.model.state.hero import Hero


def _require_coin(hero: Hero, held: bool) -> None:
    if hero.coin != held:
        raise Refusal("has_coin" if hero.coin else "no_coin", name=hero.name)


class AwardCoin(Command):
    do = "award_coin"
    hero: Id

    def apply(self, play: Play) -> None:
        _require_coin(play.campaign.hero(self.hero), held=False)
        play.emit(CoinAwarded(hero=play.update_hero(self.hero, coin=True)))


class GiveCoin(Command):
    do = "give_coin"
    hero: Id
    to: Id

    def apply(self, play: Play) -> None:
        giver, taker = play.campaign.hero(self.hero), play.campaign.hero(self.to)
        _require_coin(giver, held=True)
        _require_coin(taker, held=False)
        play.emit(
            CoinGiven(
                hero=play.update_hero(giver.id, coin=False),
                to=play.update_hero(taker.id, coin=True),
            )
        )


class SpendCoin(HasAmounts):
    do = "spend_coin"
    hero: Id
    target: Id | None = None

    def apply(self, play: Play) -> None:
        hero = play.campaign.hero(self.hero)
        target = play.campaign.target(self.target) if self.target else None
        self.require_amounts_for(self.aims)
        _require_coin(hero, held=True)
        play.update_hero(hero.id, coin=False)
        if target is None:
            play.emit(CoinSpent(hero=hero))
            return
        require_unfinished(target)
        if target.side == "party":
            raise Refusal("wrong_targets")
        face = play.dice.roll(CRIT_DIE, DieLabel("coin", "heroes", hero.id))
        hurt(play, target, face, CoinSpent(hero=hero, rolls=[[CRIT_DIE, face]]), self.amounts)
