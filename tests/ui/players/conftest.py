import pytest

from companion.ui.tools.players.dialog import PhonesDialog
from tests.tools import require_tool
from tests.ui.players.browser import Browser


@pytest.fixture
def dialog(table, monkeypatch):
    """On a computer with no network, so that loopback is all there is to choose."""
    monkeypatch.setattr("companion.ui.tools.players.dialog.networks", list)
    table.window.tools.open_phones()
    dialog = table.dialog(PhonesDialog)
    dialog.port.setRange(0, 65_535)
    dialog.port.setValue(0)
    return dialog


@pytest.fixture
def phone(qtbot):
    browser = Browser(qtbot, require_tool("chromium", "chromium-browser"))
    yield browser
    browser.close()


@pytest.fixture
def tikhon(table, dialog, phone):
    table.click((dialog.heroes, "row:2"))
    table.click(dialog.switch)
    phone.open(dialog.code.link)
    return phone
