"""The command palette: any action, hero or library entry, by a few letters."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from companion.model.basics.values import CHECK_STATS
from companion.model.rules.checks import PatchUp
from companion.model.rules.coin import AwardCoin
from companion.model.state.hero import Hero
from companion.reading.search import Index
from companion.text.language import _
from companion.text.words import stat_name
from companion.ui import tools
from companion.ui.action import Action, each_action
from companion.ui.action_table import action_groups
from companion.ui.heroes.menus import add_condition, advance, edit_hero
from companion.ui.widgets.dialog import Dialog
from companion.ui.widgets.rows import Row, RowList
from companion.ui.widgets.search import SearchField

if TYPE_CHECKING:
    from companion.ui.desk import Desk


def _show_hero(desk: "Desk", hero_id: str) -> None:
    dock = desk.window.docks.heroes[hero_id]
    dock.reveal()
    dock.sheet.focus_by_keyboard()


def _hero_actions(desk: "Desk", hero: Hero) -> Iterator[Action]:
    yield Action(hero.name, partial(_show_hero, desk, hero.id), "ui/heart")
    actions = [
        *(
            Action(stat_name(stat), partial(desk.aiming.pick_stat, hero.id, stat), "ui/d20")
            for stat in CHECK_STATS
        ),
        *([Action(_("Advance!"), partial(advance, desk, hero.id), "ui/advance")] if hero.owed else []),
        Action(_("Patch up"), partial(desk.aiming.roll, PatchUp(hero=hero.id)), "ui/patch"),
        Action(_("Award a coin"), desk.runner(AwardCoin(hero=hero.id)), "ui/coin"),
        Action(_("Add a condition…"), partial(add_condition, desk, hero.id), "ui/timer"),
        Action(_("Edit the sheet…"), partial(edit_hero, desk, hero.id), "ui/pencil"),
    ]
    yield from (action._replace(text=f"{hero.name}: {action.text}") for action in actions)


class Palette(Dialog):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk.window, _("Find any command…").rstrip("…"))
        self._desk = desk
        self.list = RowList(30, _("No matches."), one_click=True)
        self.search = SearchField(_("An action, a hero, an item or a foe"), self.list)
        self.body.addWidget(self.search)
        self.body.addWidget(self.list, 1)
        self.resize(560, 456)
        self.search.textChanged.connect(self._find)
        self.list.chosen.connect(self._run)
        desk.changed.connect(self._gather)
        self._gather()
        self.search.setFocus()

    def _gather(self) -> None:
        desk = self._desk
        found = [
            (group.title, action) for group, action in each_action(action_groups(desk)) if action.enabled
        ]
        found += (("", action) for hero in desk.campaign.playing for action in _hero_actions(desk, hero))
        self._index = Index(found, lambda pair: pair[1].text, lambda pair: pair[0])
        self._find()

    def _find(self) -> None:
        query = self.search.text().strip()
        actions = [action for _group, action in self._index.search(query)]
        actions += tools.library_actions(self._desk, query) if query else ()
        self.list.set_rows(
            [
                Row(one.text, tail=one.shown_keys, icon=one.icon or "ui/chevron-right", value=one)
                for one in actions
            ]
        )

    def _run(self, action: Action) -> None:
        self.close()
        self._desk.window.activateWindow()
        self._desk.note_place(None)
        action.run()
