"""The form for an item, in play or not."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QWidget

from companion.model.basics.expression import MAX_LENGTH, parse_expression
from companion.model.basics.values import CHECK_STATS, DAMAGE_DICE, MAX_AMOUNT, MAX_BONUS
from companion.model.state.item import DEFAULT_DICE, DEFAULT_STATS, KINDS, ItemSpec
from companion.reading.guess import guess_item, item_icon
from companion.text.language import _
from companion.text.words import kind_name, stat_short
from companion.ui.gear.icon_picker import IconButton
from companion.ui.look.theme import KIND_ROLES
from companion.ui.widgets.controls import Choice, Field, Stepper, row
from companion.ui.widgets.dialog import Form, text_area
from companion.ui.widgets.stats import StatRow


class ItemEditor(Form):
    """With no `item`, the kind and the rest follow the name until the user chooses a kind."""

    def __init__(self, parent: QWidget, item: ItemSpec | None, save: Callable[[ItemSpec], object]) -> None:
        title = _("Item") if item else _("New item")
        super().__init__(parent, title, _("Save") if item else _("Add"))
        self._save = save
        self._guessing = item is None
        self.name = Field(_("Name"), item.name if item else "")
        own_icon = item.icon if item and item.icon != item_icon(item.but(icon=None)) else None
        self.icon = IconButton(own_icon)
        self.kind = Choice({kind: kind_name(kind) for kind in KINDS}, "gear", per_row=4)
        self.die = Choice({die: f"d{die}" for die in DAMAGE_DICE})
        self.stat = Choice({stat: stat_short(stat) for stat in CHECK_STATS})
        self.heals = Field(_("nothing, or d6+1"), longest=MAX_LENGTH)
        self.uses = Stepper(1, 1, MAX_AMOUNT)
        self.bonuses = StatRow(item.bonuses if item else {}, MAX_BONUS)
        self.description = text_area(item.description if item else "")
        self.add(_("Name"), row(self.name, self.icon))
        self.add(_("Kind"), self.kind)
        self.add(_("Damage die"), self.die)
        self.add(_("Usual stat"), self.stat)
        self.add(_("Heals"), self.heals)
        self.add(_("Uses"), self.uses)
        self.add(_("Bonuses"), self.bonuses)
        self.add(_("Description"), self.description)
        self._show(item or ItemSpec(name="?"))
        self.name.textEdited.connect(self._follow_name)
        self.kind.chosen.connect(self._follow_kind)
        self.name.setFocus()

    def _show(self, item: ItemSpec) -> None:
        self._original = item
        self.kind.set_value(item.kind)
        self.die.set_value(item.die)
        self.stat.set_value(item.usual_stat)
        self.heals.setText(item.heals or "")
        self.uses.number.setValue(item.uses)
        self._fit_to_kind()

    def _follow_name(self) -> None:
        if self._guessing:
            with suppress(ValueError):
                self._show(guess_item(self.name.text()))
        self._fit_to_kind()

    def _follow_kind(self) -> None:
        self._guessing = False
        self.die.set_value(DEFAULT_DICE.get(self.kind.value()))
        self.stat.set_value(DEFAULT_STATS.get(self.kind.value()))
        self._fit_to_kind()

    def _fit_to_kind(self) -> None:
        """Show the rows that this kind needs, and any other that the item came with."""
        kind = self.kind.value()
        came_with = self._original if kind == self._original.kind else ItemSpec(name="?")
        rows = {
            self.die: kind in DEFAULT_DICE or came_with.die,
            self.stat: kind in DEFAULT_STATS or came_with.stat,
            self.heals: kind in ("consumable", "int_spell", "wis_spell") or came_with.heals,
            self.uses: kind == "consumable" or came_with.uses > 1,
        }
        self._unused = [field for field, wanted in rows.items() if not wanted]
        for field in rows:
            self.fields.setRowVisible(field, field not in self._unused)
        named = ItemSpec(name=self.name.text().strip() or "?", kind=kind)
        self.icon.suggest(item_icon(named), KIND_ROLES[kind])
        self.adjustSize()

    def submit(self) -> None:
        heals = "" if self.heals in self._unused else self.heals.text().strip()
        spec = ItemSpec(
            name=self.name.text(),
            kind=self.kind.value(),
            icon=self.icon.shown,
            die=None if self.die in self._unused else self.die.value(),
            stat=None if self.stat in self._unused else self.stat.value(),
            bonuses={stat: bonus for stat, bonus in self.bonuses.values().items() if bonus},
            uses=1 if self.uses in self._unused else self.uses.value(),
            heals=str(parse_expression(heals)) if heals else None,
            description=self.description.toPlainText(),
        )
        self._save(spec)
