"""The form for an item, in play or not."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QWidget

from companion.model.basics.expression import MAX_LENGTH, parse_expression
from companion.model.basics.values import CHECK_STATS, DAMAGE_DICE, MAX_AMOUNT, MAX_BONUS, SlotArea
from companion.model.rules.gear import AddItem, EditItem
from companion.model.state.item import DEFAULT_DICE, DEFAULT_STATS, KINDS, ItemSpec
from companion.reading.guess import guess_item, item_icon
from companion.text.language import _
from companion.text.words import kind_name, stat_short
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Choice, Field, Stepper, column, row
from companion.ui.kit.look.scale import px
from companion.ui.parts.colors import KIND_ROLES
from companion.ui.parts.forms.draft import Draft, Fields
from companion.ui.parts.forms.form import Form, text_area
from companion.ui.parts.forms.icon_picker import IconButton
from companion.ui.parts.forms.power import PowerList
from companion.ui.parts.forms.stats import StatSteppers


class ItemEditor(Form):
    """`now` finds the item as it is at the moment, and `save` gets that with the user's changes.

    With no `now` the item is new: its kind and the rest follow the name until the user chooses a kind.
    """

    def __init__(
        self, parent: QWidget, now: Callable[[], ItemSpec] | None, save: Callable[[ItemSpec], object]
    ) -> None:
        item = now() if now else None
        title = _("Item") if item else _("New item")
        super().__init__(parent, title, _("Save") if item else _("Add"))
        self._now, self._save = now, save
        self._guessing = item is None
        self.name = Field(_("Name"), item.name if item else "")
        own_icon = item.icon if item and item.icon != item_icon(item.but(icon=None)) else None
        self.icon = IconButton(own_icon)
        self.kind = Choice({kind: kind_name(kind) for kind in KINDS}, "gear", per_row=4)
        self.die = Choice({die: f"d{die}" for die in DAMAGE_DICE})
        self.stat = Choice({stat: stat_short(stat) for stat in CHECK_STATS} | {"": _("No check")})
        self.heals = Field(_("nothing, or d6+1"), longest=MAX_LENGTH)
        self.uses = Stepper(1, 1, MAX_AMOUNT)
        self.charges = Stepper(-1, -1, MAX_AMOUNT)
        self.charges.number.setSpecialValueText(_("no limit"))
        self.charges.number.setFixedWidth(px(110))
        self.powers = PowerList((), 1)
        self.bonuses = StatSteppers(item.bonuses if item else {}, MAX_BONUS)
        self.description = text_area(item.description if item else "")
        self.secret = text_area(
            item.secret if item else "", _("A curse, or what it really is. Only you see this."), 52
        )
        self.secret.hide()
        self.unfold = Button(
            _("Show") if item and item.secret else _("Write one…"), self._unfold, "ui/eye-off", "flat"
        )
        self.add(_("Name"), row(self.name, self.icon))
        self.add(_("Kind"), self.kind)
        self.add(_("Damage die"), self.die)
        self.add(_("Usual stat"), self.stat)
        self.add(_("Heals"), self.heals)
        self.add(_("Effect"), self.powers)
        self.add(_("Count"), self.uses)
        self.add(_("Charges"), self.charges)
        self.add(_("Bonuses"), self.bonuses)
        self.add(_("Description"), self.description)
        self.add(_("The GM's secret"), column(row(self.unfold, None), self.secret, spacing=0))
        self._show(item or ItemSpec(name="?"))
        self._draft = Draft(item, self._typed)
        self.name.textEdited.connect(self._follow_name)
        self.powers.changed.connect(self._follow_power)
        self.kind.chosen.connect(self._follow_kind)
        self.name.setFocus()

    def _show(self, item: ItemSpec) -> None:
        self._original = item
        self.kind.set_value(item.kind)
        self.die.set_value(item.die)
        self.stat.set_value(item.usual_stat or "")
        self.heals.setText(item.heals or "")
        self.uses.number.setValue(item.uses)
        self.charges.number.setValue(-1 if item.charges is None else item.charges)
        self.powers.show_powers([item.power] if item.power else [])
        self._fit_to_kind()

    def _unfold(self) -> None:
        self.unfold.hide()
        self.secret.show()
        self.secret.setFocus()
        self.adjustSize()

    def _follow_name(self) -> None:
        if self._guessing:
            with suppress(ValueError):
                self._show(guess_item(self.name.text()))
        self._fit_to_kind()

    def _follow_power(self) -> None:
        self._guessing = False
        self._fit_to_kind()

    def _follow_kind(self) -> None:
        self._guessing = False
        self.die.set_value(DEFAULT_DICE.get(self.kind.value()))
        self.stat.set_value(DEFAULT_STATS.get(self.kind.value(), ""))
        self._fit_to_kind()

    def _fit_to_kind(self) -> None:
        """Show the rows that this kind needs, and any other that the item came with."""
        kind = self.kind.value()
        came_with = self._original if kind == self._original.kind else ItemSpec(name="?")
        has_power = bool(self.powers.powers)
        rows = {
            self.die: kind in DEFAULT_DICE or came_with.die,
            self.stat: kind in DEFAULT_STATS or came_with.stat or has_power,
            self.heals: kind in ("consumable", "int_spell", "wis_spell") or came_with.heals,
            self.uses: kind == "consumable" or came_with.uses > 1,
            self.charges: kind != "consumable" and (has_power or self._original.charges is not None),
        }
        self._unused = [field for field, wanted in rows.items() if not wanted]
        for field in rows:
            is_replaced = has_power and field in (self.die, self.heals)
            self.fields.setRowVisible(field, field not in self._unused and not is_replaced)
        self.stat.buttons[""].setVisible(kind not in DEFAULT_STATS)
        named = ItemSpec(name=self.name.text().strip() or "?", kind=kind)
        self.icon.suggest(item_icon(named), KIND_ROLES[kind])
        self.adjustSize()

    def _typed(self) -> Fields:
        return {
            "name": self.name.text(),
            "kind": self.kind.value(),
            "icon": self.icon.shown,
            "die": None if self.die in self._unused else self.die.value(),
            "stat": None if self.stat in self._unused else self.stat.value() or None,
            "bonuses": self.bonuses.values(),
            "uses": 1 if self.uses in self._unused else self.uses.value(),
            "heals": "" if self.heals in self._unused else self.heals.text().strip(),
            "power": next(iter(self.powers.powers), None),
            "charges": None
            if self.charges in self._unused or self.charges.value() < 0
            else self.charges.value(),
            "description": self.description.toPlainText(),
            "secret": self.secret.toPlainText(),
        }

    def submit(self) -> object:
        item = self._now() if self._now else ItemSpec(name="?")
        changes = self._draft.changes(item) if self._now else self._typed()
        if "heals" in changes:
            changes["heals"] = str(parse_expression(changes["heals"])) if changes["heals"] else None
        bonuses = item.bonuses | changes.pop("bonuses", {})
        bonuses = {stat: bonus for stat, bonus in bonuses.items() if bonus}
        return self._save(item.but(**changes, bonuses=bonuses))


def edit_item(desk: Desk, item_id: str) -> None:
    def now() -> ItemSpec:
        return desk.campaign.locate(item_id).item.as_spec()

    def save(spec: ItemSpec) -> None:
        if spec != now():
            desk.run_or_refuse(EditItem(item=item_id, to=spec))

    desk.attempt(lambda: ItemEditor(desk.shell.dialog_parent(), now, save).present())


def new_item(desk: Desk, hero: str | None, area: SlotArea | None, slot: int | None) -> None:
    def save(spec: ItemSpec) -> None:
        desk.run_or_refuse(AddItem.of(spec, hero=hero, area=area, slot=slot))

    ItemEditor(desk.shell.dialog_parent(), None, save).present()
