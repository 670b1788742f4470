"""What each target got in a step, and the same step with the GM's own amounts (P7)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.model.basics.values import MAX_AMOUNT
from companion.model.log.event import Event
from companion.model.log.roll_events import Attacked, Effect
from companion.model.rules.gms_amounts import HasAmounts, amount_key
from companion.model.rules.play import Batch, Command
from companion.model.rules.use_commands import Volley


class Bend(NamedTuple):
    """The GM's word on an amount: so many times what was rolled, or else a plain number."""

    times: float = 0
    number: int = 0

    def of(self, rolled: int) -> int:
        return min(MAX_AMOUNT, int(rolled * self.times) + self.number)


USUAL_BENDS = {"×2": Bend(times=2), "½": Bend(times=0.5), "0": Bend()}


class Share(NamedTuple):
    """The damage or the healing that one target got. `place` is that of its attack in a volley."""

    place: int
    event: Effect

    @property
    def key(self) -> str:
        return f"{self.place}:{amount_key(self.event)}"

    @property
    def amount(self) -> int:
        return self.event.amount or 0

    @property
    def rolled(self) -> int:
        return self.amount if self.event.rolled is None else self.event.rolled

    def is_bent_by(self, bend: Bend) -> bool:
        return self.event.rolled is not None and self.amount == bend.of(self.rolled)


def _takes_amounts(command: Command) -> bool:
    if isinstance(command, Batch):
        return bool(command.commands) and _takes_amounts(command.commands[-1])
    return isinstance(command, HasAmounts | Volley)


def shares_of(command: Command, events: Sequence[Event]) -> list[Share]:
    """Those that the GM can change."""
    if not _takes_amounts(command):
        return []
    if isinstance(command, Volley):
        attacks = [event for event in events if isinstance(event, Attacked)]
        shares = [Share(place, attack) for place, attack in enumerate(attacks)]
    else:
        shares = [Share(0, event) for event in events if isinstance(event, Effect)]
    return [share for share in shares if share.event.amount is not None]


def bent(command: Command, shares: Iterable[Share], bend: Bend | None) -> Command:
    """With no `bend`, these shares are what the dice said again."""
    for share in shares:
        command = _with_amount(command, share, bend.of(share.rolled) if bend else None)
    return command


def _with_amount(command: Command, share: Share, amount: int | None) -> Command:
    key = amount_key(share.event)
    if isinstance(command, Batch):
        *first, last = command.commands
        return command.but(commands=(*first, _with_amount(last, share, amount)))
    if isinstance(command, Volley):
        return command.with_attack(share.place, command.attacks[share.place].with_amount(key, amount))
    assert isinstance(command, HasAmounts)
    return command.with_amount(key, amount)
