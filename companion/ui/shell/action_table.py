"""Everything that the main menu, the shortcuts and the palette can do, as it stands now."""

from functools import partial
from textwrap import shorten
from typing import Protocol

from companion.model.basics.values import MAX_DIFFICULTY
from companion.model.questions.scene_offers import going_down, going_on
from companion.model.rules.dungeon import RevealLoot
from companion.model.rules.health import Rest
from companion.model.rules.pictures import ShowPlayers
from companion.model.rules.rounds import StopRounds
from companion.model.rules.table import SetDifficulty
from companion.text.language import LANGUAGES, _, language
from companion.text.log import first_line
from companion.ui.desk.desk import Desk
from companion.ui.desk.tools import Tools
from companion.ui.kit.action import Action, Group
from companion.ui.kit.look.scale import TEXT_SIZES
from companion.ui.kit.look.theme import theme_name
from companion.ui.shell.campaigns import CampaignFiles
from companion.ui.shell.docks import Docks


class Controls(Protocol):
    """What the actions work on: the window."""

    desk: Desk
    tools: Tools
    campaigns: CampaignFiles
    docks: Docks

    def switch(
        self, language: str | None = None, theme: str | None = None, text_size: int | None = None
    ) -> None: ...

    def open_library(self) -> None: ...

    def toggle_library(self) -> None: ...

    def type_item(self) -> None: ...

    def type_target(self) -> None: ...

    def toggle_full_screen(self) -> None: ...

    def isFullScreen(self) -> bool: ...

    def close(self) -> bool: ...


def shift_difficulty(desk: Desk, step: int) -> None:
    value = desk.campaign.scene.difficulty + step
    if 1 <= value <= MAX_DIFFICULTY:
        desk.run(SetDifficulty(value=value))


def _campaigns(window: Controls) -> Group:
    campaigns, is_open = window.campaigns, window.desk.session.path is not None
    actions = [
        Action(_("New campaign…"), campaigns.ask_new, "ui/plus"),
        Action(_("All campaigns…"), campaigns.show_list, "ui/folder-open", "Ctrl+O"),
        Action(_("Open a file…"), campaigns.ask_file, None, "Ctrl+Shift+O"),
        Action(_("Open the sample"), campaigns.open_sample),
        None,
        Action(_("Rename…"), window.tools.ask_campaign_name, "ui/pencil", enabled=is_open),
        Action(_("Duplicate"), campaigns.duplicate, "ui/copy", enabled=is_open),
        Action(_("Export to one file…"), campaigns.export, "ui/upload", enabled=is_open),
        Action(_("Backups…"), campaigns.show_backups, "ui/history", enabled=is_open),
    ]
    return Group(_("Campaign"), actions, "ui/folder-open", campaigns.add_recent_entries)


def _play(window: Controls) -> Group:
    desk, campaign = window.desk, window.desk.campaign
    turn = _("Next turn") if campaign.round else _("Start rounds")
    actions = [
        Action(turn, desk.pass_turn, "ui/play", "Space"),
        Action(_("Stop rounds"), partial(desk.run, StopRounds()), "ui/square", enabled=bool(campaign.round)),
        None,
        Action(_("Easy roll"), lambda: desk.attempt(desk.picks.toggle, "easy"), None, "Ctrl+E"),
        Action(_("Hard roll"), lambda: desk.attempt(desk.picks.toggle, "hard"), None, "Ctrl+H"),
        Action(_("Drop the picks"), desk.escape, None, "Esc"),
        Action(_("The foes' turn…"), desk.tools.open_foes_turn, "ui/swords", "Ctrl+B"),
        Action(_("A save or another effect…"), desk.tools.make_up_power, "ui/zap", "Ctrl+R"),
        None,
        Action(_("A few hours' rest"), partial(desk.run, Rest(length="hours")), "ui/rest"),
        Action(_("A few days' rest"), partial(desk.run, Rest(length="days")), "ui/sleep"),
        None,
        Action(_("New hero…"), desk.tools.edit_hero, "ui/user-plus", "Ctrl+N"),
        Action(_("New item"), window.type_item, "ui/chest", "Ctrl+I"),
        Action(
            _("Write a line in the log"), partial(window.docks.log.write, False), "ui/pencil", "Ctrl+Return"
        ),
        Action(
            _("Write a secret line"), partial(window.docks.log.write, True), "ui/eye-off", "Ctrl+Shift+Return"
        ),
        Action(_("Last time…"), desk.tools.open_recap, "ui/history"),
        Action(_("Search the log…"), desk.tools.open_log, "ui/search", "Ctrl+F"),
    ]
    return Group(_("Play"), actions, "ui/d20")


def _scene(window: Controls) -> Group:
    desk = window.desk
    actions = [
        Action(_("A new foe or task"), window.type_target, "ui/skull", "Ctrl+G"),
        Action(_("New timer…"), desk.tools.new_timer, "ui/timer", "Ctrl+T"),
        Action(_("New person…"), partial(desk.tools.new_target, "person"), "ui/user-plus"),
        Action(
            _("Room: its text, secrets and ways on"),
            partial(desk.shell.show_room, not desk.settings.room_open),
            "ui/sticky-note",
            "F4",
            checked=desk.settings.room_open or None,
        ),
        Action(
            _("Give out the hidden loot"),
            partial(desk.run, RevealLoot()),
            "ui/chest",
            enabled=bool(desk.campaign.scene.loot),
        ),
        None,
        Action(_("Raise the difficulty"), partial(shift_difficulty, desk, 1), "ui/plus", "Ctrl+Up"),
        Action(_("Lower the difficulty"), partial(shift_difficulty, desk, -1), "ui/minus", "Ctrl+Down"),
        Action(_("Next floor"), lambda: desk.run(going_down(desk.campaign)), "ui/dungeon"),
    ]
    return Group(_("Room"), actions, "ui/swords")


def _prepare(window: Controls) -> Group:
    desk, tools = window.desk, window.tools
    way_on = going_on(desk.campaign)
    actions = [
        Action(_("Library"), window.open_library, "ui/library", "Ctrl+L"),
        Action(_("Dungeon"), tools.open_dungeon, "ui/dungeon", "Ctrl+D"),
        Action(_("Next room"), lambda: way_on and desk.run(way_on), "ui/play", "Ctrl+Shift+D", bool(way_on)),
        None,
        Action(_("Import a spreadsheet…"), tools.import_spreadsheet, "ui/download"),
        Action(_("Paste cells…"), tools.paste_cells, "ui/copy", "Ctrl+Shift+V"),
        None,
        Action(_("Save the dungeon as a file…"), tools.save_dungeon, "ui/upload"),
        Action(
            _("Add a dungeon from a file…"), partial(tools.take_dungeon, window.campaigns), "ui/folder-open"
        ),
        Action(
            _("A new party in this dungeon…"), partial(tools.ask_new_party, window.campaigns), "ui/user-plus"
        ),
        None,
        Action(_("Odds"), tools.open_odds, "ui/chart-column", "Ctrl+J"),
        Action(_("Forecast"), tools.open_forecast, "ui/swords"),
    ]
    return Group(_("Prepare"), actions, "ui/dungeon")


def _players(window: Controls) -> Group:
    tools = window.tools
    is_shown = tools.table_screen is not None
    actions = [
        Action(
            _("Table screen"), tools.toggle_table_screen, "ui/monitor", "Ctrl+M", checked=is_shown or None
        ),
        Action(
            _("Players' phones…"), tools.open_phones, "ui/smartphone", checked=tools.are_phones_on or None
        ),
        Action(
            _("Take it off the screens"),
            partial(window.desk.run, ShowPlayers()),
            "ui/eye-off",
            enabled=window.desk.campaign.showing is not None,
        ),
        Action(_("Print…"), tools.open_paper, "ui/printer", "Ctrl+P"),
        Action(_("Open a hero file…"), tools.open_hero_file, "ui/folder-open"),
    ]
    return Group(_("Players"), actions, "ui/smartphone")


def _view(window: Controls) -> Group:
    desk, is_welcoming = window.desk, window.desk.shell.is_welcoming
    sizes = zip(TEXT_SIZES, (_("Normal text"), _("Large text"), _("Very large text")), strict=True)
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
        *(
            Action(name, partial(window.switch, text_size=size), checked=size == desk.settings.text_size)
            for size, name in sizes
        ),
        None,
        Action(_("Full screen"), window.toggle_full_screen, None, "F11", checked=window.isFullScreen()),
    ]
    if not is_welcoming:
        docks = window.docks
        actions += [
            Action(_("Lock the layout"), docks.toggle_lock, checked=desk.settings.locked),
            Action(_("Reset the layout"), docks.reset),
        ]
    return Group(_("View"), actions, "ui/eye", None if is_welcoming else window.docks.add_panel_entries)


def _undo_name(desk: Desk) -> str:
    entry = None if desk.need else desk.session.game.to_undo
    return f"{_('Undo')}: {shorten(first_line(entry), 48, placeholder='…')}" if entry else _("Undo")


def action_groups(window: Controls) -> list[Group]:
    desk, tools = window.desk, window.tools
    game, playing = desk.session.game, not desk.shell.is_welcoming
    history = [
        Action(_undo_name(desk), desk.undo, "ui/undo-2", "Ctrl+Z", enabled=bool(game.can_undo or desk.need)),
        Action(_("Redo"), desk.redo, "ui/redo-2", "Ctrl+Y Ctrl+Shift+Z", enabled=game.can_redo),
        Action(
            _("Find any command…"),
            partial(tools.open_palette, partial(action_groups, window)),
            "ui/search",
            "Ctrl+K",
        ),
    ]
    last = [
        Action(_("Rules"), tools.open_rules, "ui/book", "F1"),
        Action(_("About"), tools.open_about, "ui/circle-help"),
        Action(_("Quit"), window.close, None, "Ctrl+Q"),
    ]
    at_table = [_play(window), _scene(window), _prepare(window), _players(window)] if playing else []
    return [
        _campaigns(window),
        *at_table,
        _view(window),
        Group("", history if playing else []),
        Group("", last),
    ]
