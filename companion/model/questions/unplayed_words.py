"""The rule words that may sway a fight, and that its forecast can't play."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.model.questions.arena import fighters
from companion.model.state.campaign import Campaign
from companion.model.state.combatant import Combatant
from companion.model.state.power import Power
from companion.model.state.scene import Scene


class UnplayedWords(NamedTuple):
    """`name` is of whatever they are written on. Those `on_gear` go with the party to every room."""

    name: str
    text: str
    on_gear: bool = False


def unplayed_words(campaign: Campaign, scene: Scene) -> list[UnplayedWords]:
    """The room's come first, and a pack's are given once. Lore is no rule, and a backpack stays shut."""
    found: dict[str, UnplayedWords] = {}
    for words in _all_words(campaign, scene):
        if text := " ".join(words.text.split()):
            found.setdefault(text, words._replace(text=text))
    return list(found.values())


def _all_words(campaign: Campaign, scene: Scene) -> Iterator[UnplayedWords]:
    targets = fighters(campaign, scene)
    for target in targets:
        texts = [target.description, *_of_powers(target.powers)]
        yield from (UnplayedWords(target.name, text) for text in texts)
    for timer in scene.timers:
        yield from (UnplayedWords(timer.name, text) for text in _of_powers([timer.power]))
    bearers: list[Combatant] = [*targets, *campaign.living]
    for bearer in bearers:
        for condition in bearer.conditions:
            bare_name = condition.name if condition.is_only_a_name else ""
            yield UnplayedWords(bearer.name, condition.text or bare_name)
    for hero in campaign.living:
        for item in hero.ready_items():
            texts = [item.description, item.secret, *_of_powers([item.power])]
            yield from (UnplayedWords(item.name, text, on_gear=True) for text in texts)


def _of_powers(powers: Iterable[Power | None]) -> Iterator[str]:
    """Where the program plays nothing of a power or of its condition, the name is all the words there are."""
    for power in filter(None, powers):
        yield power.text or ("" if power.has_effect else power.name)
        if condition := power.condition:
            yield condition.text or (condition.name if condition.is_only_a_name else "")
