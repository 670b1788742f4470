"""A hero's sheet as one canvas, which takes drops anywhere."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QRect, QSize

from companion.model.basics.values import MAX_WEAPONS, SLOT_AREAS, SLOTS, SlotArea
from companion.model.questions.moves import loading
from companion.model.questions.offers import offers
from companion.model.rules.coin import GiveCoin
from companion.model.rules.play import Command
from companion.model.rules.slots import landing_refusals
from companion.model.state.campaign import Whereabouts
from companion.model.state.hero import Hero, count_weapons
from companion.model.state.item import ItemSpec
from companion.text.language import _, language
from companion.text.words import area_name, weapon_count
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.desk.payload import InPlay, Payload
from companion.ui.kit.inline import InlineField
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Filler, Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.conditions import add_condition_entries, condition_chips
from companion.ui.parts.gear.handling import item_spots, landing_command, slot_name
from companion.ui.parts.gear.tile import SlotLook
from companion.ui.parts.hero import footer, vitals
from companion.ui.parts.hero.chips import in_a_line
from companion.ui.parts.hero.layout import NARROW, NARROWEST, SheetLayout, sheet_layout
from companion.ui.parts.hero.roll_call import call_spots
from companion.ui.parts.typed import add_typed


class Sheet(DeskCanvas):
    def __init__(self, desk: Desk, hero: Hero, menu: Filler | None = None) -> None:
        super().__init__(desk)
        self._menu = menu
        self.hero = hero
        self._marks: vitals.Marks | None = None
        self._built: dict[str, tuple[object, list[Spot]]] = {}
        self.setMinimumSize(px(NARROWEST), px(230))
        self.setAccessibleName(hero.name)

    def sizeHint(self) -> QSize:
        return QSize(px(220), px(520))

    def show_hero(self, hero: Hero) -> None:
        campaign = self.desk.campaign
        self.hero = hero
        # Who can help a dying hero depends on everyone else.
        helpers = campaign if hero.state == "dying" else None
        self._marks = vitals.marks(self.desk, hero)
        self.refresh_for(hero, helpers, campaign.scene.difficulty, campaign.options, self._marks)

    @property
    def parts(self) -> SheetLayout:
        return sheet_layout(self.bounds.width(), self.bounds.height())

    def build(self) -> Iterator[Spot]:
        parts, hero = self.parts, self.hero
        marks = self._marks or vitals.marks(self.desk, hero)
        yield from vitals.health_spots(self, hero, marks, parts.health)
        yield from self._conditions(parts.conditions)
        if marks.call:
            yield from call_spots(self.desk, hero, marks.call, parts.stats)
        elif hero.state == "dying":
            from companion.ui.parts.hero import rescue

            yield from rescue.spots(self.desk, hero, parts.stats)
        else:
            yield from self._stats(marks, parts)
        yield from self._slots(parts)
        yield from footer.spots(self, hero, parts.footer)

    def _conditions(self, line: QRect) -> Iterator[Spot]:
        yield Spot("conditions", line, shapes.Backdrop("slot", radius=line.height() // 2))
        chips = list(condition_chips(self.desk, self.hero))
        yield from in_a_line(chips, line.adjusted(0, 0, -line.height(), 0), "more conditions")
        yield Spot(
            "add condition",
            paint.right_part(line, line.height()),
            shapes.Glyph("ui/plus", "muted", 12),
            menu=partial(add_condition_entries, self.desk, self.hero),
            tip=partial(tooltip, _("Give a condition")),
        )

    def _unless_changed(self, part: str, sources: object, build: Callable[[], list[Spot]]) -> list[Spot]:
        """Stats and slots are most of a sheet, and most actions leave them as they were."""
        sources = (sources, self.size(), language())
        if part not in self._built or self._built[part][0] != sources:
            self._built[part] = (sources, build())
        return self._built[part][1]

    def _stats(self, marks: vitals.Marks, parts: SheetLayout) -> list[Spot]:
        hero, campaign = self.hero, self.desk.campaign
        own = (hero.state, hero.base, hero.equipped, hero.absorbed, hero.conditions)
        asked = (campaign.scene.difficulty, campaign.options, marks.stat, marks.target, marks.switches)
        build = partial(vitals.stat_spots, self.desk, hero, marks, parts.stat_cells)
        return self._unless_changed("stats", (own, asked), build)

    def _slots(self, parts: SheetLayout) -> list[Spot]:
        sources = (self.hero.equipped, self.hero.backpack, self.desk.picks.aim.item)
        return self._unless_changed(
            "slots", sources, lambda: [*self._grid("equipped", parts), *self._grid("backpack", parts)]
        )

    def _grid(self, area: SlotArea, parts: SheetLayout) -> Iterator[Spot]:
        hero, heading = self.hero, parts.headings[area]
        slots = hero.slots(area)
        title = f"{area_name(area)} {SLOTS - slots.count(None)}/{SLOTS}"
        if area == "equipped":
            yield self._weapon_count(heading, title)
        elif self._menu and self.bounds.width() < NARROW:
            # The title bar has no room for it.
            dots = paint.right_part(heading, 22)
            yield Spot("menu", dots, shapes.Glyph("ui/ellipsis"), menu=self._menu, name=_("Menu"))
        caption = paint.left_part(heading, paint.width_of(title, 11))
        yield Spot(area, caption, shapes.Caption(title, "muted", 11))
        picked = self.desk.picks.aim.item
        hint = "+" if any(hero.equipped + hero.backpack) else _("+ item")
        for slot, cell in enumerate(parts.slots[area]):
            key, item = f"{area}:{slot}", slots[slot]
            if item:
                light = "picked" if item.id == picked else ""
                yield from item_spots(self, key, cell, Whereabouts(item, area, slot, hero), light)
                continue
            yield Spot(
                key,
                cell,
                SlotLook(None, hint=hint if slot == slots.index(None) else ""),
                partial(self._type_item, area, slot),
                menu=partial(self._fill_slot_menu, area, slot),
                tip=_empty_tip,
                name=slot_name(area, slot),
            )

    def _weapon_count(self, heading: QRect, title: str) -> Spot:
        count = count_weapons(self.hero.equipped)
        whole = weapon_count(count)
        room = heading.width() - paint.width_of(title, 11) - 4
        text = next(
            (text for text in (whole, f"{count}/{MAX_WEAPONS}") if paint.width_of(text, 11) <= room), ""
        )
        role = "bad" if count > MAX_WEAPONS else "accent" if count == MAX_WEAPONS else "muted"
        looks = shapes.Caption(text, role, 11, paint.REGULAR, paint.RIGHT)
        return Spot(
            "weapons",
            paint.right_part(heading, max(1, room)),
            looks,
            tip=partial(tooltip, whole),
        )

    def _type_item(self, area: SlotArea, slot: int) -> None:
        cell = self.spots[f"{area}:{slot}"].rect
        line = QRect(0, cell.center().y() - 13, self.bounds.width(), 27)
        if cell.x() and self.hero.slots(area)[slot - 1]:
            # Below the row, so that the item beside it, which may just have been added, stays in sight.
            line.moveTop(min(cell.bottom() + 2, self.bounds.height() - line.height()))
        add = partial(self._add_and_go_on, area, slot)
        field = InlineField(self.place_at(line), _("New item…"), add)
        self.desk.tools.complete(field, "item", at_once=True)

    def _add_and_go_on(self, area: SlotArea, slot: int, text: str) -> bool:
        """The field moves to the next empty slot, for a whole kit typed in one go."""
        is_added = add_typed(self.desk, lambda: self.desk.tools.reader.items(text, self.hero, area, slot))
        held = self.hero.slots(area)
        if is_added and None in held[slot:]:
            self._type_item(area, held.index(None, slot))
        return is_added

    def _fill_slot_menu(self, area: SlotArea, slot: int, menu: Menu) -> None:
        menu.add(
            _("New item, in detail…"), partial(self.desk.tools.new_item, self.hero.id, area, slot), "ui/plus"
        )
        sources = {area_name("stash"): self.desk.campaign.stash[:-31:-1]}
        sources |= {area_name(own): tuple(filter(None, self.hero.slots(own))) for own in SLOT_AREAS}
        for title, items in sources.items():
            branch = menu.branch(_("Put here from: {place}").format(place=title.lower()))
            for item in items:
                if command := landing_command(self.desk, InPlay("item", item.id), area, self.hero.id, slot):
                    branch.add(item.name, partial(self.desk.run, command))

    def pictured(self, key: str) -> str:
        return self.hero.id

    def drop_command(self, payload: Payload, key: str) -> Command | None:
        hero = self.hero
        if isinstance(payload, InPlay) and payload.kind == "coin":
            return GiveCoin(hero=payload.id, to=hero.id) if payload.id != hero.id else None
        if isinstance(payload, InPlay) and payload.kind == "foe":
            attack = offers(self.desk.campaign, self.desk.campaign.scene.find_target(payload.id)).at(hero.id)
            return attack.command if attack else None
        name, _colon, number = re.sub("^(less|more|count|identify):", "", key).partition(":")
        area: SlotArea = "equipped" if name == "equipped" else "backpack"
        source = self.desk.campaign.find_item(payload.id) if isinstance(payload, InPlay) else None
        if name != area and source and source.owner and source.owner.id == hero.id:
            # Let go between one's own slots: a slip, which must not cost an action.
            return None
        slot = int(number) if name == area and number else None
        under_it = None if slot is None else hero.slots(area)[slot]
        if source and under_it and (load := loading(self.desk.campaign, source.item.id, hero, under_it)):
            return load
        return landing_command(self.desk, payload, area, hero.id, slot)

    def light(self) -> None:
        """Show which slots would take what is being dragged."""
        campaign, payload = self.desk.campaign, self.desk.dragged
        source = campaign.find_item(payload.id) if isinstance(payload, InPlay) else None
        if isinstance(payload, ItemSpec):
            source = Whereabouts(payload.as_item("dragged"), "stash", 0)
        self._built.pop("slots", None)
        if source is None:
            self.refresh()
        elif self.spots:
            for area in SLOT_AREAS:
                refusals = landing_refusals(campaign, source, self.hero.id, area)
                lights = {f"{area}:{slot}": "barred" if no else "legal" for slot, no in enumerate(refusals)}
                slots = ((key, self.spots[key].looks) for key in lights)
                self.restyle(
                    {key: SlotLook(was.tile, lights[key]) for key, was in slots if isinstance(was, SlotLook)}
                )


def _empty_tip() -> str:
    return tooltip(_("An empty slot"), _("Drag an item here, or click and type its name."))
