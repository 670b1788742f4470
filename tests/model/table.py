"""A small game to test rules on, driven as a script drives it."""

import pytest

from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal
from companion.model.questions.show import show_table
from companion.model.rules.script import parse_command
from companion.model.state.campaign import Campaign
from companion.session.game import Game
from companion.session.replay import Replay


class Table:
    """`table.check(hero="anya", stat="str", dice=[14])` sends that command, and returns its events.

    Every die must be given and used, so each test also states which dice a rule rolls.
    """

    def __init__(self):
        self.game = Game(Campaign())
        self.entries = []
        self.add_hero(id="anya", name="Аня", stats={"str": 2, "con": 1})
        self.add_hero(id="boris", name="Борис")
        self.add_foe(id="ogre", name="Огр", health=30)
        self.add_task(id="chest", name="Сундук", effort=10)

    def __getattr__(self, command):
        return lambda **fields: self.send(command, **fields)

    def send(self, command, dice=(), **fields):
        source = Dice(dice, table=("heroes", "foes", "program"))
        entry = self.game.apply(parse_command({"do": command, **fields}), source)
        assert source.faces == list(dice)
        self.entries.append(entry)
        return tuple(event.record() for event in entry.events)

    def refusal(self, command, **fields):
        before, last_step = self.game.campaign, self.game.last_step
        with pytest.raises(Refusal) as caught:
            self.send(command, **fields)
        assert (self.game.campaign, self.game.last_step) == (before, last_step)
        return caught.value.code

    @property
    def shown(self):
        return show_table(self.game.campaign)

    def hero(self, hero_id, *keys):
        values = tuple(self.shown["heroes"][hero_id][key] for key in keys)
        return values if len(values) > 1 else values[0]

    def left(self, target_id):
        return self.shown["targets"][target_id]["left"]

    def conditions(self, some_id):
        return [condition.name for condition in self.game.campaign.anyone(some_id).conditions]

    def item(self, item_id, key):
        """None for one that is gone."""
        return self.shown["items"].get(item_id, {}).get(key)

    def take_back(self, entry):
        """Returns the codes with which later steps are refused now. With any, nothing is taken back."""
        replay = Replay(list(self.game.steps_back_to(entry.number))[::-1], None, Dice())
        replay.finish()
        if not replay.broken:
            self.game.take_back(replay)
        return [refusal.code for _step, refusal in replay.broken]

    def give(self, item_id, kind="gear", area="equipped", hero="anya", **fields):
        self.add_item(id=item_id, name=item_id, kind=kind, hero=hero, area=area, **fields)

    def fill(self, area, count=10, kind="gear", hero="anya"):
        for number in range(count):
            self.give(f"{hero}-{area}-{kind}-{number}", kind, area, hero)

    def make(self, state, hero="boris"):
        """Bring a hero to dying (with three turns left), stable or dead."""
        self.damage(target=hero, amount=99, dice=[1 if state == "dead" else 3])
        if state == "dead":
            self.death_roll(hero=hero, dice=[1])
        if state == "stable":
            self.stabilize(hero="anya", target=hero, stat="wis", dice=[19])
