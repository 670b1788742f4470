"""Folders that go away, forms that are closed, and logs that have grown long."""

import shutil
import sys
import threading

import pytest

from companion.exchange.hero_file import read_hero_file, write_hero_file
from companion.model.rules.coin import AwardCoin
from companion.model.rules.hero_return import HeroFile
from companion.model.rules.party import EditHero
from companion.resources import resource
from companion.storage import catalogue
from companion.storage.campaign_file import CampaignFile
from companion.storage.document import read_campaign
from companion.storage.rescue import waiting_rescues
from companion.ui.desk.settings import Settings
from companion.ui.parts import long_work
from companion.ui.parts.forms.hero import HeroEditor
from companion.ui.parts.forms.item import ItemEditor
from companion.ui.shell import campaigns
from companion.ui.tools import log_search
from companion.ui.tools.campaigns.forms import Unsaved
from companion.ui.tools.hero_files.home import HomeSheet
from tests.ui.test_campaigns import award, notice, saving_label


@pytest.fixture
def on_stick(open_table, tmp_path):
    path = tmp_path / "stick" / "Игра.json"
    CampaignFile.create(path, read_campaign(resource("sample", "ru.json"))).close()
    return open_table(path=path)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no folder that holds an open file")
def test_a_deleted_folder_is_noticed_with_no_action_and_its_play_offered_at_the_next_start(
    on_stick, open_table, qtbot
):
    award(on_stick)
    played, folder = on_stick.campaign, on_stick.desk.session.path.parent
    on_stick.desk.session.flush()
    shutil.rmtree(folder)
    qtbot.waitUntil(lambda: saving_label(on_stick) == "Не сохранено")
    assert not on_stick.window.close()
    on_stick.click(on_stick.dialog(Unsaved).lose)
    table = open_table()
    (offer,) = (one for topic, one in table.window.banner.notices.items() if topic.startswith("rescue"))
    table.click(offer.buttons[0])
    assert table.campaign == played and not folder.exists() and not table.window.banner.notices
    table.desk.undo()
    assert not table.hero("lyutik").coin


def test_play_carries_on_when_the_stick_is_back(on_stick, tmp_path, qtbot):
    path = on_stick.desk.session.path
    path.parent.rename(tmp_path / "pocket")
    award(on_stick)
    qtbot.waitUntil(lambda: "saving" in on_stick.window.banner.notices)
    (tmp_path / "pocket").rename(path.parent)
    qtbot.waitUntil(lambda: saving_label(on_stick) == "Сохранено", timeout=30_000)
    assert read_campaign(path) == on_stick.campaign
    on_stick.close()
    assert waiting_rescues() == []


def test_a_start_without_the_stick_does_not_forget_it(on_stick, open_table, tmp_path):
    path = on_stick.desk.session.path
    on_stick.close()
    path.parent.rename(tmp_path / "pocket")
    open_table().close()
    (tmp_path / "pocket").rename(path.parent)
    assert open_table().desk.session.path == path


def test_an_older_file_put_back_is_noticed_without_a_change_of_focus(on_stick, qtbot):
    path = on_stick.desk.session.path
    older = path.read_bytes()
    award(on_stick)
    on_stick.desk.session.flush()
    path.write_bytes(older)
    qtbot.waitUntil(lambda: saving_label(on_stick) == "Не сохранено")
    on_stick.click(notice(on_stick, "outside").buttons[0])
    assert not on_stick.hero("lyutik").coin


def test_two_windows_keep_each_others_recent_lists(tmp_path):
    first, second = Settings.load(), Settings.load()
    for settings, name in ((first, "a"), (second, "b"), (first, "c")):
        settings.remember(tmp_path / name)
        settings.keep_layout(name, name)
        settings.save()
    second.forget(tmp_path / "a")
    second.save()
    first.save()
    stored = Settings.load()
    assert ([path.name for path in stored.recent_paths()], set(stored.layouts)) == (["c", "b"], set("abc"))


def test_notes_typed_while_saving_fails_go_elsewhere_with_the_game(on_stick, tmp_path, monkeypatch):
    monkeypatch.setattr(campaigns, "ask_save", lambda *_asked: tmp_path / "rescued.json")
    on_stick.desk.session.path.chmod(0o444)
    on_stick.room(secrets=True).notes.setPlainText("Под полом клад")
    assert not on_stick.window.close()
    on_stick.click(on_stick.dialog(Unsaved).elsewhere)
    assert read_campaign(tmp_path / "rescued.json").scene.notes == "Под полом клад"


@pytest.mark.parametrize(("way", "kept"), [("escape", True), ("quit", True), ("cancel", False)])
def test_only_cancel_throws_away_a_description(table, way, kept):
    item, path = table.campaign.stash[0], table.desk.session.path
    table.desk.tools.edit_item(item)
    editor = table.dialog(ItemEditor)
    editor.description.setPlainText("Пахнет мятой")
    {"escape": editor.reject, "quit": table.window.close, "cancel": editor.cancel.click}[way]()
    table.desk.session.flush()
    assert (read_campaign(path).locate(item.id).item.description == "Пахнет мятой") == kept


def test_a_new_heros_notes_hold_the_form_open_until_it_has_a_name(table):
    table.desk.tools.edit_hero()
    editor = table.dialog(HeroEditor)
    editor.notes.setPlainText("Сирота")
    assert not editor.close() and not table.window.close() and editor.problem.text()
    editor.name.setText("Ждан")
    editor.close()
    assert table.hero("Ждан").notes == "Сирота"


def test_a_hero_file_that_was_not_saved_is_not_closed_in_silence(table, open_table, tmp_path):
    path = tmp_path / "Лютик.hero"
    write_hero_file(path, HeroFile.of(table.hero("lyutik")))
    player = open_table(path=path)
    home = player.dialog(HomeSheet)
    path.chmod(0o444)
    home.desk.run(EditHero(hero="lyutik", notes="Должен трактирщику"))
    assert not home.close() and not player.window.close() and home.lose.isVisible()
    path.chmod(0o644)
    assert home.close() and read_hero_file(path).hero.notes == "Должен трактирщику"


@pytest.mark.parametrize("is_given_up", [False, True])
def test_a_long_export_lets_play_go_on_and_can_be_given_up(table, tmp_path, monkeypatch, qtbot, is_given_up):
    gate, write, path = threading.Event(), catalogue.write_export, tmp_path / "out" / "out.json"
    monkeypatch.setattr(catalogue, "write_export", lambda *given: gate.wait(30) and write(*given))
    monkeypatch.setattr(campaigns, "ask_save", lambda *_asked: path)
    monkeypatch.setattr(long_work, "DONE_AT_ONCE", 0)
    award(table)
    exported = table.campaign
    table.window.campaigns.export()
    progress = table.dialog(long_work.ProgressDialog)
    table.desk.run(AwardCoin(hero="zabava"))
    if is_given_up:
        table.click(progress.cancel)
    with qtbot.waitSignal(progress.finished):
        gate.set()
    if is_given_up:
        assert list(path.parent.iterdir()) == []
    else:
        assert catalogue.read_whole(path) == (exported, [table.desk.session.entries[0]])


def test_a_long_log_is_paged_followed_and_never_hides_a_repeated_number(
    open_table, tmp_path, monkeypatch, qtbot
):
    monkeypatch.setattr(log_search, "PAGE", 5)
    table = open_table(demo=True)
    award(table)
    entries = [table.desk.session.entries[0].but(number=number) for number in (1, 2, 3, 4, 2, 3, 4, 5)]
    CampaignFile.create(tmp_path / "old.json", table.campaign, entries).close()
    table.window.campaigns.open(tmp_path / "old.json")
    table.window.tools.open_log()
    log = table.dialog(log_search.LogSearch)
    table.desk.run(AwardCoin(hero="zabava"))
    qtbot.waitUntil(lambda: log.count.text() == "9 строк")
    assert (len(log.list.rows), log.list.current.title) == (5, "Забава получает монетку")
    table.click(log.earlier)
    assert (len(log.list.rows), log.earlier.isEnabled()) == (4, False)
