"""Two picks make a roll: a stat or a weapon and a target, or a foe and a hero's shield, in either order."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple, Protocol

from companion.model.basics.dice import DieNeeded
from companion.model.basics.values import CheckStat, DamageDie, Stat
from companion.model.rules.checks import Check, PatchUp, Shifted, Stabilize
from companion.model.rules.coin import SpendCoin
from companion.model.rules.contest import Contest, foe_contest, hero_contest, shift_of
from companion.model.rules.foes import FoeAttack
from companion.model.rules.gear import UseItem
from companion.model.rules.play import Command
from companion.model.state.campaign import Campaign
from companion.model.state.item import Item
from companion.model.state.log import Entry
from companion.ui.desk.session import Session


class Aim(NamedTuple):
    """What has been picked, by id. `defender` is the hero whom a foe is about to attack."""

    hero: str | None = None
    stat: Stat | None = None
    item: str | None = None
    die: DamageDie | None = None
    target: str | None = None
    defender: str | None = None


NOTHING = Aim()
FARTHEST_BACK = 20


def _aim_of(command: Command | None) -> Aim:
    match command:
        case Check():
            return Aim(command.hero, command.stat, command.item, command.die, command.target)
        case Stabilize():
            return Aim(command.hero, command.stat, target=command.target)
        case PatchUp():
            return Aim(command.hero, "con")
        case FoeAttack():
            return Aim(target=command.foe, defender=command.hero)
    return NOTHING


class Pending(NamedTuple):
    """A command that waits for a die from the table. With `corrects`, it will replace the last step."""

    command: Command
    need: DieNeeded
    corrects: bool = False

    @property
    def is_half_done(self) -> bool:
        """Dropping it would lose a face or a wound that the table already knows of."""
        return bool(self.need.faces) or self.need.purpose == "dying"


class Performer(Protocol):
    """What the picks need of the desk."""

    session: Session
    pending: Pending | None

    @property
    def campaign(self) -> Campaign: ...

    def run(self, command: Command, faces: Sequence[int] = (), corrects: bool = False) -> bool: ...

    def may_move_on(self) -> bool: ...

    def show_picks(self) -> None: ...

    def hush(self) -> bool: ...


class Aiming:
    """`typed` are faces waiting in the tray's field; the next roll takes them."""

    def __init__(self, desk: Performer) -> None:
        self._desk = desk
        self.aim = NOTHING
        self.hard = False
        self.typed: list[int] = []
        self.rolled_by_click: str | None = None
        self._easy: bool | None = None
        self._kept_faces: tuple[int, ...] = ()

    # What would be rolled

    @property
    def last(self) -> Shifted | None:
        """The roll that the tray shows, if it is the GM's own d20 and all its parts are still there."""
        steps = islice(self._desk.session.game.steps_back(), FARTHEST_BACK)
        step = next((step for step in steps if step.faces and not isinstance(step.command, SpendCoin)), None)
        if step is None or step.entry.by or not isinstance(step.command, Shifted):
            return None
        return step.command if self._stands(_aim_of(step.command)) else None

    @property
    def item(self) -> Item | None:
        place = self._desk.campaign.find_item(self.aim.item) if self.aim.item else None
        return place.item if place else None

    @property
    def wants_ally(self) -> bool:
        item = self.item
        return item is not None and (item.kind == "consumable" or item.is_healing_spell)

    def _is_easy(self, target_id: str | None) -> bool:
        target = self._desk.campaign.scene.find_target(target_id)
        return bool(target and target.tried) if self._easy is None else self._easy

    @property
    def easy(self) -> bool:
        command = self.command()
        return command.easy if isinstance(command, Shifted) else self._is_easy(self.aim.target)

    @property
    def shift(self) -> int:
        """What a click on a stat would add now."""
        return self.shift_at(self.aim.target)

    def shift_at(self, target_id: str | None) -> int:
        return shift_of(self._is_easy(target_id), self.hard)

    def shifted(self, command: Command) -> Command:
        if not isinstance(command, Shifted):
            return command
        return command.but(easy=self._is_easy(getattr(command, "target", None)), hard=self.hard)

    def _command_of(self, aim: Aim) -> Command | None:
        place = self._desk.campaign.find_item(aim.item) if aim.item else None
        if place and place.item.kind == "consumable":
            return UseItem(item=place.item.id, target=aim.target, take_out=True)
        if aim.hero and aim.stat:
            target = aim.target or (aim.hero if place and place.item.is_healing_spell else None)
            return Check(hero=aim.hero, stat=aim.stat, item=aim.item, die=aim.die, target=target)
        if aim.defender and aim.target:
            return FoeAttack(foe=aim.target, hero=aim.defender)
        return None

    def command(self) -> Command | None:
        """What Enter would roll: the awaited roll, else the picks, else the last roll again."""
        if self._desk.pending:
            return self._desk.pending.command
        command = self.last if self.aim == NOTHING else self._command_of(self.aim)
        return self.shifted(command) if command else None

    def shown(self) -> Aim:
        """The picks that `command` stands for."""
        return self.aim if self.aim != NOTHING and not self._desk.pending else _aim_of(self.command())

    def contest(self) -> Contest | None:
        command, aim, campaign = self.command(), self.shown(), self._desk.campaign
        hero, foe = campaign.find_hero(aim.hero or aim.defender), campaign.scene.find_target(aim.target)
        if not isinstance(command, Shifted) or hero is None:
            return None
        if aim.stat:
            return hero_contest(campaign, hero, aim.stat, command.shift)
        return foe_contest(campaign, foe, hero, command.shift) if foe else None

    # Picks

    def set(self, aim: Aim) -> None:
        if self._desk.pending and not self._desk.pending.is_half_done:
            self._desk.pending = None
        self.aim = aim
        self._desk.show_picks()

    def unpick(self) -> None:
        self.set(NOTHING)

    def change(self, **picks: Any) -> None:
        """Alter what the tray shows, without rolling."""
        self.set(self.shown()._replace(**picks))

    def reset_shift(self) -> None:
        self._easy, self.hard = None, False

    def clear(self) -> None:
        self.reset_shift()
        self._desk.pending = None
        self._desk.hush()
        self.set(NOTHING)

    def escape(self) -> None:
        """A message goes first, and alone: with it a half-done roll would go unnoticed."""
        if not self._desk.hush():
            self.clear()

    def pick_stat(self, hero_id: str, stat: CheckStat) -> None:
        aim, campaign = self.aim, self._desk.campaign
        armed = aim.hero == hero_id and aim.item and aim.stat
        target = campaign.scene.find_target(aim.target)
        if armed and stat != aim.stat and not target:
            self.set(aim._replace(stat=stat))
        elif armed:
            self.fire(aim._replace(stat=stat))
        else:
            item = campaign.hero(hero_id).best_item(stat, target.kind == "foe") if target else None
            self.fire(Aim(hero_id, stat, item.id if item else None, target=target.id if target else None))

    def pick_item(self, hero_id: str, item: Item) -> None:
        armed, self.rolled_by_click = Aim(hero_id, item.usual_stat, item.id), None
        if item.id == self.aim.item:
            self.set(NOTHING)
        elif self._desk.campaign.scene.find_target(self.aim.target) and item.usual_stat and not item.heals:
            self.rolled_by_click = item.id
            self.fire(armed._replace(target=self.aim.target))
        else:
            self.set(armed)

    def pick_target(self, target_id: str) -> None:
        aim = self.aim
        if (aim.hero and not self.wants_ally) or aim.defender:
            self.fire(aim._replace(target=target_id))
        else:
            self.set(NOTHING if aim.target == target_id else Aim(target=target_id))

    def pick_ally(self, hero_id: str) -> None:
        self.fire(self.aim._replace(target=hero_id))

    def pick_defender(self, hero_id: str) -> None:
        foe = self._desk.campaign.scene.find_target(self.aim.target)
        if foe and foe.kind == "foe":
            self.fire(Aim(target=foe.id, defender=hero_id))
        else:
            self.set(NOTHING if self.aim.defender == hero_id else Aim(defender=hero_id))

    def toggle(self, which: str) -> None:
        """Switch `easy` or `hard` for the next roll, or for the one that is awaited."""
        if which == "easy":
            self._easy = not self.easy
        else:
            self.hard = not self.hard
        pending = self._desk.pending
        if pending and isinstance(pending.command, Shifted) and not pending.corrects:
            self._desk.pending = pending._replace(command=self.shifted(pending.command))
            self._desk.run(self._desk.pending.command, pending.need.faces)
        self._desk.show_picks()

    # Rolls

    def fire(self, aim: Aim) -> None:
        if command := self._command_of(aim):
            self.roll(command)

    def roll(self, command: Command) -> bool:
        """Run it as easy or hard as the tray says, with the faces typed there."""
        return self._desk.may_move_on() and self._desk.run(self.shifted(command), self.typed)

    def note_roll(self, command: Command, given: Sequence[int]) -> None:
        if isinstance(command, Shifted):
            step = self._desk.session.game.last_step
            rolled = step.faces if step else ()
            corrected = bool(step and step.entry.undoes)
            # A correction that turns a hit into a miss keeps the damage face, in case it is turned back.
            self._kept_faces = max(rolled, tuple(given), key=len) if corrected else rolled
        if isinstance(command, Shifted | UseItem):
            self.aim = NOTHING
            self.reset_shift()

    def note_faces_used(self, faces: Sequence[int]) -> None:
        if faces:
            self.typed = []

    def correctable(self) -> Shifted | None:
        step = self._desk.session.game.last_step
        last = self.last
        return last if step and step.command is last and not self._desk.pending else None

    def correct(self, which: str) -> None:
        """The last roll again with the same faces, as when a player recalls a +3."""
        if command := self.correctable():
            self._desk.run(
                command.but(**{which: not getattr(command, which)}), self._kept_faces, corrects=True
            )

    def follow(self, entry: Entry) -> None:
        """Picks end with the turn, and when their hero, item or target is no longer there."""
        if entry.moves_on:
            self.reset_shift()
        if entry.moves_on or not self._stands(self.aim):
            self.aim = NOTHING

    def _stands(self, aim: Aim) -> bool:
        campaign = self._desk.campaign
        place = campaign.find_item(aim.item) if aim.item else None
        carried = place and place.owner and place.owner.id == aim.hero
        usable = place and carried and (place.area != "backpack" or place.item.kind == "consumable")
        everyone = [aim.hero, aim.defender, aim.target]
        in_sight = {
            *(hero.id for hero in campaign.heroes),
            *(one.id for one in campaign.scene.targets if not one.hidden),
        }
        present = all(one in in_sight for one in everyone if one)
        return present and bool(usable or not aim.item)
