from PySide6.QtWidgets import QScrollArea

from companion.exchange.hero_file import read_hero_file
from companion.model.rules.health import Damage
from companion.model.rules.hero_return import HeroFile
from companion.model.state.hero import EMPTY_SLOTS
from companion.ui.tools.hero_files.home import HomeSheet
from companion.ui.tools.hero_files.returning import ReturnDialog
from tests.ui.driver import settle


def test_gear_rearranged_at_home_comes_back_and_tonights_wounds_stay(open_table, tmp_path, monkeypatch):
    path = tmp_path / "Ярополк.hero"
    monkeypatch.setattr("companion.ui.tools.hero_files.transfer.ask_save", lambda *_: path)
    gm = open_table(demo=True)
    gm.click(gm.title("Ярополк", "menu"))
    gm.choose("На бумаг", "Сохранить файл героя")
    gm.desk.run(Damage(target=gm.hero("Ярополк").id, amount=5))

    player = open_table(path=path)
    home = player.dialog(HomeSheet)
    assert home.sheet.spots["str"].looks[:3] == ("СИЛ", "+3", "")
    player.drag((home.sheet, "backpack:0"), (home.sheet, "equipped:9"))
    player.drag((home.sheet, "equipped:1"), (home.pile, ""))
    assert read_hero_file(path).hero.equipped[9].name == "Верёвка"

    before = gm.campaign
    gm.window.campaigns.open_any(path)
    settle()
    dialog = gm.dialog(ReturnDialog)
    assert dialog.found.gear == ["Верёвка: рюкзак → экипировано", "Кинжал: экипировано → общая куча"]
    assert dialog.found.stays == ["Здоровье остаётся 3/10; в файле — 8/10"]
    gm.click(dialog.everything)
    hero = gm.hero("Ярополк")
    assert (hero.equipped[9].name, hero.health, gm.campaign.stash[-1].name) == ("Верёвка", 3, "Кинжал")
    gm.desk.undo()
    assert gm.campaign is before


def test_a_long_list_of_differences_is_shown_whole(open_table, tmp_path):
    gm = open_table(demo=True)
    file = HeroFile.of(gm.hero("Ярополк"))
    at_home = file.hero.but(equipped=EMPTY_SLOTS, backpack=EMPTY_SLOTS, name="Ярик", notes="слово " * 40)
    gm.desk.run(Damage(target=at_home.id, amount=5))
    dialog = ReturnDialog(gm.desk, tmp_path / "a.hero", file.but(hero=at_home))
    dialog.present()
    settle()
    assert sum(map(len, dialog.found)) >= 12
    assert dialog.findChild(QScrollArea).verticalScrollBar().maximum() == 0
