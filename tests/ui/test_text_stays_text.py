import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QLabel

from companion.model.basics import dice
from companion.model.rules.conditions import AddCondition
from companion.model.rules.gear import AddItem
from companion.model.rules.health import Damage
from companion.model.rules.party import AddHero
from companion.model.rules.targets import AddFoe
from companion.model.rules.timers import AddTimer
from companion.model.state.campaign import Campaign
from companion.storage.paths import campaigns_dir
from companion.ui.kit.canvas import Canvas
from companion.ui.kit.menu import Menu
from tests.ui.driver import settle

NAMES = ["<img src=x>", "<b>A&B</b>", "{0} {name}", "%s %d", "CON", "../x", "🐉 дракон", "я" * 200]


def plain(tip):
    return QTextDocumentFragment.fromHtml(tip).toPlainText()


@pytest.mark.parametrize("name", NAMES, ids=range(len(NAMES)))
def test_a_name_is_shown_as_it_was_typed(open_table, monkeypatch, name):
    # Middling faces, since a roll for life of 20 would put the hurt one back on their feet.
    monkeypatch.setattr(dice._RANDOM, "randint", lambda _least, most: most // 2)
    table = open_table()
    table.window.campaigns.create(Campaign(name=name))
    for command in (
        AddHero(id="odd", name=name),
        AddHero(id="hurt", name=name),
        AddItem(name=name, kind="weapon", hero="odd", area="equipped", description=name),
        AddItem(name=name, kind="wis_spell", hero="odd", heals="d4"),
        AddFoe(id="foe", name=name, health=99),
        AddCondition(target="odd", name=name),
        AddTimer(name=name),
        Damage(target="hurt", amount=10),
    ):
        assert table.desk.run(command)
    table.press("Space")
    table.drag(table.sheet("odd", "equipped:0"), table.card("foe"))
    table.window.grab()

    assert table.desk.session.path.parent == campaigns_dir()
    assert table.window.windowTitle().startswith(name)
    assert table.window.width() == 1366
    for canvas, key in (table.title("odd", "name"), table.sheet("odd", "equipped:0"), table.card("foe")):
        assert name in plain(canvas.spots[key].tip())
    for canvas in table.window.findChildren(Canvas):
        for spot in canvas.spots.values():
            assert not spot.tip or "\ufffc" not in plain(spot.tip())
            if spot.menu:
                spot.menu(Menu(canvas))

    table.right_click(table.card("foe"))
    victims = QApplication.activePopupWidget().actions()[0].menu().actions()
    assert victims[0].text().replace("&&", "\0").count("&") == 0
    assert victims[0].text().replace("&&", "&").startswith(name[:60])
    QApplication.activePopupWidget().close()

    table.click(table.sheet("hurt", "defense"))
    table.press("Esc")
    table.desk.attempt(table.desk.picks.pick_stat, "hurt", "str")
    settle()
    assert name in table.said
    assert {label.textFormat() for label in table.window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
