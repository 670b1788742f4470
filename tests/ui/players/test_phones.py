"""The real window, serving on loopback, and a real Chromium as a phone with touch."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect, sync_playwright

from companion.model.rules.gear import AddItem
from companion.storage.catalogue import write_export
from companion.ui import tools
from companion.ui.players.dialog import PhonesDialog
from companion.ui.players.networks import LOOPBACK
from tests.tools import require_tool


@pytest.fixture
def dialog(table, monkeypatch):
    """On a computer with no network, so that loopback is all there is to choose."""
    monkeypatch.setattr("companion.ui.players.dialog.networks", list)
    tools.open_phones(table.desk)
    dialog = table.dialog(PhonesDialog)
    dialog.port.setRange(0, 65_535)
    dialog.port.setValue(0)
    return dialog


class Browser:
    """Playwright blocks, so it has a thread of its own while the window goes on turning."""

    def __init__(self, qtbot, chromium):
        self._qtbot, self._thread, self.errors = qtbot, ThreadPoolExecutor(1), []
        self.do(lambda: self._start(chromium))

    def _start(self, chromium):
        self._playwright = sync_playwright().start()
        browser = self._playwright.chromium.launch(executable_path=chromium)
        self.page = browser.new_page(viewport={"width": 360, "height": 680}, has_touch=True, is_mobile=True)
        self.page.on("pageerror", self.errors.append)
        self.page.on(
            "console", lambda line: "Content Security" in line.text and self.errors.append(line.text)
        )
        self._input = self.page.context.new_cdp_session(self.page)

    def do(self, work):
        outcome = self._thread.submit(work)
        self._qtbot.waitUntil(outcome.done, timeout=60_000)
        return outcome.result()

    def open(self, link):
        self.do(lambda: (self.page.goto(link), self.page.wait_for_selector(".slot")))

    def tap(self, *selectors):
        self.do(lambda: [self.page.tap(selector) for selector in selectors])

    def sees(self, selector, text):
        self.do(lambda: expect(self.page.locator(selector)).to_contain_text(text, timeout=15_000))

    def drag(self, source, goal):
        def swipe():
            start, end = (self.page.locator(selector).bounding_box() for selector in (source, goal))
            for step in range(9):
                point = {axis: start[axis] + (end[axis] - start[axis]) * step / 8 + 20 for axis in "xy"}
                touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
                self._input.send("Input.dispatchTouchEvent", touch)
            self._input.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        self.do(swipe)

    def close(self):
        self.do(self._playwright.stop)
        self._thread.shutdown()
        assert not self.errors


@pytest.fixture
def phone(qtbot):
    browser = Browser(qtbot, require_tool("chromium", "chromium-browser"))
    yield browser
    browser.close()


def slot(area, number):
    return f"[data-area={area}][data-slot='{number}']"


def tile(name):
    return f".slot.item:has-text('{name}')"


def test_an_evening_from_a_phone(table, dialog, phone):
    table.click((dialog.heroes, "row:2"))
    table.click(dialog.switch)
    phone.open(dialog.code.link)
    assert phone.do(lambda: phone.page.evaluate("document.documentElement.scrollWidth")) == 360

    phone.drag(tile("Рубин"), slot("equipped", 9))
    phone.sees(slot("equipped", 9), "Рубин")
    sheet, key = table.sheet("Тихон", "equipped:9")
    assert (sheet.spots[key].looks[0].name, "игрок: Тихон" in table.last_lines[0]) == ("Рубин", True)
    dialog.sync()
    assert dialog.heroes.spots["row:2"].looks[0].detail == "на связи"

    phone.drag(tile("Топор"), slot("equipped", 8))
    phone.sees("#toast", "три оружия")
    assert table.hero("Тихон").equipped[8] is None

    phone.tap(tile("Топор"), ".ally:has-text('Лютик')")
    phone.sees("#sheet", "Рюкзак 2/10")
    phone.drag(tile("Копьё"), slot("backpack", 9))
    phone.sees(slot("backpack", 9), "Копьё")
    assert "Топор" in [item.name for item in table.hero("Лютик").items()]

    table.click(table.bar("harder"))
    phone.sees("#difficulty", "13")
    table.desk.run(AddItem(name="<img src=x>", kind="consumable", heals="2", hero=table.hero("Тихон").id))
    phone.tap(tile("<img src=x>"), "#picked .primary")
    phone.sees("#health", "9/10")
    table.click(table.bar("undo"))
    phone.sees("#health", "7/10")

    phone.tap(".card .coin", "dialog :text('Передать')", "dialog :text('Забава')")
    table.click(dialog.may_roll)
    phone.tap("[data-stat=dex]", "dialog :text('Шаман')")
    phone.sees("#roll", "Тихон → Шаман")
    assert table.hero("Забава").coin

    table.click(dialog.revoke)
    phone.sees("#trouble", "не работает")


def test_a_phone_that_lost_the_laptop_catches_up(table, dialog, phone):
    table.click(dialog.switch)
    phone.open(dialog.code.link)
    dialog.port.setValue(int(dialog.host.server.host.partition(":")[2]))
    table.click(dialog.switch)
    phone.sees("#trouble", "Нет связи")
    table.click(table.bar("harder"))
    table.click(dialog.switch)
    phone.sees("#difficulty", "13")


def test_no_network_and_a_busy_port_are_explained(table, dialog):
    assert "не подключён к сети" in dialog.advice.text()
    with socket.create_server((LOOPBACK, 0)) as taken:
        dialog.port.setValue(taken.getsockname()[1])
        table.click(dialog.switch)
    assert (dialog.host, "занят" in dialog.problem.text()) == (None, True)


def test_no_export_holds_a_token_and_another_campaign_stops_the_server(table, dialog, tmp_path):
    table.click(dialog.switch)
    token, port = dialog.code.link.partition("#")[2], int(dialog.host.server.host.partition(":")[2])
    write_export(tmp_path / "game.json", table.campaign, table.desk.session.all_entries())
    assert len(token) == 22
    assert token not in (tmp_path / "game.json").read_text("utf-8")
    table.window.keeper.open_sample()
    assert tools.running(table.desk, tools.PHONES) is None
    socket.create_server((LOOPBACK, port)).close()
