"""Foes' attacks, one at a time or as a volley."""

from typing import Annotated

from pydantic import Field

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_TARGETS, Id
from companion.model.rules.checks import Shifted, judge, roll_damage
from companion.model.rules.contest import foe_contest
from companion.model.rules.health import hurt, require_alive
from companion.model.rules.play import Command, Play


class FoeAttack(Shifted):
    do = "foe_attack"
    foe: Id
    hero: Id

    def apply(self, play: Play) -> None:
        self.strike(play, self.roll_d20(play))

    def roll_d20(self, play: Play) -> int:
        foe, hero = play.campaign.target(self.foe), play.campaign.hero(self.hero)
        if not foe.can_attack:
            raise Refusal("cannot_act", name=foe.name)
        require_alive(hero)
        return play.dice.roll(20, "attack", "foes", foe.name)

    def strike(self, play: Play, face: int) -> None:
        foe, hero = play.campaign.target(self.foe), play.campaign.hero(self.hero)
        contest = foe_contest(play.campaign, foe, hero, self.shift)
        roll = judge(contest, face, self.shift)
        if roll["success"]:
            amount, rolls = roll_damage(play, foe.die, face == 20 and contest.crits, "foes", foe.name)
            hurt(play, hero, amount, "foe_attack", foe=foe, rolls=rolls, **roll)
        else:
            play.emit("foe_attack", foe=foe, target=hero, target_kind="hero", **roll)


class Volley(Command):
    """Every d20 comes first, as a handful is thrown at once; then each hit's dice, in order."""

    do = "volley"
    attacks: Annotated[tuple[FoeAttack, ...], Field(min_length=1, max_length=MAX_TARGETS)]

    def apply(self, play: Play) -> None:
        faces = [attack.roll_d20(play) for attack in self.attacks]
        play.emit("volley", count=len(faces))
        for attack, face in zip(self.attacks, faces, strict=True):
            attack.strike(play, face)
