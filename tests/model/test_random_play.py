"""Whatever is played, the limits hold, nothing is lost, and undo and saving are exact."""

import random
from pathlib import Path
from typing import get_args

from hypothesis import settings, strategies
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from companion.model.basics.dice import Dice, Roller
from companion.model.basics.refusal import Refusal
from companion.model.questions.show import show_table
from companion.model.rules.play import resolve
from companion.model.rules.script import command_types
from companion.model.state.campaign import Campaign
from companion.session.game import Game
from companion.storage.document import dump_campaign, parse_campaign
from tests.model.random_play import commands_for, random_command
from tests.model.table import Table

MAKERS = ("add_item", "add_items", "roll_loot", "advance", "split_item", "add_dungeon", "merge_dungeon")


def item_ids(campaign):
    return [item.id for item in campaign.items()]


def count_of_things(campaign):
    return sum(item.uses for item in campaign.items())


def may_vanish(campaign, command):
    match command.do:
        case "remove_item" | "set_count" | "merge_items" | "share_item":
            return {command.item}
        case "use_item" | "check" | "use_power":
            place = command.as_use(campaign).item
            ammo = place and place.owner.ammo_for(place.item)
            return {place.item.id, ammo and ammo.id} if place else set()
        case "remove_hero":
            return {item.id for item in campaign.hero(command.hero).absorbed}
        case "merge_dungeon":
            replaced = {room.id for room in command.dungeon.scenes} - set(command.kept)
            return {item.id for scene in campaign.scenes if scene.id in replaced for item in scene.loot}
        case "remove_scene":
            return {item.id for item in campaign.scene_by_id(command.scene).loot}
    return set()


class RandomPlay(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        # Heroes start at the limits, where a fault would show.
        table = Table()
        table.fill("equipped", 3, "weapon")
        table.fill("equipped", 6)
        table.fill("backpack", 9, "weapon")
        table.fill("equipped", 2, "weapon", "boris")
        table.fill("backpack", 10, "consumable", "boris")
        grab = {"condition": {"name": "Схвачен", "until": "source"}}
        table.add_foe(id="dog", name="Пёс", health=4, ally=True, powers=[grab])
        table.add_scene(id="hall", name="Зал")
        table.add_timer(name="Вода", rounds="d4", scene="hall")
        table.use_power(source="dog", targets=["anya", "ogre"])
        self.start = table.game.campaign
        self.game = Game(self.start)

    @rule(seeds=strategies.lists(strategies.integers(0, 2**32), min_size=3, max_size=6, unique=True))
    def play(self, seeds):
        for rng in map(random.Random, seeds):
            self.try_command(random_command(self.game.campaign, rng), Dice(rng=rng))
            self.limits_hold()
            self.nothing_outlives_its_cause()

    def try_command(self, command, dice):
        before, step = self.game.campaign, self.game.last_step
        dumped = before.model_dump()
        try:
            self.game.apply(command, dice)
        except Refusal:
            assert self.game.campaign is before and self.game.last_step is step
        else:
            old, new = set(item_ids(before)), set(item_ids(self.game.campaign))
            if not getattr(command, "join", False):
                assert old - new <= may_vanish(before, command)
            elif command.do in ("reveal_loot", "take_place"):
                assert count_of_things(self.game.campaign) == count_of_things(before)
            self.allies_are_not_lost(before, command)
            is_anew = command.do in ("copy_scene", "reset_scene")
            copied = before.scene_by_id(command.scene).as_prepared().loot if is_anew else ()
            shares = len(before.heroes) * (command.do == "share_item")
            assert len(new - old) <= len(copied) + shares + (command.do in MAKERS)
            if command.do in ("move_item", "split_item", "merge_items", "share_item"):
                assert count_of_things(self.game.campaign) == count_of_things(before)
            step = self.game.last_step
            again = resolve(before, command, Dice(step.faces, get_args(Roller)), step.ids)
            assert (again.campaign, again.events) == (step.after, step.entry.events)
        assert before.model_dump() == dumped

    @precondition(lambda self: self.game.last_step)
    @rule(redo=strategies.booleans())
    def undo(self, redo):
        step = self.game.last_step
        self.game.undo()
        assert self.game.campaign == step.before
        if redo:
            self.game.redo()
            assert self.game.campaign == step.after

    def allies_are_not_lost(self, before, command):
        gone = {ally.id for ally in before.scene.allies} - {
            ally.id for ally in self.game.campaign.scene.allies
        }
        assert gone <= ({command.target} if command.do in ("remove_target", "edit_target") else set())

    def nothing_outlives_its_cause(self):
        campaign = self.game.campaign
        for bearer in campaign.heroes:
            for giver in filter(None, (condition.giver for condition in bearer.conditions)):
                assert campaign.anyone(giver).remaining
        assert not any(timer.unrolled for timer in campaign.scene.timers)
        for scene in campaign.scenes:
            finished = {target.id for target in scene.targets if target.is_finished}
            assert finished.isdisjoint(timer.ends_with for timer in scene.timers)

    def limits_hold(self):
        campaign = self.game.campaign
        targets = [target for scene in campaign.scenes for target in scene.targets]
        for ally in (target for target in targets if target.kind == "ally"):
            assert [target.id for target in targets].count(ally.id) == 1 and not ally.boss
        assert len(set(item_ids(campaign))) == len(item_ids(campaign))
        for hero_id, hero in show_table(campaign)["heroes"].items():
            kinds = {
                area: [campaign.locate(held).item.kind for held in hero[area] if held]
                for area in ("equipped", "backpack", "absorbed")
            }
            assert len(hero["equipped"]) == len(hero["backpack"]) == 10
            in_hand = [campaign.locate(held).item for held in hero["equipped"] if held]
            assert sum(item.uses for item in in_hand if item.kind == "weapon") <= 3
            assert "wis_spell" not in kinds["equipped"] + kinds["backpack"]
            assert set(kinds["absorbed"]) <= {"wis_spell"}
            assert max(hero["stats"].values()) <= 10
            assert all(abs(base) <= 10 for base in campaign.hero(hero_id).base.values())
            assert 0 <= hero["health"] <= hero["max_health"]
            assert (hero["state"] == "up") == (hero["health"] > 0)
            assert campaign.round or not hero["actions"]

    @invariant()
    def saving_and_loading_gives_the_same(self):
        loaded = parse_campaign(dump_campaign(Path(), self.game.campaign), Path())
        assert (loaded.campaign, loaded.notices) == (self.game.campaign, [])

    def teardown(self):
        while self.game.last_step:
            self.game.undo()
        assert self.game.campaign == self.start


TestRandomPlay = RandomPlay.TestCase
TestRandomPlay.settings = settings(
    max_examples=30, stateful_step_count=50, derandomize=True, deadline=None, database=None
)


def test_random_play_knows_every_command():
    assert commands_for(Campaign(), random.Random(0)).keys() == command_types().keys()
