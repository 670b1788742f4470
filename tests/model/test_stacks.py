"""L6: like things in one slot."""


def counts(table, hero):
    return [item.uses for item in table.game.campaign.hero(hero).backpack if item]


def test_shares_are_equal_join_like_stacks_and_leave_the_remainder(table):
    table.add_hero(id="vera", name="Вера")
    table.add_item(id="gold", name="Золото", uses=41)
    table.add_item(name="Золото", uses=5, hero="anya")
    table.make("dead", "vera")
    table.share_item(item="gold")
    assert [counts(table, hero) for hero in ("anya", "boris", "vera")] == [[25], [20], []]
    assert table.shown["items"]["gold"]["uses"] == 1


def test_sharing_from_a_backpack_keeps_the_own_share_and_costs_one_action(table):
    table.give("arrows", area="backpack", uses=9)
    table.start_rounds()
    table.share_item(item="arrows")
    assert (counts(table, "anya"), counts(table, "boris"), table.hero("anya", "actions")) == ([5], [4], 1)


def test_a_full_backpack_refuses_the_whole_sharing(table):
    table.add_item(id="gold", name="Золото", uses=40)
    table.fill("backpack", hero="boris")
    assert table.refusal("share_item", item="gold") == "backpack_full"


def test_counting_and_splitting_inside_the_backpack_cost_no_action(table):
    table.give("arrows", area="backpack", uses=9)
    table.start_rounds()
    table.set_count(item="arrows", uses=8)
    table.split_item(item="arrows", uses=3, id="few", area="backpack")
    assert (counts(table, "anya"), table.hero("anya", "actions")) == ([5, 3], 0)
    table.merge_items(item="few", into="arrows")
    assert (counts(table, "anya"), table.hero("anya", "actions")) == ([8], 0)


def test_by_changes_the_charges_or_else_the_stack(table):
    table.give("arrows", area="backpack", uses=9)
    table.give("wand", charges=2)
    table.set_count(item="arrows", by=-4)
    table.set_count(item="wand", by=-2)
    assert (counts(table, "anya"), table.shown["items"]["wand"]["charges"]) == ([5], 0)
    assert [table.refusal("set_count", item=one, by=-6) for one in ("arrows", "wand")] == ["too_few"] * 2
    assert table.refusal("set_count", item="arrows", by=1_000_000) == "invalid"
    assert table.refusal("set_count", item="arrows", by=1, uses=1) == "invalid"
    table.set_count(item="arrows", by=-5)
    assert counts(table, "anya") == []


def test_a_split_obeys_the_limits_of_a_move(table):
    table.give("knives", "weapon", uses=2)
    table.fill("equipped", 1, "weapon")
    table.add_item(id="spare", name="Нож", kind="weapon", uses=5)
    table.give("prayer", "wis_spell", uses=2)
    assert table.refusal("split_item", item="spare", uses=1, hero="anya", area="equipped") == "weapon_limit"
    assert table.refusal("split_item", item="prayer", uses=1, area="stash") == "absorbed"
    assert table.refusal("merge_items", item="knives", into="knives") == "invalid"
