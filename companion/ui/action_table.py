"""Everything that the main menu, the shortcuts and the palette can do, as it stands now."""

from functools import partial
from typing import TYPE_CHECKING

from companion.model.basics.values import MAX_DIFFICULTY
from companion.model.rules.dungeon import RevealLoot
from companion.model.rules.health import Rest
from companion.model.rules.rounds import NextTurn, StartRounds, StopRounds
from companion.model.rules.table import SetDifficulty
from companion.text.language import LANGUAGES, _, language
from companion.ui import tools
from companion.ui.action import Action, Group
from companion.ui.heroes import menus as hero_menus
from companion.ui.look.theme import theme_name
from companion.ui.scene import menus as scene_menus

if TYPE_CHECKING:
    from companion.ui.desk import Desk


def pass_turn(desk: "Desk") -> None:
    if desk.pending and isinstance(desk.pending.command, NextTurn | StartRounds):
        desk.window.ask_for_faces()
        desk.say(_("First the roll for life: type its d20, or press Enter."), look="notice")
    elif desk.may_move_on():
        desk.run(NextTurn() if desk.campaign.round else StartRounds())


def shift_difficulty(desk: "Desk", step: int) -> None:
    value = desk.campaign.scene.difficulty + step
    if 1 <= value <= MAX_DIFFICULTY:
        desk.run(SetDifficulty(value=value))


def open_rules(desk: "Desk") -> None:
    from companion.ui.help.rules import RulesDialog

    desk.show_one(RulesDialog, partial(RulesDialog, desk))


def open_palette(desk: "Desk") -> None:
    from companion.ui.help.palette import Palette

    desk.show_one(Palette, partial(Palette, desk))


def open_about(desk: "Desk") -> None:
    from companion.ui.help.about import About

    desk.show_one(About, partial(About, desk.window))


def _campaigns(desk: "Desk") -> Group:
    keeper, is_open = desk.window.keeper, desk.session.path is not None
    actions = [
        Action(_("New campaign…"), keeper.ask_new, "ui/plus"),
        Action(_("All campaigns…"), keeper.show_list, "ui/folder-open", "Ctrl+O"),
        Action(_("Open a file…"), keeper.ask_file, None, "Ctrl+Shift+O"),
        Action(_("Open the sample"), keeper.open_sample),
        None,
        Action(_("Rename…"), keeper.ask_name, "ui/pencil", enabled=is_open),
        Action(_("Duplicate"), keeper.duplicate, "ui/copy", enabled=is_open),
        Action(_("Export to one file…"), keeper.export, "ui/upload", enabled=is_open),
        Action(_("Backups…"), keeper.show_backups, "ui/history", enabled=is_open),
    ]
    return Group(_("Campaign"), actions, "ui/folder-open", keeper.add_recent_entries)


def _play(desk: "Desk") -> Group:
    campaign, window = desk.campaign, desk.window
    turn = _("Next turn") if campaign.round else _("Start rounds")
    actions = [
        Action(turn, partial(pass_turn, desk), "ui/play", "Space"),
        Action(_("Stop rounds"), desk.runner(StopRounds()), "ui/square", enabled=bool(campaign.round)),
        None,
        Action(_("Easy roll"), lambda: desk.aiming.toggle("easy"), None, "Ctrl+E"),
        Action(_("Hard roll"), lambda: desk.aiming.toggle("hard"), None, "Ctrl+H"),
        Action(_("Drop the picks"), lambda: desk.aiming.escape(), None, "Esc"),
        Action(_("Volley…"), partial(scene_menus.open_volley, desk), "ui/swords", "Ctrl+B"),
        None,
        Action(_("A few hours' rest"), desk.runner(Rest(length="hours")), "ui/rest"),
        Action(_("A few days' rest"), desk.runner(Rest(length="days")), "ui/sleep"),
        None,
        Action(_("New hero…"), partial(hero_menus.edit_hero, desk), "ui/user-plus", "Ctrl+N"),
        Action(_("New item"), window.type_item, "ui/chest", "Ctrl+I"),
        Action(_("Search the log…"), window.docks.log.open_search, "ui/search", "Ctrl+F"),
    ]
    return Group(_("Play"), actions, "ui/d20")


def _scene(desk: "Desk") -> Group:
    actions = [
        Action(_("A new foe or task"), desk.window.type_target, "ui/skull", "Ctrl+G"),
        Action(_("New timer…"), partial(scene_menus.new_timer, desk), "ui/timer", "Ctrl+T"),
        Action(_("The GM's notes…"), partial(scene_menus.open_notes, desk), "ui/sticky-note"),
        Action(
            _("Give out the hidden loot"),
            desk.runner(RevealLoot()),
            "ui/chest",
            enabled=bool(desk.campaign.scene.loot),
        ),
        None,
        Action(_("Raise the difficulty"), partial(shift_difficulty, desk, 1), "ui/plus", "Ctrl+Up"),
        Action(_("Lower the difficulty"), partial(shift_difficulty, desk, -1), "ui/minus", "Ctrl+Down"),
        Action(_("Next floor"), partial(scene_menus.go_down, desk), "ui/dungeon"),
    ]
    return Group(_("Scene"), actions, "ui/swords")


def _view(desk: "Desk") -> Group:
    window = desk.window
    themes = {"light": _("Light theme"), "dark": _("Dark theme")}
    actions: list[Action | None] = [
        *(
            Action(name, partial(window.switch, language=code), checked=code == language())
            for code, name in LANGUAGES.items()
        ),
        None,
        *(
            Action(name, partial(window.switch, theme=key), checked=key == theme_name())
            for key, name in themes.items()
        ),
        Action(_("Language and theme as in the system"), partial(window.switch, "", "")),
        None,
        Action(_("Full screen"), window.toggle_full_screen, None, "F11", checked=window.isFullScreen()),
    ]
    if not window.is_welcoming:
        docks = window.docks
        actions += [
            Action(_("Lock the layout"), docks.toggle_lock, checked=desk.settings.locked),
            Action(_("Reset the layout"), docks.reset),
        ]
    return Group(
        _("View"), actions, "ui/eye", None if window.is_welcoming else window.docks.add_panel_entries
    )


def action_groups(desk: "Desk") -> list[Group]:
    game, playing = desk.session.game, not desk.window.is_welcoming
    history = [
        Action(_("Undo"), desk.undo, "ui/undo-2", "Ctrl+Z", enabled=bool(game.last_step or desk.pending)),
        Action(_("Redo"), desk.redo, "ui/redo-2", "Ctrl+Y Ctrl+Shift+Z", enabled=bool(game.next_step)),
        Action(_("Find any command…"), partial(open_palette, desk), "ui/search", "Ctrl+K"),
    ]
    last = [
        Action(_("Rules"), partial(open_rules, desk), "ui/book", "F1"),
        Action(_("About"), partial(open_about, desk), "ui/circle-help"),
        Action(_("Quit"), desk.window.close, None, "Ctrl+Q"),
    ]
    at_table = [_play(desk), _scene(desk), *tools.action_groups(desk)] if playing else []
    return [_campaigns(desk), *at_table, _view(desk), Group("", history if playing else []), Group("", last)]
