"""A row of the foes' turn: who, what, at whom, and what came of it. A cell shows the face needed."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.questions.foes_turn import FoeMove, worth_aiming_at
from companion.model.questions.offer import Offer
from companion.model.questions.redactor import UNSEEN, open_mention, open_power
from companion.model.questions.rule_words import parts_of_step, with_words_of_their_own
from companion.model.state.combatant import Combatant
from companion.model.state.power import Power
from companion.model.state.scene import Target, Timer
from companion.session.foes_line import FoeRow
from companion.text import words
from companion.text.language import _, pgettext
from companion.text.powers import power_sentence
from companion.text.things import cause_lines, power_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Handler, Spot
from companion.ui.panels.drawer.foes_results import RowResult
from companion.ui.parts.foes.cards import icon_of
from companion.ui.parts.links.actions import LinkAction
from companion.ui.parts.links.showing import Words, link_actions, say_with_links, text_spots

_MARK = 18


class Row(NamedTuple):
    """One that has been `played` has the number of its entry, and nothing `coming`."""

    key: str
    source: Target | Timer
    which: int | None
    targets: tuple[str, ...]
    result: RowResult
    coming: FoeRow | None = None
    played: int = 0


class Columns(NamedTuple):
    """Of one row. `targets` spans the heroes' `cells`."""

    name: QRect
    action: QRect
    targets: QRect
    cells: list[QRect]
    result: QRect


class _NameLook(NamedTuple):
    name: str
    icon: str
    role: str

    @property
    def spoken(self) -> str:
        return self.name

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.icon(
            painter, paint.left_part(rect, 26), self.icon, "bad" if self.role == "text" else "muted", 18
        )
        paint.text(painter, rect.adjusted(28, 0, 0, 0), self.name, self.role, 12, paint.BOLD, lines=2)


def _powers_of(source: Target | Timer) -> tuple[Power, ...]:
    return source.powers if isinstance(source, Target) else tuple(filter(None, [source.power]))


def _open_power(desk: Desk, row: Row) -> Power | None:
    """None for a plain attack, and for a power that has since been edited away."""
    powers = _powers_of(row.source)
    if row.which is None or row.which >= len(powers):
        return None
    return open_power(desk.campaign, row.source.id, powers[row.which])


def _changing(desk: Desk, change: Callable[..., object], *given: object) -> Handler:
    return partial(desk.attempt, change, *given)


def row_spots(desk: Desk, row: Row, heroes: Sequence[Combatant], columns: Columns) -> Iterator[Spot]:
    power = _open_power(desk, row)
    yield from _name_spots(desk, row, power, columns.name)
    yield _action_spot(desk, row, power, columns.action)
    if power and power.is_only_words:
        said = Words(power.text or power.name, row.source.name)
        unfold = partial(say_with_links, desk, [said])
        yield from text_spots(desk, f"words:{row.key}", said, columns.targets, unfold)
    elif row.coming is None:
        for hero, cell in zip(heroes, columns.cells, strict=True):
            if hero.id in row.targets:
                yield Spot(f"{row.key}>{hero.id}", cell, shapes.Glyph("ui/check", "faint"), name=hero.name)
    else:
        yield from _target_spots(desk, row.coming, heroes, columns)
    yield _result_spot(desk, row, columns.result)


def _show_in_tray(desk: Desk, key: str) -> None:
    desk.row_in_tray = key
    desk.picks.put_down()


def _result_spot(desk: Desk, row: Row, rect: QRect) -> Spot:
    """A click leads to its words and its amount: in the tray, or for one that is played in its step."""
    coming, result, click = row.coming, row.result, None
    if coming is None:
        click = partial(desk.tools.open_step, row.played)
    elif coming.command and coming.throws and coming.events:
        click = partial(_show_in_tray, desk, row.key)
        parts = parts_of_step(desk.campaign, desk.campaign, coming.command, coming.events)
        has_words = not with_words_of_their_own(parts).isdisjoint(parts.hit)
        result = result._replace(has_words=has_words, is_picked=desk.row_in_tray == row.key)
    hint = _("Click for its words, or to change the amount.") if click else ""
    return Spot(f"result:{row.key}", rect, result, click, tip=partial(tooltip, result.spoken, hint))


def _name_spots(desk: Desk, row: Row, power: Power | None, room: QRect) -> Iterator[Spot]:
    source = row.source
    icon = icon_of(source) if isinstance(source, Target) else "ui/timer"
    title = source.name
    if open_mention(desk.campaign, source.id) is UNSEEN:
        title = _("A hidden timer") if isinstance(source, Timer) else words.open_name(UNSEEN.name)
    secrets = [source.description] if isinstance(source, Target) else [source.name] * source.hidden
    powers = _powers_of(source)
    if row.which is not None and row.which < len(powers):
        secrets.append(powers[row.which].text)
    room = QRect(room)
    if secret := "\n".join(filter(None, secrets)):
        unfold = partial(say_with_links, desk, [Words(f"{title}: {secret}", source.name)])
        tip = partial(tooltip, _("Its words: click to show them"))
        note = shapes.Glyph("ui/sticky-note", size=13)
        yield Spot(f"text:{row.key}", paint.right_part(room, _MARK), note, unfold, tip=tip)
        room.setRight(room.right() - _MARK)
    if summons := _folded_summons(desk, source, power):
        mark = shapes.Glyph(summons.icon, summons.role, 13)
        yield Spot(f"summons:{row.key}", paint.right_part(room, _MARK), mark, summons.run, tip=summons.tip)
        room.setRight(room.right() - _MARK)
    looks = _NameLook(title, icon, "text" if row.coming else "muted")
    yield Spot(f"foe:{row.key}", room, looks, tip=partial(tooltip, title))


def _folded_summons(desk: Desk, source: Target | Timer, power: Power | None) -> LinkAction | None:
    """The first link to foes in the words that the row has no room to show."""
    if source.hidden:
        return None
    texts = [power.text] if power and not power.is_only_words else []
    if isinstance(source, Target):
        texts.append(source.description)
    actions = link_actions(desk, *(Words(text, source.name) for text in texts))
    return next((action for action in actions if action.brings_foes), None)


def _action_name(source: Target | Timer, power: Power | None) -> str:
    if power and power.name:
        return power.name
    if power is None:
        verb, dice = pgettext("move", "attack"), source.damage_dice if isinstance(source, Target) else None
    elif power.is_only_words:
        verb, dice = pgettext("move", "in words"), None
    elif power.heal:
        verb, dice = pgettext("move", "heals"), power.heal
    else:
        verb, dice = pgettext("move", "effect"), power.damage
    return f"{verb} · {dice}" if dice else verb


def _action_spot(desk: Desk, row: Row, power: Power | None, rect: QRect) -> Spot:
    is_idle = row.coming is not None and row.coming.command is None
    name = (
        _("Stands by").lower() if is_idle and not (power and power.heal) else _action_name(row.source, power)
    )
    return Spot(
        f"action:{row.key}",
        rect,
        shapes.Dropdown(name, paint.REGULAR, row.coming is not None, "muted", 12),
        menu=partial(_fill_actions, desk, row.coming.move) if row.coming else None,
        tip=partial(tooltip, power_sentence(power.but(text="")) or name if power else name),
    )


def _fill_actions(desk: Desk, move: FoeMove, menu: Menu) -> None:
    foes, source = desk.foes, move.source
    if isinstance(source, Target) and source.can_attack:
        menu.add(
            _action_name(source, None).capitalize(), _changing(desk, foes.choose, move, None), "ui/sword"
        )
    for index, whole in enumerate(_powers_of(source)):
        power = open_power(desk.campaign, source.id, whole)
        text = power_name(power) if power.is_only_words else power_sentence(power.but(text=""))
        menu.add(text[:1].upper() + text[1:], _changing(desk, foes.choose, move, index), "ui/zap")
    menu.add(_("Stands by"), _changing(desk, foes.stand_by, move), "ui/x")


def _target_spots(desk: Desk, row: FoeRow, heroes: Sequence[Combatant], columns: Columns) -> Iterator[Spot]:
    found = row.move.offers(desk.campaign)
    if any(target.side != "party" for target in found.targets):
        fellows = [target for target in worth_aiming_at(found) if isinstance(target, Target)]
        yield from _own_side_spots(desk, row, fellows, columns.targets)
        return
    for hero, cell in zip(heroes, columns.cells, strict=True):
        if (offer := found.at(hero.id)) and offer.usual:
            yield _hero_spot(desk, row, hero, offer, found.power, cell)


def _is_aimed_at(row: FoeRow, target_id: str) -> bool:
    return row.command is not None and target_id in row.move.targets


def _hero_spot(
    desk: Desk, row: FoeRow, hero: Combatant, offer: Offer, power: Power | None, cell: QRect
) -> Spot:
    odds, is_aimed = offer.odds, _is_aimed_at(row, hero.id)
    face = words.needed(odds.contest) if odds else "—" if power and power.save else "•"
    shift = "" if not (odds and odds.shift) else _("easy") if odds.shift > 0 else _("hard")
    if power and power.save and odds:
        shift = words.stat_short(power.save)
    looks = shapes.PushButton(face, None, "picked" if is_aimed else "option", 12, shift)
    return Spot(
        f"{row.move.key}>{hero.id}",
        cell,
        looks if looks.width - 14 <= cell.width() else looks._replace(tail=""),
        _changing(desk, desk.foes.aim_at, [row.move], hero.id),
        tip=partial(tooltip, f"{hero.name}: {face}", *(cause_lines(odds) if odds else ())),
        repeats=True,
        name=hero.name,
        checked=is_aimed,
    )


def _own_side_spots(desk: Desk, row: FoeRow, fellows: list[Target], room: QRect) -> Iterator[Spot]:
    """Those that have no room are in a menu at the end."""
    key, x = row.move.key, room.x()
    if not fellows:
        yield Spot(f"own side:{key}", room, shapes.Caption(_("None of them is wounded")))
    for place, fellow in enumerate(fellows):
        is_aimed = _is_aimed_at(row, fellow.id)
        look = "picked" if is_aimed else "option"
        looks = shapes.PushButton(fellow.name, icon_of(fellow), look, 12, f"{fellow.left}/{fellow.total}")
        spare = room.right() - x - (0 if fellow is fellows[-1] else 40)
        if place and looks.width > spare:
            rest = fellows[place:]
            look = "picked" if any(_is_aimed_at(row, one.id) for one in rest) else "option"
            more = shapes.PushButton(f"+{len(rest)}", None, look, 12)
            rect = QRect(x, room.y(), 36, room.height())
            yield Spot(f"own side:{key}", rect, more, menu=partial(_fill_own_side, desk, row, rest))
            return
        rect = QRect(x, room.y(), min(looks.width, spare), room.height())
        aim = _changing(desk, desk.foes.aim_at, [row.move], fellow.id)
        yield Spot(f"{key}>{fellow.id}", rect, looks, aim, repeats=True, checked=is_aimed)
        x = rect.right() + 5


def _fill_own_side(desk: Desk, row: FoeRow, fellows: list[Target], menu: Menu) -> None:
    for fellow in fellows:
        aim = _changing(desk, desk.foes.aim_at, [row.move], fellow.id)
        menu.add(fellow.name, aim, checked=_is_aimed_at(row, fellow.id), keys=f"{fellow.left}/{fellow.total}")
