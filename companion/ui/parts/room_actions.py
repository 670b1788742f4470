"""The one list of what the GM can do in the room: for the main menu, the strip and the drawer."""

from functools import partial

from companion.model.questions.scene_offers import clearing_the_finished, going_down, going_on, revealing_all
from companion.model.rules.dungeon import RevealLoot
from companion.model.rules.play import Command
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.action import Action, Group, fill_menu
from companion.ui.kit.menu import Menu


def room_actions(desk: Desk) -> list[Action | None]:
    campaign, scene, tools = desk.campaign, desk.campaign.scene, desk.tools

    def offered(text: str, command: Command | None, icon: str, keys: str = "") -> Action:
        return Action(text, lambda: command and desk.run(command), icon, keys, enabled=command is not None)

    return [
        Action(_("Add a foe or a task"), desk.shell.ask_for_foes, "ui/skull", "Ctrl+G"),
        Action(_("New timer…"), tools.new_timer, "ui/timer", "Ctrl+T"),
        Action(_("New ally…"), partial(tools.new_target, "ally"), "ui/user-plus"),
        Action(_("New non-player character…"), partial(tools.new_target, "person"), "ui/user-plus"),
        Action(_("A save or another effect…"), tools.make_up_power, "ui/zap", "Ctrl+R"),
        None,
        offered(_("Reveal all foes and tasks"), revealing_all(scene), "ui/eye"),
        offered(_("Give out the hidden loot"), RevealLoot() if scene.loot else None, "ui/chest"),
        offered(_("Clear fallen foes and finished tasks"), clearing_the_finished(scene), "ui/trash-2"),
        None,
        offered(_("Next room"), going_on(campaign), "ui/play", "Ctrl+Shift+D"),
        offered(_("Next floor"), going_down(campaign), "ui/dungeon"),
        Action(_("A room off this one…"), tools.ask_side_room, "ui/plus"),
        Action(_("New room…"), tools.new_room, "ui/plus"),
    ]


def fill_room_menu(desk: Desk, menu: Menu) -> None:
    fill_menu([Group("", room_actions(desk))], menu)
