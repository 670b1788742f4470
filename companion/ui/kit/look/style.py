"""Applies a theme and the text size to Qt's own widgets."""

import re
from functools import cache
from string import Template

from PySide6.QtGui import QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QToolTip

from companion.resources import resource
from companion.ui.kit.look import paint
from companion.ui.kit.look.scale import USUAL_TEXT, px
from companion.ui.kit.look.theme import THEMES, color, set_theme

_PALETTE = {
    "Window": "card",
    "WindowText": "text",
    "Base": "well",
    "AlternateBase": "tile",
    "Text": "text",
    "Button": "tile",
    "ButtonText": "text",
    "PlaceholderText": "muted",
    "Highlight": "gold",
    "HighlightedText": "on_gold",
    "ToolTipBase": "tile",
    "ToolTipText": "text",
    "Link": "blue",
    "Light": "line",
    "Mid": "line",
    "Dark": "line",
}


@cache
def _install_fonts(app: QApplication) -> None:
    for file in sorted(resource("fonts").glob("Inter-*")):
        QFontDatabase.addApplicationFontFromData(file.read_bytes())
    # A blinking cursor would wake the processor twice a second, all evening.
    app.setCursorFlashTime(0)


def apply_theme(app: QApplication, name: str) -> None:
    _install_fonts(app)
    set_theme(name)
    app.setFont(paint.font(px(USUAL_TEXT)))
    palette = QPalette()
    for qt_role, role in _PALETTE.items():
        palette.setColor(QPalette.ColorRole[qt_role], color(role))
    for text_role in (QPalette.ColorRole.Text, QPalette.ColorRole.ButtonText, QPalette.ColorRole.WindowText):
        palette.setColor(QPalette.ColorGroup.Disabled, text_role, color("faint"))
    app.setPalette(palette)
    QToolTip.setPalette(palette)
    QToolTip.setFont(app.font())
    in_units = resource("window.qss").read_text("utf-8")
    sheet = Template(re.sub("([0-9]+)px", lambda size: f"{px(int(size[1]))}px", in_units))
    app.setStyleSheet(sheet.substitute(THEMES[name], marks=resource("icons", "marks").as_posix()))
