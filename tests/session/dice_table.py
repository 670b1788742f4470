"""A party with phones and real dice, and no window."""

from companion.model.rules.script import parse_command
from companion.model.state.power import Power
from companion.session.dice_table import DiceTable
from companion.session.session import Session
from tests.model.table import Table

TRAP = Power(at="all", save="dex", damage="d6")
HEROES = ("anya", "boris", "vera")


class RealDice:
    """Anya has +2 strength. Boris and Vera have the same name. The difficulty is 12."""

    def __init__(self):
        table = Table()
        table.set_option(option="free_order", value=True)
        table.add_hero(id="vera", name="Борис")
        for hero in HEROES:
            table.give(f"{hero}-sword", "weapon", hero=hero)
            table.give(f"{hero}-maul", "weapon", hero=hero, power={"damage": "2d4-1"})
            table.give(f"{hero}-fire", "int_spell", hero=hero, power={"at": "all", "damage": "d10"})
        for rat in ("rat1", "rat2"):
            table.add_foe(id=rat, name=rat, health=9)
        self.session = Session(table.game.campaign)
        self.table = DiceTable(self.session)
        self.rolls, self.calls, self.picks = self.table.rolls, self.table.calls, self.table.picks
        self.rolls.table_rolls = lambda: ("heroes", "foes")
        self.lost = []
        self.rolls.on_lost.append(lambda seat, _roll, why: self.lost.append((seat, why.code)))

    def gm(self, do, dice=(), **fields):
        return self.session.perform(parse_command({"do": do, **fields}), dice)

    def phone(self, player, do, faces=None, **fields):
        """What the next die is for; None once it is done."""
        need = self.table.phones.send(player, parse_command({"do": do, **fields}), faces, may_roll=True)
        return need and need.purpose

    def strike(self, player, faces, target="ogre"):
        return self.phone(
            player, "check", faces, hero=player, stat="str", item=f"{player}-sword", target=target
        )

    def click(self, item_id):
        place = self.session.campaign.locate(item_id)
        self.picks.pick_item(place.owner.id, place.item)

    def enter(self, *faces):
        self.picks.typed = list(faces)
        self.picks.confirm()

    def left(self, *ids):
        return [self.session.campaign.anyone(one).remaining for one in ids]

    def last(self, kind):
        return [event for event in self.session.entries[-1].events if isinstance(event, kind)]
