"""An editor sends only what the user changed, onto the thing as it is by then."""

import pytest

from companion.exchange.library import Library
from companion.model.rules.dungeon import EditScene, EnterScene, SetLootTable
from companion.model.rules.gear import AddItem, EditItem, RemoveItem
from companion.model.rules.targets import AddFoe, AddTask, EditTarget
from companion.model.rules.timers import AddTimer
from companion.model.rules.use_commands import UseItem
from companion.model.state.item import ItemSpec
from companion.model.state.power import Power
from companion.model.state.scene import LootRow
from companion.ui.kit.controls import Button
from companion.ui.parts.autosave import merge_lines
from companion.ui.parts.forms.editor import Editor
from companion.ui.parts.forms.item import ItemEditor
from companion.ui.parts.forms.target import TargetEditor
from companion.ui.tools.dungeon.dialog import DungeonDialog


def item_now(table):
    return table.campaign.locate("it").item


def open_item(table, **fields):
    table.desk.session.perform(AddItem(id="it", name="Бинты", hero="lyutik", area="equipped", **fields))
    table.desk.tools.edit_item(item_now(table))
    return table.dialog(ItemEditor)


def rename(table, editor, name):
    editor.name.setText(name)
    table.click(editor.confirm)


def test_a_use_stays_spent_when_the_item_is_renamed(table):
    editor = open_item(table, kind="consumable", uses=3, heals="d4")
    table.desk.session.perform(UseItem(item="it"), [2])
    rename(table, editor, "Повязка")
    assert (item_now(table).name, item_now(table).uses) == ("Повязка", 2)


def test_fields_that_the_form_lacks_and_other_bonuses_survive(table):
    editor = open_item(table, charges=4, bonuses={"str": 1, "wis": 1})
    table.desk.session.perform(
        EditItem(item="it", to=item_now(table).as_spec().but(bonuses={"str": 2, "wis": 1}))
    )
    editor.bonuses.steppers["dex"].number.setValue(1)
    editor.bonuses.steppers["wis"].number.setValue(0)
    table.click(editor.confirm)
    assert (item_now(table).charges, item_now(table).bonuses) == (4, {"str": 2, "dex": 1})


def test_an_untouched_editor_makes_no_step(table):
    editor = open_item(table, kind="weapon")
    before = table.campaign
    table.click(editor.confirm)
    assert table.campaign is before


def test_an_editor_whose_item_is_gone_says_so_and_keeps_the_text(table):
    editor = open_item(table)
    table.desk.session.perform(RemoveItem(item="it"))
    rename(table, editor, "Повязка")
    assert editor.isVisible() and editor.problem.text() and editor.name.text() == "Повязка"


@pytest.mark.parametrize(
    "adding",
    [AddFoe(id="it", name="Огр", health=9, damage="2d6", actions=2), AddTask(id="it", name="Люк", effort=9)],
)
def test_a_foe_or_a_task_keeps_newer_changes_even_in_a_scene_left(table, adding):
    scene = table.campaign.current
    table.desk.session.perform(adding)
    table.desk.tools.edit_target(table.target("it"))
    editor = table.dialog(TargetEditor)
    table.desk.session.perform(EditTarget(target="it", total=20, description="новое"))
    newer = table.target("it")
    table.desk.session.perform(EnterScene(scene=table.campaign.scenes[1].id))
    rename(table, editor, "Иное")
    assert table.campaign.target("it", scene) == newer.but(name="Иное")


@pytest.mark.parametrize("owner", ["foe", "timer", "item"])
def test_no_button_is_cut_beside_an_effect_of_two_lines(table, owner):
    power = Power(name="Огненное дыхание старого змея", at="all", save="dex", half=True, damage="2d6")
    session, tools = table.desk.session, table.desk.tools
    if owner == "foe":
        session.perform(AddFoe(id="it", name="Змей", health=9, powers=(power,)))
        tools.edit_target(table.target("it"))
    elif owner == "timer":
        session.perform(AddTimer(name="Вода", rounds=2, power=power))
        tools.edit_timer(table.campaign.scene.timers[-1])
    else:
        open_item(table, power=power)
    editor = table.dialog(Editor)
    assert editor.powers.sentences[0].text().count("\n") == 1
    buttons = filter(Button.isVisible, editor.findChildren(Button))
    assert [one.text() for one in buttons if one.size().expandedTo(one.sizeHint()) != one.size()] == []


def test_a_loot_row_keeps_its_new_weight_and_place(table):
    chalk, rope = LootRow(item=ItemSpec(name="Мел", charges=2)), LootRow(item=ItemSpec(name="Верёвка"))
    table.desk.session.perform(SetLootTable(id="it", name="Хлам", rows=(chalk,)))
    table.press("Ctrl+D")
    page = table.dialog(DungeonDialog).loot_page
    page.show_table(table.campaign.loot_table("it"))
    page.rows.row_at(0).edit()
    editor = table.dialog(ItemEditor)
    table.desk.session.perform(SetLootTable(id="it", name="Хлам", rows=(rope, chalk.but(weight=5))))
    rename(table, editor, "Уголь")
    coal = LootRow(weight=5, item=ItemSpec(name="Уголь", charges=2))
    assert table.campaign.loot_table("it").rows == (rope, coal)


def test_a_library_item_keeps_what_an_import_changed_meanwhile(table):
    Library().save([ItemSpec(name="Ляпис")])
    table.press("Ctrl+L")
    table.write("ляпис")
    table.docks.extras["library"].list.row_at(0).edit()
    editor = table.dialog(ItemEditor)
    Library().save([ItemSpec(name="Ляпис", description="синий")])
    rename(table, editor, "Лазурит")
    assert Library().things == (ItemSpec(name="Лазурит", description="синий"),)


def test_the_two_forms_for_a_scenes_notes_keep_each_others_text(table):
    table.desk.session.perform(EditScene(notes="Сыро."))
    form = table.room(secrets=True)
    form.notes.appendPlainText("Крысы.")
    table.window.tools.open_dungeon()
    page = table.dialog(DungeonDialog).scene_page
    page.name.setText("Погреб")
    page.notes.appendPlainText("Ловушка.")
    page.commit()
    page.notes.appendPlainText("Клад.")
    table.desk.keep_typed()
    page.commit()
    assert table.campaign.scene.name == "Погреб"
    assert sorted(table.campaign.scene.notes.splitlines()) == ["Клад.", "Крысы.", "Ловушка.", "Сыро."]


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("", "a", "b", "ab"),
        ("ab", "Ab", "abc", "Abc"),
        ("a", "ab", "A", "Ab"),
        ("abc", "ac", "abcd", "acd"),
        ("a", "x", "y", "xy"),
        ("a", "ab", "ab", "ab"),
    ],
)
def test_two_edits_of_a_text_merge_by_lines(base, mine, theirs, merged):
    assert merge_lines(*map("\n".join, (base, mine, theirs))) == "\n".join(merged)
