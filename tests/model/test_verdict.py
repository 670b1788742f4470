import random

import pytest

from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal
from companion.model.questions.arena import arena_of
from companion.model.questions.unplayed_words import unplayed_words
from companion.model.questions.verdict import BATCH, FEWEST_FIGHTS, MOST_FIGHTS, hardness_of, judging
from companion.model.rules.play import Play, Rehearsal, resolve
from tests.model.random_play import random_command
from tests.test_sample import sample


def arena(table):
    return arena_of(table.game.campaign, table.game.campaign.scene)


def verdicts(arena):
    return list(filter(None, judging(arena)))


@pytest.mark.parametrize(
    ("win", "falls", "dies", "hardness"),
    [
        (1, 0.14, 0, "easy"),
        (1, 0.15, 0, "fair"),
        (0.76, 0.39, 0.29, "fair"),
        (1, 0.40, 0, "hard"),
        (0.75, 0, 0, "hard"),
        (1, 0.30, 0.30, "deadly"),
    ],
)
def test_the_thresholds(win, falls, dies, hardness):
    assert hardness_of(win, falls, dies) == hardness


def test_the_samples_last_fight_is_rough_and_then_settled_and_always_the_same():
    campaign = sample("ru")
    last_fight = arena_of(campaign, campaign.scenes[-1])
    rough, settled = verdicts(last_fight)
    assert (rough.is_rough, rough.outlook.fights, settled.is_rough) == (True, BATCH, False)
    assert (settled.hardness, settled.rounds) == ("hard", 7)
    assert verdicts(last_fight) == [rough, settled]


def test_a_plain_case_takes_few_fights_and_a_close_one_many(table):
    table.edit_target(target="ogre", attack=20, damage="10")
    plain = verdicts(arena(table))[-1]
    campaign = sample("ru")
    close = verdicts(arena_of(campaign, campaign.scene))[-1]
    assert (plain.hardness, plain.outlook.fights, close.outlook.fights) == (
        "deadly",
        FEWEST_FIGHTS,
        MOST_FIGHTS,
    )


@pytest.mark.parametrize(
    ("command", "fields", "matters"),
    [
        ("award_coin", {"hero": "anya"}, False),
        ("edit_hero", {"hero": "anya", "name": "Анна", "notes": "Боится воды"}, False),
        ("edit_scene", {"name": "Зал", "notes": "Тайник"}, False),
        ("edit_target", {"target": "ogre", "name": "Тролль", "hidden": True, "lore": "Стар"}, False),
        ("damage", {"target": "chest", "amount": 3}, False),
        ("start_rounds", {}, False),
        ("add_timer", {"name": "Рассвет", "rounds": 3}, False),
        ("add_item", {"name": "Меч", "kind": "weapon", "hero": "anya", "area": "backpack"}, False),
        ("add_item", {"name": "Факел", "hero": "anya", "area": "equipped"}, False),
        ("add_item", {"name": "Меч", "kind": "weapon", "hero": "anya", "area": "equipped"}, True),
        ("add_item", {"name": "Щит", "bonuses": {"armor": 1}, "hero": "anya", "area": "equipped"}, True),
        ("add_timer", {"name": "Обвал", "rounds": 3, "power": {"damage": "d6"}}, True),
        ("add_condition", {"target": "ogre", "name": "Сон", "stuns": True}, True),
        ("add_foe", {"name": "Пёс", "health": 4, "ally": True}, True),
        ("damage", {"target": "anya", "amount": 1}, True),
        ("damage", {"target": "ogre", "amount": 1}, True),
        ("bench_hero", {"hero": "boris"}, True),
        ("edit_scene", {"difficulty": 15}, True),
    ],
)
def test_only_a_change_that_can_matter_makes_another_arena(table, command, fields, matters):
    before = arena(table)
    table.send(command, **fields)
    assert (arena(table) != before) == matters


def test_a_weapon_that_is_spent_as_ammo_is_not_used_again(table):
    table.give("кинжал", "weapon", die=6)
    table.give("праща", "weapon", ammo="кинжал", power={"damage": "d10"}, charges=1)
    assert verdicts(arena(table))[-1].outlook.fights >= FEWEST_FIGHTS


def test_unplayed_words_are_the_rooms_and_then_the_gears(table):
    def words():
        return list(map(tuple, unplayed_words(table.game.campaign, table.game.campaign.scene)))

    table.edit_target(target="ogre", lore="Стар", powers=[{"name": "Удар", "damage": "d8"}])
    table.edit_target(target="chest", description="Заперт")
    table.give("свиток", area="backpack", description="Усыпляет")
    assert words() == []
    table.give("меч", "weapon", description="Жжёт нежить")
    table.add_foe(name="Бес", health=3, count=2, description="Неуязвим к огню", powers=[{"name": "Зов"}])
    table.add_condition(target="boris", name="Страх")
    assert words() == [
        ("Бес 1", "Неуязвим к огню", False),
        ("Бес 1", "Зов", False),
        ("Борис", "Страх", False),
        ("меч", "Жжёт нежить", True),
    ]


def test_a_rehearsal_plays_as_the_table_does():
    rng, campaign, compared = random.Random(1), sample("ru"), 0
    for seed in range(400):
        try:
            command = random_command(campaign, rng)
            after = resolve(campaign, command, Dice(rng=random.Random(seed))).campaign
        except Refusal:
            continue
        play = Play(campaign, Dice(rng=random.Random(seed)))
        command.apply(play)
        rehearsal = Rehearsal(campaign, Dice(rng=random.Random(seed)), play.ids)
        command.apply(rehearsal)
        assert rehearsal.campaign.model_dump() == play.campaign.model_dump()
        assert list(map(type, rehearsal.events)) == list(map(type, play.events))
        campaign, compared = after, compared + 1
    assert compared > 100
