"""The next evening, and what a real laptop does to the phones and the table screen."""

import socket
from types import SimpleNamespace

import pytest
import wakepy
from PySide6.QtGui import QFileOpenEvent, QImage
from PySide6.QtWidgets import QApplication

from companion.model.rules.pictures import SetPicture, ShowPlayers
from companion.storage.backups import list_backups
from companion.ui.kit.action import Action
from companion.ui.shell.app import _FinderFiles
from companion.ui.tools.players.dialog import PhonesDialog
from companion.ui.tools.players.networks import LOOPBACK
from tests.phones.table import Phone


def phone_of(dialog):
    host, _slash, token = dialog.code.link.removeprefix("http://").partition("/#")
    return Phone(host, token)


def notice(table):
    return table.window.banner.notices.get("phones")


def test_the_next_evening_takes_one_click_and_the_old_link_works(table, dialog, open_table):
    table.click(dialog.may_type)
    table.click(dialog.switch)
    phone = phone_of(dialog)
    table.close()

    table = open_table()
    assert not table.window.tools.are_phones_on
    table.click(notice(table).buttons[0])
    assert (phone.state()["mayType"], phone.state()["mayRoll"], notice(table)) == (True, False, None)
    table.window.tools.open_phones()
    table.click(table.dialog(PhonesDialog).switch)
    table.close()
    assert notice(open_table()) is None


def test_a_port_that_is_taken_by_then_is_told(table, dialog, open_table):
    table.click(dialog.switch)
    port = dialog.host.server.port
    table.close()
    table = open_table()
    with socket.create_server((LOOPBACK, port)):
        table.click(notice(table).buttons[0])
    assert "занят" in notice(table).text


def test_phones_go_on_through_a_restore_and_another_campaign_says_they_are_off(table, dialog, qtbot):
    table.click(dialog.switch)
    phone, path = phone_of(dialog), table.desk.session.path
    qtbot.waitUntil(lambda: bool(list_backups(path)), timeout=15_000)
    table.click(table.bar("harder"))
    table.window.campaigns.restore(path, list_backups(path)[0])
    assert phone.state()["difficulty"] == table.campaign.scene.difficulty == 12
    table.window.campaigns.open_sample()
    assert "выключены" in notice(table).text


def test_a_server_that_has_stopped_is_noticed(table, dialog, qtbot):
    table.click(dialog.switch)
    phone, server = phone_of(dialog), dialog.host.server
    server._soon(server._stopping.set)
    qtbot.waitUntil(lambda: notice(table) is not None, timeout=15_000)
    assert not table.window.tools.are_phones_on
    table.click(notice(table).buttons[0])
    assert phone.state()["hero"]["name"] == "Ярополк"


def test_the_laptop_stays_awake_while_players_look(table, dialog, qtbot):
    def holds(count):
        qtbot.waitUntil(lambda: wakepy.modecount() == count, timeout=15_000)

    holds(0)
    table.click(dialog.switch)
    holds(1)
    table.window.tools.toggle_table_screen()
    holds(2)
    table.click(dialog.switch)
    holds(1)
    table.close()
    holds(0)


def test_the_table_screen_draws_portraits_and_what_is_shown(table, qtbot):
    def teal_points():
        qtbot.wait(80)
        image = table.window.tools.table_screen.grab().toImage()
        points = ((x, y) for x in range(0, image.width(), 6) for y in range(0, image.height(), 6))
        return sum(image.pixelColor(*point).rgb() in shades for point in points)

    image = QImage(300, 200, QImage.Format.Format_RGB32)
    image.fill("teal")
    table.window.tools.toggle_table_screen()
    shades, counts = set(), []
    for bearer in (table.hero("Тихон"), table.target("Шаман")):
        table.desk.tools.set_picture(SetPicture(target=bearer.id), image)
        name = table.hero("Тихон").picture
        shades.add(QImage(str(table.desk.picture_path(name))).pixelColor(9, 9).rgb())
        counts.append(teal_points())
    table.desk.run(ShowPlayers(text="Слово " * 3000, picture=name))
    assert 0 < counts[0] < counts[1] < teal_points() / 10
    table.desk.run(ShowPlayers(picture="0" * 32 + ".png"))
    assert teal_points() == counts[1]


def test_a_phone_gets_only_the_pictures_in_sight(table, dialog):
    image = QImage(30, 20, QImage.Format.Format_RGB32)
    image.fill("teal")
    table.desk.tools.set_picture(SetPicture(), image)
    table.click(dialog.switch)
    phone, name = phone_of(dialog), table.campaign.scene.picture
    assert phone.ask(f"/api/picture/{name}")[0] == 404
    table.desk.run(ShowPlayers(picture=name))
    assert (phone.ask(f"/api/picture/{name}")[0], Phone(phone.host, None).ask(f"/api/picture/{name}")[0]) == (
        200,
        401,
    )


@pytest.mark.parametrize("system", ["darwin", "win32"])
def test_a_mac_has_its_own_keys(table, monkeypatch, system):
    thing = table.campaign.stash[0]
    canvas, key = table.item(thing.name)
    canvas.focus_by_keyboard(key)
    with monkeypatch.context() as patch:
        patch.setattr("companion.ui.kit.action.sys", SimpleNamespace(platform=system))
        table.press("Backspace")
        hard = Action("", print, keys="Ctrl+H").shown_keys
    is_mac = system == "darwin"
    assert (thing not in table.campaign.stash) == is_mac
    assert (hard == Action("", print, keys="Meta+H").shown_keys) == is_mac


def test_the_command_lines_words_do_not_come_back_as_files(table, tmp_path):
    finder = _FinderFiles(table.window, ["companion", "--lang", "ru"])
    table.window.installEventFilter(finder)
    QApplication.sendEvent(table.window, QFileOpenEvent("ru"))
    assert not table.window.banner.notices
    QApplication.sendEvent(table.window, QFileOpenEvent(str(tmp_path / "lost.json")))
    assert "lost" in table.window.banner.notices["unopened"].text
