"""The model's offers to one player, as a phone's buttons. The page only shows them and sends them back."""

from collections.abc import Sequence
from typing import Any

from companion.model.basics.values import CheckStat
from companion.model.questions.moves import recount
from companion.model.questions.odds import Switches
from companion.model.questions.offers import Means, Offer, Offers, offers
from companion.model.rules.play import Command
from companion.model.state.campaign import Campaign
from companion.model.state.item import Item
from companion.model.state.log import Entry
from companion.text import words
from companion.text.language import _

Json = dict[str, Any]
_MOST_TARGETS = 60


def _sent(command: Command) -> Json:
    """Easy and hard are the GM's, and the laptop adds them. Unpacking is asked about first."""
    fields = command.model_dump(mode="json", exclude_defaults=True, exclude={"easy", "hard", "take_out"})
    return {"do": command.do, **fields}


def _button(offer: Offer, label: str) -> Json:
    needed = words.needed(offer.odds.contest) if offer.odds else ""
    return {"label": label, "needed": needed, "command": _sent(offer.command)}


class Choices:
    """Offers are aimed only at what is in sight, so nothing hidden gets here."""

    def __init__(
        self, campaign: Campaign, hero_id: str, recent: Sequence[Entry], switches: Switches, may_roll: bool
    ) -> None:
        self._campaign, self._hero, self._recent = campaign, campaign.hero(hero_id), recent
        self.switches, self.may_roll = switches, may_roll

    def _offers(self, means: Means) -> Offers:
        return offers(self._campaign, self._hero, means, self.switches, self._recent)

    def _allowed(self, found: Sequence[Offer]) -> list[Offer]:
        return [offer for offer in found[:_MOST_TARGETS] if self.may_roll or not offer.odds]

    def of_stat(self, stat: CheckStat) -> Json:
        found = self._offers(stat)
        plain, *aimed = (words.needed(offer.odds.contest) for offer in found.options if offer.odds)
        at = zip(found.options[1:], aimed, strict=True)
        return {
            "needed": plain,
            "neededAt": {offer.target.id: needed for offer, needed in at if offer.target and needed != plain},
            "choices": [
                _button(offer, offer.target.name if offer.target else _("Just roll"))
                for offer in self._allowed(found.usual)
            ],
        }

    def of_item(self, item: Item) -> list[Json]:
        """Each use has a `command`, or `choices` of a target; with `several`, their targets go together."""
        found = self._offers(item)
        usual = self._allowed(found.usual)
        if not usual:
            return []
        if found.reach == "all" and (command := found.command([one.id for one in found.targets])):
            return [{"label": _("Use on all"), "command": _sent(command)}]
        uses: list[Json] = []
        own = next((offer for offer in usual if offer.target is self._hero), None)
        if own and (found.reach == "self" or not own.odds):
            uses.append({"label": _("Use"), "command": _sent(own.command)})
        if found.reach != "self":
            is_help = bool(own) and usual[0].verb == "check"
            label = _("Cast on…") if is_help else _("Roll at…") if usual[0].odds else _("Use on…")
            bare = _("Just roll") if usual[0].odds else _("Use")
            choices = [_button(offer, offer.target.name if offer.target else bare) for offer in usual]
            uses.append({"label": label, "choices": choices, "several": found.takes_several})
        return uses

    def mark_off(self, item: Item) -> Json | None:
        is_counted = item.uses > 1 or item.charges
        command = recount(item, -1) if is_counted and self._hero.state == "up" else None
        return _sent(command) if command else None

    def aid(self) -> list[Json]:
        """Patching up if wounded, and stabilizing each dying ally."""
        found = self._offers(None).usual if self.may_roll else []
        stabilize = _("Stabilize: {name}")
        return [
            _button(offer, stabilize.format(name=offer.target.name) if offer.target else _("Patch up"))
            for offer in found
            if offer.verb in ("patch_up", "stabilize")
        ]

    def helps(self) -> list[Json]:
        return [_button(offer, offer.target.name) for offer in self._offers(None).to("help") if offer.target]

    def coin(self) -> Json:
        usual = self._offers("coin").usual
        spends = [offer for offer in usual if offer.verb == "spend_coin" and self._hero.state == "up"]
        at_target, at_table = _("Spend it: +d12"), _("Spend it on a roll at the table")
        return {
            "coinTarget": next((offer.target.id for offer in spends if offer.target), None),
            "coinSpends": [
                _button(offer, f"{at_target} → {offer.target.name}" if offer.target else at_table)
                for offer in spends
            ],
            "coinGifts": [
                _button(offer, offer.target.name)
                for offer in usual
                if offer.verb == "give_coin" and offer.target
            ],
        }
