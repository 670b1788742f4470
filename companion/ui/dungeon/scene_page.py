"""One scene being prepared: its name and difficulty, foes, tasks, timers, loot and notes."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from companion.model.basics.values import MAX_DIFFICULTY, MAX_FLOOR
from companion.model.rules.conditions import EditTimer, RemoveTimer
from companion.model.rules.dungeon import EditScene, RevealLoot
from companion.model.rules.gear import AddItems, RemoveItem
from companion.model.rules.play import Command
from companion.model.rules.targets import AddFoe, EditTarget, RemoveTarget
from companion.model.state.item import Item, ItemSpec
from companion.model.state.scene import FoeSpec, Scene, Target, Timer
from companion.reading.guess import item_icon
from companion.text import words
from companion.text.language import _
from companion.text.things import foe_summary, item_summary
from companion.ui import tools
from companion.ui.gear.handling import edit_item
from companion.ui.gear.typed import typed_item
from companion.ui.library.listing import Listed, Listing, Look, RowButton, role_of
from companion.ui.scene import menus
from companion.ui.scene.cards import icon_of
from companion.ui.scene.forms import ask_timer
from companion.ui.scene.typed import typed_target
from companion.ui.widgets.canvas import Handler
from companion.ui.widgets.controls import Button, EntryField, Field, Label, Stepper, column, row
from companion.ui.widgets.menu import Menu

if TYPE_CHECKING:
    from companion.ui.desk import Desk


def removable(look: Look, about: str, edit: Handler | None, delete: Handler, *buttons: RowButton) -> Listed:
    """A row whose buttons are in its menu too."""
    buttons = (*buttons, RowButton("ui/x", _("Delete"), delete))

    def fill(menu: Menu) -> None:
        if edit:
            menu.add(_("Edit…"), edit, "ui/pencil", keys="F2")
        for button in buttons:
            menu.add(button.tip, button.run, button.icon)

    return Listed(look, about, edit, fill, edit, delete, buttons=buttons)


def item_look(item: ItemSpec, tail: str = "") -> Look:
    return Look(item.name, item_summary(item), item_icon(item), role_of(item), tail)


def _eye(thing: Target | Timer, switch: Handler) -> RowButton:
    if thing.hidden:
        return RowButton("ui/eye-off", _("Reveal: {name}").format(name=thing.name), switch, "accent")
    return RowButton("ui/eye", _("Hide from the players"), switch, "faint")


class ScenePage(QWidget):
    """A typed text becomes a command when its field is left, so it is one step of undo."""

    def __init__(self, desk: "Desk") -> None:
        super().__init__()
        self._desk, self.scene = desk, desk.campaign.scene
        self.name = Field(_("The scene's name"))
        self.floor, self.difficulty = Stepper(1, 1, MAX_FLOOR), Stepper(1, 1, MAX_DIFFICULTY)
        empty = _("Type a name below, or drag one from the library.")
        self.targets = Listing(desk, self._describe_target, empty, self._landing)
        self.loot = Listing(desk, self._describe_item, empty, self._landing)
        self.new_target = EntryField(_("goblin x6, chest…"), self._add_target)
        self.new_loot = EntryField(_("New item…"), self._add_loot)
        tools.complete_from_library(desk, self.new_target, "foe")
        tools.complete_from_library(desk, self.new_loot, "item")
        self.notes = QPlainTextEdit()
        self.notes.setPlaceholderText(_("What lurks here?"))
        self.notes.setTabChangesFocus(True)
        self.notes.setFixedHeight(104)
        self.notes.installEventFilter(self)
        self.reveal = Button(
            "",
            lambda: self._run(RevealLoot(scene=self.scene.id), self.reveal),
            "ui/chest",
            "tight",
            _("Give out the hidden loot"),
        )
        task = Button(
            "", lambda: menus.new_target(desk, "task", self.scene.id), "ui/lock", "tight", _("New task…")
        )
        self.new_timer = Button("", self._ask_timer, "ui/timer", "tight", _("New timer…"))
        numbers = (Label(_("Floor"), "muted"), self.floor, Label(_("Difficulty"), "muted"), self.difficulty)
        foes = column(
            Label(_("Foes, tasks and timers"), "muted"),
            self.targets,
            row(self.new_target, task, self.new_timer),
        )
        loot = column(Label(_("Hidden loot"), "muted"), self.loot, row(self.new_loot, self.reveal))
        lists = row(foes, loot, spacing=14)
        for part, listing in ((foes, self.targets), (loot, self.loot)):
            part.setStretchFactor(listing, 1)
            lists.setStretchFactor(part, 1)
        self.setLayout(column(row(self.name, *numbers, spacing=8), lists, self.notes, spacing=10))
        self.name.editingFinished.connect(self.commit)
        for stepper in (self.floor, self.difficulty):
            stepper.number.setKeyboardTracking(False)
            stepper.number.valueChanged.connect(self.commit)
        self._shown: dict[str, Any] = {}
        self.show_scene(self.scene)

    def _typed(self) -> dict[str, Any]:
        texts = {"name": self.name.text().strip(), "notes": self.notes.toPlainText()}
        return texts | {"floor": self.floor.value(), "difficulty": self.difficulty.value()}

    def show_scene(self, scene: Scene) -> None:
        """What is being typed stays, unless it is another scene or that field has changed."""
        setters: dict[str, Callable[[Any], None]] = {
            "name": self.name.setText,
            "notes": self.notes.setPlainText,
            "floor": self.floor.number.setValue,
            "difficulty": self.difficulty.number.setValue,
        }
        was, shown, self.scene, self._shown = self.scene, self._shown, scene, {}
        is_other = was.id != scene.id or not shown
        for field, show in setters.items():
            value = getattr(scene, field)
            if is_other or value != getattr(was, field):
                if value != self._typed()[field]:
                    show(value)
                shown[field] = self._typed()[field]
        self._shown = shown
        self.targets.show_things([*scene.targets, *scene.timers], 0 if is_other else None)
        self.loot.show_things(scene.loot, 0 if is_other else None)
        self.reveal.setEnabled(bool(scene.loot))

    def commit(self) -> bool:
        """False if what is typed was refused."""
        changes = {
            field: value for field, value in self._typed().items() if self._shown.get(field, value) != value
        }
        if not changes:
            return True
        self._desk.note_widget(self.name)
        return self._desk.attempt(lambda: self._desk.run(EditScene(scene=self.scene.id, **changes)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.commit()
        return False

    def _run(self, command: Command, at: QWidget) -> bool:
        self._desk.note_widget(at)
        return self._desk.run(command)

    def _add_target(self, text: str) -> bool:
        desk = self._desk
        is_added = bool(text) and desk.attempt(
            lambda: self._run(typed_target(desk, text, self.scene.id), self.new_target)
        )
        self.targets.move_to(len(self.scene.targets) - 1)
        return is_added

    def _ask_timer(self) -> None:
        ask_timer(self._desk, self.scene.id, self.new_target.text().strip()).accepted.connect(
            self.new_target.clear
        )

    def _add_loot(self, text: str) -> bool:
        def add() -> bool:
            return self._run(
                AddItems(items=(typed_item(self._desk, text),), scene=self.scene.id), self.new_loot
            )

        is_added = bool(text) and self._desk.attempt(add)
        self.loot.move_to(len(self.scene.loot) - 1)
        return is_added

    def _landing(self, payload: object) -> Command | None:
        if isinstance(payload, FoeSpec):
            return AddFoe.of(payload, count=1, scene=self.scene.id)
        return AddItems(items=(payload,), scene=self.scene.id) if isinstance(payload, ItemSpec) else None

    def _describe_target(self, thing: Target | Timer) -> Listed:
        desk, scene = self._desk, self.scene.id
        if isinstance(thing, Timer):
            look = Look(thing.name, words.rounds(thing.left), "ui/timer", "accent")
            eye = _eye(thing, desk.runner(EditTimer(scene=scene, timer=thing.id, hidden=not thing.hidden)))
            return removable(look, "", None, desk.runner(RemoveTimer(timer=thing.id, scene=scene)), eye)
        is_task = thing.kind == "task"
        facts = f"{thing.left}/{thing.total} · " + (_("task") if is_task else foe_summary(thing))
        look = Look(
            thing.name, facts, icon_of(thing), "faint" if not thing.left else "blue" if is_task else "bad"
        )
        eye = _eye(thing, desk.runner(EditTarget(target=thing.id, scene=scene, hidden=not thing.hidden)))
        edit = partial(menus.edit_target, desk, thing, scene)
        return removable(
            look, thing.description, edit, desk.runner(RemoveTarget(target=thing.id, scene=scene)), eye
        )

    def _describe_item(self, item: Item) -> Listed:
        remove = self._desk.runner(RemoveItem(item=item.id))
        return removable(item_look(item), item.description, partial(edit_item, self._desk, item), remove)
