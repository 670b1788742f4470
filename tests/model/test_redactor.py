"""The secret part of whatever players can see is hidden, and the rest is kept."""

import json
import random
import re
from collections import Counter
from itertools import islice

import pytest

from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal
from companion.model.log.event import Restored
from companion.model.questions.finding_offers import offered_command
from companion.model.questions.players_view import players_view
from companion.model.questions.redactor import open_die_owner, open_entry, open_refusal
from companion.model.rules.hero_return import HeroFile
from companion.model.rules.play import refusal_of, resolve
from companion.model.rules.script import parse_command
from companion.model.state.dungeon import Dungeon
from companion.phones import Allowed
from companion.phones.snapshot import Snapshot
from companion.session.dice_table import DiceTable
from companion.session.replay import Replay
from companion.session.session import Session
from companion.text.log import entry_lines
from companion.text.recap import as_text, recap
from companion.text.refusals import explain
from companion.text.results import result_of
from companion.text.take_back import differences
from companion.text.words import die_owner
from tests.model.secret_play import command_with_secrets
from tests.model.table import Table


def open_lines(entry):
    return [line.text for line in entry_lines(open_entry(entry))]


def phone_state(table, hero="anya"):
    view = players_view(table.game.campaign, table.entries[::-1])
    return json.loads(Snapshot(view, Allowed()).state(hero, "en")[1])


@pytest.fixture
def ambush(table):
    breath = {"name": "Вой", "text": "Из склепа", "save": "con", "damage": "2"}
    table.add_foe(id="lurker", name="Упырь", health=9, attack=4, hidden=True, powers=[breath])
    return table


def test_a_hidden_foes_hit_is_told_as_that_of_something_unseen(ambush):
    ambush.foe_attack(foe="lurker", hero="anya", dice=[15, 3])
    assert open_lines(ambush.entries[-1]) == ["Something unseen → Аня: hit, damage 3"]
    roll = phone_state(ambush)["roll"]
    assert (roll["heading"], roll["headline"], roll["lines"]) == (
        "Something unseen → Аня",
        "Hit · damage 3",
        [],
    )
    assert open_lines(ambush.game.undo()) == ["Undone: Something unseen → Аня: hit, damage 3"]


def test_a_volley_does_not_count_the_misses_of_the_unseen(ambush):
    ambush.volley(attacks=[{"foe": "lurker", "hero": "anya"}, {"foe": "ogre", "hero": "anya"}], dice=[1, 1])
    assert open_lines(ambush.entries[-1]) == ["The foes make 1 attack", "Огр → Аня: 1 vs 10, miss"]
    ambush.volley(attacks=[{"foe": "lurker", "hero": "anya"}], dice=[1])
    assert open_lines(ambush.entries[-1]) == ["Preparing the dungeon"]


def test_a_hidden_foes_power_keeps_its_saves_and_loses_its_name(ambush):
    ambush.use_power(source="lurker", targets=["anya"], dice=[2])
    assert open_lines(ambush.entries[-1]) == [
        "Something unseen",
        "Аня: Constitution, 3 vs 12, failure, damage 2",
    ]


def test_a_heros_blow_at_a_hidden_foe_keeps_the_heros_roll(ambush):
    ambush.check(hero="anya", stat="str", target="lurker", dice=[15, 2])
    assert open_lines(ambush.entries[-1]) == ["Аня → Something unseen: Strength, 17 vs 12, success, damage 2"]


def test_a_hidden_ally_is_as_unseen_as_a_hidden_foe(ambush):
    ambush.add_foe(id="spy", name="Лазутчик", health=5, ally=True, hidden=True)
    ambush.attack(source="spy", target="ogre", dice=[15, 3])
    assert open_lines(ambush.entries[-1]) == ["Something unseen → Огр: hit, damage 3"]
    ambush.attack(source="ogre", target="spy", dice=[15, 6])
    assert open_lines(ambush.entries[-1]) == ["Preparing the dungeon"]
    assert "Лазутчик" not in json.dumps(phone_state(ambush), ensure_ascii=False)


@pytest.mark.parametrize("command", ["damage", "heal"])
def test_a_hidden_foes_wounds_are_named_only_to_the_gm(table, command):
    table.add_foe(id="lurker", name="Упырь", health=9, hidden=True)
    table.send(command, target="lurker", amount=2)
    entry = table.entries[-1]
    assert [line.text for line in entry_lines(open_entry(entry))] == ["Preparing the dungeon"]
    assert next(entry_lines(entry)).text.startswith("Упырь: ")
    assert next(entry_lines(table.entries[-2])).text == "Enters the room: Упырь"


def test_the_recap_names_a_task_in_a_room_left_behind_only_if_the_party_saw_it(table):
    table.add_scene(id="hall", name="Зал")
    table.enter_scene(scene="hall")
    table.add_task(name="Засада", effort=5, scene="start")

    def unfinished(entries, for_gm=False):
        told = as_text(recap(table.game.campaign, entries, for_gm))
        return [name for name in ("Сундук", "Засада") if name in told]

    assert unfinished(table.entries) == ["Сундук"]
    assert unfinished(table.entries, for_gm=True) == ["Сундук", "Засада"]
    assert unfinished([]) == []
    table.enter_scene(scene="start")
    table.enter_scene(scene="hall")
    assert unfinished(table.entries) == ["Сундук", "Засада"]


def test_the_recap_follows_restores_there_and_back(table):
    def restore(last_entry):
        table.entries.append(table.game.mark(Restored(time="", last_entry=last_entry)))
        told = as_text(recap(table.game.campaign, table.entries))
        return [words for words in ("У брода", "Борис dies") if words in told]

    table.roll(expression="d6", dice=[1])
    table.note(text="У брода")
    before_the_death = table.game.last_number
    table.make("dead")
    after_the_death = table.game.last_number
    assert restore(before_the_death) == ["У брода"]
    assert restore(after_the_death) == ["У брода", "Борис dies"]
    assert restore(None) == []


def test_a_dungeon_for_another_party_hides_all_that_was_hidden_and_every_foes_numbers(table):
    table.damage(target="ogre", amount=1)
    table.edit_target(target="ogre", numbers_shown=True)
    table.edit_target(target="chest", hidden=True)
    table.add_foe(id="lurker", name="Упырь", health=9, hidden=True)
    table.add_timer(id="roof", name="Свод", rounds=3, hidden=True)
    table.edit_target(target="lurker", hidden=False)
    table.edit_timer(timer="roof", hidden=False)
    (scene,) = Dungeon.of(table.game.campaign).scenes
    assert [one.id for one in scene.hidden_things] == ["chest", "lurker", "roof"]
    assert not any(target.numbers_shown for target in scene.targets)


def commands_in(value):
    if isinstance(value, dict) and "do" in value:
        yield parse_command(value)
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from commands_in(part)


def prompts_of(campaign, command, rng):
    """Whose each of its dice is, as the tray would say."""
    dice = Dice(rng=rng)
    resolve(campaign, command, dice)
    return dice.faces, [die_owner(open_die_owner(campaign, throw.label)) for throw in dice.throws]


def preview_of_a_take_back(session, rng):
    taken = rng.choice(list(islice(session.game.steps_back(), 8)))
    replay = Replay(list(session.game.steps_back_to(taken.entry.number))[::-1], None, Dice(rng=rng))
    replay.finish()
    return list(differences(replay, session.campaign))


@pytest.mark.parametrize("seed", range(6))
def test_nothing_hidden_reaches_the_log_a_prompt_a_preview_the_recap_a_screen_or_a_hero_file(seed):
    opening = Table()
    opening.add_foe(name="HIDDEN", health=9, ally=True, hidden=True, lore="PRIVATE")
    opening.give("ring", unknown=True, description="UNKNOWN", power={"name": "UNKNOWN", "damage": "1"})
    rng, session, met = random.Random(seed), Session(opening.game.campaign), Counter()
    table = DiceTable(session)
    for step in range(1, 500):
        command = command_with_secrets(session.campaign, rng)
        try:
            faces, prompts = prompts_of(session.campaign, command, rng)
            entry = session.perform(command, faces) if step % 20 else session.undo()
        except Refusal as refusal:
            assert "HIDDEN" not in explain(open_refusal(session.campaign, refusal))
            met["refusals"] += "HIDDEN" in explain(refusal)
            continue
        campaign = session.campaign
        met["secret lines"] += "HIDDEN" in str(list(entry_lines(entry)))
        met["unseen"] += "Something unseen" in str(prompts)
        on_the_laptop = [open_lines(entry), result_of(open_entry(entry)), prompts]
        on_the_laptop.append(recap(campaign, list(session.entries)))
        on_the_laptop.append(preview_of_a_take_back(session, rng) if step % 5 == 1 and step > 20 else None)
        # A hero's notes are their player's to read.
        files = [HeroFile.of(hero) for hero in campaign.heroes]
        assert not re.search("HIDDEN|UNKNOWN", str([on_the_laptop, files]))
        snapshot = Snapshot.of(table, Allowed(roll=True))
        handed_over = [snapshot] if step % 3 == 0 else []
        for hero in campaign.heroes[:2] if step % 10 == 0 else ():
            handed_over.append(state := json.loads(snapshot.state(hero.id, "ru")[1]))
            for sent in commands_in(state):
                met["buttons"] += 1
                offered = offered_command(snapshot.view.campaign, snapshot.view.recent, hero.id, sent)
                assert refusal_of(campaign, offered) is None
        assert not re.search("HIDDEN|PRIVATE|UNKNOWN", str(handed_over))
    assert met["secret lines"] > 20 and met["buttons"] > 50 and met["unseen"] and met["refusals"]
