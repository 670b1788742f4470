"""What the program remembers apart from any campaign."""

import json
import logging
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from companion.storage.atomic import write_atomically
from companion.storage.errors import StorageError
from companion.storage.paths import data_dir

_MOST_RECENT = 10
_MOST_LAYOUTS = 30


def _path() -> Path:
    return data_dir() / "settings.json"


@dataclass
class Settings:
    """An empty `language` or `theme` follows the system. `layouts` are by campaign id."""

    language: str = ""
    theme: str = ""
    table_rolls: list[str] = field(default_factory=list)
    recent: list[str] = field(default_factory=list)
    geometry: str = ""
    layouts: dict[str, str] = field(default_factory=dict)
    locked: bool = False

    @classmethod
    def load(cls) -> Self:
        """Whatever can't be read takes its default: no setting is worth a failed start."""
        settings = cls()
        with suppress(OSError, ValueError, AttributeError, RecursionError):
            stored = json.loads(_path().read_bytes())
            for name, default in asdict(settings).items():
                value = stored.get(name)
                parts = (
                    value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
                )
                if type(value) is type(default) and all(isinstance(part, str) for part in parts):
                    setattr(settings, name, value)
        return settings

    def save(self) -> None:
        try:
            write_atomically(_path(), json.dumps(asdict(self), indent=1).encode())
        except StorageError as error:
            logging.getLogger(__name__).warning("The settings were not saved: %s", error)

    def recent_paths(self) -> list[Path]:
        return [data_dir() / name for name in self.recent]

    def remember(self, path: Path) -> None:
        # Relative inside the data folder, since a memory stick's drive letter changes.
        name = str(path.relative_to(data_dir()) if path.is_relative_to(data_dir()) else path)
        self.forget(path)
        self.recent = [name, *self.recent][:_MOST_RECENT]

    def forget(self, path: Path) -> None:
        self.recent = [name for name in self.recent if data_dir() / name != path]

    def keep_layout(self, campaign_id: str, state: str) -> None:
        self.layouts.pop(campaign_id, None)
        self.layouts = dict([*self.layouts.items(), (campaign_id, state)][-_MOST_LAYOUTS:])
