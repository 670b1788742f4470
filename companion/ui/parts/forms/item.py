"""The form for an item, in play or not."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QCheckBox, QWidget

from companion.model.basics.expression import MAX_LENGTH
from companion.model.basics.values import CHECK_STATS, DAMAGE_DICE, MAX_AMOUNT, MAX_BONUS, SlotArea
from companion.model.rules.gear import AddItem, EditItem
from companion.model.state.item import DEFAULT_DICE, DEFAULT_STATS, KINDS, ItemSpec
from companion.reading.guess import guess_item, item_icon
from companion.text.language import _, pgettext
from companion.text.words import kind_name, stat_short
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Field, Label, column, row
from companion.ui.kit.pickers import Choice, Stepper
from companion.ui.parts.colors import KIND_ROLES
from companion.ui.parts.forms.binding import AS_IS, AT_MOST_ONE, DICE, none_as
from companion.ui.parts.forms.count import CountField, count_from
from companion.ui.parts.forms.draft import Fields
from companion.ui.parts.forms.editor import Editor
from companion.ui.parts.forms.form import text_area, worded_stepper
from companion.ui.parts.forms.icon_picker import IconButton
from companion.ui.parts.forms.power import PowerList
from companion.ui.parts.forms.stats import StatSteppers

# The other fields are the user's own, and no guess from the name touches them.
_GUESSED = ("kind", "die", "stat", "heals", "uses", "charges", "power")
_AT_LEAST_ONE = AS_IS._replace(to_widget=lambda count: count or 1)


def _as_shown(item: ItemSpec) -> Fields:
    """An icon that the name suggests is not a picked one, and goes on following the name."""
    is_picked = item.icon != item_icon(item.but(icon=None))
    return item.spec_fields() | {"stat": item.usual_stat, "icon": item.icon if is_picked else None}


class ItemEditor(Editor):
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
        self._original = item or ItemSpec(name="?")
        self._bind_fields()
        self.show_fields(_as_shown(self._original) | {"name": item.name if item else ""})
        self._fit_to_kind()
        self.begin_draft(item)
        self.name.textEdited.connect(self._follow_name)
        self.powers.changed.connect(self._follow_power)
        self.kind.chosen.connect(self._follow_kind)
        self.refill.chosen.connect(self._follow_refill)
        self.more.unfolded.connect(self._fit_to_kind)
        self.name.setFocus()

    def _bind_fields(self) -> None:
        kinds = {kind: kind_name(kind) for kind in KINDS}
        stats = {stat: stat_short(stat) for stat in CHECK_STATS} | {"": _("No check")}
        self.icon = self.bind("icon", None, IconButton())
        self.name = self.bind("name", _("Name"), Field(_("for example, a sword")), beside=[self.icon])
        self.kind = self.bind("kind", _("Kind"), Choice(kinds, per_row=4))
        self.bind("die", _("Damage die"), Choice({die: f"d{die}" for die in DAMAGE_DICE}))
        self.stat = self.bind("stat", _("Usual stat"), Choice(stats), none_as(""))
        self.bind("heals", _("Heals"), Field(_("for example, d6+1"), longest=MAX_LENGTH), DICE)
        self.powers = self.bind("power", _("Effect"), PowerList(1), AT_MOST_ONE)
        self.count = self.bind("uses", _("Count"), CountField())
        self._bind_charges()
        self.ammo = self.bind("ammo", _("Ammo"), Field(_("for example, arrows")), none_as(""))
        self.bonuses = self.bind("bonuses", _("Bonuses"), StatSteppers(MAX_BONUS))
        self.description = self.bind_words(_("Shown at the roll, for example: +d4 against the undead"))
        secret = text_area("", _("A curse, or what it really is. Only you see this."), 52)
        self.secret = self.bind("secret", None, secret)
        self.secret.hide()
        verb = _("Show") if self._original.secret else _("Write one…")
        self.unfold = Button(verb, self._unfold, "ui/eye-off", "flat")
        self.add(_("The GM's secret"), column(row(self.unfold, None), self.secret, spacing=0))
        self.unknown = self.bind("unknown", "", QCheckBox(_("Unidentified: the players see only its name")))
        self.fold("refill", _("Charges that come back"))
        self.fold("ammo", _("Ammo"))
        self.fold("unknown", _("Unidentified"))

    def _bind_charges(self) -> None:
        refills = {"": _("Never"), "rest": _("With a rest"), "scene": _("In each room")}
        charges = worded_stepper(_("no limit"), -1, MAX_AMOUNT)
        self.max_charges = self.bind("max_charges", None, Stepper(1, 1, MAX_AMOUNT), _AT_LEAST_ONE)
        self._out_of = Label(pgettext("charges", "of"), "muted")
        self.charges = self.bind(
            "charges", _("Charges"), charges, none_as(-1), [self._out_of, self.max_charges, None]
        )
        self.refill = self.bind("refill", _("They come back"), Choice(refills, ""), none_as(""))

    def _follow_refill(self) -> None:
        """The charges that it has are taken for its full store."""
        self._guessing = False
        if self.refill.value() and self.max_charges.isHidden():
            full = max(1, self.charges.value())
            self.show_fields({"max_charges": full} | ({"charges": full} if self.charges.value() < 0 else {}))
        self._fit_to_kind()

    def _unfold(self) -> None:
        self.unfold.hide()
        self.secret.show()
        self.secret.setFocus()
        self.fit()

    def _follow_name(self) -> None:
        if self._guessing:
            with suppress(ValueError):
                self._original = guess_item(self.name.text())
                guessed = _as_shown(self._original)
                self.show_fields({name: guessed[name] for name in _GUESSED})
        self._fit_to_kind()

    def _follow_power(self) -> None:
        self._guessing = False
        self._fit_to_kind()

    def _follow_kind(self) -> None:
        self._guessing = False
        kind = self.kind.value()
        self.show_fields({"die": DEFAULT_DICE.get(kind), "stat": DEFAULT_STATS.get(kind)})
        self._fit_to_kind()

    def _fit_to_kind(self) -> None:
        """Show the rows that this kind needs, and any other that the item came with."""
        kind, plain = self.kind.value(), ItemSpec(name="?")
        came_with = self._original if kind == self._original.kind else plain
        has_power = bool(self.powers.powers)
        may_refill = kind != "consumable" and not self.more.is_folded(self.refill)
        needed = {
            "die": kind in DEFAULT_DICE or came_with.die,
            "stat": kind in DEFAULT_STATS or came_with.stat or has_power,
            "heals": kind in ("consumable", "int_spell", "wis_spell") or came_with.heals,
            "uses": kind == "consumable" or came_with.uses > 1,
            "charges": kind != "consumable"
            and (has_power or may_refill or self._original.charges is not None),
            "refill": may_refill,
        }
        self.leave_out({name: getattr(plain, name) for name in needed if not needed[name]})
        for name in needed:
            is_replaced = has_power and name in ("die", "heals")
            self.show_row(name, bool(needed[name]) and not is_replaced)
        for part in (self._out_of, self.max_charges):
            part.setVisible(may_refill and bool(self.refill.value()))
        self.more.withhold([self.refill] if kind == "consumable" else [])
        self.stat.buttons[""].setVisible(kind not in DEFAULT_STATS)
        named = ItemSpec(name=self.name.text().strip() or "?", kind=kind)
        self.icon.suggest(item_icon(named), KIND_ROLES[kind])
        self.fit()

    def submit(self) -> object:
        item = self._now() if self._now else ItemSpec(name="?")
        changes = self.changes(item) if self._now else self.read_fields()
        bonuses = item.bonuses | changes.pop("bonuses", {})
        bonuses = {stat: bonus for stat, bonus in bonuses.items() if bonus}
        if "uses" in changes:
            changes["uses"] = count_from(str(changes["uses"]), item.uses)
        if not changes.get("refill", item.refill):
            changes["max_charges"] = None
        elif "refill" in changes:
            changes["max_charges"] = self.max_charges.value()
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
