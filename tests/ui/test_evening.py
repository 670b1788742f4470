"""A whole evening through the widgets, with real dice: a chest, a fight, a rescue, a boss and a rest."""

from companion.ui.parts.forms.advance import AdvanceForm
from companion.ui.parts.forms.hero import HeroEditor
from companion.ui.parts.forms.target import TargetEditor
from companion.ui.tools.campaigns.forms import NewCampaign

PARTY = ["Аня", "Борис", "Вера", "Глеб", "Даша"]


def make_the_party(table):
    assert table.window.is_welcoming
    table.click((table.window.centralWidget(), "new"))
    form = table.dialog(NewCampaign)
    table.write("Склеп")
    form.heroes.setFocus()
    table.enter(", ".join(PARTY[:4]))
    table.activate(table.window)
    table.press("Ctrl+N")
    table.dialog(HeroEditor)
    table.enter(PARTY[4])
    table.activate(table.window)
    table.click(table.title("Аня", "menu"))
    table.choose("Изменить лист")
    table.dialog(HeroEditor)
    table.enter("сил 3")
    table.activate(table.window)
    assert [hero.name for hero in table.campaign.heroes] == PARTY
    assert table.hero("Аня").stat("str") == 3
    assert table.campaign.options.free_order
    table.take_turns_in_order()
    table.use_real_dice("heroes", "foes")


def open_the_chest(table):
    table.press("Ctrl+G")
    table.enter("сундук 8")
    table.click(table.card("Сундук"))
    table.click(table.sheet("Борис", "dex"))
    table.enter("5")
    assert table.target("Сундук").left == 8
    table.enter("9 4")
    assert table.last_lines[0] == "Борис → Сундук: Ловкость, 12 против 12, поровну — это успех, прогресс 4"
    table.enter("18")
    table.enter("4")
    assert table.target("Сундук").left == 0
    table.press("Ctrl+I")
    for name in ("меч", "кольчуга", "зелье лечения"):
        table.enter(name)
    table.drag(table.item("Меч"), table.sheet("Аня", "equipped:0"))
    table.drag(table.item("Зелье лечения"), table.sheet("Вера", "backpack:0"))
    table.drag(table.item("Кольчуга"), table.title("Глеб", "name"))
    table.double_click(table.item("Кольчуга", "Глеб"))
    table.drag(table.item("Кольчуга", "Глеб"), table.sheet("Аня", "equipped:1"))
    assert [item.name for item in table.hero("Аня").ready_items()] == ["Меч", "Кольчуга"]
    assert not table.campaign.stash


def fight(table):
    table.press("Ctrl+G")
    table.enter("гоблин x2 5 +1 к6")
    table.press("Space")
    table.click(table.item("Меч", "Аня"))
    table.click(table.card("Гоблин 1"))
    table.enter("14 5")
    assert (table.target("Гоблин 1").left, table.hero("Аня").actions) == (0, 1)
    for _hero in PARTY[1:]:
        table.press("Space")
    assert (table.campaign.round.turn, table.window.drawer_page) == ("gm", "foes")
    table.click(table.card("Гоблин 2"))
    table.click(table.sheet("Даша", "defense"))
    table.enter("20 6 7")
    assert table.desk.need.purpose == "dying"
    table.enter("3")
    assert (table.hero("Даша").state, table.hero("Даша").turns_left) == ("dying", 3)


def rescue(table):
    for _turn in PARTY:
        table.press("Space")
    assert table.desk.need.purpose == "life"
    table.enter("7")
    assert table.hero("Даша").turns_left == 2
    table.press("Space")
    table.press("Space")
    table.click(table.sheet("Даша", f"help:{table.hero('Аня').id}"))
    table.enter("15")
    assert table.hero("Даша").state == "stable"
    table.click(table.item("Зелье лечения", "Вера"))
    table.click(table.sheet("Даша", "health"))
    table.enter("4")
    assert (table.hero("Даша").state, table.hero("Вера").actions) == ("up", 2)
    assert not list(table.hero("Вера").items())


def beat_the_boss(table):
    table.click((table.window.strip, "add"))
    table.click(table.window.strip.adding.buttons[0])
    form = table.dialog(TargetEditor)
    table.write("Болотник")
    table.click(form.boss)
    table.click(form.confirm)
    table.activate(table.window)
    table.click(table.title("Аня", "coin"))
    table.drag(table.item("Меч", "Аня"), table.card("Болотник"))
    table.enter("12 3")
    table.click(table.tray("coin"))
    table.enter("9")
    assert table.target("Болотник").left == 0
    assert all(hero.owed == (1,) for hero in table.campaign.heroes)
    table.click(table.sheet("Аня", "advance"))
    form = table.dialog(AdvanceForm)
    form.gift.setText("шлем")
    table.click(form.choice.buttons["str"])
    table.click(form.confirm)
    assert table.hero("Аня").backpack[0].name == "Шлем"
    table.click(table.sheet("Даша", "advance"))
    table.click(table.dialog(AdvanceForm).confirm)
    assert (table.hero("Аня").base["str"], table.hero("Даша").max_health) == (4, 15)


def test_an_evening_is_played_and_found_again_next_week(open_table):
    table = open_table()
    for part in (make_the_party, open_the_chest, fight, rescue, beat_the_boss):
        part(table)
    table.click(table.bar("stop"))
    table.click(table.bar("rest"))
    table.choose("Несколько часов")
    assert all(hero.health == hero.max_health for hero in table.campaign.heroes)
    left, log = table.campaign, list(table.desk.session.all_entries())
    table.close()

    next_week = open_table()
    assert next_week.campaign == left
    assert list(next_week.desk.session.all_entries()) == log
    assert next_week.desk.settings.table_rolls == ["heroes", "foes"]
    recap = [logged.line.text for logged in next_week.docks.log.view.lines if not logged.number]
    assert recap[0] == "В прошлый раз" and "Ждут развития: Борис, Вера, Глеб" in recap
