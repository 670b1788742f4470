"""Two systems that hide a program's own folders from it."""

import os
import sys
from functools import cache
from pathlib import Path

_LONGEST_PATH = 4096


def out_of_the_store(usual: Path) -> Path:
    """Microsoft Store's Python gets a private AppData, which is deleted with it. The home folder is real."""
    if "PythonSoftwareFoundation.Python" not in sys.base_prefix:
        return usual
    lasting = Path.home() / usual.name
    if usual.is_dir() and not lasting.exists():
        import shutil

        try:
            shutil.copytree(usual, lasting.with_suffix(".tmp"), dirs_exist_ok=True).rename(lasting)
        except OSError:
            return usual
    return lasting


def original_place(bundle: Path) -> Path:
    """macOS runs a downloaded app from a hidden copy, with nothing beside it."""
    return _untranslocated(bundle) if "AppTranslocation" in bundle.parts else bundle


@cache
def _untranslocated(bundle: Path) -> Path:
    from ctypes import CDLL, c_bool, c_long, c_void_p, create_string_buffer

    try:
        core, security = (
            CDLL(f"/System/Library/Frameworks/{name}.framework/{name}")
            for name in ("CoreFoundation", "Security")
        )
        url_of, original_of = (
            core.CFURLCreateFromFileSystemRepresentation,
            security.SecTranslocateCreateOriginalPathForURL,
        )
        path_of = core.CFURLGetFileSystemRepresentation
    except (OSError, AttributeError):
        return bundle
    url_of.restype, original_of.restype, path_of.restype = c_void_p, c_void_p, c_bool
    name, found = os.fsencode(bundle), create_string_buffer(_LONGEST_PATH)
    url = url_of(None, name, c_long(len(name)), c_bool(True))
    original = url and original_of(c_void_p(url), None)
    if original and path_of(c_void_p(original), c_bool(True), found, c_long(_LONGEST_PATH)):
        return Path(os.fsdecode(found.value))
    return bundle
