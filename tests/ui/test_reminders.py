from companion.model.rules.health import Damage
from tests.ui.driver import counted


def test_the_last_foes_fall_recalls_the_hidden_loot(table):
    found = counted(table.campaign.stash + table.campaign.scene.loot)
    for foe in table.campaign.scene.targets[:6]:
        assert table.said == ""
        table.desk.run(Damage(target=foe.id, amount=99))
    table.click(table.bubble.buttons[0])
    assert counted(table.campaign.stash) == found


def test_loot_left_behind_can_still_be_given_out(table):
    found = counted(table.campaign.stash + table.campaign.scene.loot)
    table.right_click((table.window.strip, "add"))
    table.choose("Следующая комната")
    table.click(table.bubble.buttons[0])
    assert counted(table.campaign.stash) == found


def test_going_down_past_the_boss_is_pointed_out(table):
    table.right_click((table.window.strip, "add"))
    table.choose("Следующий этаж")
    assert table.said == "Босс этажа 1 не побеждён."
    table.click(table.bubble.buttons[0])
    assert table.campaign.scene.floor == 1


def test_a_potion_on_full_health_is_pointed_out(table):
    table.click(table.item("Зелье лечения", "Ярополк"))
    table.click(table.sheet("Лютик", "health"))
    assert table.said == "Лютик: здоровье и так было полным."


def test_a_roll_is_told_when_neither_tray_nor_log_is_in_sight(table):
    table.docks.tray.close()
    table.docks.log.close()
    table.click(table.sheet("Тихон", "dex"))
    assert table.said == table.last_lines[0]
