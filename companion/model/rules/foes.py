"""Foes' attacks, one at a time or as a volley."""

from typing import Annotated

from pydantic import Field

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_TARGETS, Id
from companion.model.log.roll_events import Attacked, Volleyed
from companion.model.rules.bearing import use_up
from companion.model.rules.contest import attack_odds
from companion.model.rules.d20 import Shifted, judge
from companion.model.rules.health import require_alive, strike
from companion.model.rules.play import Command, Play


class FoeAttack(Shifted):
    do = "foe_attack"
    foe: Id
    hero: Id

    def apply(self, play: Play) -> None:
        self.land(play, self.roll_d20(play))

    def roll_d20(self, play: Play) -> int:
        foe, hero = play.campaign.target(self.foe), play.campaign.hero(self.hero)
        if not foe.can_attack:
            raise Refusal("cannot_act", name=foe.name)
        require_alive(hero)
        return play.dice.roll(20, "attack", "foes", foe.name)

    def land(self, play: Play, face: int) -> None:
        foe, hero = play.campaign.target(self.foe), play.campaign.hero(self.hero)
        odds = attack_odds(play.campaign, foe, hero, self.easy, self.hard)
        attack, used_up = Attacked(foe=foe, **judge(odds, face)), use_up(play, odds.causes)
        if attack.success:
            is_crit = face == 20 and odds.contest.crits
            strike(play, hero, foe.damage or foe.die, is_crit, "foes", foe.name, attack)
        else:
            play.emit(attack.at(hero))
        play.emit(*used_up)


class Volley(Command):
    """Every d20 comes first, as a handful is thrown at once; then each hit's dice, in order."""

    do = "volley"
    attacks: Annotated[tuple[FoeAttack, ...], Field(min_length=1, max_length=MAX_TARGETS)]

    def apply(self, play: Play) -> None:
        faces = [attack.roll_d20(play) for attack in self.attacks]
        play.emit(Volleyed(count=len(faces)))
        for attack, face in zip(self.attacks, faces, strict=True):
            attack.land(play, face)
