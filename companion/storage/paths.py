"""Where things are kept, and file names that are safe on every system."""

import os
import re
import sys
import unicodedata
from itertools import count
from pathlib import Path

from companion.storage.systems import original_place, out_of_the_store

APP_NAME = "Companion"
# All that belongs beside a campaign, by what is added to its file's name.
# The last few are known only so that the GM can be told how to copy their text.
NOTES_SUFFIXES = (
    ".docx",
    ".docm",
    ".md",
    ".markdown",
    ".txt",
    ".html",
    ".htm",
    ".doc",
    ".pdf",
    ".rtf",
    ".odt",
)
BESIDE = (".log", ".history", ".backups", ".pictures")
_MAX_NAME_LETTERS = 60
_MAX_NAME_BYTES = 150
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


def data_dir() -> Path:
    """The user's data folder. It is made by the first write, not here."""
    if chosen := os.environ.get("COMPANION_DATA_DIR"):
        return Path(chosen).expanduser().resolve()
    if getattr(sys, "frozen", False):
        program = Path(sys.executable).resolve()
        bundle = next((parent for parent in program.parents[:3] if parent.suffix == ".app"), program)
        if (portable := original_place(bundle).parent / "data").is_dir():
            return portable
    return _own_data_dir()


def _own_data_dir() -> Path:
    import platformdirs

    return out_of_the_store(platformdirs.user_data_path(APP_NAME, appauthor=False)).resolve()


def rescue_dirs() -> list[Path]:
    """The first is written to. A portable `data` folder goes with its stick, so the user's own counts."""
    folders = [data_dir()] if os.environ.get("COMPANION_DATA_DIR") else [data_dir(), _own_data_dir()]
    return [folder / "rescued" for folder in dict.fromkeys(folders)]


def campaigns_dir() -> Path:
    return data_dir() / "campaigns"


def deleted_dir() -> Path:
    return data_dir() / "deleted"


def library_path() -> Path:
    return data_dir() / "library.json"


def settings_path() -> Path:
    return data_dir() / "settings.json"


def log_path(campaign: Path) -> Path:
    return campaign.with_name(campaign.name + ".log")


def history_path(campaign: Path) -> Path:
    return campaign.with_name(campaign.name + ".history")


def lock_path(campaign: Path) -> Path:
    return campaign.with_name(campaign.name + ".lock")


def backups_dir(campaign: Path) -> Path:
    return campaign.with_name(campaign.name + ".backups")


def pictures_dir(campaign: Path) -> Path:
    return campaign.with_name(campaign.name + ".pictures")


def campaign_parts(campaign: Path) -> tuple[Path, ...]:
    """The file, then all that belongs beside it. Any of those may be missing."""
    return campaign, *(campaign.with_name(campaign.name + ending) for ending in BESIDE)


def safe_file_name(name: str) -> str:
    """A file's name, without an extension, that stays as close to `name` as it can."""
    letters = unicodedata.normalize("NFC", name)
    kept = "".join(
        letter if letter.isprintable() and letter not in '<>:"/\\|?*' else " " for letter in letters
    )
    short = " ".join(kept.split()).lstrip(". ")[:_MAX_NAME_LETTERS]
    safe = short.encode()[:_MAX_NAME_BYTES].decode(errors="ignore").rstrip(". ") or "campaign"
    return f"_{safe}" if _WINDOWS_DEVICE.match(safe) else safe


def free_campaign_path(name: str, folder: Path | None = None) -> Path:
    """A path with no campaign at it, nor the log or backups of a former one."""
    folder, stem = folder or campaigns_dir(), safe_file_name(name)
    paths = (folder / (f"{stem}.json" if number == 1 else f"{stem} ({number}).json") for number in count(1))
    return next(path for path in paths if not any(map(os.path.lexists, campaign_parts(path))))
