"""Conditions on anyone: their chips and their menus."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect

from companion.model.rules.conditions import AddCondition, RemoveCondition
from companion.model.state.condition import Condition
from companion.model.state.hero import Hero
from companion.model.state.scene import Target
from companion.text.language import _
from companion.text.powers import usual_conditions
from companion.text.things import condition_about, tone_of
from companion.text.words import condition_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import shapes
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot


def add_condition_entries(desk: Desk, who: Hero | Target, menu: Menu) -> None:
    """The usual ones, and a form for any other."""
    for usual in usual_conditions():
        menu.add(
            condition_about(usual),
            partial(desk.run, AddCondition.of(usual, who.id)),
            "ui/zap",
            tone_of(usual),
        )
    menu.add(_("Add a condition…"), partial(desk.tools.add_condition, who.id), "ui/pencil")


def _fill_removal(desk: Desk, command: RemoveCondition, menu: Menu) -> None:
    menu.add(_("End the condition"), partial(desk.run, command), "ui/x")


def condition_chips(desk: Desk, who: Hero | Target) -> Iterator[Spot]:
    """They are placed later."""
    for condition in who.conditions:
        removal, tone = RemoveCondition(target=who.id, condition=condition.id), tone_of(condition)
        name, rounds = condition_name(condition.name), f"· {condition.rounds}" if condition.rounds else ""
        yield Spot(
            f"condition:{condition.id}",
            QRect(),
            shapes.Chip(name, None, tone, f"{tone}_wash", None, rounds),
            menu=partial(_fill_removal, desk, removal),
            tip=partial(_tip, condition),
            delete=partial(desk.run, removal),
        )


def _tip(condition: Condition) -> str:
    return tooltip(condition_about(condition))
