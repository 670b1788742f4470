"""Everything that the main menu, the shortcuts and the palette can do, as it stands now."""

from functools import partial
from textwrap import shorten
from typing import Protocol

from companion.model.rules.health import Rest
from companion.model.rules.pictures import ShowPlayers
from companion.model.rules.rounds import StopRounds
from companion.text.language import LANGUAGES, _, language
from companion.text.log import first_line
from companion.ui.desk.desk import Desk
from companion.ui.desk.shell import DrawerPage
from companion.ui.desk.tools import Tools
from companion.ui.kit.action import Action, Group, fill_menu, only_in_the_palette
from companion.ui.kit.look.scale import TEXT_SIZES
from companion.ui.kit.look.theme import theme_name
from companion.ui.kit.menu import Menu
from companion.ui.parts.room_actions import room_actions
from companion.ui.shell.campaigns import CampaignFiles
from companion.ui.shell.docks import Docks
from companion.ui.shell.top_bar import shift_difficulty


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

    def type_item(self) -> None: ...

    def toggle_drawer(self, page: DrawerPage) -> None: ...

    def toggle_full_screen(self) -> None: ...

    def isFullScreen(self) -> bool: ...

    def close(self) -> bool: ...


def _campaigns(window: Controls) -> Group:
    files, is_open = window.campaigns, window.desk.session.path is not None
    actions = [
        Action(_("New campaign…"), files.ask_new, "ui/plus"),
        Action(_("All campaigns…"), files.show_list, "ui/folder-open", "Ctrl+O"),
        Action(_("Open a file…"), files.ask_file, None, "Ctrl+Shift+O"),
        None,
        Action(_("Rename…"), window.tools.ask_campaign_name, "ui/pencil", enabled=is_open),
        Action(_("Export to one file…"), files.export, "ui/upload", enabled=is_open),
        Action(_("Backups…"), files.show_backups, "ui/history", enabled=is_open),
        *only_in_the_palette(
            Action(_("Open the sample"), files.open_sample),
            Action(_("Duplicate"), files.duplicate, "ui/copy", enabled=is_open),
        ),
    ]
    return Group(_("Campaign"), actions, "ui/folder-open")


def _undo_name(desk: Desk) -> str:
    entry = None if desk.need else desk.clock.to_undo
    return f"{_('Undo')}: {shorten(first_line(entry), 48, placeholder='…')}" if entry else _("Undo")


def _play(window: Controls) -> Group:
    """Each of these has its button in the window."""
    desk, campaign, game = window.desk, window.desk.campaign, window.desk.session.game
    write = window.docks.log.write
    actions = only_in_the_palette(
        Action(_undo_name(desk), desk.undo, "ui/undo-2", "Ctrl+Z", enabled=bool(game.can_undo or desk.need)),
        Action(_("Redo"), desk.redo, "ui/redo-2", "Ctrl+Y Ctrl+Shift+Z", enabled=game.can_redo),
        Action(
            _("Next turn") if campaign.round else _("Start rounds"),
            desk.pass_turn,
            "ui/play",
            "Space",
            also=_("start the fight, combat, initiative"),
        ),
        Action(
            _("Stop rounds"),
            partial(desk.run, StopRounds()),
            "ui/x",
            enabled=bool(campaign.round),
            also=_("end the fight, combat"),
        ),
        Action(_("The foes' turn"), partial(window.toggle_drawer, "foes"), "ui/swords", "Ctrl+B"),
        Action(
            _("Room: its text, secrets and ways on"),
            partial(window.toggle_drawer, "room"),
            "ui/dungeon",
            "F4",
        ),
        Action(_("Everyone checks"), window.docks.tray.tray.everyone.toggle, "ui/d20"),
        Action(_("Easy roll"), partial(desk.attempt, desk.picks.toggle, "easy"), None, "Ctrl+E"),
        Action(_("Hard roll"), partial(desk.attempt, desk.picks.toggle, "hard"), None, "Ctrl+H"),
        Action(_("Drop the picks"), desk.escape, None, "Esc"),
        Action(_("Raise the difficulty"), partial(shift_difficulty, desk, 1), "ui/plus", "Ctrl+Up"),
        Action(_("Lower the difficulty"), partial(shift_difficulty, desk, -1), "ui/minus", "Ctrl+Down"),
        Action(_("A few hours' rest"), partial(desk.run, Rest(length="hours")), "ui/rest"),
        Action(_("A few days' rest"), partial(desk.run, Rest(length="days")), "ui/sleep"),
        Action(_("New item"), window.type_item, "ui/chest", "Ctrl+I"),
        Action(_("Write a line in the log"), partial(write, False), "ui/pencil", "Ctrl+Return"),
        Action(_("Write a secret line"), partial(write, True), "ui/eye-off", "Ctrl+Shift+Return"),
        Action(_("Last time…"), desk.tools.open_recap, "ui/history"),
        Action(_("Search the log…"), desk.tools.open_log, "ui/search", "Ctrl+F"),
    )
    return Group(_("Play"), actions)


def _prepare(window: Controls) -> Group:
    tools, files = window.tools, window.campaigns
    actions = [
        Action(_("New hero…"), tools.edit_hero, "ui/user-plus", "Ctrl+N"),
        Action(_("From my notes…"), tools.import_notes, "ui/sticky-note"),
        Action(_("Import a spreadsheet…"), tools.import_spreadsheet, "ui/download"),
        Action(_("Save the dungeon as a file…"), tools.save_dungeon, "ui/upload"),
        Action(_("A new party in this dungeon…"), partial(tools.ask_new_party, files), "ui/dungeon"),
        Action(_("Odds"), tools.open_odds, "ui/chart-column", "Ctrl+J"),
        *only_in_the_palette(
            Action(_("Library"), window.open_library, "ui/library", "Ctrl+L"),
            Action(_("Dungeon"), tools.open_dungeon, "ui/dungeon", "Ctrl+D"),
            Action(_("Paste notes or cells…"), tools.paste_notes, "ui/copy", "Ctrl+Shift+V"),
            Action(_("Add a dungeon from a file…"), partial(tools.take_dungeon, files), "ui/folder-open"),
            Action(_("Open a hero file…"), tools.open_hero_file, "ui/folder-open"),
            Action(_("Forecast"), tools.open_forecast, "ui/swords"),
        ),
    ]
    return Group(_("Prepare"), actions, "ui/library")


def _players_actions(desk: Desk) -> list[Action]:
    """Behind the Players button."""
    tools, has_screen = desk.tools, desk.tools.table_screen is not None
    actions = [
        Action(
            _("Players' phones…"), tools.open_phones, "ui/smartphone", checked=tools.are_phones_on or None
        ),
        Action(
            _("Table screen"), tools.toggle_table_screen, "ui/monitor", "Ctrl+M", checked=has_screen or None
        ),
        Action(_("Print…"), tools.open_paper, "ui/printer", "Ctrl+P"),
    ]
    if desk.campaign.showing:
        actions.append(Action(_("Take it off the screens"), partial(desk.run, ShowPlayers()), "ui/eye-off"))
    return actions


def _settings(window: Controls) -> Group:
    """The menu has the language and the theme that are not in use."""
    desk, is_playing = window.desk, not window.desk.shell.is_welcoming
    themes = {"light": _("Light theme"), "dark": _("Dark theme")}
    sizes = zip(TEXT_SIZES, (_("Normal text"), _("Large text"), _("Very large text")), strict=True)
    actions: list[Action | None] = []
    for code, name in LANGUAGES.items():
        actions.append(Action(name, partial(window.switch, language=code), in_menu=code != language()))
    for key, name in themes.items():
        actions.append(Action(name, partial(window.switch, theme=key), in_menu=key != theme_name()))
    actions.append(None)
    for size, name in sizes:
        actions.append(
            Action(
                name,
                partial(window.switch, text_size=size),
                checked=size == desk.settings.text_size,
                also=_("font, size, zoom"),
            )
        )
    actions += only_in_the_palette(
        Action(_("Language and theme as in the system"), partial(window.switch, "", "")),
        Action(_("Full screen"), window.toggle_full_screen, None, "F11", checked=window.isFullScreen()),
    )
    if is_playing:
        docks = window.docks
        actions += [
            None,
            Action(_("Lock the layout"), docks.toggle_lock, checked=desk.settings.locked),
            Action(_("Reset the layout"), docks.reset),
            *docks.closed_panels(),
        ]
    return Group(_("Settings"), actions, "ui/eye")


def action_groups(window: Controls) -> list[Group]:
    desk, tools = window.desk, window.tools
    last = [
        Action(_("Rules"), tools.open_rules, "ui/book", "F1"),
        Action(_("About"), tools.open_about, "ui/circle-help"),
        Action(_("Quit"), window.close, None, "Ctrl+Q"),
    ]
    if desk.shell.is_welcoming:
        return [_campaigns(window), _settings(window), Group("", last)]
    palette = partial(tools.open_palette, partial(action_groups, window))
    return [
        _play(window),
        _campaigns(window),
        Group(_("Room"), room_actions(desk), "ui/dungeon"),
        _prepare(window),
        Group(_("Players"), only_in_the_palette(*_players_actions(desk))),
        _settings(window),
        Group("", [Action(_("Find any command…"), palette, "ui/search", "Ctrl+K"), *last]),
    ]


def fill_players_menu(desk: Desk, menu: Menu) -> None:
    fill_menu([Group("", _players_actions(desk))], menu)
    menu.addSeparator()
    desk.tools.fill_party_menu(menu)
