"""Opens forms and tools. Each is imported when first wanted, so that none costs anything at start-up.

This is the one place where the window imports its own modules late.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, ParamSpec, TypeVar, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget
from shiboken6 import isValid

from companion.model.basics.values import SlotArea
from companion.model.rules.pictures import SetPicture
from companion.model.rules.play import Command
from companion.model.state.item import Item, ItemSpec
from companion.model.state.scene import FoeSpec, Target, Timer
from companion.text.language import _, language
from companion.ui.desk.shell import Campaigns
from companion.ui.kit.action import Group
from companion.ui.kit.controls import LONGEST_LINE
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.dock import CardDock
from companion.ui.kit.look.pictures import PictureSource
from companion.ui.kit.menu import Menu
from companion.ui.kit.spot import Handler

if TYPE_CHECKING:
    from companion.exchange.starter import ReadyHero
    from companion.ui.desk.desk import Desk
    from companion.ui.parts.library.desk_library import DeskLibrary
    from companion.ui.parts.library.reader import LineReader
    from companion.ui.tools.odds.dialog import OddsDialog
    from companion.ui.tools.players.screen import TableScreen
    from companion.ui.tools.players.switch import Phones

Completed = Literal["item", "foe"]
D = TypeVar("D", bound=Dialog)
P = ParamSpec("P")


def _is_open(widget: QWidget | None) -> bool:
    return widget is not None and isValid(widget) and widget.isVisible()


class _Opener:
    def __init__(self, desk: "Desk") -> None:
        self._desk = desk
        self._dialogs: dict[object, Dialog] = {}

    def _show_one(self, kind: Callable[P, D], /, *given: P.args, **named: P.kwargs) -> D:
        """Bring the open dialog of this kind to the front, or make one."""
        if not _is_open(self._dialogs.get(kind)):
            self._dialogs[kind] = kind(*given, **named)
        self._dialogs[kind].present()
        return cast(D, self._dialogs[kind])


class LateForms(_Opener):
    def edit_hero(self, hero_id: str | None = None) -> None:
        from companion.ui.parts.forms.hero import HeroEditor

        HeroEditor(self._desk, self._desk.campaign.find_hero(hero_id)).present()

    def advance(self, hero_id: str) -> None:
        from companion.ui.parts.forms.advance import AdvanceForm

        AdvanceForm(self._desk, self._desk.campaign.hero(hero_id)).present()

    def add_condition(self, target_id: str) -> None:
        from companion.ui.parts.forms.condition import ask_condition

        ask_condition(self._desk, target_id)

    def edit_item(self, item: Item) -> None:
        from companion.ui.parts.forms.item import edit_item

        edit_item(self._desk, item.id)

    def new_item(
        self, hero: str | None = None, area: SlotArea | None = None, slot: int | None = None
    ) -> None:
        from companion.ui.parts.forms.item import new_item

        new_item(self._desk, hero, area, slot)

    def edit_target(self, target: Target, scene: str | None = None) -> None:
        from companion.ui.parts.forms.target import edit_target

        edit_target(self._desk, target, scene or self._desk.campaign.current)

    def new_target(self, kind: str, scene: str | None = None) -> None:
        from companion.ui.parts.forms.target import new_target

        new_target(self._desk, kind, scene)

    def new_timer(self) -> None:
        from companion.ui.parts.forms.timer import ask_timer

        ask_timer(self._desk, None)

    def edit_timer(self, timer: Timer, scene: str | None = None) -> None:
        from companion.ui.parts.forms.timer import TimerEditor

        TimerEditor(self._desk, scene or self._desk.campaign.current, timer).present()

    def make_up_power(self) -> None:
        from companion.ui.parts.forms.power import PowerEditor

        desk = self._desk
        PowerEditor(desk.shell.dialog_parent(), None, desk.picks.make_up, _("Use")).present()

    def ask_heir(self, hero_id: str) -> None:
        from companion.ui.parts.forms.heir import ask_heir

        ask_heir(self._desk, hero_id)

    def add_picture_entries(self, bearer: SetPicture, menu: Menu) -> None:
        from companion.ui.parts.pictures.setting import add_picture_entries

        add_picture_entries(self._desk, bearer, menu)


class Tools(LateForms):
    """Besides what panels may ask for, it opens the tools that only the shell offers."""

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self._phones: Phones | None = None
        self._screen: TableScreen | None = None

    # The library

    @cached_property
    def library(self) -> "DeskLibrary":
        from companion.ui.parts.library.desk_library import DeskLibrary

        return DeskLibrary(self._desk)

    @cached_property
    def reader(self) -> "LineReader":
        from companion.ui.parts.library.reader import LineReader

        return LineReader(self.library)

    def library_dock(self) -> CardDock:
        from companion.ui.tools.library import LibraryDock

        return LibraryDock(self._desk, self.library)

    def complete(self, field: QLineEdit, kind: Completed, at_once: bool = False) -> None:
        """From the first key or, `at_once`, before it."""

        def begin() -> None:
            from companion.ui.parts.library.completion import offer_completions

            offer_completions(self.library, self.reader, field, kind)

        field.setMaxLength(LONGEST_LINE)
        if at_once:
            begin()
        else:
            field.textEdited.connect(begin, Qt.ConnectionType.SingleShotConnection)

    # Play and preparing

    def open_foes_turn(self) -> None:
        from companion.ui.tools.foes_turn.dialog import FoesTurnDialog

        self._show_one(FoesTurnDialog, self._desk)

    def open_log(self) -> None:
        from companion.ui.tools.log_search import LogSearch

        self._show_one(LogSearch, self._desk)

    def open_step(self, entry_number: int) -> None:
        from companion.ui.tools.take_back import TakeBackDialog

        self._show_one(TakeBackDialog, self._desk).show_step(entry_number)

    def open_recap(self) -> None:
        from companion.ui.tools.recap import RecapDialog

        self._show_one(RecapDialog, self._desk)

    def set_picture(self, bearer: SetPicture, source: PictureSource | None) -> bool:
        from companion.ui.parts.pictures.setting import set_picture

        return set_picture(self._desk, bearer, source)

    def ready_heroes(self) -> "list[ReadyHero]":
        from companion.exchange.starter import ReadyHero, starter_set

        return [thing for thing in starter_set(language()) if isinstance(thing, ReadyHero)]

    def save_dungeon(self) -> None:
        from companion.ui.tools.dungeon.files import save_dungeon

        save_dungeon(self._desk)

    def take_dungeon(self, campaigns: Campaigns, path: Path | None = None) -> None:
        from companion.ui.tools.campaigns.forms import NewCampaign
        from companion.ui.tools.dungeon.files import take_dungeon

        take_dungeon(self._desk, path, lambda file: NewCampaign(self._desk, campaigns, file).present())

    def ask_new_party(self, campaigns: Campaigns) -> None:
        from companion.exchange.dungeon_file import DungeonFile
        from companion.ui.tools.campaigns.forms import NewCampaign

        desk = self._desk
        desk.keep_typed()
        desk.attempt(
            lambda: NewCampaign(desk, campaigns, DungeonFile.of(desk.campaign, desk.session.path)).present()
        )

    def open_dungeon(self) -> None:
        from companion.ui.tools.dungeon.dialog import DungeonDialog

        self._show_one(DungeonDialog, self._desk)

    def _odds(self) -> "OddsDialog":
        from companion.ui.tools.odds.dialog import OddsDialog

        return self._show_one(OddsDialog, self._desk)

    def open_odds(self, about: Command | str | None = None) -> None:
        self._odds().show_odds(about)

    def open_forecast(self, scene_id: str | None = None) -> None:
        self._odds().show_forecast(scene_id)

    # Files

    def import_spreadsheet(self, path: Path | None = None, destination: str = "") -> None:
        from companion.ui.tools.spreadsheets.transfer import import_file

        import_file(self._desk, self.library, path, destination)

    def paste_cells(self, destination: str = "") -> None:
        from companion.ui.tools.spreadsheets.transfer import import_clipboard

        import_clipboard(self._desk, self.library, destination)

    def add_spreadsheet_entries(
        self, menu: Menu, destination: str, name: str, things: Sequence[ItemSpec | FoeSpec]
    ) -> None:
        from companion.ui.tools.spreadsheets.transfer import add_entries

        add_entries(self._desk, self.library, menu, destination, name, things)

    def export_hero(self, hero_id: str) -> None:
        from companion.ui.tools.hero_files.transfer import export_hero

        export_hero(self._desk, hero_id)

    def open_hero_file(self, path: Path | None = None) -> None:
        from companion.ui.tools.hero_files.transfer import open_hero_file

        open_hero_file(self._desk, path)

    def open_paper(self, hero_id: str | None = None) -> None:
        from companion.ui.tools.paper.dialog import PaperDialog

        self._show_one(PaperDialog, self._desk, self.library, hero_id)

    # The players

    @property
    def table_screen(self) -> QWidget | None:
        """One that is hidden while it waits for its monitor is open too."""
        return self._screen if self._screen and self._screen.is_open else None

    def toggle_table_screen(self) -> None:
        from companion.ui.tools.players.screen import open_screen

        if screen := self.table_screen:
            screen.close()
        else:
            self._screen = open_screen(self._desk)

    @property
    def are_phones_on(self) -> bool:
        return bool(self._phones and self._phones.host)

    @property
    def has_audience(self) -> bool:
        return self.are_phones_on or self.table_screen is not None

    def _phones_switch(self) -> "Phones":
        from companion.ui.tools.players.switch import Phones

        self._phones = self._phones or Phones(self._desk, self.open_phones)
        return self._phones

    def open_phones(self) -> None:
        from companion.ui.tools.players.dialog import PhonesDialog

        self._show_one(PhonesDialog, self._desk, self._phones_switch())

    def start_phones(self, address: str, port: int | None) -> None:
        """For the command line."""
        self._phones_switch().serve_and_print_links(address, port)

    def bring_phones_along(self) -> None:
        """To the campaign that has just been opened."""
        if self._phones or self._desk.settings.phones_wanted:
            self._phones_switch().follow_campaign()

    # Help

    def open_rules(self) -> None:
        from companion.ui.tools.rules import RulesDialog

        self._show_one(RulesDialog, self._desk)

    def open_palette(self, groups: Callable[[], list[Group]]) -> None:
        from companion.ui.tools.palette import Palette

        self._show_one(Palette, self._desk, self.library, groups)

    def open_about(self) -> None:
        from companion.ui.tools.about import About

        self._show_one(About, self._desk.shell.dialog_parent())

    # Campaigns

    def welcome(self, campaigns: Campaigns, set_language: Callable[[str], object]) -> QWidget:
        from companion.ui.tools.campaigns.welcome import Welcome

        return Welcome(self._desk, campaigns, set_language)

    def ask_new_campaign(self, campaigns: Campaigns) -> None:
        from companion.ui.tools.campaigns.forms import NewCampaign

        self._show_one(NewCampaign, self._desk, campaigns)

    def ask_campaign_name(self) -> None:
        from companion.ui.tools.campaigns.forms import ask_campaign_name

        ask_campaign_name(self._desk)

    def ask_about_unsaved(self, cause: str, elsewhere: Handler, lose: Handler, is_rescued: bool) -> None:
        from companion.ui.tools.campaigns.forms import Unsaved

        self._show_one(Unsaved, self._desk.shell.dialog_parent(), cause, elsewhere, lose, is_rescued)

    def list_campaigns(self, campaigns: Campaigns) -> None:
        from companion.ui.tools.campaigns.lists import CampaignList

        self._show_one(CampaignList, self._desk, campaigns)

    def list_backups(self, campaigns: Campaigns, path: Path) -> None:
        from companion.ui.tools.campaigns.lists import BackupList

        BackupList(self._desk, campaigns, path).present()
