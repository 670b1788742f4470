"""The words that bear on the tray's roll. Two lines are in sight; the rest, and all secrets, are folded."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.questions.rule_words import RollParts, RuleWords, lacking_ammo, parts_before, words_at
from companion.model.state.condition import ConditionSpec
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.power import Power
from companion.model.state.scene import Target
from companion.reading.guess import item_icon
from companion.text import words
from companion.text.language import _
from companion.text.things import tone_of
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.colors import KIND_ROLES, TARGET_ROLES
from companion.ui.parts.foes import cards
from companion.ui.parts.links.showing import Words, is_whole_in, link_actions, say_with_links, text_spots

LINE, IN_SIGHT = 16, 2
_ICON, _FOLD = 20, 24


class WordsLook(NamedTuple):
    """`owner` names the foe whose words they are. With `has_links` it leaves its text to other spots."""

    text: str
    icon: str
    role: str
    owner: str = ""
    has_links: bool = False

    @property
    def spoken(self) -> str:
        return "" if self.has_links else self.text

    def is_whole_in(self, width: int, lines: int) -> bool:
        if self.has_links:
            return is_whole_in(self.text, width - _ICON, lines)
        fitted, _size = paint.fit(self.text, width - _ICON, lines, 12, paint.REGULAR)
        return not fitted[-1].endswith("…") or self.text.endswith("…")

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.icon(painter, QRect(rect.x(), rect.y(), _ICON - 4, LINE), self.icon, self.role, 14)
        if self.has_links:
            return
        room = rect.adjusted(_ICON, 0, 0, 0)
        if paint.width_of(self.text, 12) <= room.width():
            room.setHeight(LINE)
        paint.text(painter, room, self.text, "text", 12, lines=room.height() // LINE)


class TrayWords(NamedTuple):
    """`whole` names what each of the `looks` is written on."""

    looks: list[WordsLook]
    whole: list[Words]
    secrets: list[Words]

    def lines_wanted(self, width: int) -> list[int]:
        """By each of those in sight. A long one would wrap once."""
        fits = (paint.width_of(look.text, 12) <= width - _ICON - _FOLD for look in self.looks[:IN_SIGHT])
        return [1 if is_short else 2 for is_short in fits] or ([1] if self.secrets else [])


def picked_parts(desk: Desk) -> RollParts:
    campaign, aim = desk.campaign, desk.picks.in_hand
    # A card that is picked together with a defender is the one who attacks.
    attacker = aim.target if aim.defender else None
    user_id = aim.hero or aim.source or attacker
    user = campaign.find_hero(user_id) or campaign.scene.find_target_or_timer(user_id)
    place = campaign.find_item(aim.item) if aim.item else None
    targets = [campaign.find_anyone(one) for one in ([aim.defender] if aim.defender else aim.targets)]
    return parts_before(
        user, place.item if place else None, desk.picks.offers.power, list(filter(None, targets))
    )


def _bearer_among_several(said: RuleWords, parts: RollParts) -> str:
    """Of an item or a condition. Empty where the heading leaves no doubt."""
    bearer = next((one for one in parts.targets if one.id == said.bearer_id), None)
    return bearer.name if bearer and bearer is not said.of and len(parts.targets) > 1 else ""


def _named(said: RuleWords, parts: RollParts) -> str:
    name = words.condition_name(said.of.name)
    names = ", ".join(filter(None, (_bearer_among_several(said, parts), name)))
    return f"{names}: {said.text}" if names and name != said.text else said.text


def _owner(said: RuleWords, parts: RollParts) -> str:
    """A power's words are its user's."""
    thing = parts.users[0] if isinstance(said.of, Power) and parts.users else said.of
    return thing.name if isinstance(thing, Target) else ""


def _look(said: RuleWords, parts: RollParts) -> WordsLook:
    """A line is short, so an icon stands for what the heading names already."""
    thing, text = said.of, _named(said, parts)
    if isinstance(thing, Item):
        if bearer := _bearer_among_several(said, parts):
            text = f"{bearer}: {said.text}"
        return WordsLook(text if said.bearer_id else said.text, item_icon(thing), KIND_ROLES[thing.kind])
    if isinstance(thing, Target):
        cards_in_it = {one.id for one in (*parts.users, *parts.targets) if isinstance(one, Target)}
        return WordsLook(
            said.text if len(cards_in_it) == 1 else text, cards.icon_of(thing), TARGET_ROLES[thing.kind]
        )
    if isinstance(thing, ConditionSpec):
        return WordsLook(text, "ui/zap", tone_of(thing))
    return WordsLook(said.text, "ui/zap", "accent")


def tray_words(desk: Desk, parts: RollParts) -> TrayWords:
    found = words_at(parts)
    in_sight = [one for one in found if not one.secret]
    said = TrayWords(
        [_look(one, parts)._replace(owner=_owner(one, parts)) for one in in_sight],
        [Words(_named(one, parts), _owner(one, parts)) for one in in_sight],
        [Words(_named(one, parts), _owner(one, parts)) for one in found if one.secret],
    )
    hero = desk.campaign.find_hero(parts.users[0].id) if parts.users else None
    if hero and parts.item and parts.item.ammo and not parts.item.unknown:
        _add_ammo(desk, hero, parts.item, said)
    return said


def _add_ammo(desk: Desk, hero: Hero, weapon: Item, said: TrayWords) -> None:
    """Having none comes first, and a count only takes a line that is free."""
    stack = hero.ammo_for(weapon)
    if stack and len(said.looks) < IN_SIGHT:
        said.looks.append(WordsLook(f"{stack.name}: {stack.uses}", item_icon(stack), "muted"))
        said.whole.append(Words(said.looks[-1].text))
    elif ammo := lacking_ammo(desk.campaign, hero, weapon, desk.session.standing_entries()):
        text = _("“{ammo}”: none left").format(ammo=ammo)
        said.looks.insert(0, WordsLook(text, "ui/triangle-alert", "accent"))
        said.whole.insert(0, Words(text))


def spots(desk: Desk, said: TrayWords, room: QRect) -> Iterator[Spot]:
    lines, wanted, room = room.height() // LINE, said.lines_wanted(room.width()), QRect(room)
    if said.secrets:
        title = _("The GM's secret: click to show it")
        looks = shapes.Glyph("ui/eye-off", size=14)
        rect = QRect(room.right() + 1 - _FOLD, room.y(), _FOLD, LINE)
        yield Spot(
            "secret words",
            rect,
            looks,
            partial(say_with_links, desk, said.secrets),
            tip=partial(tooltip, title),
        )
        room.setRight(rect.left() - 1)
    shown = said.looks[: min(lines, IN_SIGHT)]
    heights = wanted if sum(wanted) <= lines else [1] * len(shown)
    folded = len(said.looks) - len(shown)
    unfold = partial(say_with_links, desk, said.whole)
    tip = partial(tooltip, "\n".join(one.text for one in said.whole))
    for place, (look, each) in enumerate(zip(shown, heights, strict=False)):
        rect = QRect(room.x(), room.y() + sum(heights[:place]) * LINE, room.width(), each * LINE)
        is_last = place == len(shown) - 1
        own = Words(look.text, look.owner)
        look = look._replace(has_links=bool(link_actions(desk, own)))
        if (is_last and folded) or not look.is_whole_in(rect.width(), each):
            fold = QRect(rect.right() + 1 - _FOLD, rect.bottom() + 1 - LINE, _FOLD, LINE)
            chip = shapes.Chip(f"+{folded}", None, "accent", "accent_wash")
            mark = chip if is_last and folded else shapes.Glyph("ui/chevron-down", "accent", 13)
            yield Spot(f"more words:{place}", fold, mark, unfold, tip=tip, name=_("All the words"))
            rect.setRight(fold.left() - 2)
        yield Spot(f"words:{place}", rect, look, unfold, tip=tip)
        if look.has_links:
            yield from text_spots(desk, f"words:{place}", own, rect.adjusted(_ICON, 0, 0, 0), unfold)
