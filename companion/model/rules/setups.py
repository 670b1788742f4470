"""A scene remembers how it was prepared, so that it can be reset, copied or saved for another party."""

from collections.abc import Sequence

from companion.model.log.event import Event, Preparation
from companion.model.state.campaign import Campaign
from companion.model.state.scene import Scene, Setup


def with_setups_remembered(before: Campaign, after: Campaign, events: Sequence[Event]) -> Campaign:
    """`after`, with a `prepared` setup in each scene that play has begun to change."""
    if after.scenes is before.scenes:
        return after
    is_play = not all(isinstance(event, Preparation) for event in events)
    scenes = list(after.scenes)
    for place, (was, now) in enumerate(zip(before.scenes, after.scenes, strict=False)):
        if was is not now and was.id == now.id:
            revealed = _revealed(was, now) if was.id == before.current else set()
            rooms = before.without_the_party(was), after.without_the_party(now)
            setup = _setup_of(*rooms, is_play, revealed)
            scenes[place] = now if setup is now.prepared else now.but(prepared=setup)
    return _without_the_party_in_setups(after.model_copy(update={"scenes": tuple(scenes)}))


def _setup_of(was: Scene, now: Scene, is_play: bool, revealed: set[str]) -> Setup | None:
    if now.prepared:
        return _with_newcomers(now.prepared, was, revealed) if revealed else now.prepared
    held = (was.targets, was.timers, was.loot)
    has_changed = any(held) and held != (now.targets, now.timers, now.loot)
    if has_changed and not was.prepared and (is_play or revealed):
        return Setup(targets=was.targets, timers=was.timers, loot=was.loot)
    return None


def _without_the_party_in_setups(campaign: Campaign) -> Campaign:
    """One who has joined the party is the room's no more, and no reset makes them a second time."""
    scene = campaign.scene
    allies = {ally.id for ally in scene.allies}
    if scene.prepared is None or allies.isdisjoint(one.id for one in scene.prepared.targets):
        return campaign
    kept = tuple(one for one in scene.prepared.targets if one.id not in allies)
    forgetting = scene.but(prepared=scene.prepared.but(targets=kept))
    scenes = tuple(forgetting if one is scene else one for one in campaign.scenes)
    return campaign.model_copy(update={"scenes": scenes})


def _with_newcomers(setup: Setup, was: Scene, revealed: set[str]) -> Setup:
    """What was added hidden after play began is to be hidden from the next party too."""
    newcomers = revealed - {one.id for one in setup.targets} - {one.id for one in setup.timers}
    targets = setup.targets + tuple(one for one in was.targets if one.id in newcomers)
    timers = setup.timers + tuple(one for one in was.timers if one.id in newcomers)
    return setup.but(targets=targets, timers=timers)


def _revealed(was: Scene, now: Scene) -> set[str]:
    """The ids of what has come out of hiding, and of the people who have turned foe."""
    still_here = {one.id for one in now.targets} | {one.id for one in now.timers}
    return (_surprises(was) & still_here) - _surprises(now)


def _surprises(scene: Scene) -> set[str]:
    people = {target.id for target in scene.targets if target.kind == "person"}
    return people | {thing.id for thing in scene.hidden_things}
