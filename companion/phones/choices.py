"""The model's offers to one player, as a phone's buttons. The page only shows them and sends them back."""

from collections.abc import Sequence
from typing import Any

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import CheckStat, SlotArea
from companion.model.log.entry import Entry
from companion.model.questions.moves import landing, recount
from companion.model.questions.odds import Switches
from companion.model.questions.offers import Means, Offer, Offers, offers
from companion.model.questions.player_commands import bar_on_gear
from companion.model.rules.gear import MoveItem
from companion.model.rules.item_use import actions_to_use
from companion.model.rules.play import Command, refusal_of
from companion.model.rules.slots import plan_landing
from companion.model.rules.stacks import MergeItems
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.scene import Target
from companion.phones import Allowed
from companion.text import words
from companion.text.language import _, pgettext
from companion.text.things import cause_lines, stat_sum_lines

Json = dict[str, Any]
_MOST_TARGETS = 60


def _sent(command: Command) -> Json:
    """Easy and hard are the GM's, and the laptop adds them."""
    fields = command.model_dump(mode="json", exclude_defaults=True, exclude={"easy", "hard"})
    return {"do": command.do, **fields}


def _button(offer: Offer, label: str) -> Json:
    needed = words.needed(offer.odds.contest) if offer.odds else ""
    return {"label": label, "needed": needed, "command": _sent(offer.command)}


def _whom(target: Hero | Target) -> str:
    """An ally's health tells who needs the help."""
    if not isinstance(target, Hero):
        return target.name
    is_up = target.state == "up"
    health = (
        f"{target.health}/{target.max_health}" if is_up else words.life_state(target.state, target.turns_left)
    )
    return f"{target.name} · {health}"


class Choices:
    """Offers are aimed only at what is in sight, so nothing hidden gets here."""

    def __init__(
        self, campaign: Campaign, hero_id: str, recent: Sequence[Entry], switches: Switches, allowed: Allowed
    ) -> None:
        self._campaign, self._hero, self._recent = campaign, campaign.hero(hero_id), recent
        self.switches, self.allowed, self.may_roll = switches, allowed, any(allowed)
        self.barred = bar_on_gear(self._hero)
        self._packed = {item.name for item in self._hero.backpack if item}

    def _offers(self, means: Means) -> Offers:
        found = offers(self._campaign, self._hero, means, self.switches, self._recent)
        return found._replace(barred=self.barred) if self._hero.benched else found

    def _allowed(self, found: Sequence[Offer]) -> list[Offer]:
        return [offer for offer in found[:_MOST_TARGETS] if self.may_roll or not offer.odds]

    def of_stat(self, stat: CheckStat) -> Json:
        found = self._offers(stat)
        plain, *aimed = (words.needed(offer.odds.contest) for offer in found.options if offer.odds)
        at = zip(found.options[1:], aimed, strict=True)
        odds = found.options[0].odds
        return {
            "about": [
                words.stat_use(stat),
                *stat_sum_lines(self._hero, stat),
                *(cause_lines(odds) if odds else ()),
            ],
            "needed": plain,
            "neededAt": {offer.target.id: needed for offer, needed in at if offer.target and needed != plain},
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
            is_help = bool(own) and usual[0].verb == "check"
            label = _("Cast on…") if is_help else _("Roll at…") if usual[0].odds else _("Use on…")
            bare = _("Just roll") if usual[0].odds else _("Use")
            choices = [_button(offer, _whom(offer.target) if offer.target else bare) for offer in usual]
            uses.append({"label": label, "choices": choices, "several": found.takes_several})
        return uses

    def unpacks(self, item: Item) -> bool:
        """Using it costs an action more, since it lies in the backpack."""
        return actions_to_use(self._campaign, self._campaign.locate(item.id)) > 1

    def moves(self, item: Item, area: str) -> list[Json]:
        """Where one tap can put an item that lies in this area."""
        if self.barred or area == "absorbed":
            return []
        hero, found = self._hero, list[tuple[str, Command]]()
        if item.kind == "wis_spell":
            found.append((_("Absorb"), MoveItem(item=item.id, hero=hero.id, area="backpack")))
        else:
            goals: dict[SlotArea, str] = {
                "backpack": pgettext("phone", "Into the backpack"),
                "equipped": _("Equip"),
            }
            for goal, label in goals.items():
                if goal != area and (command := self._landing(item, goal)):
                    found.append((label, command))
        if area != "stash":
            found.append((pgettext("phone", "To the stash"), MoveItem(item=item.id, area="stash")))
        return [{"label": label, "command": _sent(command)} for label, command in found]

    def _landing(self, item: Item, area: SlotArea) -> Command | None:
        hero = self._hero
        if area == "backpack" and item.name in self._packed:
            command = landing(self._campaign, item.id, area, hero.id, None)
            if isinstance(command, MergeItems):
                return None if refusal_of(self._campaign, command) else command
        try:
            plan_landing(Whereabouts(item, "stash", 0), hero, area, None)
        except Refusal:
            return None
        return MoveItem(item=item.id, hero=hero.id, area=area)

    def mark_off(self, item: Item) -> Json | None:
        is_counted = item.uses > 1 or item.charges
        command = recount(item, -1) if is_counted and not self.barred else None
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
