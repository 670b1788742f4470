"""All that the table screen and the phones are given. Every part of it has been through the redactor."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from companion.model.log.entry import Entry
from companion.model.log.event import Event, Mention
from companion.model.log.roll_events import (
    D20,
    CoinSpent,
    Effect,
    Fell,
    ItemUsed,
    PowerUsed,
    RolledForLife,
    Volleyed,
)
from companion.model.log.table_events import FreelyRolled
from companion.model.questions.odds import RollCall
from companion.model.questions.redactor import (
    UNSEEN,
    campaign_for_players,
    entry_for_players,
    ids_with_numbers,
)
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.scene import Round

_ROLLS = (D20, FreelyRolled, RolledForLife, Fell, Volleyed, PowerUsed)


@dataclass(frozen=True)
class PlayersView:
    """`recent` are the log's entries that are not undone, newest first."""

    campaign: Campaign
    recent: tuple[Entry, ...] = ()
    call: RollCall | None = None

    @property
    def place(self) -> str:
        scene = self.campaign.scene
        return scene.name or self.campaign.floor_name(scene.floor)

    @cached_property
    def last_roll(self) -> Entry | None:
        """With only the events that are rolls."""
        return next(filter(None, map(self._rolls_in, self.recent)), None)

    def own_rolls(self, hero_id: str) -> Iterator[Entry]:
        """The hero's part of each entry in which they rolled, newest first."""
        for entry in self.recent:
            own = tuple(event for event in entry.events if is_by(event, hero_id))
            first = next(filter(is_roll, own), None)
            if first is None:
                continue
            # A power at several is the hero's with all that follows its heading.
            part = entry if isinstance(first, PowerUsed) else entry.model_copy(update={"events": own})
            if rolls := self._rolls_in(part):
                yield rolls

    def _rolls_in(self, entry: Entry) -> Entry | None:
        """None if nothing was rolled, or if anyone in it is no longer in sight."""
        rolls = list(filter(is_roll, entry.events))
        if rolls and isinstance(rolls[0], PowerUsed):
            # What a power does with no d20 is told by its damage or healing.
            rolls = [event for event in entry.events if is_roll(event) or _has_amount(event)]
        for event in rolls:
            for role in ("foe", "target"):
                one = vars(event).get(role)
                if isinstance(one, Mention) and one != UNSEEN and not self.campaign.find_anyone(one.id):
                    return None
        return entry.but(events=tuple(rolls)) if rolls else None


class PlayersViews:
    """Makes one view after another. Most of the log is the same each time, and is redacted only once."""

    def __init__(self) -> None:
        self._with_numbers: set[str] = set()
        self._redacted: dict[int, Entry] = {}

    def of(
        self, campaign: Campaign, recent: Iterable[Entry] = (), call: RollCall | None = None
    ) -> PlayersView:
        shown, with_numbers = campaign_for_players(campaign), ids_with_numbers(campaign)
        known = self._redacted if with_numbers == self._with_numbers else {}
        self._with_numbers = with_numbers
        self._redacted = {
            entry.number: known.get(entry.number) or entry_for_players(entry, with_numbers)
            for entry in recent
        }
        return PlayersView(shown, tuple(self._redacted.values()), call)


def players_view(campaign: Campaign, recent: Iterable[Entry] = ()) -> PlayersView:
    return PlayersViews().of(campaign, recent)


def is_by(event: Event, hero_id: str) -> bool:
    hero = vars(event).get("hero")
    return isinstance(hero, Mention) and hero.id == hero_id


def _has_amount(event: Event) -> bool:
    return isinstance(event, Effect) and event.amount is not None


def is_roll(event: Event) -> bool:
    return isinstance(event, _ROLLS) or (isinstance(event, CoinSpent | ItemUsed) and _has_amount(event))


def has_turn(current: Round | None, hero: Hero) -> bool:
    """In free order it is the turn of every hero who is yet to act."""
    if current and current.turn is None:
        return hero.state == "up" and not (hero.actions or hero.benched or hero.is_stunned)
    return bool(current and current.turn == hero.id)
