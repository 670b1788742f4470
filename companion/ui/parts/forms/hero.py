"""The form for a hero: a typed line of name and stats, a new hero's gear, and the same as fields."""

from PySide6.QtCore import Qt

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_AMOUNT, STAT_CAP, new_id
from companion.model.rules.party import AddHero, EditHero, free_color
from companion.model.rules.play import Batch, Command
from companion.model.state.hero import ADVISED_POINTS, STARTING_HEALTH, Hero
from companion.reading.heroes import HEALTH, HeroLine, read_hero
from companion.text.language import _
from companion.text.reading import hero_faults, hero_sentence
from companion.text.refusals import explain
from companion.text.things import advancement_lines
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import LONGEST_LINE, Field, Label
from companion.ui.kit.look.scale import px
from companion.ui.kit.pickers import Stepper
from companion.ui.parts.autosave import AutoSave, StoredText
from companion.ui.parts.forms.binding import AS_IS
from companion.ui.parts.forms.condition import require_understood, show_reading
from companion.ui.parts.forms.editor import Editor
from companion.ui.parts.forms.form import text_area
from companion.ui.parts.forms.stats import StatSteppers
from companion.ui.parts.forms.swatches import Swatches
from companion.ui.parts.typed import tell_of_leftovers


def _notes_of(hero_id: str) -> StoredText:
    return StoredText(
        f"hero {hero_id} notes",
        lambda campaign: campaign.hero(hero_id).notes,
        lambda text: EditHero(hero=hero_id, notes=text),
    )


class HeroEditor(Editor):
    """The steppers follow the numbers in the `name` line, and it is the steppers that are saved."""

    def __init__(self, desk: Desk, hero: Hero | None) -> None:
        super().__init__(
            desk.shell.dialog_parent(), hero.name if hero else _("New hero"), _("Save") if hero else _("Add")
        )
        self._desk, self._hero = desk, hero
        self._known_name = hero.name if hero else ""
        self._line, self._trouble = HeroLine("", {}, []), ""
        self._before_the_line: dict[str, int] = {}
        self._bind_fields()
        self._steppers = {HEALTH: self.health} | {str(stat): one for stat, one in self.stats.steppers.items()}
        if hero:
            self.show_fields(dict(hero) | {"stats": hero.base})
            AutoSave(desk, self.notes, _notes_of(hero.id))
        else:
            self.show_fields({"color": free_color(desk.campaign)})
        self.begin_draft(hero)
        self._follow_line()
        self.name.textChanged.connect(self._follow_line)
        self.edited.connect(self._explain)
        self.setMinimumWidth(px(560))
        self.name.setFocus()
        self.name.selectAll()

    def _bind_fields(self) -> None:
        example = (
            _("for example, str 3 dex 2 con 1") if self._hero else _("for example, Miron str 3 dex 2 con 1")
        )
        name_in_line = AS_IS._replace(to_field=lambda _text: self._line.name or self._known_name)
        self.name = self.bind("name", _("Name and stats"), Field(example, longest=LONGEST_LINE), name_in_line)
        self.understood = Label(size=12, wrap=True)
        self.understood.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Room for two lines, so that the fields below hold still while it changes.
        self.understood.setFixedHeight(2 * self.understood.fontMetrics().lineSpacing() + px(2))
        self.add("", self.understood)
        if self._hero is None:
            self.gear = Field(_("for example, sword, shield, rope, 2 healing potions"))
            self._desk.tools.complete(self.gear, "item")
            self.add(_("Gear"), self.gear)
        self.stats = self.bind("stats", _("Base stats"), StatSteppers(STAT_CAP))
        self.points = Label(tone="muted", size=12)
        self.fields.addRow("", self.points)
        self.health = self.bind("max_health", _("Maximum health"), Stepper(STARTING_HEALTH, 1, MAX_AMOUNT))
        self.swatches = self.bind("color", _("Color"), Swatches())
        self.notes = text_area("", _("The player sees these on paper and in the hero file."))
        self.add(_("Notes"), self.notes)
        if self._hero and self._hero.advancements:
            taken = text_area("\n".join(advancement_lines(self._hero)))
            taken.setReadOnly(True)
            self.add(_("Advancements"), taken)

    def _follow_line(self) -> None:
        earlier = self._line.numbers
        try:
            self._line = read_hero(self.name.text(), self._known_name)
            self._trouble = hero_faults(self._line.faults)
        except Refusal as refusal:
            self._line, self._trouble = HeroLine("", {}, []), explain(refusal)
        for key, stepper in self._steppers.items():
            if key not in earlier:
                self._before_the_line[key] = stepper.value()
            # A stepper that was moved by hand stays so until its number is typed anew.
            if self._line.numbers.get(key) != earlier.get(key):
                stepper.number.setValue(self._line.numbers.get(key, self._before_the_line[key]))
        self._explain()

    def _explain(self) -> None:
        numbers = {key: self._steppers[key].value() for key in self._line.numbers}
        if numbers:
            sentence = hero_sentence(self._line.name or self._known_name, numbers)
        elif self._hero:
            sentence = _("Type stats right here: “str 3 dex 2”. The name stays.")
        else:
            sentence = _("A name is enough. Stats may follow it.")
        show_reading(self.understood, self._trouble, sentence)
        self.name.setAccessibleDescription(self.understood.text())
        text = _("Points spent: {spent}. A new hero usually has {advised}.")
        self.points.setText(text.format(spent=sum(self.stats.held().values()), advised=ADVISED_POINTS))

    def submit(self) -> None:
        self._desk.keep_typed()
        require_understood(self._trouble)
        if self._hero is None:
            self._add()
            return
        changes = self.changes(self._desk.campaign.hero(self._hero.id))
        if changes.get("name") == self._known_name:
            del changes["name"]
        if changes:
            self._desk.run_or_refuse(EditHero(hero=self._hero.id, **changes))

    def _add(self) -> None:
        fields, notes, hero_id = self.read_fields(), self.notes.toPlainText(), new_id()
        health = fields.pop("max_health")
        commands: list[Command] = [AddHero(id=hero_id, **fields)]
        if (health, notes) != (STARTING_HEALTH, ""):
            commands.append(EditHero(hero=hero_id, max_health=health, notes=notes))
        if not self.gear.text().strip():
            self._desk.run_or_refuse(Batch(commands=tuple(commands)))
            return
        kit = self._desk.tools.reader.kit(self.gear.text(), hero_id)
        self._desk.run_or_refuse(Batch(commands=(*commands, *kit.commands)))
        tell_of_leftovers(self._desk, kit)
