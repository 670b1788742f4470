"""The light and dark palettes. Widgets name a colour by its role, never by its value."""

from functools import cache

from PySide6.QtGui import QColor

THEMES = {
    "dark": {
        "window": "#15161b",
        "card": "#1f2129",
        "well": "#17181e",
        "slot": "#24262f",
        "tile": "#2b2e39",
        "hover": "#353946",
        "line": "#373a47",
        "faint": "#646a7d",
        "text": "#eeece6",
        "muted": "#a6abba",
        "accent": "#ecbb55",
        "good": "#6cc888",
        "bad": "#fb8a82",
        "blue": "#74b0f4",
        "violet": "#c09ef7",
        "teal": "#5ecbc3",
        "gold": "#e9b74f",
        "gold_hover": "#f4c869",
        "coin": "#e9b74f",
        "raised": "#2b2e39",
        "on_gold": "#1d1707",
        "accent_wash": "#3a3322",
        "good_wash": "#1e3529",
        "good_line": "#3c7550",
        "bad_wash": "#432427",
        "bad_line": "#8a4a48",
        "on_color": "#15161b",
        "hint": "#878c9e",
        "violet_wash": "#312947",
        "teal_wash": "#1b3435",
        "muted_wash": "#353946",
    },
    "light": {
        "window": "#e7e4dd",
        "card": "#fcfbf8",
        "well": "#f7f5f0",
        "slot": "#f5f3ed",
        "tile": "#edeae2",
        "hover": "#e3dfd4",
        "line": "#d6d1c5",
        "faint": "#a09b8e",
        "text": "#23242a",
        "muted": "#5a5c66",
        "accent": "#825500",
        "good": "#1b6c39",
        "bad": "#b02a24",
        "blue": "#1d5cae",
        "violet": "#6c3fc0",
        "teal": "#0b6a66",
        "gold": "#eab543",
        "gold_hover": "#f2c45e",
        "coin": "#c48a0a",
        "raised": "#fcfbf8",
        "on_gold": "#1d1707",
        "accent_wash": "#faecc8",
        "good_wash": "#dcf0e0",
        "good_line": "#79b88c",
        "bad_wash": "#fbe3df",
        "bad_line": "#dd9a92",
        "on_color": "#ffffff",
        "hint": "#6f6e6b",
        "violet_wash": "#ebe2fa",
        "teal_wash": "#d9efec",
        "muted_wash": "#e3dfd4",
    },
}
_current = "dark"


def set_theme(name: str) -> None:
    global _current
    _current = name
    color.cache_clear()


def theme_name() -> str:
    return _current


@cache
def color(role: str) -> QColor:
    """A role's colour. A hero's own `#rrggbb` stands for itself."""
    return QColor(THEMES[_current].get(role, role))
