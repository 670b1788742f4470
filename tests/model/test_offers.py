"""In random play every offer is accepted, and nothing hidden reaches the players."""

import json
import random

import pytest

from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal
from companion.model.questions.finding_offers import offered_command
from companion.model.questions.foes_turn import foes_moves
from companion.model.questions.odds import odds_of
from companion.model.questions.offers import offers
from companion.model.questions.players_view import players_view
from companion.model.questions.redactor import open_entry
from companion.model.questions.rescue import ways_to_help
from companion.model.rules.hero_return import HeroFile
from companion.model.rules.play import refusal_of, resolve
from companion.model.rules.script import parse_command
from companion.model.state.power import Power
from companion.phones import Allowed
from companion.phones.snapshot import Snapshot
from companion.session.session import Session
from companion.text.log import entry_lines
from companion.text.recap import recap
from companion.text.results import result_of
from tests.model.random_play import commands_for, random_command
from tests.model.table import Table


def each_offers(campaign, recent):
    for hero in campaign.heroes:
        for means in (None, "coin", "str", "dex", *hero.items()):
            yield hero, offers(campaign, hero, means, recent=recent)
    for source in (*campaign.scene.targets, *campaign.scene.timers):
        for means in (None, 0, 1):
            yield None, offers(campaign, source, means)
    yield None, offers(campaign, None, Power(at="several", save="dex", damage="d6"))


def offered_commands(campaign, recent):
    for _hero, found in each_offers(campaign, recent):
        yield from (offer.command for offer in found.legal)
        if found.takes_several and found.targets:
            yield found.command([target.id for target in found.targets])
    for hero in campaign.heroes:
        yield from (way.command for way in ways_to_help(campaign, hero))
    for move in foes_moves(campaign):
        yield from filter(None, [move.offers(campaign).command(move.targets)])


@pytest.mark.parametrize("seed", range(6))
def test_every_offer_is_accepted_and_rolls_the_odds_that_it_told(seed):
    rng, game, entries, tried = random.Random(seed), Table().game, [], 0
    for step in range(400):
        try:
            entries.insert(0, game.apply(random_command(game.campaign, rng), Dice(rng=rng)))
        except Refusal:
            continue
        for command in offered_commands(game.campaign, entries) if not step % 8 else ():
            events = resolve(game.campaign, command, Dice(rng=rng)).events
            odds, tried = odds_of(game.campaign, command), tried + 1
            if odds and len(command.aims) < 2:
                rolled = next(event.record().data for event in events if "success" in event.record().data)
                assert rolled["success"] == odds.contest.wins(rolled["face"])
                assert rolled["total"] - rolled["face"] == odds.contest.bonus
    assert tried > 300


def commands_in(value):
    if isinstance(value, dict) and "do" in value:
        yield parse_command(value)
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from commands_in(part)


def with_secrets(campaign, rng):
    """A command that names whatever it hides SECRET. It reveals nothing, though it may use what is hidden."""
    commands = commands_for(campaign, rng)
    name = rng.choice(
        [*commands, *["add_foe", "add_timer", "next_turn", "use_power", "damage", "heal", "add_item"] * 4]
    )
    fields = commands[name]
    if name in ("enter_scene", "reveal_loot", "roll_loot", "next_floor", "add_dungeon"):
        return parse_command({"do": "start_rounds"})
    place = campaign.find_item(fields.get("item"))
    if place and place.scene and name in ("move_item", "split_item", "merge_items", "share_item"):
        return parse_command({"do": "remove_item", "item": place.item.id})
    elsewhere = fields.get("scene") not in (None, campaign.current)
    if fields.get("hidden") or name in ("add_scene", "set_loot_table") or (name == "add_task" and elsewhere):
        fields = fields | {"name": "SECRET"}
    if name == "add_items" and fields["scene"]:
        fields = fields | {"items": [{"name": "SECRET"}]}
    if name in ("add_foe", "add_task"):
        powers = [power | {"text": "SECRET"} for power in fields["powers"]]
        fields = fields | {"description": "SECRET", "powers": powers}
    if name == "add_person":
        fields = fields | {"description": "SECRET"}
    if name == "add_item":
        fields = fields | {"secret": "SECRET"}
    if name == "note" and fields["secret"]:
        fields = fields | {"text": "SECRET"}
    if name == "edit_scene":
        fields = fields | {"notes": "SECRET", "read_aloud": "SECRET"}
    if name == "edit_hero":
        fields = fields | {"notes": "PRIVATE"}
    return parse_command({"do": name, **fields})


@pytest.mark.parametrize("seed", range(6))
def test_nothing_hidden_reaches_the_open_log_the_recap_a_screen_or_a_hero_file(seed):
    rng, session, secret_lines, buttons = random.Random(seed), Session(Table().game.campaign), 0, 0
    for step in range(500):
        try:
            command = with_secrets(session.campaign, rng)
            faces = Dice(rng=rng)
            resolve(session.campaign, command, faces)
            entry = session.perform(command, faces.faces) if step % 20 else session.undo()
        except Refusal:
            continue
        campaign, recent = session.campaign, list(session.standing_entries())
        secret_lines += "SECRET" in str(list(entry_lines(entry)))
        shown = [list(entry_lines(open_entry(entry))), result_of(open_entry(entry))]
        shown.append(recap(campaign, list(session.entries)))
        shown.append(view := players_view(campaign, recent))
        for hero in campaign.heroes[:2] if not step % 10 else ():
            shown.append(state := json.loads(Snapshot(view, Allowed(roll=True)).state(hero.id, "ru")[1]))
            for sent in commands_in(state):
                buttons += 1
                refusal = refusal_of(campaign, offered_command(view.campaign, view.recent, hero.id, sent))
                assert refusal is None
        assert "SECRET" not in str(shown) and "PRIVATE" not in str(shown)
        # A hero's notes are their player's to read.
        assert "SECRET" not in str([HeroFile.of(hero) for hero in campaign.heroes])
    assert secret_lines > 20 and buttons > 50


@pytest.mark.parametrize("command", ["damage", "heal"])
def test_a_hidden_foes_wounds_are_named_only_to_the_gm(table, command):
    table.add_foe(id="lurker", name="Упырь", health=9, hidden=True)
    table.send(command, target="lurker", amount=2)
    entry = table.entries[-1]
    assert [line.text for line in entry_lines(open_entry(entry))] == ["Preparing the dungeon"]
    assert next(entry_lines(entry)).text.startswith("Упырь: ")
    assert next(entry_lines(table.entries[-2])).text == "Enters the scene: Упырь"


def test_help_is_offered_at_allies_and_harm_at_foes(table):
    table.give("bless", "wis_spell", power={"condition": {"name": "Удача", "checks": "easy"}})
    table.give("bomb", "consumable", power={"at": "all", "damage": "d6"})
    table.add_foe(name="Упырь", health=9, hidden=True)
    campaign = table.game.campaign
    aimed = {
        item.id: [target.id for target in offers(campaign, campaign.hero("anya"), item).targets]
        for item in campaign.items()
    }
    assert aimed == {"bless": ["anya", "boris"], "bomb": ["ogre"]}


def test_a_stat_takes_the_best_item_that_spends_nothing(table):
    table.give("club", "weapon", die=8)
    table.give("flame", "weapon", power={"damage": "d6+d4"})
    table.give("rod", "weapon", power={"damage": "3d6"}, charges=2)
    table.give("pick", "tool", stat="str")
    found = offers(table.game.campaign, table.game.campaign.hero("anya"), "str")
    assert (found.at("ogre").item.id, found.at("chest").item.id) == ("flame", "pick")


def test_the_rescue_counts_healing_powers_and_the_cures_that_fit(table):
    table.give("song", "wis_spell", power={"at": "all", "heal": "d4"})
    table.give("antidote", "consumable", power={"cures": "яд"})
    table.give("coffee", "consumable", power={"cures": "сон"})
    table.add_condition(target="boris", name="Яд")
    table.make("dying")
    _stabilize, song, antidote = ways_to_help(table.game.campaign, table.game.campaign.hero("boris"))
    assert (song.command.targets, song.chance, antidote.cures) == (("anya", "boris"), 0.45, "яд")
