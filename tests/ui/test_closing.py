"""No way of closing a window, or of leaving a campaign, drops what was typed or rolled."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from companion.model.rules.script import parse_command
from companion.model.state.campaign import Campaign
from companion.model.state.power import Power
from companion.storage import catalogue
from companion.storage.campaign_file import CampaignFile
from companion.storage.document import read_campaign
from companion.storage.errors import StorageError
from companion.ui.kit.controls import Button
from companion.ui.parts.forms.condition import ConditionForm
from companion.ui.parts.forms.hero import HeroEditor
from companion.ui.parts.forms.item import ItemEditor
from companion.ui.parts.forms.power import PowerEditor
from companion.ui.parts.forms.target import TargetEditor
from companion.ui.tools.campaigns.forms import NewCampaign
from companion.ui.tools.dungeon.dialog import DungeonDialog
from tests.exchange.sheets.test_reading import SAMPLES
from tests.ui.driver import PLAIN, settle
from tests.ui.spreadsheets.test_import_preview import preview_of
from tests.ui.test_history import do, open_line
from tests.ui.test_powers import open_foes_turn


@pytest.fixture
def other(tmp_path):
    CampaignFile.create(tmp_path / "Другая.json", Campaign(name="Другая")).close()
    return tmp_path / "Другая.json"


def saved(table, path):
    table.desk.session.flush()
    return read_campaign(path)


def button(owner, text):
    (found,) = (one for one in owner.findChildren(Button) if text in (one.text(), one.accessibleName()))
    return found


def new_person(table):
    table.press("Ctrl+D")
    dungeon = table.dialog(DungeonDialog)
    table.click(button(dungeon, "Персонаж"))
    return dungeon, table.dialog(TargetEditor)


WAYS_OUT = ["back to play", "dungeon's cross", "dungeon's escape", "own cross", "quit", "switch", "logout"]


def leave(table, way, dungeon, form, other):
    {
        "back to play": dungeon.go.click,
        "dungeon's cross": dungeon.close,
        "dungeon's escape": dungeon.reject,
        "own cross": form.close,
        "quit": table.window.close,
        "switch": lambda: table.window.campaigns.open(other),
        "logout": table.window.campaigns.save_before_the_end,
    }[way]()
    settle()


@pytest.mark.parametrize("notes", ["Знает брод", ""])
@pytest.mark.parametrize("way", WAYS_OUT)
def test_a_new_person_is_kept_by_every_way_out(table, other, way, notes):
    path = table.desk.session.path
    dungeon, form = new_person(table)
    table.write("Мирон")
    form.description.setPlainText(notes)
    leave(table, way, dungeon, form, other)
    people = [one for one in saved(table, path).scene.targets if one.name == "Мирон"]
    assert [one.description for one in people] == [notes]


@pytest.mark.parametrize("way", WAYS_OUT[:-1])
def test_a_form_that_is_refused_holds_its_windows_open_and_says_why(table, other, way):
    before = table.campaign
    dungeon, form = new_person(table)
    form.description.setPlainText("Знает брод")
    leave(table, way, dungeon, form, other)
    assert form.isVisible() and dungeon.isVisible() and table.campaign is before
    assert "Введите" in form.problem.text() and "«Отмена»" in form.problem.text()
    assert form.description.geometry().bottom() < form.problem.y()
    table.click(form.cancel)
    assert dungeon.close() and table.campaign is before


def test_at_logout_what_a_form_cannot_submit_goes_to_the_log_as_a_secret(table):
    _dungeon, form = new_person(table)
    form.description.setPlainText("Знает брод")
    table.window.campaigns.save_before_the_end()
    (record,) = catalogue.read_whole(table.desk.session.path)[1][-1].events
    assert record.secret and record.text == "Знает брод"


def test_an_untouched_form_just_closes(table):
    before = table.campaign
    dungeon, _form = new_person(table)
    assert dungeon.close() and table.campaign is before


@pytest.mark.parametrize("field", ["name", "stat", "color", "health"])
def test_every_kind_of_field_counts(table, field):
    before = table.hero("lyutik")
    table.desk.tools.edit_hero("lyutik")
    editor = table.dialog(HeroEditor)
    free_color = next(color for color in editor.swatches.spots if color != before.color)
    {
        "name": lambda: editor.name.setText("Лютобор"),
        "stat": editor.stats.steppers["wis"].number.stepUp,
        "color": lambda: table.click((editor.swatches, free_color)),
        "health": editor.health.number.stepUp,
    }[field]()
    assert editor.close() and table.hero("lyutik") != before


@pytest.mark.parametrize("way", ["save", "cross"])
def test_an_effect_still_in_its_editor_goes_with_its_item(table, way):
    item = next(item for item in table.campaign.stash if not item.power)
    table.desk.tools.edit_item(item)
    editor = table.dialog(ItemEditor)
    table.click(editor.powers.add)
    table.dialog(PowerEditor)
    table.write("лечит к4")
    {"save": editor.confirm.click, "cross": editor.close}[way]()
    assert table.campaign.locate(item.id).item.power == Power(heal="d4")


def test_a_form_that_acts_in_play_asks_and_does_not_act(table):
    before = table.campaign
    table.desk.tools.add_condition("lyutik")
    form = table.dialog(ConditionForm)
    table.write("яд")
    assert not form.close() and not table.window.close()
    assert table.campaign is before and "«Добавить»" in form.problem.text()
    settle()
    assert form.typed.field.height() >= form.typed.field.sizeHint().height()


def test_a_form_does_not_go_when_the_foes_turn_ends(table):
    turn = open_foes_turn(table)
    table.desk.tools.edit_hero()
    editor = table.dialog(HeroEditor)
    table.write("Жда")
    table.desk.pass_turn()
    settle()
    assert (table.campaign.round.number, turn.isVisible()) == (2, False)
    assert QApplication.focusWidget() is editor.name
    assert editor.isVisible() and editor.name.text() == "Жда"


def test_a_library_that_cannot_be_written_leaves_the_form_open(table, monkeypatch):
    def refuse(*_given):
        raise StorageError("read_only", path="library.json")

    table.window.open_library()
    table.docks.extras["library"]._open_editor("item")
    editor = table.dialog(ItemEditor)
    table.write("Гусли")
    monkeypatch.setattr(table.window.tools.library.library, "save", refuse)
    table.click(editor.confirm)
    assert editor.isVisible() and "trouble" in table.window.banner.notices


def test_lines_typed_in_the_dungeon_and_not_sent_are_added(table):
    table.press("Ctrl+D")
    dungeon = table.dialog(DungeonDialog)
    dungeon.scene_page.new_target.setText("упырь 9 хп")
    dungeon.scene_page.new_loot.setText("лапти")
    table.click(dungeon.go)
    assert (table.target("Упырь").total, table.campaign.scene.loot[-1].name) == (9, "Лапти")


def test_such_a_line_stays_with_the_scene_that_it_was_typed_for(table):
    table.press("Ctrl+D")
    dungeon = table.dialog(DungeonDialog)
    dungeon.scene_page.new_target.setText("упырь 9 хп")
    table.click((dungeon.outline, "row:2"))
    assert dungeon.scene_page.scene.id != table.campaign.current and dungeon.close()
    assert [scene.id for scene in table.campaign.scenes if "Упырь" in str(scene.targets)] == [
        table.campaign.current
    ]


def test_a_form_whose_item_is_gone_says_so_and_saves_after_an_undo(table):
    item = table.campaign.stash[0]
    table.desk.tools.edit_item(item)
    editor = table.dialog(ItemEditor)
    editor.description.setPlainText("Пахнет мятой")
    do(table, "remove_item", item=item.id)
    assert not editor.close() and "уже нет" in editor.problem.text()
    table.desk.undo()
    assert editor.close() and table.campaign.locate(item.id).item.description == "Пахнет мятой"


def test_a_line_for_the_log_is_kept_on_quitting(table):
    path = table.desk.session.path
    table.click((table.docks.log.title, "ui/pencil"))
    table.write("Мельник солгал")
    assert isinstance(QApplication.focusWidget(), QLineEdit)
    table.window.close()
    assert catalogue.read_whole(path)[1][-1].events[0].record().data["text"] == "Мельник солгал"


def test_corrected_cells_hold_the_import_open(table):
    preview = preview_of(table, SAMPLES / "bad-die.csv")
    preview.grid.setData(preview.grid.first_fault(), "к8")
    assert not preview.close() and "«Отмена»" in table.said
    table.click(button(preview, "Отмена"))
    assert table.window.close()


def test_a_second_queued_enter_takes_no_second_step_back(table):
    do(table, "damage", target="lyutik", amount=3)
    played = table.campaign
    dialog = open_line(table, "Лютик: урон 3")
    for _press in range(2):
        QApplication.postEvent(dialog.confirm, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, PLAIN))
    settle()
    assert table.hero("lyutik").health == 10
    table.desk.undo()
    assert table.campaign == played


def test_a_second_queued_enter_adds_no_second_hero(table):
    table.desk.tools.edit_hero()
    editor = table.dialog(HeroEditor)
    table.write("Ждан")
    for _press in range(2):
        QApplication.postEvent(editor.name, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, PLAIN))
    settle()
    assert [hero.name for hero in table.campaign.heroes].count("Ждан") == 1


def half_roll_a_hit(table):
    table.use_real_dice("heroes")
    table.click(table.card("Шаман"))
    table.click(table.sheet("Ярополк", "str"))
    table.enter("19")
    assert table.desk.need.faces == (19,)


@pytest.mark.parametrize("way", ["switch", "quit"])
@pytest.mark.parametrize(("answer", "is_wounded"), [(0, True), (1, False)])
def test_leaving_asks_about_a_half_rolled_hit(table, other, way, answer, is_wounded):
    path, shaman = table.desk.session.path, table.target("Шаман")
    half_roll_a_hit(table)
    table.window.campaigns.open(other) if way == "switch" else table.window.close()
    assert table.window.isVisible() and table.desk.need and "не закончен" in table.said
    table.click(table.bubble.buttons[answer])
    assert table.desk.session.path == other if way == "switch" else not table.window.isVisible()
    assert (read_campaign(path).target(shaman.id).left < shaman.left) == is_wounded


def test_leaving_asks_about_a_half_answered_roll_call(table, other):
    path = table.desk.session.path
    table.desk.picks.make_up(Power(at="all", save="dex", damage="3"))
    table.desk.picks.mark_failed("lyutik")
    table.window.campaigns.open(other)
    table.click(table.bubble.buttons[0])
    assert table.desk.session.path == other and read_campaign(path).hero("lyutik").health == 7


def test_a_roll_that_has_not_begun_holds_nobody(table, other):
    table.use_real_dice("heroes")
    table.desk.run(parse_command({"do": "check", "hero": "lyutik", "stat": "dex"}))
    assert table.desk.need
    table.window.campaigns.open(other)
    assert table.desk.session.path == other


def test_a_new_campaigns_form_waits_for_the_roll_with_its_names(table):
    half_roll_a_hit(table)
    table.window.campaigns.ask_new()
    form = table.dialog(NewCampaign)
    form.heroes.setText("Фома, Ерёма")
    table.click(form.confirm)
    assert form.isVisible() and table.bubble.window() is form
    table.click(table.bubble.buttons[1])
    assert [hero.name for hero in table.campaign.heroes] == ["Фома", "Ерёма"]
    assert not [one for one in table.window.findChildren(NewCampaign) if one.isVisible()]
