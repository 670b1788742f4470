"""The current language, and gettext bound to it. English is the source language."""

import gettext
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from companion.resources import resource

LANGUAGES = {"ru": "Русский", "en": "English"}

_chosen = "en"
_borrowed: ContextVar[str | None] = ContextVar("language", default=None)


def system_language() -> str:
    if sys.platform == "win32":
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    else:
        names = (os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
        name = next(filter(None, names), "")
    return "ru" if name.lower().startswith("ru") else "en"


def set_language(code: str) -> None:
    global _chosen
    _chosen = code


def language() -> str:
    return _borrowed.get() or _chosen


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use another language in this thread or task alone, as for one player's phone."""
    token = _borrowed.set(code)
    try:
        yield
    finally:
        _borrowed.reset(token)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    with resource("translations", f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def _(message: str) -> str:
    return _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The right plural, with `{n}` still to be filled in."""
    return _catalogue(language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue(language()).pgettext(context, message)
