"""When a step is taken back, each die and each made-up id stays with its owner."""

import random
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import islice

import pytest

from companion.model.basics.dice import Dice, DieLabel, DieNeeded, Throw
from companion.model.basics.refusal import Refusal
from companion.model.log.roll_events import Attacked, Effect, Fell, PowerUsed, Saved
from companion.model.rules.party import AddHero
from companion.model.rules.script import parse_command
from companion.model.rules.targets import AddFoe
from companion.session.replay import Change, Replay
from companion.session.saving import SavedAtOnce
from companion.session.session import Session
from companion.session.stored_step import dump_step, step_that_led_to
from companion.storage.campaign_file import CampaignFile
from companion.storage.paths import history_path
from tests.model.random_play import commands_for, random_command


def take_back(session, entry, dice=None, change=None, drops=False):
    steps = list(session.game.steps_back_to(entry.number))[::-1]
    replay = Replay(steps, change, dice or Dice(table=("heroes", "foes")))
    replay.finish()
    session.take_back(replay, drops)
    return replay


def ogre_attacks(game, heroes, dice):
    return game.gm("volley", dice, attacks=[{"foe": "ogre", "hero": hero} for hero in heroes])


@pytest.mark.parametrize(("second", "left"), [("boris", [10, 9]), ("anya", [9, 10])])
def test_a_hit_that_becomes_a_miss_passes_its_damage_to_no_other_attack(game, second, left):
    game.gm("edit_target", target="ogre", die=8)
    prone = game.gm("add_condition", target="anya", name="На земле", attacked="easy")
    ogre_attacks(game, ["anya", second], [9, 18, 8, 1])
    take_back(game.session, prone)
    assert game.left("anya", "boris") == left


def test_a_die_that_was_not_needed_for_a_while_comes_back_to_its_attack(game):
    armor = game.gm("set_stat", hero="anya", stat="armor", value=3)
    prone = game.gm("add_condition", target="anya", name="На земле", attacked="easy")
    ogre_attacks(game, ["anya"], [11, 4])
    take_back(game.session, prone)
    take_back(game.session, armor)
    assert game.left("anya") == [6]


def test_a_steps_odds_and_unused_dice_are_stored_with_it(game):
    game.gm("add_condition", target="rat1", name="Метка", attacked="easy")
    fireball = {"source": "anya-fire", "targets": ["ogre", "rat1"]}
    game.phone("anya", "use_power", [15], **fireball)
    game.gm("set_difficulty", value=30)
    game.phone("anya", "use_power", [15, 4], **fireball)
    step = game.session.game.last_step._replace(
        unused=(Throw(DieLabel("damage", "foes", "ogre"), (6, 6), 7),)
    )
    assert len(step.odds) == 3 and step_that_led_to(step.after, dump_step(step)) == step._replace(throws=())


def test_an_attack_that_is_turned_on_another_hero_keeps_its_dice_and_so_do_the_others(game):
    volley = ogre_attacks(game, ["anya", "anya", "boris"], [15, 16, 17, 1, 2, 3])
    step = game.session.game.last_step
    take_back(game.session, volley, change=Change(step.command.aimed_at(0, "boris"), step.faces))
    assert game.left("anya", "boris") == [8, 6]


def test_one_who_wakes_up_gets_a_new_die_and_not_a_friends(game):
    wound = game.gm("damage", [3], target="anya", amount=10)
    game.gm("use_power", [19], power={"save": "dex", "damage": "2"}, targets=["anya", "boris"])
    with pytest.raises(DieNeeded) as asked:
        take_back(game.session, wound)
    assert asked.value.label.owner == "anya"
    take_back(game.session, wound, Dice([2]))
    assert game.left("anya", "boris") == [8, 10]


def test_a_wound_to_the_copy_of_a_foe_depends_on_that_foe(game):
    game.gm("add_scene", id="lair", name="Логово")
    rat = game.gm("add_foe", name="Крыса", health=5, hidden=True, scene="lair")
    game.gm("add_foe", name="Дракон", health=50, hidden=True, scene="lair")
    game.gm("copy_scene", scene="lair")
    copy = game.session.campaign.scenes[-1]
    game.gm("enter_scene", scene=copy.id)
    game.gm("damage", target=copy.targets[0].id, amount=2)
    with pytest.raises(Refusal, match="depends"):
        take_back(game.session, rat)
    take_back(game.session, rat, drops=True)
    assert game.session.campaign.scene.targets == copy.targets[1:]


def test_a_step_remembers_its_scene(game):
    game.gm("add_items", scene="start", items=[{"name": "Тайна"}])
    game.gm("add_scene", id="hall", name="Зал")
    game.gm("add_items", scene="hall", items=[{"name": "Свеча"}])
    entering = game.gm("enter_scene", scene="hall")
    game.gm("reveal_loot")
    game.gm("add_items", items=[{"name": "Верёвка"}])
    game.gm("add_foe", name="Паук", health=3)
    take_back(game.session, entering)
    campaign = game.session.campaign
    assert [item.name for item in campaign.stash] == ["Свеча", "Верёвка"]
    assert (campaign.scene.loot[0].name, campaign.scene_by_id("hall").targets[0].name) == ("Тайна", "Паук")


@pytest.mark.parametrize(("do", "fields"), [("set_difficulty", {"value": 16}), ("start_rounds", {})])
def test_a_step_that_can_only_change_the_scene_in_play_depends_on_entering_it(game, do, fields):
    game.gm("add_scene", id="hall", name="Зал")
    entering = game.gm("enter_scene", scene="hall")
    game.gm(do, **fields)
    with pytest.raises(Refusal, match="other_scene"):
        take_back(game.session, entering)


@pytest.mark.parametrize("earlier", ["rename_campaign", "add_scene"])
def test_take_backs_across_a_large_import_do_not_copy_it_into_the_history(
    game, tmp_path, monkeypatch, earlier
):
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)
    path = tmp_path / "game.json"
    file = CampaignFile.create(path, game.session.campaign)
    game.session = Session(file.campaign, SavedAtOnce(file))
    deeper = [{"floor": floor} if earlier == "add_scene" else {} for floor in range(21, 1, -1)]
    entries = [game.gm(earlier, name=str(number), **fields) for number, fields in enumerate(deeper)]
    rooms = [{"id": str(number), "name": "Зал", "notes": "я" * 5_000} for number in range(60)]
    game.gm("add_dungeon", dungeon={"scenes": rooms})
    size, imported = history_path(path).stat().st_size, game.session.campaign
    for entry in entries:
        game.session.close()
        file = CampaignFile.open(path)
        game.session = Session(file.campaign, SavedAtOnce(file))
        take_back(game.session, entry)
    assert history_path(path).stat().st_size < 1.3 * size
    assert game.session.campaign.scenes[-1].id == imported.scenes[-1].id
    for _ in entries:
        game.session.undo()
    assert game.session.campaign == imported
    game.session.close()


def dice_in(events):
    """The faces that the log tells of, by thrower, target and purpose. It reads no die's label."""
    found, user, attacks = defaultdict(list), None, Counter()
    for event in events:
        data = event.written_fields()
        if isinstance(event, PowerUsed):
            user = event.source or data.get("hero_id")
        thrower = data.get("foe_id") or data.get("hero_id")
        whose = (thrower, data.get("target_id"))
        if isinstance(event, Attacked):
            attacks[whose] += 1
            whose = (*whose, attacks[whose])
        if "face" in data:
            found[*whose, event.code].append(data["face"])
        if isinstance(event, Fell):
            found[*whose, "dying"].append(event.turns)
        if isinstance(event, Effect) and event.amount is not None:
            dice = event.rolls[0][0] if event.rolls else event.damage or event.expression
            faces = event.rolls[0][1] if event.rolls else event.arithmetic
            # A save does not throw the damage, and a condition's die is its bearer's.
            dealer = (user, data.get("target_id")) if isinstance(event, Saved) else whose
            if dice:
                found[*dealer, data.get("cause", "").casefold(), dice].append(faces)
    return found


def fighting_command(campaign, rng):
    """Mostly rolls, and what decides them."""
    heroes = [hero.id for hero in campaign.living][:3]
    foes = [one.id for one in campaign.scene.targets if one.can_attack][:2]
    if len(heroes) < 3:
        return AddHero(name="Аня")
    if not foes:
        return AddFoe(name="Огр", health=99)
    if rng.random() < 0.1:
        return random_command(campaign, rng)
    pick, commands = rng.choice, commands_for(campaign, rng)
    attacks = [{"foe": pick(foes), "hero": pick(heroes)} for _ in range(6)]
    power = {"save": "dex", "damage": "d6+d4", "half": pick([True, False])}
    fights = [
        *[{"do": "volley", "attacks": attacks}] * 6,
        {"do": "use_power", "power": power, "targets": heroes},
        *({"do": "set_stat", "hero": hero, "stat": "armor", "value": pick([-8, 8])} for hero in heroes),
        {"do": "damage", "target": pick(heroes), "amount": 999},
        *({"do": "heal", "target": hero, "amount": 999} for hero in heroes),
        *({"do": name, **commands[name]} for name in ("add_condition", "damage", "check", "next_turn")),
    ]
    return parse_command(pick(fights))


@pytest.mark.parametrize("seed", range(5))
def test_every_surviving_die_has_the_same_thrower_target_and_purpose(game, seed):
    rng, session, survivors, changed = random.Random(seed), game.session, 0, 0
    game.gm("start_rounds")
    for hero in session.campaign.heroes:
        game.gm("edit_hero", hero=hero.id, max_health=99)
    for _ in range(100):
        for _ in range(10):
            with suppress(Refusal):
                session.apply(fighting_command(session.campaign, rng), Dice(rng=rng))
        steps = list(islice(session.game.steps_back(), 10))
        # Armor and wounds are what changes which dice the later steps need.
        weights = [8 if step.command.do in ("set_stat", "damage") else 1 for step in steps]
        (taken,) = rng.choices(steps, weights)
        replay = take_back(session, taken.entry, Dice(rng=rng), drops=True)
        for old, new in replay.played:
            was, now = dice_in(old.entry.events), dice_in(new.entry.events)
            changed += was.keys() != now.keys()
            for whose in was.keys() & now.keys():
                assert all(one == other for one, other in zip(was[whose], now[whose], strict=False)), whose
                survivors += 1
        for hero in session.campaign.heroes:
            with suppress(Refusal):
                game.gm("revive", hero=hero.id)
    assert survivors > 200 and changed > 10
