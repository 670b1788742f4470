"""What the GM is offered to do with the scene and with those in it. None is for what can't be done now."""

from companion.model.rules.dungeon import EnterScene, NextFloor
from companion.model.rules.health import Heal
from companion.model.rules.play import Batch, Command
from companion.model.rules.targets import AddFoe, EditTarget, RemoveTarget
from companion.model.state.campaign import Campaign
from companion.model.state.power import Power
from companion.model.state.scene import FoeSpec, Scene, Target, TargetKind


def going_on(campaign: Campaign) -> EnterScene | None:
    """Of several ways, the first that is yet to be taken."""
    ways = sorted(campaign.ways_on(campaign.scene), key=lambda scene: scene.visited)
    return EnterScene(scene=ways[0].id) if ways else None


def going_down(campaign: Campaign) -> Command:
    """To the first scene prepared on the floor below, or else to an empty one."""
    below = [scene for scene in campaign.scenes if scene.floor == campaign.scene.floor + 1]
    return EnterScene(scene=below[0].id) if below else NextFloor()


def revealing_all(scene: Scene) -> Batch | None:
    reveals = tuple(EditTarget(target=one.id, hidden=False) for one in scene.targets if one.hidden)
    return Batch(commands=reveals) if reveals else None


def clearing_the_finished(scene: Scene) -> Batch | None:
    removals = tuple(RemoveTarget(target=one.id) for one in scene.targets if one.is_finished)
    return Batch(commands=removals) if removals else None


def restoring(target: Target) -> Heal | None:
    missing = target.maximum - target.remaining
    return Heal(target=target.id, amount=missing) if missing else None


def kin_of(foe: Target) -> FoeSpec:
    """The foe without its number in the pack."""
    stem, _space, number = foe.name.rpartition(" ")
    is_numbered = stem.strip() and number.isdecimal()
    return foe.as_spec().but(name=stem if is_numbered else foe.name)


def one_more_like(target: Target) -> AddFoe | None:
    if target.side == "neutral":
        return None
    return AddFoe.of(kin_of(target), count=1, hidden=target.hidden, picture=target.picture)


def hidden_of_kind(scene: Scene, name: str) -> list[Target]:
    """The hidden foes or allies of this name, whatever their numbers in the pack."""
    waiting = (one for one in scene.targets if one.hidden and one.can_attack)
    return [one for one in waiting if kin_of(one).name.casefold() == name.casefold()]


def bringing_in(scene: Scene, foe: FoeSpec, count: int) -> list[Command]:
    """Those of its kind that lie hidden are revealed, and only the rest are added."""
    revealed = hidden_of_kind(scene, foe.name)[:count]
    commands: list[Command] = [EditTarget(target=one.id, hidden=False) for one in revealed]
    if count > len(revealed):
        commands.append(AddFoe.of(foe, count=count - len(revealed)))
    return commands


def turning_into(target: Target, kind: TargetKind) -> EditTarget | None:
    """A foe that becomes a task is no boss, and nobody who is finished becomes a person."""
    if kind == target.kind or (kind == "person" and not target.left):
        return None
    keeps_its_rank = "person" in (kind, target.kind)
    return EditTarget(target=target.id, kind=kind, boss=None if keeps_its_rank else False)


def usable_powers(target: Target) -> tuple[Power, ...]:
    return target.powers if target.left else ()
