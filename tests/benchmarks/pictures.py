"""The sample with 200 pictures against the same with none: `python -m tests.benchmarks.pictures`."""

import os
import random
import statistics
import sys
import tempfile
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from companion.model.basics.dice import Dice
from companion.model.rules.play import resolve
from companion.model.rules.targets import AddFoe
from companion.model.state.scene import Scene
from companion.storage.campaign_file import CampaignFile
from companion.storage.pictures import name_of, store_pictures
from companion.ui.parts.pictures.intake import PORTRAIT_SIDE, SCENE_SIDE, stored_form
from companion.ui.shell.campaigns import sample_campaign
from tests.benchmarks.actions import Player
from tests.benchmarks.start import Screen, against, start_once
from tests.ui.desktop import bare_display
from tests.ui.driver import Table

PICTURES, STARTS, ROUNDS = 200, 21, 100


def make_file(path, with_pictures):
    """Every hero, foe and scene has one; more scenes take the rest."""
    rng, names = random.Random(1), []

    def picture(side):
        grain = QImage(rng.randbytes(64 * 64 * 4), 64, 64, QImage.Format.Format_RGB32).copy()
        data = stored_form(grain.scaled(side, side), side)
        names.append(name_of(data))
        if with_pictures:
            store_pictures(path, {names[-1]: data})
        return names[-1] if with_pictures else None

    campaign = resolve(sample_campaign(), AddFoe(id="wall", name="Голем", health=100_000), Dice()).campaign
    heroes = tuple(hero.but(picture=picture(PORTRAIT_SIDE)) for hero in campaign.heroes)
    scenes = [
        scene.but(
            picture=picture(SCENE_SIDE),
            targets=tuple(target.but(picture=picture(PORTRAIT_SIDE)) for target in scene.targets),
        )
        for scene in campaign.scenes
    ]
    # These are never drawn, and a picture of a scene's full size takes seconds to make.
    scenes += [
        Scene(id=f"more{n}", floor=9, picture=picture(PORTRAIT_SIDE)) for n in range(PICTURES - len(names))
    ]
    CampaignFile.create(path, campaign.but(heroes=heroes, scenes=tuple(scenes))).close()
    return path


def main():
    with (
        tempfile.TemporaryDirectory() as scratch,
        bare_display("-br", "-fbdir", scratch, size="1366x1400") as env,
    ):
        os.environ.update(env, COMPANION_DATA_DIR=scratch)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        app, folder = QApplication([]), Path(scratch)
        paths = [make_file(folder / f"{has}.json", has) for has in (False, True)]
        commands, screen = [[sys.executable, "-m", "companion", str(path)] for path in paths], Screen(folder)
        starts = [[start_once(one, os.environ, screen) for one in commands] for _run in range(STARTS + 1)]
        print(
            "first frame with pictures: {:.2f} s, {:.2f}×".format(*against(*zip(*starts[1:], strict=True), 0))
        )
        players = [Player(Table(path=path)) for path in paths]
        for index, player in enumerate(players):
            player.table.window.move(0, 700 * index)
        for _round in range(ROUNDS):
            for player in players:
                player.measure_a_round()
        for name in ("a roll", "a drop", "damage", "undo"):
            plain, pictured = (statistics.median(player.times[name]) for player in players)
            print(f"{name}, median: {pictured:.1f} ms, {pictured / plain:.2f}×")
        for player in players:
            player.table.close()
        app.shutdown()


if __name__ == "__main__":
    main()
