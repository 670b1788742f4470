import pytest

from companion.model.questions.fights import Fights
from companion.model.rules.coin import AwardCoin
from companion.model.rules.dungeon import EditScene, EnterScene
from companion.model.rules.health import Damage
from companion.model.rules.targets import AddFoe, EditTarget
from companion.ui.parts.verdicts.finding import verdicts_of
from companion.ui.tools.dungeon.dialog import DungeonDialog
from companion.ui.tools.odds.dialog import OddsDialog
from companion.ui.tools.side_room import SideRoomPopover
from tests.ui.driver import wait_until


@pytest.fixture
def played(monkeypatch):
    """Gains an entry for each fight that is begun."""
    begun, play_one = [], Fights.play_one
    monkeypatch.setattr(Fights, "play_one", lambda fights: begun.append(fights) or play_one(fights))
    return begun


def wait_for_verdicts(table):
    wait_until(lambda: not verdicts_of(table.desk).is_busy)


def said_by(line):
    return line.spots["verdict"].spoken


def enter_the_millstones(table):
    table.desk.run(EnterScene(scene="millstones"), [3])


def test_the_verdict_waits_under_the_fold_and_a_click_opens_the_table(table, played):
    enter_the_millstones(table)
    room = table.room()
    wait_for_verdicts(table)
    assert (room.verdict, played) == (None, [])
    table.click(room.cover)
    wait_for_verdicts(table)
    line = room.verdict
    assert said_by(line) == "Лёгкий бой, около 2 раундов, не учтены особые правила: Огненный шар и ещё 1"
    assert "Свет: Освещает зал и жжёт нежить." in line.spots["verdict"].about
    table.click((line, "verdict"))
    page = table.dialog(OddsDialog).forecast
    assert (page.scene.currentData(), said_by(page.verdict)) == ("millstones", said_by(line))


def test_it_follows_a_change_in_one_jump_and_says_that_it_is_rough_meanwhile(table):
    enter_the_millstones(table)
    line = table.room(secrets=True).verdict
    wait_for_verdicts(table)
    seen = []
    verdicts_of(table.desk).changed.connect(lambda: seen.append(line.spots["verdict"].looks))
    table.desk.run(AddFoe(name="Дракон", health=200, attack=20, damage="20", hidden=True))
    wait_for_verdicts(table)
    assert [(looks.hardness, "уточняем" in looks.caveat) for looks in seen] == [
        ("Лёгкий бой", True),
        ("Смертельный бой", False),
    ]


def test_no_fight_is_played_for_a_change_that_cannot_matter_an_undo_or_a_folded_verdict(table, played):
    enter_the_millstones(table)
    room = table.room(secrets=True)
    wait_for_verdicts(table)
    table.desk.run(Damage(target="lyutik", amount=1))
    wait_for_verdicts(table)
    assert len(set(played)) == 2
    played.clear()
    table.desk.undo()
    table.desk.run(AwardCoin(hero="lyutik"))
    table.desk.run(EditScene(notes="Тайник"))
    wait_for_verdicts(table)
    table.click(room.fold)
    table.desk.run(Damage(target="lyutik", amount=5))
    wait_for_verdicts(table)
    assert played == []


def test_a_room_with_no_fight_has_no_line(table):
    line = table.room(secrets=True).verdict
    table.desk.run(EnterScene(scene="stall"))
    table.room(secrets=True)
    assert not line.isVisible()


def test_each_room_in_the_dungeon_has_its_verdict(table):
    table.desk.run(EditTarget(target=table.target("Шаман").id, description="Неуязвим к стали"))
    table.window.tools.open_dungeon()
    dungeon = table.dialog(DungeonDialog)
    wait_for_verdicts(table)
    rows = {row.title: row for row in map(dungeon.outline.row_at, range(len(dungeon.outline.rows)))}
    assert rows["Жернова"].detail == "Лёгкий бой · около 2 раундов"
    assert rows["Перевёрнутая звонница"].detail == "Тяжёлый бой · около 7 раундов *"
    assert rows["Плавучая лавка"].detail == "сложность 12"
    assert rows["Мельничный подвал"].about.endswith("* не учтены особые правила: Шаман")
    table.click((dungeon.outline, "row:2"))
    assert said_by(dungeon.verdict).startswith("Лёгкий бой")


def open_side_room(table):
    table.click((table.room().ways, "add"))
    return table.window.findChild(SideRoomPopover)


def test_a_side_room_is_named_and_chosen_by_keys_and_is_one_step_of_undo(table):
    before = table.campaign
    popover = open_side_room(table)
    table.write("Чулан <b>")
    table.press("Down")
    wait_until(lambda: "easy" in popover.fights)
    foes = popover.fights["easy"].foes
    table.press("Return")
    room = table.campaign.scene
    assert (room.name, len(room.targets)) == ("Чулан <b>", sum(foe.count for foe in foes))
    assert table.window.findChild(SideRoomPopover) is None
    assert "way:cellar" in table.room().ways.spots
    table.press("Ctrl+Z")
    assert table.campaign == before


def test_side_rooms_with_no_fight_are_numbered(table):
    open_side_room(table)
    table.press("Return")
    open_side_room(table)
    table.press("Backspace")
    table.press("Return")
    made = [(scene.name, scene.targets) for scene in table.campaign.scenes[1:3]]
    assert made == [("Боковая комната", ()), ("Боковая комната 2", ())]


def test_no_side_room_is_entered_while_a_roll_has_a_face(table):
    table.desk.settings.table_rolls = ["heroes"]
    table.click(table.item("Кинжал", "Тихон"))
    table.click(table.card("Шаман"))
    table.enter("15")
    before = table.campaign
    table.click((open_side_room(table), "none"))
    assert (table.campaign, bool(table.said)) == (before, True)


def test_escape_makes_nothing_even_if_a_fight_was_chosen(table, played, qtbot):
    before = table.campaign
    table.click((open_side_room(table), "hard"))
    table.press("Escape")
    played.clear()
    qtbot.wait(50)
    assert (table.campaign, played) == (before, [])


def test_with_no_heroes_it_says_that_no_fight_can_be_sized(open_table):
    table = open_table(demo=True)
    for hero in table.campaign.heroes:
        table.desk.run(Damage(target=hero.id, amount=99), [3])
    before, popover = table.campaign, open_side_room(table)
    wait_until(lambda: len(popover.fights) == 3)
    table.click((popover, "fair"))
    assert ("не подобрать" in popover.spots["fair"].spoken, table.campaign) == (True, before)
