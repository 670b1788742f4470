"""Finds the icons, fonts, translations and samples that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# An editable install holds a stale copy, so a checkout's own folder comes first.
_IN_CHECKOUT = (_PACKAGE.parent / "pyproject.toml").is_file()
_ROOT = _PACKAGE.parent / "resources" if _IN_CHECKOUT else _PACKAGE / "_resources"


def resource(*parts: str) -> Path:
    return _ROOT.joinpath(*parts)
