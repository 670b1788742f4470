"""The model's offers to one player, as a phone's buttons. The page only shows them and sends them back."""

from collections.abc import Callable, Sequence
from functools import cached_property

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import CheckStat
from companion.model.questions.gear_offers import bar_on_gear
from companion.model.questions.odds import Switches
from companion.model.questions.offer import Offer, Offers
from companion.model.questions.offers import Means, bar_on_receiving, bare_offers, offers
from companion.model.questions.players_view import PlayersView
from companion.model.state.combatant import Combatant
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.phones import Allowed
from companion.phones.buttons import Json, as_sent, button, dimmed
from companion.text import words
from companion.text.language import _
from companion.text.refusals import explain
from companion.text.things import cause_lines, roll_title, stat_sum_lines

_MOST_TARGETS = 60


def _whom(target: Combatant) -> str:
    """The health of one of the party tells who needs the help."""
    if target.side != "party":
        return target.name
    health = words.fallen_state(target) or f"{target.remaining}/{target.maximum}"
    return f"{target.name} · {health}"


class Choices:
    """It words the offers, and decides nothing.

    That takes milliseconds, in the server's thread. So `give_way` is called often, to let the GM go first.
    """

    def __init__(
        self,
        view: PlayersView,
        hero: Hero,
        switches: Switches,
        allowed: Allowed,
        is_falling: bool,
        give_way: Callable[[], object],
    ) -> None:
        self.give_way = give_way
        self._campaign, self._recent, self._hero = view.campaign, view.recent, hero
        self.switches, self.allowed, self.may_roll = switches, allowed, any(allowed)
        self.barred = Refusal("is_falling", name=hero.name) if is_falling else bar_on_gear(hero)
        self._can_do_nothing = is_falling or hero.benched
        self.why_no_rolls = None if self.may_roll else Refusal("rolls_off")

    def _offers(self, means: Means) -> Offers:
        self.give_way()
        found = offers(self._campaign, self._hero, means, self.switches, self._recent)
        return found._replace(barred=self.barred) if self._can_do_nothing else found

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
            "why": explain(why) if (why := found.barred or self.why_no_rolls) else "",
            "needed": plain,
            "neededAt": {target_id: face for target_id, face in needed.items() if face != plain},
            "choices": [
                button(offer, offer.target.name if offer.target else _("Just roll"))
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
            return [{"label": _("Use on all"), "command": as_sent(command)}]
        uses: list[Json] = []
        own = next((offer for offer in usual if offer.target is self._hero), None)
        if own and (found.reach == "self" or not own.odds):
            uses.append({"label": _("Use"), "command": as_sent(own.command)})
        if found.reach != "self":
            if own and usual[0].verb == "check":
                label = _("Cast on…")
            else:
                label = _("Roll at…") if usual[0].odds else _("Use on…")
            bare = _("Just roll") if usual[0].odds else _("Use")
            choices = [button(offer, _whom(offer.target) if offer.target else bare) for offer in usual]
            uses.append({"label": label, "choices": choices, "several": found.takes_several})
        return uses

    def why_unusable(self, item: Item) -> Refusal | None:
        """Of one that does something, and has no use to show."""
        if not item.does_something:
            return None
        found = bare_offers(self._campaign, self._hero, item)
        if found.barred:
            return found.barred
        return self.why_no_rolls if found.usual else Refusal("nobody_to_use_on")

    @cached_property
    def _own(self) -> Offers:
        return self._offers(None)

    def _aid(self) -> list[Json]:
        """Patching up if wounded, and stabilizing each dying ally."""
        found = (offer for offer in self._own.usual if offer.verb in ("patch_up", "stabilize"))
        return [button(offer, roll_title(self._campaign, offer.command)) for offer in found]

    def aid(self) -> list[Json]:
        return self._aid() if self.may_roll else []

    def aid_refused(self) -> list[Json]:
        return [dimmed(one["label"], self.why_no_rolls) for one in self._aid()] if self.why_no_rolls else []

    def helps(self) -> list[Json]:
        return [button(offer, offer.target.name) for offer in self._own.to("help") if offer.target]

    def acts(self) -> list[Json]:
        """In rounds, for a turn that the program does not play."""
        labels = {"act": _("I have acted"), "run": _("Run")}
        return [button(offer, labels[offer.verb]) for offer in self._own.legal if offer.verb in labels]

    def life_roll(self) -> Json | None:
        for offer in self._own.to("life_roll"):
            why = self.why_no_rolls or offer.gm_only
            return dimmed(_("Roll for life"), why) if why else button(offer, _("Roll for life"))
        return None

    def coin(self, is_in_mid_roll: bool) -> Json:
        found = self._offers("coin")
        spends = [offer for offer in found.usual if offer.verb == "spend_coin" and not offer.gm_only]
        coin_target = next((offer.target_id for offer in spends if offer.target), None)
        at_target, at_table = _("Spend it: +d12"), _("Spend it on a roll at the table")
        # At the table it adds nothing to a hit that the program knows of, or is about to.
        waste = Refusal("coin_has_a_hit") if coin_target else None
        if is_in_mid_roll:
            waste = Refusal("coin_in_mid_roll")
        buttons = []
        for offer in spends:
            if offer.target:
                buttons.append(button(offer, f"{at_target} → {offer.target.name}"))
            elif waste:
                buttons.append(button(offer, at_table) | dimmed(at_table, waste))
            else:
                asks = _("The coin will be gone, and the program will add no damage: tell the GM your d12.")
                buttons.append(button(offer, at_table) | {"asks": asks})
        return {
            "coinTarget": coin_target,
            "coinSpends": buttons,
            "coinNoHit": dimmed(at_target, Refusal("coin_needs_hit")) if spends and not waste else None,
            "coinGifts": [
                button(offer, offer.target.name)
                for offer in found.to("give_coin")
                if offer.usual and offer.target
            ],
            "coinRefused": [
                dimmed(hero.name, bar_on_receiving(hero) or Refusal("has_coin", name=hero.name))
                for hero in self._campaign.playing
                if hero is not self._hero and (hero.coin or bar_on_receiving(hero))
            ],
        }
