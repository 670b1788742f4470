"""Who may see an event. It is decided here, and no rule keeps quiet by itself."""

from companion.model.rules.event import PREPARED, Backstage, Event
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.log import Entry, Record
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
    return isinstance(event, Backstage) or any(_is_out_of_sight(thing, campaign) for thing in things)


def in_the_open(entry: Entry) -> Entry:
    """For whatever players can see: the log's panel, the tray, the table screen and the phones."""
    if not any(record.secret for record in entry.events):
        return entry
    shown = tuple(record for record in entry.events if not record.secret)
    return entry.but(events=shown or (Record(code=PREPARED),))


def for_the_gm(entry: Entry) -> Entry:
    if not any(record.whole for record in entry.events):
        return entry
    return entry.but(events=tuple(record.whole or record for record in entry.events))
