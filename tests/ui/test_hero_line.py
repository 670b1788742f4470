"""A hero is one typed line, and their gear another."""

from PySide6.QtWidgets import QApplication

from companion.model.rules.party import AddHero, EditHero
from companion.ui.parts.forms.hero import HeroEditor
from companion.ui.parts.library.completion import Completion


def names(items):
    return [item.name for item in items if item]


def open_form(table, hero=None):
    table.desk.tools.edit_hero(hero)
    return table.dialog(HeroEditor)


def test_a_hero_with_stats_and_gear_takes_three_inputs_and_one_undo(table):
    before = table.campaign
    table.press("Ctrl+N")
    table.dialog(HeroEditor)
    table.write("Мирон сил 3 лов 2 тел 1 здоровье 12")
    table.press("Tab")
    table.enter("меч, щит, кольчуга, верёвка, 2 зелья лечения")
    hero = table.hero("Мирон")
    assert table.inputs == 3
    assert (hero.base, hero.health, hero.max_health) == ({"str": 3, "dex": 2, "con": 1}, 12, 12)
    assert names(hero.equipped) == ["Меч", "Щит", "Кольчуга"]
    assert [(item.name, item.uses) for item in hero.backpack if item] == [
        ("Верёвка", 1),
        ("Зелье лечения", 2),
    ]
    assert isinstance(table.desk.session.game.last_step.command.commands[0], AddHero)
    table.desk.undo()
    assert table.campaign == before


def test_the_steppers_follow_the_line_and_have_the_last_word(table):
    form = open_form(table)
    strength, dexterity = (form.stats.steppers[stat].number for stat in ("str", "dex"))
    dexterity.setValue(1)
    table.write("Мирон сил 3 лов 2")
    assert (strength.value(), dexterity.value()) == (3, 2)
    assert form.understood.text() == "«Мирон»: Сила +3, Ловкость +2"
    strength.stepUp()
    for _letter in " лов 2":
        table.press("Backspace")
    assert form.understood.text() == "«Мирон»: Сила +4"
    table.press("Return")
    assert table.hero("Мирон").base == {"str": 4, "dex": 1}


def test_an_unclear_line_makes_no_hero_and_stays(table):
    before, form = table.campaign, open_form(table)
    table.enter("Мирон сил 3 сил 2")
    assert table.campaign is before and form.name.text() == "Мирон сил 3 сил 2"
    assert form.problem.text() == "«сил 2»: это уже указано. Оставьте одно из двух."


def test_stats_alone_make_no_new_hero(table):
    before, form = table.campaign, open_form(table)
    table.enter("сил 3")
    assert table.campaign is before and form.isVisible() and form.problem.text()


def test_stats_alone_keep_the_name_and_what_changed_meanwhile(table):
    table.desk.session.perform(AddHero(id="it", name="Страж 2", stats={"con": 1}))
    form = open_form(table, "it")
    assert QApplication.focusWidget() is form.name
    table.desk.session.perform(EditHero(hero="it", name="Страж", stats={"wis": 2}))
    table.enter("сил 3")
    assert (table.hero("it").name, table.hero("it").base) == ("Страж", {"con": 1, "wis": 2, "str": 3})


def test_a_click_on_an_offer_of_gear_does_not_send_the_form(table):
    form = open_form(table)
    table.write("Мирон")
    table.press("Tab")
    table.write("щит, алеб")
    table.click((form.findChild(Completion).popup(), "row:0"))
    assert form.isVisible() and form.gear.text() == "щит, Алебарда"


def test_gear_that_could_not_be_equipped_is_told_of(table):
    open_form(table)
    table.write("Мирон")
    table.press("Tab")
    table.enter("меч, топор, лук, кинжал")
    assert table.said.endswith("В рюкзак: Кинжал.")
