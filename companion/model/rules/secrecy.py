"""Who may see an event. It is decided here, and no rule keeps quiet by itself."""

from companion.model.log.entry import Entry
from companion.model.log.event import AlwaysSecret, Event, Prepared
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.scene import Scene, Target, Timer


def _is_out_of_sight(thing: object, campaign: Campaign) -> bool:
    if isinstance(thing, Target | Timer):
        return thing.hidden
    if isinstance(thing, Scene):
        return thing.id != campaign.current
    return isinstance(thing, Whereabouts) and thing.scene is not None


def is_secret(event: Event, campaign: Campaign) -> bool:
    """Asked as it happens, since what was hidden then may be gone or revealed by the time it is read."""
    things = (*vars(event).values(), *event.concerns)
    return isinstance(event, AlwaysSecret) or any(_is_out_of_sight(thing, campaign) for thing in things)


def in_the_open(entry: Entry) -> Entry:
    """For whatever players can see: the log's panel, the tray, the table screen and the phones."""
    if not any(event.secret for event in entry.events):
        return entry
    shown = tuple(event for event in entry.events if not event.secret)
    return entry.but(events=shown or (Prepared(),))
