"""Puts a language, a theme and a text size in force. An empty language or theme follows the system."""

import sys
from functools import cache

from PySide6.QtCore import QLibraryInfo, QLocale, Qt, QTranslator
from PySide6.QtWidgets import QApplication

from companion.text.language import LANGUAGES, set_language, system_language
from companion.ui.kit.look.scale import USUAL_TEXT, set_text_size
from companion.ui.kit.look.style import apply_theme
from companion.ui.kit.look.theme import THEMES


def _system_language() -> str:
    # A program started from the Finder has no LANG.
    if sys.platform == "darwin":
        return "ru" if QLocale.system().uiLanguages()[0].startswith("ru") else "en"
    return system_language()


@cache
def _qt_in_russian() -> QTranslator:
    translator = QTranslator()
    translator.load("qtbase_ru", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    return translator


def apply_appearance(language: str, theme: str, text_size: int = USUAL_TEXT) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    language = language if language in LANGUAGES else _system_language()
    set_language(language)
    set_text_size(text_size)
    app.removeTranslator(_qt_in_russian())
    if language == "ru":
        app.installTranslator(_qt_in_russian())
    hints = app.styleHints()
    # The window's own frame follows this too, where the system allows.
    hints.setColorScheme(
        {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}.get(theme, Qt.ColorScheme.Unknown)
    )
    system_theme = "light" if hints.colorScheme() == Qt.ColorScheme.Light else "dark"
    apply_theme(app, theme if theme in THEMES else system_theme)
