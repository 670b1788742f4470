"""Where an unexpected exception is written down, for a bug report."""

import platform
import traceback
from datetime import datetime
from pathlib import Path

from companion import __version__
from companion.storage.json_text import MEGABYTE
from companion.storage.paths import data_dir


def record_error(error: BaseException) -> Path | None:
    """Returns the file, or None if it can't be written. Past a megabyte the file becomes `errors.old.log`."""
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} Companion {__version__} on {platform.platform()}\n"
    try:
        path = data_dir() / "errors.log"
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > MEGABYTE:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.writelines([heading, *traceback.format_exception(error), "\n"])
    except OSError:
        return None
    return path
