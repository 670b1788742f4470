"""The words that bear on a roll: what the program does not play, it shows when it matters."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from companion.model.log.entry import Entry
from companion.model.log.event import Event, Mention
from companion.model.log.gear_events import Counted
from companion.model.log.roll_events import Attacked, Effect, Saved
from companion.model.rules.play import Command
from companion.model.rules.use_commands import use_of
from companion.model.state.campaign import Campaign
from companion.model.state.combatant import Combatant
from companion.model.state.condition import ConditionSpec, same_name
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.power import Power
from companion.model.state.scene import Target, Timer

User = Hero | Target | Timer


class RuleWords(NamedTuple):
    """`of` is what they are written on, and `bearer_id` whoever has that. A `secret` stays folded."""

    text: str
    of: Item | Target | Power | ConditionSpec
    bearer_id: str = ""
    secret: bool = False


class RollParts(NamedTuple):
    """Who and what takes part in a roll. `hit` are the ids of the targets whom it harms, or may."""

    users: Sequence[User] = ()
    item: Item | None = None
    power: Power | None = None
    targets: Sequence[Combatant] = ()
    hit: Sequence[str] = ()


def parts_before(
    user: User | None, item: Item | None, power: Power | None, targets: Sequence[Combatant]
) -> RollParts:
    """Of a roll that is yet to land."""
    is_harm = not (power and power.is_help)
    return RollParts([user] if user else [], item, power, targets, [one.id for one in targets if is_harm])


def parts_of_step(before: Campaign, after: Campaign, command: Command, events: Sequence[Event]) -> RollParts:
    """Heroes are as they were when it was rolled, while a foe's wound may have begun its next phase."""
    effects = [event for event in events if isinstance(event, Effect)]
    aimed_at = dict.fromkeys([*command.aims, *(event.target.id for event in effects if event.target)])
    targets = [before.find_hero(one) or after.find_anyone(one) for one in aimed_at]
    hit = [event.target.id for event in effects if event.target and _is_harm(event)]
    parts = RollParts(targets=list(filter(None, targets)), hit=hit)
    if use := use_of(before, command):
        item = use.item.item if use.item else None
        return parts._replace(users=[use.user] if use.user else [], item=item, power=use.power)
    rollers = [vars(event).get("foe") or vars(event).get("hero") for event in effects]
    ids = dict.fromkeys(one.id for one in rollers if isinstance(one, Mention))
    users = [before.find_anyone(one) for one in ids]
    return parts._replace(users=list(filter(None, users)))


def _is_harm(event: Effect) -> bool:
    """A hit or a failed save may bring a condition and no damage."""
    if event.amount is not None:
        return not event.heals
    if isinstance(event, Saved):
        return not event.success
    return isinstance(event, Attacked) and event.success


def phase_words(target: Target) -> list[str]:
    """Of its powers for low health, from the moment that they come due until it falls."""
    return [text for power in target.phases_begun if (text := power.text or power.name) and target.left]


def words_at(parts: RollParts) -> list[RuleWords]:
    """Those that are likeliest to change this roll come first. A pack's words are given once."""
    found: dict[tuple[str, bool], RuleWords] = {}
    for words in _all_words(parts):
        if text := " ".join(words.text.split()):
            found.setdefault((text, words.secret), words._replace(text=text))
    return list(found.values())


def with_words_of_their_own(parts: RollParts) -> set[str]:
    """The ids of the targets whose card, worn gear or conditions may change what they get."""
    telling = (one for one in _all_words(parts) if one.text and not one.secret)
    bearers = {one.bearer_id for one in telling if not (isinstance(one.of, Item) and one.of.does_something)}
    return bearers.intersection(target.id for target in parts.targets)


def _all_words(parts: RollParts) -> Iterator[RuleWords]:
    everyone = [one for one in (*parts.users, *parts.targets) if isinstance(one, Combatant)]
    hit_heroes = [one for one in parts.targets if isinstance(one, Hero) and one.id in parts.hit]
    equipped = [(hero, item) for hero in hit_heroes for item in hero.ready_items()]
    yield from _of_the_means(parts)
    for target in parts.targets:
        yield from _of_a_card(target)
    # What is worn guards its bearer more often than what is wielded does.
    for hero, item in equipped:
        if not item.does_something:
            yield from _of_an_item(item, hero.id)
    for one in everyone:
        yield from (RuleWords(borne.text, borne, one.id, one.is_hidden) for borne in one.conditions)
    for one in everyone:
        if isinstance(one, Target):
            yield from (RuleWords(text, one, one.id, one.hidden) for text in phase_words(one))
    for user in parts.users:
        yield from _of_a_card(user)
    for hero, item in equipped:
        yield from _of_an_item(item, hero.id)


def _of_the_means(parts: RollParts) -> Iterator[RuleWords]:
    item, power = parts.item, parts.power
    is_user_hidden = any(not isinstance(user, Hero) and user.hidden for user in parts.users)
    is_secret = is_user_hidden or bool(item and item.unknown)
    if item:
        yield from _of_an_item(item, "")
    if power:
        yield RuleWords(power.text, item or power, secret=is_secret)
    if power and power.condition and (parts.hit or power.is_help):
        yield RuleWords(power.condition.text, power.condition, secret=is_secret)


def _of_an_item(item: Item, bearer_id: str) -> Iterator[RuleWords]:
    yield RuleWords(item.description, item, bearer_id, item.unknown)
    yield RuleWords(item.secret, item, bearer_id, secret=True)


def _of_a_card(one: object) -> Iterator[RuleWords]:
    """A person's description is the GM's notes on them."""
    if isinstance(one, Target):
        yield RuleWords(one.description, one, one.id, one.hidden or one.kind == "person")


def lacking_ammo(campaign: Campaign, hero: Hero, weapon: Item, recent: Iterable[Entry]) -> str | None:
    """The name of the ammo that the hero has none of, but only at a table that is seen to count it."""
    name = weapon.ammo
    if name is None or weapon.unknown or hero.ammo_for(weapon):
        return None
    at_hand = [*campaign.stash, *(item for other in campaign.heroes for item in other.items())]
    is_about = any(same_name(item.name, name) for item in at_hand)
    spent = (event for entry in recent for event in entry.events if isinstance(event, Counted))
    was_counted = any(event.cause == "ammo" and same_name(event.item.name, name) for event in spent)
    return name if is_about or was_counted else None
