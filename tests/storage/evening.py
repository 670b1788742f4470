"""A campaign whose state tells how many steps were saved: each step takes 1 from a wall."""

from companion.model.rules.health import Damage
from companion.model.rules.party import AddHero
from companion.model.rules.targets import AddTask
from companion.model.state.campaign import Campaign
from companion.session.game import Game
from companion.storage.campaign_file import CampaignFile
from companion.storage.catalogue import read_whole

WALL = 1_000_000


def create(path, name="Вечер"):
    game = Game(Campaign(name=name))
    game.apply(AddHero(id="anya", name="Аня"))
    game.apply(AddTask(id="wall", name="Стена", effort=WALL))
    CampaignFile.create(path, game.campaign).close()
    return path


def game_of(file):
    return Game(file.campaign, file.last_entry_number)


def step(game):
    """The arguments of a save."""
    entry = game.apply(Damage(target="wall", amount=1))
    return game.campaign, [entry]


def play(path, count):
    with CampaignFile.open(path) as file:
        game = game_of(file)
        for _ in range(count):
            file.save(*step(game))


def steps_in(campaign):
    return WALL - campaign.target("wall").left


def saved_steps(path):
    """Also checks that the log tells of exactly those steps, once each."""
    campaign, entries = read_whole(path)
    assert [entry.number for entry in entries] == list(range(1, steps_in(campaign) + 1))
    return steps_in(campaign)
