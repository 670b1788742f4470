"""Editors show the rarer fields only when they are asked for, or hold something."""

import pytest
from PySide6.QtWidgets import QApplication

from companion.exchange.library import Library
from companion.model.rules.gear import AddItem, EditItem
from companion.model.rules.timers import AddTimer
from companion.model.state.condition import ConditionSpec
from companion.model.state.item import ItemSpec
from companion.model.state.power import Power
from companion.model.state.scene import FoeSpec
from companion.ui.parts.forms.condition import ConditionForm
from companion.ui.parts.forms.item import ItemEditor
from companion.ui.parts.forms.power import PowerEditor
from companion.ui.parts.forms.target import TargetEditor
from companion.ui.parts.forms.timer import TimerEditor, ask_timer
from tests.ui.driver import settle

HINDERS = Power(at="all", condition=ConditionSpec(name="Трудно", checks="hard", until="scene"))


def item_now(table):
    return table.campaign.locate("it").item.as_spec()


def open_item(table, **fields):
    table.desk.session.perform(AddItem(id="it", name="Вещица", **fields))
    table.desk.tools.edit_item(table.campaign.locate("it").item)
    return table.dialog(ItemEditor)


def ask_for(table, form, title):
    table.click(form.more)
    if QApplication.activePopupWidget():  # The only field that is left needs no menu.
        table.choose(title)
    table.activate(form)


def rare_rows(editor):
    return [name for name in ("lore", "refill", "ammo", "unknown") if getattr(editor, name).isVisible()]


def test_an_items_rare_fields_come_one_by_one(table):
    editor = open_item(table)
    assert rare_rows(editor) == []
    ask_for(table, editor, "Боеприпасы")
    table.write("Стрелы")
    assert rare_rows(editor) == ["ammo"]
    ask_for(table, editor, "Антураж")
    table.write("Поёт.")
    ask_for(table, editor, "Не опознан")
    ask_for(table, editor, "Восполнение зарядов")
    table.click(editor.refill.buttons["rest"])
    assert not editor.more.isVisible()
    table.click(editor.confirm)
    assert item_now(table) == ItemSpec(
        name="Вещица", ammo="Стрелы", lore="Поёт.", unknown=True, refill="rest"
    )


def test_fields_that_are_set_are_shown_and_can_be_cleared(table):
    editor = open_item(
        table, ammo="Стрелы", lore="Поёт.", unknown=True, refill="scene", charges=1, max_charges=3
    )
    assert rare_rows(editor) == ["lore", "refill", "ammo", "unknown"]
    assert (editor.charges.value(), editor.max_charges.value()) == (1, 3)
    table.click(editor.refill.buttons[""])
    editor.ammo.clear()
    table.click(editor.confirm)
    assert item_now(table) == ItemSpec(name="Вещица", lore="Поёт.", unknown=True, charges=1)


def test_a_new_refill_fills_to_the_charges_that_the_item_has(table):
    editor = open_item(table, charges=4)
    ask_for(table, editor, "Восполнение зарядов")
    table.click(editor.refill.buttons["scene"])
    table.click(editor.confirm)
    assert item_now(table) == ItemSpec(name="Вещица", charges=4, max_charges=4, refill="scene")


def test_a_thing_that_becomes_a_consumable_loses_its_refill(table):
    editor = open_item(table, refill="rest", charges=2)
    table.click(editor.kind.buttons["consumable"])
    table.click(editor.confirm)
    assert item_now(table) == ItemSpec(name="Вещица", kind="consumable", icon="potion-ball")


def test_the_fullest_item_form_can_fit_a_small_laptop(table):
    rare = {"ammo": "Стрелы", "lore": "Поёт.", "unknown": True, "refill": "rest", "secret": "Проклят."}
    editor = open_item(table, kind="weapon", uses=2, power=HINDERS, **rare)
    table.click(editor.unfold)
    assert editor.minimumSizeHint().height() <= 688 - 36


def test_a_form_that_grows_stays_on_the_screen(table):
    editor = open_item(table)
    bottom = editor.screen().availableGeometry().bottom()
    editor.move(editor.x(), bottom - editor.frameGeometry().height())
    ask_for(table, editor, "Антураж")
    assert editor.geometry().bottom() <= bottom


@pytest.mark.parametrize(("typed", "count"), [("-20", 20), ("+5", 45), ("35-20", 15), ("7", 7)])
def test_a_count_takes_a_change_of_what_the_stack_has_by_then(table, typed, count):
    editor = open_item(table, uses=35)
    editor.count.field.setText(typed)
    table.desk.session.perform(EditItem(item="it", to=item_now(table).but(uses=40)))
    table.click(editor.confirm)
    assert item_now(table).uses == count


@pytest.mark.parametrize("typed", ["-36", "-35", "много"])
def test_a_count_that_cannot_be_is_explained_in_the_form(table, typed):
    editor = open_item(table, uses=35)
    editor.count.field.setText(typed)
    table.click(editor.confirm)
    assert editor.isVisible() and editor.problem.text() and item_now(table).uses == 35


def test_an_ally_is_made_and_edited_and_is_no_boss(table):
    table.desk.tools.new_target("ally")
    editor = table.dialog(TargetEditor)
    assert not editor.boss.isVisible() and not editor.lore.isVisible()
    table.enter("Шарик")
    table.activate(table.window)
    table.desk.tools.edit_target(table.target("Шарик"))
    editor = table.dialog(TargetEditor)
    ask_for(table, editor, "Антураж")
    table.write("Лает.")
    table.click(editor.confirm)
    assert table.target("Шарик").as_spec().but(icon=None) == FoeSpec(name="Шарик", ally=True, lore="Лает.")


def test_the_librarys_ally_stays_one_when_edited_and_brought_in(table):
    Library().save([FoeSpec(name="Шарик", ally=True, lore="Лает.")])
    table.press("Ctrl+L")
    table.write("шарик")
    rows = table.docks.extras["library"].list
    rows.row_at(0).edit()
    editor = table.dialog(TargetEditor)
    editor.health.number.setValue(7)
    table.click(editor.confirm)
    rows.row_at(0).choose()
    assert table.target("Шарик").as_spec() == FoeSpec(name="Шарик", health=7, ally=True, lore="Лает.")


def test_a_trap_names_its_nameless_condition(table):
    table.desk.tools.new_target("task")
    editor = table.dialog(TargetEditor)
    editor.powers.hold([HINDERS])
    table.enter("Смола")
    assert table.target("Смола").powers[0].condition.name == "Смола"


def prepared_timer(table):
    return table.campaign.scene_by_id("granary").timers[-1]


def edit_prepared_timer(table):
    table.desk.tools.edit_timer(prepared_timer(table), "granary")
    return table.dialog(TimerEditor)


def test_a_timer_prepared_with_no_rounds_asks_for_no_die(table):
    table.use_real_dice("heroes", "foes")
    editor = ask_timer(table.desk, "granary", "Обряд")
    ask_for(table, editor, "Враг или задача, которые его остановят")
    table.click(editor.ends_with.button)
    table.choose("Волк")
    table.click(editor.confirm)
    timer = prepared_timer(table)
    assert (timer.name, timer.rounds, timer.unrolled, timer.ends_with) == ("Обряд", "d4", True, "s21")


@pytest.mark.parametrize(
    ("typed", "stored"), [("d6", ("d6", True, 0)), ("2к4", ("2d4", True, 0)), ("3", (None, False, 3))]
)
def test_a_waiting_timer_keeps_its_dice_until_they_are_changed(table, typed, stored):
    table.desk.session.perform(AddTimer(name="Обряд", rounds="d6", scene="granary"))
    editor = edit_prepared_timer(table)
    assert editor.rounds.text() == "d6"
    editor.name.setText("Ритуал")
    editor.rounds.setText(typed)
    table.click(editor.confirm)
    timer = prepared_timer(table)
    assert (timer.name, timer.rounds, timer.unrolled, timer.left) == ("Ритуал", *stored)


def test_a_timer_names_its_nameless_condition_only_while_it_is_in_sight(table):
    editor = ask_timer(table.desk, "granary", "Обряд")
    editor.powers.hold([HINDERS])
    table.click(editor.confirm)
    assert prepared_timer(table).power.condition.name == "Обряд"
    editor = edit_prepared_timer(table)
    editor.hidden.click()
    table.click(editor.confirm)
    assert prepared_timer(table).power == HINDERS


def open_condition(table):
    table.desk.tools.add_condition("tikhon")
    return table.dialog(ConditionForm)


def last_condition(table):
    return ConditionSpec(**table.hero("tikhon").conditions[-1].spec_fields())


@pytest.mark.parametrize(("rounds", "until"), [(None, None), (2, "scene")])
def test_a_condition_with_rounds_ends_with_the_room(table, rounds, until):
    form = open_condition(table)
    table.write("хромота")
    form.rounds.number.setValue(rounds or 0)
    assert not form.typed.until.isVisible() and not form.typed.text.isVisible()
    table.click(form.confirm)
    assert last_condition(table) == ConditionSpec(name="Хромота", rounds=rounds, until=until)


def test_a_conditions_ending_and_words_may_be_chosen_before_or_after_its_line(table):
    form = open_condition(table)
    ask_for(table, form, "Когда кончится состояние")
    table.click(form.typed.until.buttons["rest"])
    form.typed.setFocus()
    table.write("хромота")
    ask_for(table, form, "Особые правила состояния")
    table.write("Не бегает")
    assert form.typed.field.text() == "«Хромота»: до отдыха, «Не бегает»"
    table.click(form.confirm)
    assert last_condition(table) == ConditionSpec(name="Хромота", until="rest", text="Не бегает")


def test_the_condition_form_grows_with_what_it_understood(table):
    form = open_condition(table)
    table.write(
        "путы: всё трудно, легко попасть, ловкость -2, к4 урона за раунд, 3 раунда, до отдыха, «Крепкие»"
    )
    settle()
    label, until = form.typed.understood, form.typed.until
    assert label.height() >= label.heightForWidth(label.width()) > label.fontMetrics().height()
    assert form.typed.rect().contains(label.geometry()) and until.height() >= until.sizeHint().height()


@pytest.mark.parametrize("until", [None, "scene", "rest", "source"])
def test_a_powers_condition_keeps_its_ending_when_the_sentence_is_edited(table, until):
    power = Power(save="con", condition=ConditionSpec(name="Порча", until=until, text="Не спит"))
    saved = []
    PowerEditor(table.window, power, saved.append).present()
    editor = table.dialog(PowerEditor)
    assert editor.condition.until.isVisible() == (until != "scene")
    table.press("End")
    table.enter(", на всех")
    assert saved == [power.but(at="all")]
