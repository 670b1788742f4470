"""Undo across restarts, and taking back one step."""

import random
from contextlib import suppress

import pytest

from companion.model.basics.dice import Dice, DieNeeded, Sum
from companion.model.basics.refusal import Refusal
from companion.model.log.entry import track_undone
from companion.model.rules.health import Damage
from companion.model.rules.play import Batch, resolve
from companion.model.rules.script import parse_command
from companion.model.rules.targets import AddFoe
from companion.model.rules.use_commands import FoeAttack, Volley
from companion.session.replay import Change, Replay
from companion.session.saving import SavedAtOnce
from companion.session.session import Session
from companion.storage import history
from companion.storage.campaign_file import CampaignFile
from companion.storage.paths import history_path
from tests.model.random_play import random_command
from tests.model.table import Table


class Evening:
    def __init__(self, path):
        self.path, self.start = path, Table().game.campaign
        self._open(CampaignFile.create(path, self.start))

    def _open(self, file):
        self.session = Session(file.campaign, SavedAtOnce(file))

    def restart(self, meanwhile=lambda: None):
        self.session.close()
        meanwhile()
        self._open(CampaignFile.open(self.path))

    def do(self, name, dice=(), /, **fields):
        return self.session.perform(parse_command({"do": name, **fields}), dice).number

    def play_at_random(self, rng, count):
        steps = []
        while len(steps) < count:
            with suppress(Refusal):
                self.session.perform(random_command(self.session.campaign, rng))
                steps.append(self.session.game.last_step)
        return steps

    def replay(self, number, change=None, dice=None):
        steps = list(self.session.game.steps_back_to(number))[::-1]
        replay = Replay(steps, change, dice or Dice(table=("heroes", "foes")))
        replay.finish()
        return replay

    def standing(self):
        """What the log shows as having happened."""
        entries, struck = list(self.session.all_entries()), set()
        for entry in entries:
            track_undone(struck, entry)
        shown = [entry.events for entry in entries if entry.number not in struck]
        return [one for one in shown if not one or one[0].code not in ("taken_back", "undone", "redone")]

    def left(self, target="ogre"):
        return self.session.campaign.target(target).left


@pytest.fixture
def evening(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)
    monkeypatch.setattr("companion.model.basics.dice._RANDOM.randint", random.Random(1).randint)
    made = Evening(tmp_path / "game.json")
    yield made
    made.session.close()


def as_stored(step):
    """Which die showed which face is for the tray, in this run alone."""
    return step._replace(throws=(), replayed=tuple(map(as_stored, step.replayed)))


@pytest.mark.parametrize("seed", range(4))
def test_any_play_is_undone_and_redone_after_restarts(evening, seed):
    steps = evening.play_at_random(random.Random(seed), 120)
    evening.restart()
    stored = list(evening.session.game.steps_back_to(1))[::-1]
    assert stored == list(map(as_stored, steps))
    for step in reversed(steps):
        evening.session.undo()
        assert evening.session.campaign == step.before
    evening.restart()
    for step in steps:
        evening.session.redo()
        assert evening.session.campaign == step.after


def test_a_thousand_steps_are_kept_and_the_file_stops_growing(evening):
    sizes = []
    for number in range(3_500):
        evening.do("rename_campaign", name=str(number))
        sizes.append(history_path(evening.path).stat().st_size)
    evening.restart()
    for _ in range(1_000):
        evening.session.undo()
    assert (evening.session.campaign.name, evening.session.game.can_undo) == ("2499", False)
    assert sizes[-1] < max(sizes)


def test_steps_too_large_to_keep_never_leave_a_wrong_redo(evening, monkeypatch):
    monkeypatch.setattr(history, "_MOST_BYTES", 1_200)
    for _ in range(6):
        evening.do("damage", target="ogre", amount=1)
    for _ in range(6):
        evening.session.undo()
    evening.restart()
    assert (evening.left(), evening.session.game.can_redo) == (30, False)


def test_a_batch_and_a_sum_are_played_again_after_a_restart(evening):
    first = evening.do("damage", target="ogre", amount=1)
    evening.do("use_power", [Sum(9)], power={"damage": "2d6"}, targets=["ogre"])
    blow = parse_command({"do": "damage", "target": "ogre", "amount": 2})
    evening.session.perform(Batch(commands=(blow, blow)))
    evening.restart()
    evening.session.take_back(evening.replay(first))
    assert evening.left() == 30 - 9 - 4


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"\xff\0" * 99),
        lambda path: path.write_bytes(path.read_bytes()[:-9]),
        lambda path: path.write_bytes(path.read_bytes().replace(b'"to":30', b'"to":11')),
        lambda path: (path.unlink(), path.mkdir()),
    ],
    ids=["missing", "empty", "garbage", "cut", "edited", "folder"],
)
def test_a_damaged_history_costs_only_undo(evening, harm):
    evening.do("damage", target="ogre", amount=1)
    evening.restart(lambda: harm(history_path(evening.path)))
    with pytest.raises(Refusal, match="nothing_to_undo"):
        evening.session.undo()
    evening.do("damage", target="ogre", amount=2)
    evening.restart()
    assert evening.left() == 27


def test_the_history_of_a_file_that_was_edited_is_not_believed(evening):
    evening.do("damage", target="ogre", amount=1)
    path = evening.path
    evening.restart(lambda: path.write_bytes(path.read_bytes().replace(b'"left": 29', b'"left": 5')))
    assert (evening.left(), evening.session.game.can_undo) == (5, False)


@pytest.mark.parametrize("seed", range(25))
def test_taking_back_a_step_equals_the_same_play_without_it(evening, seed):
    rng = random.Random(seed)
    steps, seen = evening.play_at_random(rng, 25), []
    for _ in range(3):
        if rng.random() < 0.5:
            evening.restart()
        seen.append((evening.session.campaign, evening.standing()))
        taken = steps.pop(rng.randrange(len(steps)))
        replay = evening.replay(taken.entry.number, dice=Dice(rng=rng))
        evening.session.take_back(replay, drops=True)
        again = {old.numbers[0]: new for old, new in replay.played}
        gone = {step.numbers[0]: why.code for step, why in replay.broken}
        scenes = {step.numbers[0]: step.before.current for step in replay.steps}

        campaign, events, kept = evening.start, [], []
        for step in steps:
            if scenes.get(step.entry.number, campaign.current) != campaign.current:
                step = step._replace(command=step.command.in_scene(scenes[step.entry.number]))
            new = again.get(step.entry.number, step)
            if step.entry.number in gone:
                if gone[step.entry.number] != "other_scene":
                    with pytest.raises(Refusal):
                        resolve(campaign, step.command, Dice(step.faces, rng=rng), step.ids)
                if new is step:
                    continue
                step = step._replace(command=new.command, faces=new.faces)
            campaign, happened, _ids = resolve(campaign, step.command, Dice(new.faces), new.ids)
            events.append(happened)
            kept.append(step._replace(faces=new.faces, ids=new.ids, entry=step.entry.but(events=happened)))
        assert (evening.session.campaign, evening.standing()) == (campaign, events)
        steps = kept
    end = (evening.session.campaign, evening.standing())
    evening.restart()
    for before in reversed(seen):
        evening.session.undo()
        assert (evening.session.campaign, evening.standing()) == before
    evening.restart()
    for _ in seen:
        evening.session.redo()
    assert (evening.session.campaign, evening.standing()) == end


def test_a_new_die_is_asked_for_and_no_face_passes_to_another_foe(evening):
    evening.do("add_foe", id="rat", name="Крыса", health=3)
    shield = evening.do("set_stat", hero="anya", stat="armor", value=5)
    attacks = [{"foe": "ogre", "hero": "anya"}, {"foe": "rat", "hero": "boris"}]
    evening.do("volley", [12, 12, 2], attacks=attacks)
    with pytest.raises(DieNeeded) as asked:
        evening.replay(shield)
    assert (asked.value.label.owner, asked.value.purpose) == ("ogre", "damage")
    evening.session.take_back(evening.replay(shield, dice=Dice([5])))
    assert [hero.health for hero in evening.session.campaign.heroes] == [5, 8]


def test_a_step_is_given_another_target_and_face(evening):
    number = evening.do("check", [15, 4], hero="anya", stat="str", target="ogre")
    command = evening.session.game.last_step.command
    evening.do("damage", target="ogre", amount=1)
    evening.session.take_back(evening.replay(number, Change(command.but(target="chest"), (15, 3))))
    assert (evening.left(), evening.left("chest")) == (29, 7)
    evening.session.take_back(evening.replay(number))
    assert (evening.left(), evening.left("chest")) == (29, 10)


def test_a_volley_loses_only_the_attack_of_a_foe_that_has_fallen_since():
    session = Session(Table().game.campaign)
    session.perform(AddFoe(id="rat", name="Крыса", health=3))
    blow = session.perform(Damage(target="ogre", amount=3))
    attacks = (FoeAttack(foe="rat", hero="anya"), FoeAttack(foe="ogre", hero="boris"))
    session.perform(Volley(attacks=attacks), [15, 18, 2, 5])
    steps = list(session.game.steps_back_to(blow.number))[::-1]
    replay = Replay(steps, Change(Damage(target="rat", amount=3), ()), Dice(table=("foes",)))
    replay.finish()
    with pytest.raises(Refusal, match="depends"):
        session.take_back(replay)
    session.take_back(replay, drops=True)
    assert [hero.health for hero in session.campaign.heroes] == [10, 5]
