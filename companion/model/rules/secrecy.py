"""Whether an event is secret. No rule keeps quiet by itself; `questions/redactor.py` does the hiding."""

from companion.model.log.event import AlwaysSecret, Event
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.scene import Scene, Target, Timer


def is_out_of_sight(thing: object, campaign: Campaign) -> bool:
    if isinstance(thing, Target | Timer):
        return thing.hidden
    if isinstance(thing, Scene):
        return thing.id != campaign.current
    return isinstance(thing, Whereabouts) and thing.scene is not None


def is_secret(event: Event, campaign: Campaign) -> bool:
    """Asked as it happens, since what was hidden then may be gone or revealed by the time it is read."""
    things = (*vars(event).values(), *event.concerns)
    return isinstance(event, AlwaysSecret) or any(is_out_of_sight(thing, campaign) for thing in things)
