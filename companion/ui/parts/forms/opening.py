"""Opens the forms that need more than the table of tools passes to them."""

from companion.exchange.starter import ReadyHero, starter_set
from companion.model.state.item import Item
from companion.model.state.scene import Target, Timer
from companion.text.language import _, language
from companion.ui.desk.desk import Desk
from companion.ui.parts.forms import item as item_form
from companion.ui.parts.forms import target as target_form
from companion.ui.parts.forms.advance import AdvanceForm
from companion.ui.parts.forms.hero import HeroEditor
from companion.ui.parts.forms.power import PowerEditor
from companion.ui.parts.forms.timer import TimerEditor, ask_timer


def edit_hero(desk: Desk, hero_id: str | None) -> None:
    HeroEditor(desk, desk.campaign.find_hero(hero_id)).present()


def advance(desk: Desk, hero_id: str) -> None:
    AdvanceForm(desk, desk.campaign.hero(hero_id)).present()


def edit_item(desk: Desk, item: Item) -> None:
    item_form.edit_item(desk, item.id)


def edit_target(desk: Desk, target: Target, scene: str | None) -> None:
    target_form.edit_target(desk, target, scene or desk.campaign.current)


def edit_timer(desk: Desk, timer: Timer, scene: str | None) -> None:
    TimerEditor(desk, scene or desk.campaign.current, timer).present()


def new_timer(desk: Desk) -> None:
    ask_timer(desk, None)


def make_up_power(desk: Desk) -> None:
    PowerEditor(desk.shell.dialog_parent(), None, desk.picks.make_up, _("Use")).present()


def ready_heroes() -> list[ReadyHero]:
    return [thing for thing in starter_set(language()) if isinstance(thing, ReadyHero)]
