import pytest

from companion.model.log.entry import read_event
from companion.model.log.event import Record
from companion.text.recap import as_text, recap
from tests.model.table import Table

DAY = 24 * 60 * 60


@pytest.fixture
def evening():
    table = Table()
    table.give("axe", "weapon", die=8)
    table.give("mend", "wis_spell", heals="d4", hero="boris")
    table.edit_target(target="ogre", boss=True, total=12)
    table.add_items(
        scene="start",
        items=[{"name": "Свеча"}, {"name": "Золото", "uses": 50}, {"name": "Венец", "bonuses": {"cha": 1}}],
    )
    table.damage(target="anya", amount=10, dice=[2])
    table.check(hero="boris", stat="wis", item="mend", target="anya", dice=[15, 3])
    table.note(text="Огр просил пощады")
    table.note(text="Он вернётся", secret=True)
    table.note(text="Ошибка")
    table.entries.append(table.game.undo())
    table.check(hero="anya", stat="str", item="axe", target="ogre", dice=[20, 8, 6])
    table.award_coin(hero="anya")
    table.reveal_loot()
    table.make("dead")
    table.advance(hero="anya", note="Видит в темноте")
    table.add_items(scene="start", items=[{"name": "Тайник"}])
    return table


def told(table, for_gm=False):
    return as_text(recap(table.game.campaign, table.entries, for_gm))


def test_the_story_comes_first_then_what_is_unfinished_then_the_figures(evening):
    assert told(evening).split("\n\n") == [
        "Last time\nАня comes to\nОгр просил пощады\nBoss beaten: Огр\nFound: Золото ×50, Венец\n"
        "Борис dies\nАня advances: Видит в темноте",
        "Wounded: Аня 3/10\nUnfinished: Сундук (10 to go)\nIn the stash: Венец\nAdvancement owed: Борис",
        "Аня: damage dealt 14, 1 natural 20, 1 coin\nБорис: health restored 3",
    ]


def test_only_the_gm_reads_secret_lines_and_no_player_learns_of_hidden_loot(evening):
    for words in ("Он вернётся", "Not searched"):
        assert (words in told(evening), words in told(evening, for_gm=True)) == (False, True)


def test_a_day_of_preparing_does_not_hide_the_evening_but_the_next_game_does(evening):
    evening.entries = [entry.but(time=entry.time - 3 * DAY) for entry in evening.entries]
    evening.add_scene(name="Зал")
    assert "Boss beaten" in told(evening)
    evening.roll(expression="d6", dice=[1])
    assert "Boss beaten" not in told(evening)


def test_an_edited_log_spoils_only_its_own_lines(evening):
    odd = [
        Record(code="note"),
        Record(code="check", data={"amount": "x", "face": 20}),
        Record(code="item_added"),
    ]
    evening.entries += [
        evening.entries[-1].but(number=900 + place, events=(read_event(one),))
        for place, one in enumerate(odd)
    ]
    assert "Boss beaten" in told(evening)
