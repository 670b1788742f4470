"""However a use is asked for, it is the same use."""

import pytest

from companion.model.basics.refusal import Refusal


@pytest.mark.parametrize("way", ["the foe, then the stat", "the book", "a phone's stat", "a phone's book"])
def test_a_fireball_at_everyone_hits_everyone(game, way):
    if way == "the book":
        game.click("anya-fire")
        game.enter(15, 4)
    elif way == "a phone's stat":
        game.phone("anya", "check", [15, 4], hero="anya", stat="int", target="rat1")
    elif way == "a phone's book":
        game.phone("anya", "use_power", [15, 4], source="anya-fire", targets=["rat1"])
    else:
        game.picks.pick_target("rat1")
        game.picks.typed = [15, 4]
        game.picks.pick_stat("anya", "int")
    assert game.left("ogre", "rat1", "rat2", "chest") == [26, 5, 5, 10]


@pytest.mark.parametrize("damage", [{"die": 8}, {"power": {"damage": "2d6"}}])
def test_a_second_enter_never_spends_a_charge(game, damage):
    game.gm(
        "add_item", id="staff", name="Посох", kind="weapon", charges=3, hero="anya", area="equipped", **damage
    )
    game.click("staff")
    game.picks.typed = [2]
    game.picks.pick_target("ogre")
    with pytest.raises(Refusal, match="no_target"):
        game.enter(2)
    assert game.session.campaign.locate("staff").item.charges == 2


@pytest.mark.parametrize("weapon", ["anya-sword", "anya-maul"])
def test_a_second_enter_repeats_an_attack_that_spends_nothing(game, weapon):
    game.click(weapon)
    game.picks.typed = [15, 3]
    game.picks.pick_target("ogre")
    dealt = 30 - game.left("ogre")[0]
    game.enter(15, 3)
    assert game.left("ogre") == [30 - 2 * dealt]


@pytest.mark.parametrize("effect", [{"die": 6}, {"power": {"damage": "d6"}}])
def test_a_phone_throws_acid_only_where_the_offers_do(game, effect):
    game.gm("add_item", id="acid", name="Кислота", kind="consumable", uses=5, hero="anya", **effect)
    for do, fields in (
        ("use_power", {"source": "acid", "targets": ["boris"]}),
        ("use_item", {"item": "acid", "target": "boris"}),
    ):
        with pytest.raises(Refusal, match="wrong_targets"):
            game.phone("anya", do, [3], **fields)
    game.phone("anya", "use_power", [3], source="acid", targets=["ogre"])
    game.phone("anya", "use_item", [3], item="acid", target="ogre")
    assert game.left("boris", "ogre") == [10, 24]


@pytest.mark.parametrize(
    ("do", "fields", "refusal"),
    [
        ("help", {"hero": "anya", "target": "anya"}, "gm_only"),
        ("check", {"hero": "anya", "stat": "str", "target": "miller"}, "wrong_targets"),
        ("check", {"hero": "anya", "stat": "dex", "item": "anya-sword", "target": "ogre"}, "gm_only"),
        ("use_power", {"source": "anya-fire", "targets": ["ogre"], "failed": []}, "gm_only"),
        ("use_power", {"source": "anya-fire", "targets": ["ogre"], "rolled": ["anya"]}, "gm_only"),
        ("use_power", {"power": {"damage": "9"}, "targets": ["ogre"]}, "gm_only"),
        ("use_power", {"source": "ogre", "targets": ["boris"]}, "item_gone"),
        ("set_count", {"item": "anya-sword", "charges": 0}, "gm_only"),
        ("split_item", {"item": "anya-sword", "uses": 1, "area": "stash", "id": "x"}, "gm_only"),
    ],
)
def test_a_phone_is_refused_what_no_offer_holds(game, do, fields, refusal):
    game.gm("add_person", id="miller", name="Мельник")
    with pytest.raises(Refusal, match=refusal):
        game.phone("anya", do, **fields)


@pytest.mark.parametrize(
    ("stat", "item", "logged"), [("wis", "mend", None), ("str", "anya-sword", "anya-sword")]
)
def test_a_phones_check_at_nobody_names_an_item_only_if_that_is_offered(game, stat, item, logged):
    game.gm("add_item", id="mend", name="Лечение", kind="wis_spell", heals="d6", hero="anya")
    game.phone("anya", "check", [15], hero="anya", stat=stat, item=item)
    (checked,) = game.session.entries[-1].events
    assert (checked.stat, checked.face, checked.item and checked.item.id) == (stat, 15, logged)


def test_each_combatant_has_a_side(game):
    game.gm("add_person", id="miller", name="Мельник")
    sides = [game.session.campaign.anyone(one).side for one in ("anya", "ogre", "chest", "miller")]
    assert sides == ["party", "foes", "neutral", "neutral"]
