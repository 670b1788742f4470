"""The command palette: any action, hero or library entry, by a few letters."""

from collections.abc import Callable, Iterator
from functools import partial

from companion.model.basics.values import CHECK_STATS
from companion.model.rules.checks import PatchUp
from companion.model.rules.coin import AwardCoin
from companion.model.state.hero import Hero
from companion.reading.search import Index
from companion.text.language import _
from companion.text.library import Shelved
from companion.text.words import stat_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.action import Action, Group, each_action
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.lists import ListRow, ListView
from companion.ui.kit.search import SearchField
from companion.ui.parts.library.desk_library import DeskLibrary

_MOST_FROM_LIBRARY = 8


def _hero_actions(desk: Desk, hero: Hero) -> Iterator[Action]:
    yield Action(hero.name, partial(desk.shell.show_sheet, hero.id), "ui/heart")
    actions = [
        *(
            Action(stat_name(stat), partial(desk.attempt, desk.picks.pick_stat, hero.id, stat), "ui/d20")
            for stat in CHECK_STATS
        ),
        *([Action(_("Advance!"), partial(desk.tools.advance, hero.id), "ui/advance")] if hero.owed else []),
        Action(
            _("Damage, healing or a condition…"),
            lambda: desk.tools.open_health(desk.shell.message_place(), hero.id),
            "ui/heart",
            also=_("hurt, wound, heal, cure, poison"),
        ),
        Action(_("Patch up"), partial(desk.roll, PatchUp(hero=hero.id)), "ui/patch"),
        Action(_("Award a coin"), partial(desk.run, AwardCoin(hero=hero.id)), "ui/coin"),
        Action(_("Add a condition…"), partial(desk.tools.add_condition, hero.id), "ui/timer"),
        Action(_("Edit the sheet…"), partial(desk.tools.edit_hero, hero.id), "ui/pencil"),
    ]
    yield from (action._replace(text=f"{hero.name}: {action.text}") for action in actions)


class Palette(Dialog):
    def __init__(self, desk: Desk, library: DeskLibrary, groups: Callable[[], list[Group]]) -> None:
        super().__init__(desk.shell.dialog_parent(), _("Find any command…").rstrip("…"))
        self._desk, self._library, self._groups = desk, library, groups
        self.list = ListView(30, _("No matches."), one_click=True)
        self.search = SearchField(_("An action, a hero, an item or a foe"), self.list)
        self.body.addWidget(self.search)
        self.body.addWidget(self.list, 1)
        self.size_to(560, 456)
        self.search.textChanged.connect(self._find)
        self.list.chosen.connect(self._run)
        desk.changed.connect(self._gather)
        self._gather()
        self.search.setFocus()

    def _gather(self) -> None:
        desk = self._desk
        found = [(group.title, action) for group, action in each_action(self._groups()) if action.enabled]
        found += (("", action) for hero in desk.campaign.playing for action in _hero_actions(desk, hero))
        self._index = Index(found, lambda pair: pair[1].text, lambda pair: f"{pair[0]} {pair[1].also}")
        self._find()

    def _find(self) -> None:
        query = self.search.text().strip()
        actions = [action for _group, action in self._index.search(query)]
        actions += (
            Action(f"{one.thing.name} — {one.summary}", partial(self._bring_in, one), one.icon)
            for one in (self._library.search(query)[:_MOST_FROM_LIBRARY] if query else ())
        )
        self.list.set_rows(
            [
                ListRow(one.text, tail=one.shown_keys, icon=one.icon or "ui/chevron-right", value=one)
                for one in actions
            ]
        )

    def _bring_in(self, shelved: Shelved) -> None:
        self._desk.run(shelved.arrival())

    def _run(self, action: Action) -> None:
        self.close()
        self._desk.shell.dialog_parent().activateWindow()
        self._desk.note_place(None)
        action.run()
