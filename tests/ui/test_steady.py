"""Nothing moves under the hand, and the drawer takes nobody's place."""

import random

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QFileDialog

from companion.model.basics import dice
from companion.model.basics.values import CHECK_STATS
from companion.model.rules.conditions import AddCondition
from companion.model.rules.dungeon import EnterScene
from companion.model.rules.gear import AddItem
from companion.model.rules.health import Damage, Heal
from companion.model.state.power import Power
from companion.ui.desk.settings import Settings
from companion.ui.kit.look.scale import rect_in_pixels
from tests.ui.driver import settle
from tests.ui.test_random_use import TEXTS

SLOTS = [f"{area}:{slot}" for area in ("equipped", "backpack") for slot in range(10)]


def in_window(table, canvas, key):
    rect = rect_in_pixels(canvas.spots[key].rect)
    return QRect(canvas.mapTo(table.window, rect.topLeft()), rect.size())


def slots(table):
    sheets = {hero: dock.sheet for hero, dock in table.docks.heroes.items()}
    return {(hero, key): in_window(table, sheet, key) for hero, sheet in sheets.items() for key in SLOTS}


def fixed_buttons(table):
    places = [table.bar(key) for key in ("easier", "harder", "next", "rest", "players", "undo")]
    places += [table.tray(key) for key in ("d4", "d20", "easy", "hard", "everyone")]
    places += [(table.window.strip, "add"), *(table.sheet(hero, "defense") for hero in table.docks.heroes)]
    return [in_window(table, *place) for place in places]


def play_something(table, rng):
    campaign = table.campaign
    hero = rng.choice(campaign.heroes).id
    cards = [(table.window.strip, key) for key in table.window.strip.spots if key.startswith("target:")]
    held = [key for key in SLOTS if table.docks.heroes[hero].sheet.spots[key].drag]
    own = table.sheet(hero, rng.choice(held or SLOTS))
    other = table.sheet(rng.choice(campaign.heroes).id, rng.choice(SLOTS))
    condition = AddCondition(target=hero, name=rng.choice(["Яд", "Страх", "Очень длинное проклятие", "Сон"]))
    rng.choice(
        [
            lambda: held and table.drag(own, other),
            lambda: held and cards and table.drag(own, rng.choice(cards)),
            lambda: table.desk.run(AddItem(name="Золото", uses=rng.randint(1, 2000), hero=hero)),
            lambda: table.desk.run(condition),
            lambda: table.desk.run(Heal(target=hero, amount=9)),
            lambda: table.desk.attempt(table.desk.picks.make_up, Power(at="all", save="dex")),
            lambda: table.desk.run(Damage(target=hero, amount=rng.randint(1, 9))),
            lambda: table.desk.run(EnterScene(scene=rng.choice(campaign.scenes).id)),
            lambda: table.press(rng.choice(["Space", "Space", "F4", "Ctrl+B", "Ctrl+Z", "Esc"])),
            lambda: (table.window.ask_for_faces(), table.enter(rng.choice(TEXTS))),
        ]
    )()
    settle()


@pytest.mark.parametrize(("size", "text_size"), [((1366, 688), 13), ((1366, 688), 17), ((1920, 1010), 13)])
def test_no_slot_or_button_moves_through_a_random_evening(open_table, monkeypatch, size, text_size):
    monkeypatch.setattr(QFileDialog, "exec", lambda _dialog: 0)
    monkeypatch.setattr(dice._RANDOM, "randint", random.Random(text_size).randint)
    Settings(text_size=text_size).save()
    table, rng = open_table(demo=True, size=size), random.Random(size[0] + text_size)
    at_first, buttons, seen = slots(table), fixed_buttons(table), set()
    for hero in table.docks.heroes:
        assert len({table.docks.heroes[hero].sheet.spots[key].rect.size().toTuple() for key in SLOTS}) == 1
    for _step in range(200):
        play_something(table, rng)
        assert slots(table) == at_first
        assert fixed_buttons(table) == buttons
        seen |= {table.window.drawer_page, *(hero.state for hero in table.campaign.heroes)}
        seen |= {"call"} if table.desk.call else set()
    assert seen >= {"room", "foes", "dying", "call"}


def test_conditions_past_their_row_fold_and_move_no_stat(table):
    sheet = table.docks.heroes["tikhon"].sheet
    stats = [sheet.spots[stat].rect for stat in CHECK_STATS]
    for name in ("Яд", "На земле", "Благословение", "Помощь"):
        table.desk.run(AddCondition(target="tikhon", name=name, rounds=2))
    assert sheet.spots["more conditions"].looks.text == "+2"
    assert [sheet.spots[stat].rect for stat in CHECK_STATS] == stats
    table.click((sheet, "more conditions"))
    table.choose("Помощь", "Снять")
    assert len(table.hero("Тихон").conditions) == 3


def test_the_drawer_covers_the_backpacks_and_nothing_above_them(table):
    drawer = table.window.centre.drawer.geometry()
    covered = {
        key.partition(":")[0] for (_hero, key), rect in slots(table).items() if rect.intersects(drawer)
    }
    assert (table.window.drawer_page, covered) == ("room", {"backpack"})
    assert not drawer.intersects(table.docks.tray.geometry() | table.docks.stash.geometry())


def test_on_a_tall_screen_the_drawer_has_a_space_of_its_own(open_table):
    table = open_table(demo=True, size=(1920, 1010))
    for key, page in (("Ctrl+B", "foes"), ("Ctrl+B", "room"), ("F4", "room")):
        table.press(key)
        drawer = table.window.centre.drawer
        assert (drawer.isVisible(), drawer.page) == (True, page)
        assert not any(drawer.geometry().intersects(dock.geometry()) for dock in table.docks.all())


def test_the_drawer_makes_way_for_gear_and_stays_away_if_it_lands_beneath(table):
    drawer, hidden = table.window.centre.drawer, []

    def note():
        hidden.append(drawer.isHidden())

    table.drag(table.item("Факел", "Ярополк"), table.sheet("Лютик", "equipped:5"), note)
    assert (hidden, drawer.isVisible()) == ([True], True)
    table.drag(table.item("Копьё"), table.sheet("Лютик", "backpack:5"), cancel=True)
    assert drawer.isVisible()
    table.drag(table.item("Копьё"), table.sheet("Лютик", "backpack:5"), note)
    assert (hidden, drawer.isVisible()) == ([True, True], False)
    assert table.hero("Лютик").backpack[5].name == "Копьё"


def test_the_drawer_shows_a_rooms_text_on_entering_with_its_secrets_folded(table):
    table.click((table.window.strip, "hidden"))
    room = table.window.centre.drawer.room
    assert room.secrets.isVisible()
    table.click((table.window.centre.drawer.closer, "close"))
    assert table.window.drawer_page is None
    table.press("Ctrl+Shift+D")
    assert room.aloud.isVisible() and room.aloud.toPlainText() == table.campaign.scene.read_aloud
    assert not (room.secrets.isVisible() or room.picture.isVisible())


def test_the_sample_opens_with_its_premise_and_no_last_time(table):
    assert table.window.centre.drawer.room.aloud.toPlainText().startswith("Из села пропал колокол")
    assert not table.docks.log.view.lines


def test_a_stacks_minus_and_plus_show_only_under_the_pointer(table):
    table.window.close_drawer()
    sheet, tile = table.item("Паёк", "Ярополк")
    plus = rect_in_pixels(sheet.spots[f"more:{tile}"].rect)
    bare = sheet.grab(plus).toImage()
    assert len({bare.pixel(x, y) for x in range(3, 12) for y in range(5, 14)}) == 1
    table.hover((sheet, tile))
    assert sheet.grab(plus).toImage() != bare
    table.hover((sheet, "str"))
    assert sheet.grab(plus).toImage() == bare


def test_a_message_that_fades_lets_no_click_fall_on_the_log(table):
    table.click(table.title("Лютик", "coin"))
    log = table.docks.log.view
    table.desk.note_widget(table.docks.tray.field)
    table.desk.say("Готово. " * 12, look="notice")
    over_the_log = QPoint(table.bubble.geometry().center().x(), table.bubble.geometry().bottom() - 2)
    assert log.rect().contains(log.mapFrom(table.window, over_the_log))
    table.bubble.fade()
    assert table.bubble is None and table.window.childAt(over_the_log) is not log
