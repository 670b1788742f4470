"""What ended with a room or a rest, and how the GM keeps it after all."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.model.rules.conditions import AddCondition
from companion.model.rules.play import Batch
from companion.model.state.campaign import Campaign
from companion.model.state.condition import Condition, same_name


class Ending(NamedTuple):
    bearer_id: str
    bearer_name: str
    condition: Condition

    def can_be_kept(self, campaign: Campaign) -> bool:
        """Its bearer is still here, and has not got it again."""
        bearer = campaign.find_anyone(self.bearer_id)
        return bool(bearer and not any(same_name(one.name, self.condition.name) for one in bearer.conditions))


def endings_between(before: Campaign, after: Campaign) -> list[Ending]:
    """The party's conditions that one step ended."""
    endings = []
    for was in (*before.heroes, *before.scene.allies):
        if now := after.find_anyone(was.id):
            still_borne = {one.id for one in now.conditions}
            endings += [Ending(was.id, was.name, one) for one in was.conditions if one.id not in still_borne]
    return endings


def keeping(campaign: Campaign, endings: Iterable[Ending]) -> Batch | None:
    """Each comes back as it was, with the rounds that it had left."""
    commands = [AddCondition.of(one.condition, one.bearer_id) for one in endings if one.can_be_kept(campaign)]
    return Batch(commands=tuple(commands)) if commands else None
