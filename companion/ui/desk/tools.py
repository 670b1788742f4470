"""The table of menus, forms and tools. Each is imported when first wanted, and not at start-up.

An entry is a method with no body. Its decorator names the function or class that does the work, by its
path within `companion.ui`. With no `scene`, an entry is about the room in play.
"""

# mypy: disable-error-code="empty-body"

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, wraps
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, ParamSpec, Protocol, TypeVar, cast

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QLineEdit, QWidget
from shiboken6 import isValid

from companion.model.basics.values import SlotArea
from companion.model.log.event import Event
from companion.model.rules.pictures import SetPicture
from companion.model.rules.play import Command
from companion.model.state.condition import ConditionSpec
from companion.model.state.hero import Hero
from companion.model.state.item import Item, ItemSpec
from companion.model.state.power import Power
from companion.model.state.scene import FoeSpec, Target, Timer
from companion.ui.desk.settings import Settings
from companion.ui.desk.shell import Campaigns
from companion.ui.kit.action import Group
from companion.ui.kit.bubble import Place
from companion.ui.kit.controls import LONGEST_LINE
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.dock import CardDock
from companion.ui.kit.look.pictures import PictureSource
from companion.ui.kit.menu import Menu
from companion.ui.kit.spot import Handler

if TYPE_CHECKING:
    from companion.exchange.dungeon_file import DungeonFile
    from companion.exchange.starter import ReadyHero
    from companion.model.questions.amounts import Bend
    from companion.reading.draft import Read
    from companion.reading.fields import Typed
    from companion.reading.known import Known
    from companion.reading.links.link import Arrival, Link
    from companion.ui.kit.field_hint import Hint

Completed = Literal["item", "foe"]
D = TypeVar("D", bound=Dialog)
P = ParamSpec("P")
T = TypeVar("T")
Stub = TypeVar("Stub", bound=Callable[..., Any])


class Shelves(Protocol):
    """The library, as those use it who don't list it."""

    def save(self, things: list[ItemSpec | FoeSpec]) -> bool: ...


class Reader(Protocol):
    """Each raises Refusal for a line that is past the limits."""

    def library(self) -> "Known": ...

    def items(
        self, text: str, hero: Hero | None = None, area: SlotArea = "backpack", slot: int | None = None
    ) -> "Typed": ...

    def kit(self, text: str, hero_id: str) -> "Typed": ...

    def loot(self, text: str, scene: str) -> "Typed": ...

    def targets(self, text: str, scene: str | None = None) -> "Typed": ...

    def power(self, text: str, heals: bool = False) -> "Read[Power]": ...

    def condition(self, text: str) -> "Read[ConditionSpec]": ...

    def links(self, text: str, owner: str = "") -> "tuple[Link, ...]": ...

    def foe(self, name: str) -> FoeSpec: ...

    def arrival(self, arrival: "Arrival") -> "Typed": ...

    def hint(self, read: "Read[Any]", warning: str = "") -> "Hint": ...


class _Desk(Protocol):
    """The desk holds this table, so it can't be imported here."""

    settings: Settings


class ToolEntry(NamedTuple):
    """`given` names the attributes of `Tools` that the target gets before the stub's own arguments."""

    path: str
    given: tuple[str, ...]

    @property
    def module(self) -> str:
        return "companion.ui." + self.path.rpartition(".")[0]

    def load(self) -> Any:
        return getattr(import_module(self.module), self.path.rpartition(".")[2])


# By the name of the stub.
ENTRIES: dict[str, ToolEntry] = {}


def opens(path: str, given: tuple[str, ...] = ("desk",), if_loaded: bool = False) -> Callable[[Stub], Stub]:
    """A dialog's class is shown, one at a time. Any other target is called, and its result returned.

    With `if_loaded` nothing is imported: until the tool is in use, the stub's own body answers.
    """

    def declare(stub: Stub) -> Stub:
        entry = ENTRIES[stub.__name__] = ToolEntry(path, given)

        @wraps(stub)
        def call(tools: "Tools", *passed: object, **named: object) -> object:
            if if_loaded and entry.module not in sys.modules:
                return stub(tools, *passed, **named)
            bound = inspect.signature(stub).bind(tools, *passed, **named)
            bound.apply_defaults()
            arguments = [*(getattr(tools, name) for name in given), *bound.args[1:]]
            target = entry.load()
            if isinstance(target, type) and issubclass(target, Dialog):
                tools.show_one(target, *arguments)
                return None
            return target(*arguments)

        return cast(Stub, call)

    return declare


_WITH_LIBRARY = ("desk", "library")


class Tools:
    def __init__(self, desk: _Desk) -> None:
        self.desk = desk
        self._dialogs: dict[object, Dialog] = {}

    def show_one(self, kind: Callable[P, D], /, *given: P.args, **named: P.kwargs) -> D:
        """Bring the open dialog of this kind to the front, or make one."""
        dialog = self._dialogs.get(kind)
        if dialog is None or not isValid(dialog) or not dialog.isVisible():
            dialog = self._dialogs[kind] = kind(*given, **named)
        dialog.present()
        return cast(D, dialog)

    # Menus

    @opens("parts.hero.menus.fill_hero_menu")
    def fill_hero_menu(self, hero: Hero, menu: Menu) -> None: ...

    @opens("parts.hero.menus.add_health_entries")
    def fill_health_menu(self, hero: Hero, menu: Menu) -> None: ...

    @opens("parts.hero.menus.add_coin_entries")
    def fill_coin_menu(self, hero: Hero, menu: Menu) -> None: ...

    @opens("parts.hero.menus.add_heir_entries")
    def fill_heirs_menu(self, fallen: Hero, menu: Menu) -> None: ...

    @opens("parts.hero.menus.add_ready_heroes")
    def fill_ready_heroes_menu(self, command: "Callable[[ReadyHero], Command]", menu: Menu) -> None: ...

    @opens("parts.hero.menus.add_rest_entries")
    def fill_rest_menu(self, heroes: tuple[str, ...] | None, menu: Menu) -> None: ...

    @opens("parts.hero.menus.fill_party_menu")
    def fill_party_menu(self, menu: Menu) -> None: ...

    @opens("parts.gear.menus.fill_item_menu")
    def fill_item_menu(self, item_id: str, at: Place, menu: Menu) -> None: ...

    @opens("panels.scene.menus.fill_target_menu")
    def fill_target_menu(self, target: Target, menu: Menu) -> None: ...

    @opens("panels.scene.menus.fill_timer_menu")
    def fill_timer_menu(self, timer: Timer, menu: Menu) -> None: ...

    @opens("panels.scene.menus.fill_hidden_menu")
    def fill_hidden_menu(self, menu: Menu) -> None: ...

    @opens("parts.room_actions.fill_room_menu")
    def fill_room_menu(self, menu: Menu) -> None: ...

    # Forms

    @opens("parts.forms.opening.edit_hero")
    def edit_hero(self, hero_id: str | None = None) -> None:
        """With no id, a new hero."""

    @opens("parts.forms.opening.advance")
    def advance(self, hero_id: str) -> None: ...

    @opens("parts.forms.heir.ask_heir")
    def ask_heir(self, hero_id: str) -> None:
        """For the name of a new hero in this one's place."""

    @opens("parts.forms.condition.ask_condition")
    def add_condition(self, target_id: str) -> None: ...

    @opens("parts.forms.opening.edit_item")
    def edit_item(self, item: Item) -> None: ...

    @opens("parts.forms.item.new_item")
    def new_item(
        self, hero: str | None = None, area: SlotArea | None = None, slot: int | None = None
    ) -> None: ...

    @opens("parts.forms.opening.edit_target")
    def edit_target(self, target: Target, scene: str | None = None) -> None: ...

    @opens("parts.forms.target.new_target")
    def new_target(self, kind: str, scene: str | None = None) -> None: ...

    @opens("parts.forms.opening.edit_timer")
    def edit_timer(self, timer: Timer, scene: str | None = None) -> None: ...

    @opens("parts.forms.opening.new_timer")
    def new_timer(self) -> None: ...

    @opens("parts.forms.opening.make_up_power")
    def make_up_power(self) -> None: ...

    @opens("parts.pictures.setting.add_picture_entries")
    def add_picture_entries(self, bearer: SetPicture, menu: Menu) -> None: ...

    @opens("parts.pictures.setting.set_picture")
    def set_picture(self, bearer: SetPicture, source: PictureSource | None) -> bool: ...

    @opens("parts.health_popover.HealthPopover")
    def open_health(self, place: Place, target_id: str) -> None: ...

    @opens("parts.long_work.run_long")
    def run_long(
        self,
        title: str,
        total: int,
        work: Callable[[Callable[[Iterable[Any]], Iterator[Any]]], T],
        then: Callable[[T], object],
    ) -> None:
        """With a progress bar, if it is long. `work` gets a counter to pass its things through."""

    # The library

    @cached_property
    @opens("parts.library.desk_library.DeskLibrary")
    def library(self) -> Shelves:
        """Read when first asked for, so a panel asks only once the user needs it."""

    @cached_property
    @opens("parts.library.reader.LineReader", _WITH_LIBRARY)
    def reader(self) -> Reader:
        """Loaded when first asked for, so a panel asks only once a word is typed or is to be shown."""

    @opens("tools.library.LibraryDock", _WITH_LIBRARY)
    def library_dock(self) -> CardDock: ...

    @opens("parts.forms.opening.ready_heroes", given=())
    def ready_heroes(self) -> "list[ReadyHero]": ...

    def complete(
        self,
        field: QLineEdit,
        kind: Completed,
        at_once: bool = False,
        scene: Callable[[], str | None] = lambda: None,
    ) -> None:
        """Say what this field will make, and offer the library's names: from the first key, or `at_once`.

        `scene` tells which one its foes are for, if not the one in play.
        """
        field.setMaxLength(LONGEST_LINE)
        if at_once:
            self._offer_completions(field, kind, scene)
        else:
            field.textEdited.connect(
                lambda: self._offer_completions(field, kind, scene), Qt.ConnectionType.SingleShotConnection
            )

    @opens("parts.library.completion.offer_completions", given=("library", "reader"))
    def _offer_completions(
        self, field: QLineEdit, kind: Completed, scene: Callable[[], str | None]
    ) -> None: ...

    # Play and preparing

    @opens("tools.log_search.LogSearch")
    def open_log(self) -> None: ...

    @opens("tools.take_back.open_step")
    def open_step(self, entry_number: int) -> None:
        """To take it back, or to change it."""

    @opens("tools.take_back.add_amount_entries")
    def add_amount_entries(self, entry_number: int, event: Event | None, menu: Menu) -> None:
        """For changing the damage or the healing that this `event` of a past step tells of."""

    @opens("panels.tray.amounts.bend_shown_roll")
    def bend_shown_roll(self, bend: "Bend") -> bool:
        """False if the tray shows no damage or healing, and that is said. Raises Refusal."""

    @opens("tools.recap.RecapDialog")
    def open_recap(self) -> None: ...

    @opens("tools.dungeon.dialog.DungeonDialog")
    def open_dungeon(self) -> None: ...

    @opens("tools.dungeon.dialog.new_room")
    def new_room(self) -> None:
        """Add one on the present floor, and open the dungeon for its name."""

    @opens("tools.side_room.SideRoomPopover", _WITH_LIBRARY)
    def ask_side_room(self, place: Place | None = None) -> None:
        """For a room off the present one, and its fight."""

    @opens("parts.verdicts.line.VerdictLine")
    def verdict_line(self) -> QWidget:
        """On the fight in the room in play."""

    @opens("tools.odds.dialog.open_odds")
    def open_odds(self, about: Command | str | None = None) -> None:
        """`about` is the tray's roll, or the text in its field."""

    @opens("tools.odds.dialog.open_forecast")
    def open_forecast(self, scene_id: str | None = None) -> None: ...

    # Files

    @opens("tools.dungeon.files.save_dungeon")
    def save_dungeon(self) -> None: ...

    @opens("tools.dungeon.files.take_dungeon")
    def take_dungeon(self, campaigns: Campaigns, path: Path | None = None) -> None: ...

    @opens("tools.notes.opening.import_notes")
    def import_notes(self, path: Path | None = None) -> None: ...

    @opens("tools.notes.opening.paste_notes")
    def paste_notes(self, scene: str | None = None) -> None:
        """Notes or cells. With a `scene`, a single room is that one."""

    @opens("tools.notes.opening.take_text")
    def take_text(self, data: QMimeData, scene: str | None = None, only_rooms: bool = False) -> bool: ...

    @opens("tools.spreadsheets.transfer.import_file", _WITH_LIBRARY)
    def import_spreadsheet(self, path: Path | None = None, destination: str = "") -> None: ...

    @opens("tools.spreadsheets.transfer.import_clipboard", _WITH_LIBRARY)
    def paste_cells(self, destination: str = "", text: str = "") -> None: ...

    @opens("tools.spreadsheets.transfer.add_entries", _WITH_LIBRARY)
    def add_spreadsheet_entries(
        self, menu: Menu, destination: str, name: str, things: Sequence[ItemSpec | FoeSpec]
    ) -> None:
        """Importing to `destination`, and exporting `things` under this `name`."""

    @opens("tools.hero_files.transfer.export_hero")
    def export_hero(self, hero_id: str) -> None: ...

    @opens("tools.hero_files.transfer.open_hero_file")
    def open_hero_file(self, path: Path | None = None) -> None: ...

    @opens("tools.paper.dialog.PaperDialog", _WITH_LIBRARY)
    def open_paper(self, hero_id: str | None = None) -> None: ...

    # The players

    @property
    @opens("tools.players.screen.screen_of", if_loaded=True)
    def table_screen(self) -> QWidget | None:
        """One that is hidden while it waits for its monitor is open too."""
        return None

    @opens("tools.players.screen.toggle_screen")
    def toggle_table_screen(self) -> None: ...

    @property
    @opens("tools.players.switch.are_phones_on", if_loaded=True)
    def are_phones_on(self) -> bool:
        return False

    @property
    def has_audience(self) -> bool:
        return self.are_phones_on or self.table_screen is not None

    @opens("tools.players.dialog.PhonesDialog")
    def open_phones(self) -> None: ...

    @opens("tools.players.dialog.open_phone_of")
    def open_phone_of(self, hero_id: str) -> None:
        """Show this hero's code, and switch phones on if they are off."""

    @opens("tools.players.switch.start_phones")
    def start_phones(self, address: str, port: int | None) -> None:
        """For the command line."""

    def bring_phones_along(self) -> None:
        """To the campaign that has just been opened."""
        if self.desk.settings.phones_wanted or self._were_phones_used():
            self._follow_with_phones()

    @opens("tools.players.switch.were_phones_used", if_loaded=True)
    def _were_phones_used(self) -> bool:
        return False

    @opens("tools.players.switch.follow_campaign")
    def _follow_with_phones(self) -> None: ...

    # Help

    @opens("tools.rules.RulesDialog")
    def open_rules(self) -> None: ...

    @opens("tools.palette.Palette", _WITH_LIBRARY)
    def open_palette(self, groups: Callable[[], list[Group]]) -> None: ...

    @opens("tools.about.About")
    def open_about(self) -> None: ...

    # Campaigns

    @opens("tools.campaigns.welcome.Welcome")
    def welcome(self, campaigns: Campaigns, set_language: Callable[[str], object]) -> QWidget: ...

    @opens("tools.campaigns.forms.NewCampaign")
    def ask_new_campaign(self, campaigns: Campaigns) -> None: ...

    @opens("tools.campaigns.forms.ask_new_party")
    def ask_new_party(self, campaigns: Campaigns, file: "DungeonFile | None" = None) -> None:
        """In the dungeon of this `file`, or else of the open campaign."""

    @opens("tools.campaigns.forms.ask_campaign_name")
    def ask_campaign_name(self) -> None: ...

    @opens("tools.campaigns.forms.Unsaved")
    def ask_about_unsaved(self, cause: str, elsewhere: Handler, lose: Handler, is_rescued: bool) -> None: ...

    @opens("tools.campaigns.lists.CampaignList")
    def list_campaigns(self, campaigns: Campaigns) -> None: ...

    @opens("tools.campaigns.lists.list_backups_of")
    def list_backups(self, campaigns: Campaigns, path: Path) -> None: ...
