"""Text that was typed is kept, within two seconds and on every way out."""

import pytest
from PySide6.QtWidgets import QApplication

from companion.model.basics.values import MAX_TEXT
from companion.model.rules.dungeon import EditScene
from companion.model.rules.table import RenameCampaign, SetDifficulty
from companion.storage.document import read_campaign
from companion.ui.kit.controls import Field
from companion.ui.parts.autosave import AutoSave, StoredText
from companion.ui.parts.forms.hero import HeroEditor


@pytest.fixture
def form(table):
    table.desk.session.perform(EditScene(notes=""))
    form = table.room(secrets=True)
    table.click(form.secrets.pencil)
    return form


def test_typing_reaches_the_disk_by_itself_and_is_not_called_saved_before(table, form, qtbot):
    table.desk.session.flush()
    table.write("Сыро")
    assert table.window.top_bar.spots["saving"].looks.text != "Сохранено"
    qtbot.waitUntil(lambda: read_campaign(table.desk.session.path).scene.notes == "Сыро")
    qtbot.waitUntil(lambda: table.window.top_bar.spots["saving"].looks.text == "Сохранено")


@pytest.mark.parametrize("way", ["escape", "cross", "quit", "logout", "language"])
def test_every_way_out_keeps_the_notes(table, form, way):
    path, window = table.desk.session.path, table.window
    table.write("Крысы")
    {
        "escape": lambda: table.press("Escape"),
        "cross": lambda: table.click((window.centre.drawer.closer, "close")),
        "quit": window.close,
        "logout": window.campaigns.save_before_the_end,
        "language": lambda: window.switch(language="en"),
    }[way]()
    table.desk.session.flush()
    assert read_campaign(path).scene.notes == "Крысы"


def test_a_spell_of_typing_is_one_step_and_one_entry(table, form):
    session = table.desk.session
    entries = len(session.entries)
    for word in ("Раз ", "два ", "три"):
        table.write(word)
        table.desk.keep_typed()
    assert (table.campaign.scene.notes, len(session.entries)) == ("Раз два три", entries + 1)
    session.perform(SetDifficulty(value=19))
    table.write("!")
    for notes in ("Раз два три", "Раз два три", ""):
        table.desk.undo()
        assert table.campaign.scene.notes == form.notes.toPlainText() == notes


@pytest.mark.parametrize("letter", ["я", "🐀"])
def test_a_paste_past_the_limit_keeps_what_fits_and_says_so(table, form, letter):
    table.write("🐀[]")
    table.press("Left")
    QApplication.clipboard().setText(letter * (MAX_TEXT + 4))
    form.notes.paste()
    assert table.campaign.scene.notes == f"🐀[{letter * (MAX_TEXT - 3)}]"
    assert table.said.endswith(": 7.")


def test_a_heros_notes_outlive_the_forms_cross(table):
    table.desk.tools.edit_hero("lyutik")
    editor = table.dialog(HeroEditor)
    editor.notes.setPlainText("Должен трактирщику")
    editor.close()
    assert table.hero("lyutik").notes == "Должен трактирщику"


def test_a_paste_too_long_for_a_line_is_not_cut_in_silence(table, qtbot):
    line = Field()
    line.setParent(table.window)
    AutoSave(
        table.desk, line, StoredText("name", lambda game: game.name, lambda text: RenameCampaign(name=text))
    )
    line.selectAll()
    line.insert("я" * 301)
    qtbot.waitUntil(lambda: "300" in table.said)
    assert table.campaign.name == "я" * 300
