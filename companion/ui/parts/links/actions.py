"""What a link says that it will do, and doing it as the tray's field and buttons do."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from companion.model.basics.values import CheckStat
from companion.model.questions.scene_offers import hidden_of_kind
from companion.model.rules.dungeon import EnterScene
from companion.reading.links.link import Arrival, DiceRoll, Meaning, Save, StatCheck, Way
from companion.text import words
from companion.text.language import _, pgettext
from companion.text.powers import power_sentence
from companion.text.things import foe_summary
from companion.ui.desk.desk import Desk
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Handler
from companion.ui.parts.rolling import open_everyone_checks, roll_freely
from companion.ui.parts.typed import add_typed


class LinkAction(NamedTuple):
    """The `title` tells no secret, so a menu may show it. `role` is the link's colour."""

    title: str
    icon: str
    role: str
    run: Handler
    details: Callable[[], str] = str
    brings_foes: bool = False

    def tip(self) -> str:
        return tooltip(self.title, self.details())


def action_of(desk: Desk, meaning: Meaning) -> LinkAction:
    match meaning:
        case DiceRoll(dice):
            roll = partial(desk.attempt, roll_freely, desk, dice, [])
            return LinkAction(pgettext("link", "Roll {dice}").format(dice=dice), "ui/d20", "accent", roll)
        case Save(power):
            title = _("Everyone checks: {what}").format(what=power_sentence(power.but(at="one")))
            call = partial(desk.attempt, desk.picks.make_up, power)
            return LinkAction(title, "ui/zap", "accent", call, partial(_against, desk))
        case StatCheck(stat):
            title = _("Show the faces needed: {stat}").format(stat=words.stat_name(stat))
            return LinkAction(
                title, "ui/d20", "accent", partial(_show_faces, desk, stat), partial(_against, desk)
            )
        case Arrival(name, copies):
            title = _("Bring in: {foes}").format(foes=name if copies == 1 else f"{name} ×{copies}")
            bring = partial(add_typed, desk, lambda: desk.tools.reader.arrival(meaning))
            who = partial(_who_would_come, desk, name)
            return LinkAction(title, "ui/user-plus", "bad", bring, who, brings_foes=True)
        case Way(scene_id):
            title = _("Go to the room: {name}").format(name=desk.campaign.scene_by_id(scene_id).name)
            return LinkAction(title, "ui/play", "teal", partial(desk.run, EnterScene(scene=scene_id)))


def _show_faces(desk: Desk, stat: CheckStat) -> None:
    open_everyone_checks(desk, stat)
    desk.shell.ask_for_faces()


def _against(desk: Desk) -> str:
    return _("against {difficulty}").format(difficulty=desk.campaign.scene.difficulty)


def _who_would_come(desk: Desk, name: str) -> str:
    if hidden := hidden_of_kind(desk.campaign.scene, name):
        return _("The hidden come first: {names}.").format(names=", ".join(one.name for one in hidden))
    foe = desk.tools.reader.foe(name)
    return " · ".join([_("Health {health}").format(health=foe.health), foe_summary(foe)])
