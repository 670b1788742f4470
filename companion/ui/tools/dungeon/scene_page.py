"""One scene being prepared: its name and difficulty, foes, allies, tasks, timers, loot and notes."""

from functools import partial

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from companion.model.basics.values import MAX_DIFFICULTY, MAX_FLOOR
from companion.model.rules.dungeon import EditScene, RevealLoot
from companion.model.rules.gear import AddItems, RemoveItem
from companion.model.rules.pictures import SetPicture
from companion.model.rules.play import Command
from companion.model.rules.targets import AddFoe, AddTask, EditTarget, RemoveTarget
from companion.model.rules.timers import EditTimer, RemoveTimer
from companion.model.state.item import Item, ItemSpec
from companion.model.state.scene import FoeSpec, Scene, Target, Timer
from companion.reading.guess import item_icon
from companion.text import words
from companion.text.language import _, pgettext
from companion.text.powers import power_sentence
from companion.text.things import foe_summary, item_summary, power_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Field, Label, PromptField, column, row
from companion.ui.kit.lists import ListRow, RowButton
from companion.ui.kit.look.pictures import picture_in
from companion.ui.kit.menu import Menu, show_menu
from companion.ui.kit.pickers import Stepper
from companion.ui.kit.spot import Handler
from companion.ui.parts.autosave import AutoSave
from companion.ui.parts.colors import role_of
from companion.ui.parts.foes.cards import card_of
from companion.ui.parts.forms.draft import Draft, Fields, Setters
from companion.ui.parts.forms.form import text_area
from companion.ui.parts.forms.timer import ask_timer
from companion.ui.parts.listing import Listing
from companion.ui.parts.pictures.setting import add_picture_entries, set_picture
from companion.ui.parts.scene_texts import SceneTexts, premise_text
from companion.ui.parts.scenes import add_way_entries
from companion.ui.parts.typed import add_typed

_TALLEST, _PREMISE_HEIGHT = 2_000, 64


def removable(shown: ListRow, edit: Handler | None, delete: Handler, *buttons: RowButton) -> ListRow:
    """A row whose buttons are in its menu too."""
    buttons = (*buttons, RowButton("ui/x", _("Delete"), delete))

    def fill(menu: Menu) -> None:
        if edit:
            menu.add(_("Edit…"), edit, "ui/pencil", keys="F2")
        for button in buttons:
            menu.add(button.tip or button.label, button.run, button.icon)

    return shown._replace(choose=edit, menu=fill, edit=edit, delete=delete, buttons=buttons)


def _words_of(thing: ItemSpec | Target) -> str:
    return "\n".join(filter(None, (thing.description, thing.lore)))


def _timer_facts(timer: Timer, scene: Scene) -> list[str]:
    count = words.rounds(timer.rounds_to_go)
    end = scene.find_target(timer.ends_with)
    return [count, _("stops with: {name}").format(name=end.name)] if end else [count]


def item_row(item: ItemSpec, tail: str = "") -> ListRow:
    summary = item_summary(item, whole=item.unknown)
    return ListRow(item.name, summary, item_icon(item), role_of(item), tail, _words_of(item))


def _eye(thing: Target | Timer, switch: Handler) -> RowButton:
    if thing.hidden:
        return RowButton("ui/eye-off", _("Reveal"), switch, _("Reveal: {name}").format(name=thing.name))
    return RowButton("ui/eye", _("Hide"), switch, _("Hide from the players"))


def _facts(thing: Target | Timer, *facts: str) -> str:
    return " · ".join(filter(None, (_("Hidden from the players") if thing.hidden else "", *facts)))


class ScenePage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self.scene = desk, desk.campaign.scene
        self.name = Field(_("The room's name"))
        self.floor, self.difficulty = Stepper(1, 1, MAX_FLOOR), Stepper(1, 1, MAX_DIFFICULTY)
        empty = _("Type a name below, or drag one from the library.")
        self.targets = Listing(desk, self._describe_target, empty, self._landing)
        self.loot = Listing(desk, self._describe_item, empty, self._landing)
        self.targets.setAccessibleName(_("Foes, tasks and timers"))
        self.loot.setAccessibleName(_("Hidden loot"))
        self.floor.number.setAccessibleName(_("Floor"))
        self.difficulty.number.setAccessibleName(_("Difficulty"))
        self.new_target = PromptField(_("A foe or a task, for example goblin x6"), self._add_target)
        self.new_loot = PromptField(_("New item…"), self._add_loot)
        desk.tools.complete(self.new_target, "foe", scene=lambda: self.scene.id)
        desk.tools.complete(self.new_loot, "item")
        self.aloud = text_area("", _("To read aloud: what the heroes see and hear"), _TALLEST)
        self.notes = text_area("", _("What lurks here?"), _TALLEST)
        self.premise = text_area("", "", _PREMISE_HEIGHT)
        self.premise.setAccessibleName(_("The floor's premise"))
        self.premise.setAcceptDrops(False)
        self.premise_title = Label(_("The floor's premise"), "muted")
        self.aloud.setAccessibleName(_("To read aloud"))
        self.notes.setAccessibleName(_("The GM's secrets"))
        self.picture: Button = Button(
            _("Picture"), lambda: show_menu(self.picture, self._fill_picture), "ui/image", "flat"
        )
        self.ways: Button = Button(
            _("Ways on"),
            lambda: show_menu(self.ways, partial(add_way_entries, desk, self.scene)),
            "ui/play",
            "flat",
        )
        self.reveal = Button(
            _("Give out the hidden loot"),
            lambda: self._run(RevealLoot(scene=self.scene.id), self.reveal),
            "ui/chest",
            "tight",
        )
        task = Button(_("Task"), partial(self._ask_target, "task"), "ui/plus", "tight", _("New task…"))
        person = Button(
            pgettext("short", "Person"),
            partial(self._ask_target, "person"),
            "ui/plus",
            "tight",
            _("New person…"),
        )
        self.new_ally = Button(
            _("Ally"), partial(self._ask_target, "ally"), "ui/plus", "tight", _("New ally…")
        )
        self.new_timer = Button(_("Timer"), self._ask_timer, "ui/plus", "tight", _("New timer…"))
        numbers = (Label(_("Floor"), "muted"), self.floor, Label(_("Difficulty"), "muted"), self.difficulty)
        foes = column(
            Label(_("Foes, tasks and timers"), "muted"),
            self.targets,
            self.new_target,
            row(task, person, self.new_ally, self.new_timer, None, spacing=4),
        )
        loot = column(Label(_("Hidden loot"), "muted"), self.loot, self.new_loot, row(self.reveal, None))
        lists = row(foes, loot, spacing=14)
        for part, listing in ((foes, self.targets), (loot, self.loot)):
            part.setStretchFactor(listing, 1)
            lists.setStretchFactor(part, 1)
        aloud = column(row(Label(_("To read aloud"), "muted"), None, self.picture), self.aloud, spacing=2)
        notes = column(
            row(Label(_("The GM's secrets"), "muted"), None, self.ways),
            self.notes,
            self.premise_title,
            self.premise,
            spacing=2,
        )
        texts = row(aloud, notes, spacing=14)
        page = column(row(self.name, *numbers, spacing=8), lists, texts, spacing=10)
        for part, box in ((aloud, self.aloud), (notes, self.notes)):
            part.setStretchFactor(box, 1)
            texts.setStretchFactor(part, 1)
        page.setStretchFactor(lists, 1)
        page.setStretchFactor(texts, 1)
        self.setLayout(page)
        self._premise = AutoSave(desk, self.premise, premise_text(self.scene.floor))
        self._texts = SceneTexts(desk, self.scene.id, self.name, self.aloud, self.notes)
        for stepper in (self.floor, self.difficulty):
            stepper.number.setKeyboardTracking(False)
            stepper.number.valueChanged.connect(self.commit)
        self._draft = Draft(self.scene, self._typed)
        self._draft.start_anew(self.scene, self._setters())
        self.setAcceptDrops(True)
        self.show_scene(self.scene)

    def _typed(self) -> Fields:
        return {"floor": self.floor.value(), "difficulty": self.difficulty.value()}

    def _setters(self) -> Setters:
        return {
            "floor": self.floor.number.setValue,
            "difficulty": self.difficulty.number.setValue,
        }

    def show_scene(self, scene: Scene) -> None:
        is_other, self.scene = scene.id != self.scene.id, scene
        (self._draft.start_anew if is_other else self._draft.follow)(scene, self._setters())
        self._texts.turn_to(scene.id)
        self._premise.turn_to(premise_text(scene.floor))
        for widget in (self.premise_title, self.premise):
            widget.setVisible(bool(self._desk.campaign.premise(scene.floor)) or self.premise.hasFocus())
        self.picture.set_text(_("Picture") + " ✓" * bool(scene.picture))
        self.ways.set_text(_("Ways on") + (f": {len(scene.ways)}" if scene.ways else ""))
        self.targets.show_things([*scene.targets, *scene.timers], 0 if is_other else None)
        self.loot.show_things(scene.loot, 0 if is_other else None)
        self.reveal.setEnabled(bool(scene.loot))

    def commit(self) -> bool:
        """False if what is typed was refused."""
        if not (self._texts.commit() and self._premise.commit()):
            return False
        changes = self._draft.changes(self.scene)
        if not changes:
            return True
        self._desk.note_widget(self.name)
        return self._desk.attempt(lambda: self._desk.run(EditScene(scene=self.scene.id, **changes)))

    def _fill_picture(self, menu: Menu) -> None:
        add_picture_entries(self._desk, SetPicture(scene=self.scene.id), menu)

    def take_pasted_rooms(self, data: QMimeData) -> bool:
        self._desk.note_widget(self.name)
        return self._desk.tools.take_text(data, self.scene.id, only_rooms=True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if picture_in(event.mimeData()) is not None:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
        else:
            event.ignore()

    def dropEvent(self, event: QDropEvent) -> None:
        self._desk.note_widget(self.picture)
        set_picture(self._desk, SetPicture(scene=self.scene.id), picture_in(event.mimeData()))

    def _run(self, command: Command, at: QWidget) -> bool:
        self._desk.note_widget(at)
        return self._desk.run(command)

    def _add_target(self, text: str) -> bool:
        desk = self._desk
        desk.note_widget(self.new_target)
        is_added = bool(text) and add_typed(desk, lambda: desk.tools.reader.targets(text, self.scene.id))
        self.targets.move_to(len(self.scene.targets) - 1)
        return is_added

    def _ask_target(self, kind: str) -> None:
        self._desk.tools.new_target(kind, self.scene.id)

    def _ask_timer(self) -> None:
        ask_timer(self._desk, self.scene.id, self.new_target.text().strip()).accepted.connect(
            self.new_target.clear
        )

    def _add_loot(self, text: str) -> bool:
        desk = self._desk
        desk.note_widget(self.new_loot)
        is_added = bool(text) and add_typed(desk, lambda: desk.tools.reader.loot(text, self.scene.id))
        self.loot.move_to(len(self.scene.loot) - 1)
        return is_added

    def _landing(self, payload: object) -> Command | None:
        if isinstance(payload, FoeSpec):
            return AddFoe.of(payload, count=1, scene=self.scene.id)
        if isinstance(payload, AddTask):
            return payload.but(scene=self.scene.id)
        return AddItems(items=(payload,), scene=self.scene.id) if isinstance(payload, ItemSpec) else None

    def _describe_target(self, thing: Target | Timer) -> ListRow:
        desk, scene = self._desk, self.scene.id
        if isinstance(thing, Timer):
            about = power_sentence(thing.power) if thing.power else ""
            facts = _facts(thing, *_timer_facts(thing, self.scene), about)
            shown = ListRow(thing.name, facts, "ui/timer", "accent", about=about)
            edit_timer = partial(desk.tools.edit_timer, thing, scene)
            eye = _eye(
                thing, partial(desk.run, EditTimer(scene=scene, timer=thing.id, hidden=not thing.hidden))
            )
            return removable(
                shown, edit_timer, partial(desk.run, RemoveTimer(timer=thing.id, scene=scene)), eye
            )
        card, numbers = card_of(thing), _("task") if thing.kind == "task" else foe_summary(thing)
        facts = f"{card.shown}/{card.total} · {numbers}" if card.total else card.note
        facts = _facts(thing, _("Ally") if card.is_ally else "", facts, *map(power_name, thing.powers))
        shown = ListRow(thing.name, facts, card.icon, card.role, about=_words_of(thing))
        eye = _eye(
            thing, partial(desk.run, EditTarget(target=thing.id, scene=scene, hidden=not thing.hidden))
        )
        edit = partial(desk.tools.edit_target, thing, scene)
        listed = removable(shown, edit, partial(desk.run, RemoveTarget(target=thing.id, scene=scene)), eye)

        def fill(menu: Menu) -> None:
            if listed.menu:
                listed.menu(menu)
            add_picture_entries(
                desk, SetPicture(target=thing.id, scene=scene), menu.branch(_("Picture"), "ui/image")
            )

        return listed._replace(menu=fill)

    def _describe_item(self, item: Item) -> ListRow:
        remove = partial(self._desk.run, RemoveItem(item=item.id))
        return removable(item_row(item), partial(self._desk.tools.edit_item, item), remove)
