"""Play goes on while an editor is open, so an editor sends only what the user changed in it."""

from collections.abc import Callable, Mapping
from typing import Any

from companion.ui.parts.autosave import merge_lines

Fields = dict[str, Any]
Setters = Mapping[str, Callable[[Any], object]]

_PROSE = ("notes", "description", "lore")


class Draft:
    """Made once an editor shows `thing`. `read` gives what its fields hold, by the thing's own names."""

    def __init__(self, thing: object, read: Callable[[], Fields]) -> None:
        self._thing, self._read, self._shown = thing, read, read()
        self._is_showing = False

    def changes(self, now: object) -> Fields:
        """What to change in the thing as it is `now`. Of a mapping, only the keys that changed."""
        changes: Fields = {}
        for field, typed in ({} if self._is_showing else self._read()).items():
            shown = self._shown[field]
            if typed == shown:
                continue
            if isinstance(typed, dict):
                typed = {key: value for key, value in typed.items() if value != shown[key]}
            elif field in _PROSE and getattr(now, field) not in (getattr(self._thing, field), typed):
                typed = merge_lines(shown, typed, getattr(now, field))
            changes[field] = typed
        return changes

    def follow(self, now: object, setters: Setters) -> None:
        """Show what was changed elsewhere, and keep what is typed here."""
        typed = self.changes(now)
        moved = [field for field in setters if getattr(now, field) != getattr(self._thing, field)]
        self._show(now, {field: setters[field] for field in moved}, typed)

    def start_anew(self, thing: object, setters: Setters) -> None:
        self._show(thing, setters, {})

    def _show(self, thing: object, setters: Setters, typed: Fields) -> None:
        self._thing, self._is_showing = thing, True
        for field, show in setters.items():
            stored = getattr(thing, field)
            # Setting a field to what it holds would move the caret.
            if self._read()[field] != stored:
                show(stored)
            self._shown[field] = self._read()[field]
            if typed.get(field, stored) != stored:
                show(typed[field])
        self._is_showing = False
