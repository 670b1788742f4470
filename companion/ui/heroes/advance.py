"""The form in which the GM chooses a hero's advancement."""

from functools import partial
from typing import TYPE_CHECKING

from companion.model.hero import Hero
from companion.model.item import ItemSpec
from companion.model.rules.advancement import OFFERED_HEALTH, Advance
from companion.model.values import MAX_AMOUNT, STATS, Stat
from companion.text import words
from companion.text.guess import guess_item
from companion.text.language import _
from companion.ui import tools
from companion.ui.widgets.controls import Button, Field, Label, Stepper, row
from companion.ui.widgets.dialog import Form

if TYPE_CHECKING:
    from companion.ui.desk import Desk


class AdvanceForm(Form):
    """A stat or more health takes one click; anything else is written down."""

    def __init__(self, desk: "Desk", hero: Hero) -> None:
        title = _("Advancement: {name}").format(name=hero.name)
        super().__init__(desk.window, title, _("Write it down"))
        self._desk, self._hero_id = desk, hero.id
        reason = _("For the boss of floor {floor}. Choose one thing.")
        self.body.insertWidget(1, Label(reason.format(floor=hero.owed[0]), "muted"))
        self.stats = {
            stat: Button(
                f"{words.stat_short(stat)} {words.signed(hero.base.get(stat, 0))}",
                partial(self._raise, stat),
                look="tight",
                tip=f"{words.stat_name(stat)} +1",
            )
            for stat in STATS
        }
        self.gain = Stepper(OFFERED_HEALTH, 1, MAX_AMOUNT)
        self.more_health = Button(_("Add"), self._add_health)
        self.note = Field(_("A title, a trick, a friend…"))
        self.gift = Field(_("An item or a spell, if any"))
        tools.complete_from_library(desk, self.gift, "item")
        self.add(_("+1 to a stat"), row(*self.stats.values(), spacing=3))
        self.add(_("Maximum health"), row(self.gain, self.more_health, None))
        self.add(_("Something else"), self.note)
        self.add(_("With a gift"), self.gift)

    def _raise(self, stat: Stat) -> None:
        self.conclude(lambda: self._desk.perform(Advance(hero=self._hero_id, stat=stat)))

    def _add_health(self) -> None:
        self.conclude(lambda: self._desk.perform(Advance(hero=self._hero_id, max_health=self.gain.value())))

    def submit(self) -> None:
        name = self.gift.text().strip()
        gift: ItemSpec | None = tools.library_item(self._desk, name) or guess_item(name) if name else None
        note = self.note.text().strip() or (gift.name if gift else "")
        self._desk.perform(Advance(hero=self._hero_id, note=note, gift=gift))
