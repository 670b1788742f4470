import json
import random
from contextlib import suppress

import pytest

from companion.exchange.hero_file import read_hero_file, write_hero_file
from companion.model.basics.refusal import Refusal
from companion.model.rules.hero_return import HeroFile, ReturnHero
from companion.model.rules.script import parse_command
from companion.model.state.campaign import Campaign
from companion.model.state.item import Item
from companion.session.game import Game
from companion.storage.errors import StorageError
from companion.text.hero_file import differences
from companion.text.language import speaking


def do(game, name, /, **fields):
    game.apply(parse_command({"do": name, **fields}))


class Evening:
    """Anya's file has gone home, and the table plays on."""

    def __init__(self):
        self.table = Game(Campaign())
        for hero in ("anya", "boris"):
            do(self.table, "add_hero", id=hero, name=hero.title())
        for weapon in ("axe", "bow", "club"):
            do(self.table, "add_item", id=weapon, name=weapon, kind="weapon", hero="anya")
        do(self.table, "add_item", id="salve", name="salve", kind="consumable", uses=2, hero="anya")
        self.exported = HeroFile.of(self.table.campaign.hero("anya"))
        self.home = Game(Campaign(heroes=(self.exported.hero,)))

    @property
    def file(self):
        return self.exported.but(hero=self.home.campaign.hero("anya"))

    def take(self, what):
        self.table.apply(ReturnHero(file=self.file, take=what))
        return self.table.campaign.hero("anya")


@pytest.mark.parametrize("what", ["gear", "everything"])
def test_what_happened_at_the_table_stays(what):
    evening = Evening()
    for item in ("axe", "bow", "club", "salve"):
        do(evening.home, "move_item", item=item, area="equipped")
    do(evening.home, "edit_hero", hero="anya", stats={"dex": 2}, max_health=15)
    do(evening.table, "damage", target="anya", amount=7)
    do(evening.table, "set_stat", hero="anya", stat="str", value=1)
    do(evening.table, "use_item", item="salve")
    do(evening.table, "move_item", item="bow", area="backpack", hero="boris")
    for new in ("sword", "spear"):
        do(evening.table, "add_item", id=new, name=new, kind="weapon", hero="anya", area="equipped")
    with speaking("en"):
        found = differences(evening.table.campaign, evening.file)
    assert found.stays == ["Health stays 3/15; the file has 15/15", "bow: Boris has it now"]
    assert found.sheet == ["Health: 3/10 → 3/15", "Dexterity: 0 → +2"]
    assert "sword: equipped → backpack" in found.gear
    anya = evening.take(what)
    assert [item and item.id for item in anya.equipped[:4]] == ["axe", "spear", "club", "salve"]
    assert (anya.health, anya.equipped[3].uses) == (3, 1)
    assert (anya.max_health, anya.base) == (
        (10, {"str": 1}) if what == "gear" else (15, {"str": 1, "dex": 2})
    )


def test_what_was_left_at_home_goes_to_the_stash_and_the_used_up_stays_gone():
    evening = Evening()
    do(evening.home, "remove_item", item="axe")
    do(evening.table, "remove_item", item="salve")
    assert [item.id for item in evening.take("everything").items()] == ["bow", "club"]
    assert [item.id for item in evening.table.campaign.stash] == ["axe"]


def test_a_use_spent_at_home_is_listed_and_spent_once():
    evening = Evening()
    do(evening.home, "use_item", item="salve")
    with speaking("en"):
        assert differences(evening.table.campaign, evening.file).gear == ["salve: used at home, ×2 → ×1"]
    for _ in range(2):
        evening.take("gear")
        assert evening.table.campaign.locate("salve").item.uses == 1


def test_a_removed_hero_rejoins_without_doubling_the_gear():
    evening = Evening()
    do(evening.table, "remove_hero", hero="anya")
    assert (list(evening.take("everything").items()), len(evening.table.campaign.stash)) == ([], 4)


@pytest.mark.parametrize("seed", range(20))
def test_nothing_is_lost_or_doubled_however_both_sides_shuffle(seed):
    rng, evening = random.Random(seed), Evening()
    for game in (evening.home, evening.table):
        for _ in range(50):
            where = {
                "hero": rng.choice(game.campaign.heroes).id,
                "area": rng.choice(["equipped", "backpack"]),
            }
            with suppress(Refusal):
                if rng.random() < 0.6:
                    do(game, "add_item", name="x", kind=rng.choice(["weapon", "gear", "wis_spell"]), **where)
                else:
                    do(game, "move_item", item=rng.choice(list(game.campaign.items())).id, **where)
    everything = {item.id for game in (evening.home, evening.table) for item in game.campaign.items()}
    for what in ("gear", "everything"):
        evening.take(what)
        assert sorted(item.id for item in evening.table.campaign.items()) == sorted(everything)


def test_the_file_reads_back_and_a_bad_one_is_refused(tmp_path):
    path, file = tmp_path / "Аня.hero", Evening().file
    write_hero_file(path, file)
    assert read_hero_file(path) == file
    text = path.read_text("utf-8")
    newer = json.dumps(json.loads(text) | {"version": 4})
    for content, code in ((newer, "too_new"), (text.replace('"bow"', '"axe"'), "wrong_value")):
        path.write_text(content, "utf-8")
        with pytest.raises(StorageError) as caught:
            read_hero_file(path)
        assert caught.value.code == code


def test_the_file_carries_an_items_lore_refill_and_ammo_and_a_conditions_words_and_end(tmp_path):
    evening = Evening()
    do(evening.table, "add_item", name="horn", hero="anya", lore="Old", refill="scene", ammo="salve")
    do(evening.table, "add_condition", target="anya", name="Held", text="Break free", until="rest")
    anya = evening.table.campaign.hero("anya")
    write_hero_file(tmp_path / "anya.hero", HeroFile.of(anya))
    assert read_hero_file(tmp_path / "anya.hero").hero == anya


@pytest.mark.parametrize("take", ["gear", "everything"])
@pytest.mark.parametrize("is_identified_since", [False, True])
def test_an_unknown_item_goes_home_bare_and_comes_back_whole(take, is_identified_since):
    evening = Evening()
    bare = {"name": "ring", "icon": "ring", "uses": 2, "unknown": True}
    whole = bare | {"bonuses": {"dex": 2}, "description": "Burns", "lore": "Old", "refill": "rest"}
    do(evening.table, "add_item", id="ring", hero="anya", **whole)
    evening.exported = HeroFile.of(evening.table.campaign.hero("anya"))
    evening.home = Game(Campaign(heroes=(evening.exported.hero,)))
    assert evening.home.campaign.locate("ring").item == Item(id="ring", **bare)
    do(evening.home, "edit_item", item="ring", to=bare | {"unknown": False, "bonuses": {"dex": 9}})
    do(evening.home, "move_item", item="ring", area="equipped")
    do(evening.table, "edit_item", item="ring", to=whole | {"unknown": not is_identified_since})
    ring = evening.table.campaign.locate("ring").item
    evening.take(take)
    assert evening.table.campaign.locate("ring")[:2] == (ring, "equipped")
