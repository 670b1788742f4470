import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from companion.model.rules.gear import AddItem, MoveItem
from companion.model.rules.play import refusal_of
from companion.ui.parts.forms.icon_picker import IconGrid
from companion.ui.parts.forms.item import ItemEditor


def names(slots):
    return [item and item.name for item in slots]


def test_a_taken_slot_swaps(table):
    table.drag(table.item("Лом", "Ярополк"), table.item("Рубин", "Тихон"))
    assert table.hero("Ярополк").backpack[1].name == "Рубин"
    assert table.hero("Тихон").backpack[3].name == "Лом"


def test_to_and_from_the_stash(table):
    table.drag(table.item("Шлем", "Ярополк"), (table.docks.stash.pile, ""))
    assert table.hero("Ярополк").defense == 12
    table.drag(table.item("Шлем"), table.sheet("Лютик", "equipped:9"))
    assert table.hero("Лютик").defense == 11


def test_a_wis_spell_is_absorbed_and_then_says_why_it_stays(table):
    table.drag(table.item("Зоркость"), table.sheet("Тихон", "backpack:0"))
    assert names(table.hero("Тихон").absorbed) == ["Зоркость"]
    before = table.campaign
    table.drag(table.item("Зоркость", "Тихон"), table.sheet("Лютик", "backpack:9"))
    assert table.campaign is before
    assert "Зоркость" in table.said


@pytest.mark.parametrize(
    ("name", "owner"), [("Топор", "Тихон"), ("Кожаная куртка", "Тихон"), ("Копьё", None)]
)
def test_the_slots_that_light_up_are_those_that_the_model_accepts(table, name, owner):
    lights = {}

    def look():
        for hero_id, dock in table.docks.heroes.items():
            for area in ("equipped", "backpack"):
                for slot in range(10):
                    move = MoveItem(item=table.desk.dragged.id, hero=hero_id, area=area, slot=slot)
                    legal = refusal_of(table.campaign, move) is None
                    lights[hero_id, area, slot] = (dock.sheet.spots[f"{area}:{slot}"].looks[1], legal)

    table.drag(table.item(name, owner), table.sheet("Лютик", "backpack:9"), look, cancel=True)
    assert set(lights.values()) == {("legal", True), ("barred", False)}
    assert table.docks.heroes["tikhon"].sheet.spots["equipped:9"].looks[1] == ""


def test_a_fourth_weapon_says_why_and_offers_a_swap(table):
    told = []
    table.drag(
        table.item("Топор", "Тихон"), table.sheet("Тихон", "equipped:9"), lambda: told.append(table.said)
    )
    assert told == ["Тихон: уже экипировано три оружия."]
    ways = [button.text() for button in table.bubble.buttons]
    assert ways == ["Заменить «Короткий лук»", "Заменить «Кинжал»", "Заменить «Праща»", "В общую кучу"]
    table.click(table.bubble.buttons[2])
    assert (table.hero("Тихон").equipped[2].name, table.hero("Тихон").backpack[0].name) == ("Топор", "Праща")


def test_a_cancelled_drag_or_one_onto_itself_changes_nothing(table):
    crowbar = table.item("Лом", "Ярополк")
    table.drag(crowbar, table.sheet("Тихон", "backpack:9"), cancel=True)
    table.drag(crowbar, crowbar)
    table.drag(table.item("Копьё"), (table.docks.stash.pile, ""))
    table.drag(table.item("Кинжал", "Ярополк"), table.sheet("Ярополк", "str"))
    assert table.desk.session.game.last_step is None


def test_deleting_one_of_two_like_potions_leaves_the_other(table):
    for slot in (8, 9):
        table.desk.session.perform(AddItem(name="Эликсир", kind="consumable", hero="lyutik", slot=slot))
    table.right_click(table.sheet("Лютик", "backpack:9"))
    table.choose("Удалить")
    assert names(table.hero("Лютик").backpack[8:]) == ["Эликсир", None]


def test_in_rounds_a_packed_potion_costs_two_actions_one_undo_and_no_slot(table):
    while None in table.hero("Забава").equipped:
        table.desk.run(
            AddItem(name=f"Камень {table.desk.session.game.last_number}", hero="zabava", area="equipped")
        )
    table.press("Space")
    before = table.campaign
    table.right_click(table.item("Зелье лечения", "Забава"))
    table.choose("Достать и использовать")
    assert (table.hero("Забава").actions, table.hero("Забава").health) == (2, 10)
    table.press("Ctrl+Z")
    assert table.campaign == before


def test_a_drag_has_a_menu_twin_and_a_keyboard_twin(table):
    table.right_click(table.item("Лом", "Ярополк"))
    table.choose("Отдать", "Лютик")
    assert "Лом" in names(table.hero("Лютик").backpack)
    table.click(table.item("Верёвка", "Ярополк"))
    table.press("Down")
    table.press("Shift+Return")
    assert "Паёк" in names(table.hero("Ярополк").equipped)


def test_a_new_items_kind_follows_its_name_until_one_is_chosen(table):
    table.right_click(table.sheet("Лютик", "backpack:9"))
    table.choose("Новый предмет")
    editor = table.dialog(ItemEditor)
    table.write("арбалет")
    assert (editor.kind.value(), editor.stat.value(), editor.icon.shown) == ("weapon", "dex", "crossbow")
    table.click(editor.kind.buttons["tool"])
    table.write(" с крюком")
    table.click(editor.icon)
    table.click((editor.findChild(IconGrid), "broadsword"))
    table.click(editor.confirm)
    made = table.hero("Лютик").backpack[9]
    assert (made.name, made.kind, made.icon) == ("арбалет с крюком", "tool", "broadsword")


def test_an_item_saved_unedited_keeps_all_that_it_had(table):
    for item in list(table.campaign.items()):
        saved = []
        editor = ItemEditor(table.window, item.as_spec, saved.append)
        editor.submit()
        ignored = {"icon": None, "stat": item.usual_stat}
        assert saved[0].but(**ignored) == item.as_spec().but(**ignored)
        assert saved[0].usual_stat == item.usual_stat
        editor.close()


def test_an_edit_cannot_make_a_fourth_weapon(table):
    table.right_click(table.item("Отмычки", "Тихон"))
    table.choose("Изменить")
    editor = table.dialog(ItemEditor)
    table.click(editor.kind.buttons["weapon"])
    table.click(editor.confirm)
    assert editor.problem.text() == "Тихон: уже экипировано три оружия."


def test_the_wheel_changes_no_number(table):
    editor = ItemEditor(table.window, None, print)
    editor.present()
    number = editor.bonuses.steppers["str"].number
    number.setFocus()
    keys = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(number, QWheelEvent(QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, 120), *keys))
    assert number.value() == 0


def test_a_kit_is_typed_in_one_go_with_its_numbers(table):
    table.click(table.sheet("Лютик", "equipped:2"))
    table.enter("молот к8")
    table.enter("кольчуга +3, мел")
    table.enter("брошь +1")
    hero = table.hero("Лютик")
    assert names(hero.equipped[2:6]) == ["Молот", "Кольчуга +3", "Мел", "Брошь +1"]
    assert (hero.equipped[2].die, hero.defense) == (8, 13)
    assert table.said.startswith("Не действует, остаётся текстом: «+1»")


def test_an_ally_gives_a_dying_hero_their_own_potion(table):
    potion = table.hero("Ярополк").equipped[4]
    table.click(table.sheet("Ярополк", "health"))
    table.enter("8")
    table.click(table.sheet("Ярополк", "helpers"))
    table.choose("Мирослава: Взять и дать: Зелье лечения (Ярополк)")
    assert table.hero("Ярополк").state == "up"
    assert table.campaign.find_item(potion.id) is None
