"""In random play every offer is accepted, and rolls the odds that it told."""

import random

import pytest

from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal
from companion.model.questions.foes_turn import foes_moves
from companion.model.questions.odds import odds_of
from companion.model.questions.offers import offers
from companion.model.questions.rescue import ways_to_help
from companion.model.rules.play import resolve
from companion.model.rules.use_commands import use_of
from companion.model.state.power import Power
from tests.model.random_play import random_command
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


def spends_its_own_bonus(campaign, command):
    """The last of a consumable is gone before the d20, and with it what it added to a stat."""
    use = use_of(campaign, command)
    item = use and use.item and use.item.item
    return item and item.kind == "consumable" and item.uses == 1 and item.bonuses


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
            if odds and len(command.aims) < 2 and not spends_its_own_bonus(game.campaign, command):
                rolled = next(event.record().data for event in events if "success" in event.record().data)
                assert rolled["success"] == odds.contest.wins(rolled["face"])
                assert rolled["total"] - rolled["face"] == odds.contest.bonus
    assert tried > 300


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
