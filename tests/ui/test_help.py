from PySide6.QtGui import QKeySequence

from companion.ui.kit.action import each_action
from companion.ui.shell.action_table import action_groups
from companion.ui.tools.about import About
from companion.ui.tools.palette import Palette
from companion.ui.tools.rules import RulesDialog


def test_the_rules_are_searched_and_an_option_is_a_command(table):
    table.press("F1")
    rules = table.dialog(RulesDialog)
    table.write("МОНЕТК")
    assert {"K1", "K2", "K3"} <= {rule.code for rule, row in rules.rows.items() if row.isVisible()}
    assert not any(row.isVisible() for rule, row in rules.rows.items() if rule.code == "C1")
    rules.search.clear()
    table.click(rules.which.buttons["options"])
    table.click(rules.switches["tie_succeeds"])
    assert table.docks.heroes["yaropolk"].sheet.spots["str"].looks[2] == "10+"
    table.desk.undo()
    assert rules.switches["tie_succeeds"].isChecked()


def test_the_palette_finds_an_action_with_its_shortcut_on_the_wrong_layout(table):
    table.press("Ctrl+K")
    palette = table.dialog(Palette)
    table.write("gjdscbnm")
    keys = QKeySequence("Ctrl+Up").toString(QKeySequence.SequenceFormat.NativeText)
    assert (palette.list.current.title, palette.list.current.tail) == ("Повысить сложность", keys)
    table.enter()
    assert table.campaign.scene.difficulty == 13


def test_the_palette_finds_a_heros_check(table):
    table.press("Ctrl+K")
    table.dialog(Palette)
    table.enter("тих ловк")
    assert table.last_lines[0].startswith("Тихон: Ловкость")


def test_no_two_actions_share_a_shortcut(table):
    keys = [key for _group, action in each_action(action_groups(table.window)) for key in action.keys.split()]
    assert len(keys) == len({QKeySequence(key).toString() for key in keys}) > 15


def test_the_about_box_shows_the_licences(table):
    table.click(table.bar("menu"))
    table.choose("О программе")
    about = table.dialog(About)
    about.notices.choose([row.title for row in about.notices.rows].index("Inter-OFL"))
    assert "OPEN FONT LICENSE" in about.text.toPlainText()
