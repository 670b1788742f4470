"""The form in which the GM chooses a hero's advancement."""

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_AMOUNT, STATS
from companion.model.rules.advancement import OFFERED_HEALTH, Advance
from companion.model.state.hero import Hero
from companion.text import words
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Field, Label, row
from companion.ui.kit.pickers import Choice, Stepper
from companion.ui.parts.forms.form import Form
from companion.ui.parts.typed import typed_specs


class AdvanceForm(Form):
    """Touching the health or the note chooses it. An item can come with any choice."""

    acts = True

    def __init__(self, desk: Desk, hero: Hero) -> None:
        super().__init__(
            desk.shell.dialog_parent(), _("Advancement: {name}").format(name=hero.name), _("Done")
        )
        self._desk, self._hero_id = desk, hero.id
        reason = _("For the boss of floor {floor}. Choose one thing.")
        self.body.insertWidget(0, Label(reason.format(floor=hero.owed[0]), "muted"))
        options: dict[str, str] = {
            stat: f"{words.stat_short(stat)} {words.signed(hero.base.get(stat, 0))}" for stat in STATS
        }
        self.choice = Choice(options | {"health": _("More health"), "note": _("Something else")}, "health")
        self.gain = Stepper(OFFERED_HEALTH, 1, MAX_AMOUNT)
        self.note = Field(_("for example, a title, a trick or a friend"))
        self.gift = Field(_("An item or a spell, if any"))
        desk.tools.complete(self.gift, "item")
        buttons = self.choice.buttons
        # The choice is only a group here: its buttons stand in the rows that they belong to.
        self.choice.setParent(self)
        self.choice.hide()
        self.add(_("+1 to a stat"), row(*(buttons[stat] for stat in STATS), spacing=3))
        self.add(_("or"), row(buttons["health"], self.gain, None))
        self.add(_("or"), row(buttons["note"], self.note))
        self.add(_("And an item"), self.gift)
        self.gain.number.valueChanged.connect(lambda: self.choice.set_value("health"))
        self.note.textEdited.connect(lambda: self.choice.set_value("note"))
        self.confirm.setFocus()

    def submit(self) -> None:
        chosen, name = self.choice.value(), self.gift.text().strip()
        gifts = typed_specs(self._desk, name)
        if gifts[1:]:
            raise Refusal("one_gift")
        gift = next(iter(gifts), None)
        note = self.note.text().strip() or (gift.name if gift else "")
        kinds: dict[str, dict[str, object]] = {
            "health": {"max_health": self.gain.value()},
            "note": {"note": note},
        }
        self._desk.run_or_refuse(
            Advance.from_fields({"hero": self._hero_id, "gift": gift, **kinds.get(chosen, {"stat": chosen})})
        )
