"""The left side of the preview: the notes, each part coloured as what it became."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRect

from companion.reading.notes.labels import THING_ROLES
from companion.reading.notes.parts import HEADING_ROLES, Part
from companion.reading.notes.passage import Gap, Role
from companion.text.language import _
from companion.text.notes import role_name
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.tools.notes.rows import Rows, TextLook, height_of, lines_of, tone_of

_CAPTION, _BUTTON, _MOST_LINES = 108, 24, 8
_ONE_CLICK: tuple[Role, ...] = ("aloud", "secret", "foe", "loot", "ways", "room")
_IN_THE_MENU: tuple[Role, ...] = (*THING_ROLES[1:], "more", "floor", "section")


class NotesSide(Rows):
    def __init__(self, correct: Callable[[Part, Role], object]) -> None:
        super().__init__()
        self.setAccessibleName(_("Your notes"))
        self._correct = correct
        self.parts: list[Part] = []
        # Each part's place among all of them, since those with nothing to show are left out.
        self.places: list[int] = []

    def show_parts(self, parts: Sequence[Part]) -> None:
        shown = [
            (place, part)
            for place, part in enumerate(parts)
            if part.passage.text or part.passage.pictures or part.role == "room"
        ]
        self.places, self.parts = [place for place, _part in shown], [part for _place, part in shown]
        self.refresh()

    def count(self) -> int:
        return len(self.parts)

    def row(self, index: int, left: int, top: int, width: int) -> list[Spot]:
        part = self.parts[index]
        passage, is_heading = part.passage, part.role in HEADING_ROLES
        weight = paint.BOLD if is_heading else paint.REGULAR
        text, tone, caption = passage.as_written, tone_of(part.role), role_name(part.role)
        if not passage.text and passage.pictures:
            tone, caption = tone._replace(icon="ui/image"), _("Picture")
        buttons = _BUTTON * len(_ONE_CLICK)
        lines = lines_of(text, width - _CAPTION - buttons - 8, _MOST_LINES, weight)
        top += 0 if not index else 10 if is_heading else 3 if passage.gap == Gap.BLANK_LINE else 0
        key, rect = f"part:{index}", QRect(left, top, width, height_of(lines))
        is_cut = lines[-1].endswith("…")
        spots = [
            Spot(
                key,
                rect,
                TextLook(lines, tone, _CAPTION, caption, "muted" if part.role == "label" else "text", weight),
                menu=partial(self._fill_menu, part),
                tip=partial(tooltip, text[:2000]) if is_cut else None,
            )
        ]
        for place, role in enumerate(_ONE_CLICK):
            button = QRect(rect.right() - buttons + _BUTTON * place, top + 1, _BUTTON - 1, _BUTTON - 1)
            name, icon, goal = _choice(part, role)
            look = shapes.PushButton(
                "", icon, "raised" if goal == part.role else "flat", icon_role=tone_of(role).color
            )
            run = partial(self._correct, part, goal)
            spots.append(
                Spot(f"{key}:{role}", button, look, run, tip=partial(tooltip, name), name=name, part_of=key)
            )
        return spots

    def _fill_menu(self, part: Part, menu: Menu) -> None:
        for roles in (_ONE_CLICK, _IN_THE_MENU):
            for role in roles:
                name, icon, goal = _choice(part, role)
                menu.add(name, partial(self._correct, part, goal) if goal != part.role else None, icon)
            menu.addSeparator()


def _choice(part: Part, role: Role) -> tuple[str, str, Role]:
    """A button's name and icon, and the role that it gives."""
    if role == "room" == part.role:
        return _("Join to the room above"), "ui/chevron-up", "secret" if part.guess == "room" else part.guess
    if role == "room":
        return _("Begin a new room here"), "ui/dungeon", role
    return role_name(role), tone_of(role).icon, role
