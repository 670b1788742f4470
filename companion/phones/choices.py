"""The model's offers to one player, as a phone's buttons. The page only shows them and sends them back."""

from collections.abc import Sequence
from typing import Any

from companion.model.basics.values import CheckStat
from companion.model.questions.gear_offers import bar_on_gear, mark_off_offer, put_offers
from companion.model.questions.odds import Switches
from companion.model.questions.offer import Offer, Offers
from companion.model.questions.offers import Means, offers
from companion.model.questions.players_view import PlayersView
from companion.model.rules.item_use import actions_to_use
from companion.model.rules.play import Command
from companion.model.state.campaign import Whereabouts
from companion.model.state.combatant import Combatant
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.phones import Allowed
from companion.text import words
from companion.text.language import _, pgettext
from companion.text.things import cause_lines, stat_sum_lines

Json = dict[str, Any]
_MOST_TARGETS = 60


def _sent(command: Command) -> Json:
    """Easy and hard are the GM's, and the laptop adds them."""
    return {name: value for name, value in command.as_script().items() if name not in ("easy", "hard")}


def _button(offer: Offer, label: str) -> Json:
    needed = words.needed(offer.odds.contest) if offer.odds else ""
    return {"label": label, "needed": needed, "command": _sent(offer.command)}


def _whom(target: Combatant) -> str:
    """The health of one of the party tells who needs the help."""
    if target.side != "party":
        return target.name
    health = words.fallen_state(target) or f"{target.remaining}/{target.maximum}"
    return f"{target.name} · {health}"


class Choices:
    """It words the offers, and decides nothing."""

    def __init__(self, view: PlayersView, hero: Hero, switches: Switches, allowed: Allowed) -> None:
        self._campaign, self._recent, self._hero = view.campaign, view.recent, hero
        self.switches, self.allowed, self.may_roll = switches, allowed, any(allowed)
        self.barred = bar_on_gear(hero)

    def _offers(self, means: Means) -> Offers:
        found = offers(self._campaign, self._hero, means, self.switches, self._recent)
        return found._replace(barred=self.barred) if self._hero.benched else found

    def _allowed(self, found: Sequence[Offer]) -> list[Offer]:
        return [offer for offer in found[:_MOST_TARGETS] if self.may_roll or not offer.odds]

    def of_stat(self, stat: CheckStat) -> Json:
        found = self._offers(stat)
        needed = {offer.target_id: words.needed(offer.odds.contest) for offer in found.options if offer.odds}
        plain = needed.pop(None)
        odds = found.options[0].odds
        # The bonus of an unknown item counts in the total, and has no line of its own.
        as_known = self._hero.with_each_item(Item.as_players_know_it)
        return {
            "about": [
                words.stat_use(stat),
                *stat_sum_lines(as_known, stat),
                *(cause_lines(odds) if odds else ()),
            ],
            "needed": plain,
            "neededAt": {target_id: face for target_id, face in needed.items() if face != plain},
            "choices": [
                _button(offer, offer.target.name if offer.target else _("Just roll"))
                for offer in self._allowed(found.usual)
            ],
        }

    def of_item(self, item: Item) -> list[Json]:
        """Each use has a `command`, or `choices` of a target; with `several`, their targets go together."""
        # Spares the odds of each target, at a table where phones don't roll.
        if item.usual_stat and item.kind != "consumable" and not self.may_roll:
            return []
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
            if own and usual[0].verb == "check":
                label = _("Cast on…")
            else:
                label = _("Roll at…") if usual[0].odds else _("Use on…")
            bare = _("Just roll") if usual[0].odds else _("Use")
            choices = [_button(offer, _whom(offer.target) if offer.target else bare) for offer in usual]
            uses.append({"label": label, "choices": choices, "several": found.takes_several})
        return uses

    def unpacks(self, place: Whereabouts) -> bool:
        """Using it costs an action more, since it lies in the backpack."""
        return actions_to_use(self._campaign, place) > 1

    def moves(self, place: Whereabouts) -> list[Json]:
        """Where one tap can put an item."""
        labels = {
            "absorb": _("Absorb"),
            "pack": pgettext("phone", "Into the backpack"),
            "equip": _("Equip"),
            "stash": pgettext("phone", "To the stash"),
        }
        found = () if self.barred else put_offers(self._campaign, self._hero, place)
        return [
            {"label": labels[offer.verb], "command": _sent(offer.command)} for offer in found if offer.usual
        ]

    def mark_off(self, item: Item) -> Json | None:
        offer = mark_off_offer(item)
        return _sent(offer.command) if offer.usual and not self.barred else None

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
        spends = [offer for offer in usual if offer.verb == "spend_coin" and not offer.gm_only]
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
