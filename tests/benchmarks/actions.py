"""Actions against a repaint of the whole window, on a real X server: `python -m tests.benchmarks.actions`."""

import gc
import itertools
import os
import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import psutil
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QWidget

from companion.model.basics.dice import Dice
from companion.model.rules.gear import AddItem, MoveItem
from companion.model.rules.health import Damage, Heal
from companion.model.rules.party import AddHero
from companion.model.rules.rounds import NextTurn, StartRounds, StopRounds
from companion.model.rules.targets import AddFoe
from companion.model.rules.use_commands import Check, UsePower
from companion.model.state.power import Power
from companion.session.game import Game
from companion.storage.campaign_file import CampaignFile
from companion.text.language import set_language
from companion.ui.desk.payload import InPlay
from companion.ui.shell.campaigns import sample_campaign
from tests.benchmarks.aged import write_aged
from tests.ui.desktop import bare_display
from tests.ui.driver import Table, settle

FRAME_MS = 16
ROUNDS = 150


def make_files(folder):
    game = Game(sample_campaign())
    game.apply(AddFoe(id="wall", name="Голем", health=100_000))
    game.campaign = game.campaign.but(
        scenes=(
            game.campaign.scene.but(targets=game.campaign.scene.targets[:0:-1]),
            *game.campaign.scenes[1:],
        )
    )
    for name in ("sample", "foes"):
        CampaignFile.create(folder / f"{name}.json", game.campaign).close()
    for number, like in zip(range(7), itertools.cycle(game.campaign.heroes)):
        game.apply(AddHero(id=f"extra{number}", name=f"Герой {number}"))
        for area in ("equipped", "backpack"):
            for item in filter(None, like.slots(area)):
                game.apply(AddItem.of(item, hero=f"extra{number}", area=area))
    game.apply(AddFoe(name="Крыса", health=3, count=53))
    entry = game.apply(Check(hero="tikhon", stat="dex", target="wall"), Dice([15, 2]))
    assert (len(game.campaign.heroes), len(game.campaign.scene.targets)) == (12, 60)
    write_aged(folder / "large.json", game.campaign, entry)


def until_drawn(work):
    began = time.perf_counter()
    work()
    # Layouts first and then the painting that they ask for, as the event loop would.
    QApplication.sendPostedEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
    return (time.perf_counter() - began) * 1000


class Player:
    def __init__(self, table, is_foes_turn=False):
        self.is_foes_turn = is_foes_turn
        self.table, self.desk, self.rng = table, table.desk, random.Random(1)
        self.times = defaultdict(list)

    def blast(self):
        """Six foes and the first six heroes, or all of them and more foes."""
        campaign = self.desk.campaign
        twelve = [one.id for one in (*campaign.heroes[:6], *campaign.scene.targets)][:12]
        assert len(twelve) == 12
        self.desk.session.perform(UsePower(power=Power(at="several", damage="1"), targets=tuple(twelve)))

    def actions(self):
        desk, rng = self.desk, self.rng
        heroes = list(filter(self.in_sight, desk.campaign.heroes))
        giver, taker = rng.sample(heroes, 2)
        item = rng.choice([item for hero in heroes for item in hero.backpack if item])
        move = MoveItem(item=item.id, hero=taker.id, area="backpack", slot=rng.randrange(10))
        wound = Damage(target=taker.id, amount=1) if taker.health > 3 else Heal(target=taker.id, amount=5)
        return {
            "a roll": lambda: desk.picks.roll(Check(hero=giver.id, stat="str", target="wall")),
            "a drop": lambda: desk.session.perform(move),
            "damage": lambda: desk.session.perform(wound),
            "undo": desk.undo,
        }

    def in_sight(self, hero):
        return self.table.docks.heroes[hero.id].is_in_sight

    def whole_repaint(self):
        """Each widget is named, since a window's own `repaint` passes over its opaque children."""
        widgets = [self.table.window, *filter(QWidget.isVisible, self.table.window.findChildren(QWidget))]
        return lambda: [widget.update() for widget in widgets]

    def drag(self, payload):
        self.desk.dragged = payload
        self.desk.drag_changed.emit()

    def begin_a_round(self):
        """Or time, which runs by itself, would change what is measured."""
        if self.desk.campaign.round:
            self.desk.run(StopRounds())
        self.desk.run(StartRounds())
        if self.is_foes_turn:
            self.desk.run(NextTurn())
        else:
            self.table.window.close_drawer()
        self.desk.session.flush()
        settle()

    def measure_a_round(self):
        self.begin_a_round()
        work = {
            "a whole repaint": self.whole_repaint(),
            **self.actions(),
            "lighting the slots": lambda: self.drag(InPlay("item", "yaropolk-greatsword")),
            "": lambda: self.drag(None),
            "twelve targets": self.blast,
            "undoing those": self.desk.undo,
        }
        for name, step in work.items():
            self.times[name].append(until_drawn(step))
            # A person's pause, in which the change is saved.
            self.desk.session.flush()
            settle()

    def p95(self, name):
        return statistics.quantiles(self.times[name], n=20)[-1]


def speed(folder):
    players = {
        size: Player(Table(path=folder / f"{size}.json"), size == "foes")
        for size in ("sample", "large", "foes")
    }
    gc.freeze()
    for index, player in enumerate(players.values()):
        player.table.window.move(0, 700 * index)
    for _round in range(ROUNDS):
        for player in players.values():
            player.measure_a_round()
    sample, large, foes = players.values()
    repaint = statistics.median(sample.times["a whole repaint"])
    print(f"a repaint of the whole window, median: {repaint:.1f} ms")
    print(f"{'95th percentile':20}{'sample':>10}{'repaints':>10}{'frames':>8}{'large':>11}{'of sample':>11}")
    for name in ("a roll", "a drop", "damage", "undo", "lighting the slots", "twelve targets"):
        small, big = sample.p95(name), large.p95(name)
        against_repaint = f"{small / repaint:9.2f}×{small / FRAME_MS:7.2f}×"
        print(f"{name:20}{small:7.1f} ms{against_repaint}{big:8.1f} ms{big / small:10.2f}×")
    with_drawer = statistics.median(foes.times["a whole repaint"])
    print(f"twelve targets in the foes' turn: {foes.p95('twelve targets') / with_drawer:.2f}× its repaint")
    large.table.close()
    foes.table.close()
    return sample


def memory(player):
    sizes, done = {}, 0
    while done < 5_000:
        for step in player.actions().values():
            until_drawn(step)
            settle()
            done += 1
            sizes[done] = psutil.Process().memory_info().rss / 1e6
    early, late = sizes[500], sizes[5_000]
    print(f"memory after 500 actions {early:.0f} MB, after 5,000 {late:.0f} MB: {late / early:.2f}×")


def main():
    with tempfile.TemporaryDirectory() as scratch, bare_display(size="1366x2100") as env:
        os.environ.update(env, COMPANION_DATA_DIR=scratch)
        app, folder = QApplication([]), Path(scratch)
        set_language("ru")
        # Memory comes first, while the process has held nothing else.
        fresh = Player(Table(demo=True))
        fresh.desk.session.perform(AddFoe(id="wall", name="Голем", health=100_000))
        memory(fresh)
        fresh.table.close()
        make_files(folder)
        speed(folder).table.close()
        app.shutdown()


if __name__ == "__main__":
    main()
