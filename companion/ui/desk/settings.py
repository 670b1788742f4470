"""What the program remembers apart from any campaign."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from companion.storage.atomic import write_atomically
from companion.storage.errors import StorageError
from companion.storage.paths import data_dir, settings_path
from companion.ui.kit.look.scale import TEXT_SIZES, USUAL_TEXT

_MOST_RECENT = 10
_MOST_LAYOUTS = 30
_RANGES = {"text_size": range(min(TEXT_SIZES), max(TEXT_SIZES) + 1), "phones_port": range(65_536)}


def _is_like(value: object, default: object) -> bool:
    """Of its type. Every list and mapping among the settings holds texts."""
    if type(value) is not type(default):
        return False
    members = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return all(isinstance(member, str) for member in members)


@dataclass
class Settings:
    """An empty `language` or `theme` follows the system. `layouts` are by campaign id.

    Whatever can't be read takes its default: no setting is worth a failed start.
    """

    language: str = ""
    theme: str = ""
    text_size: int = USUAL_TEXT
    table_rolls: list[str] = field(default_factory=list)
    recent: list[str] = field(default_factory=list)
    geometry: str = ""
    layouts: dict[str, str] = field(default_factory=dict)
    locked: bool = False
    phones_wanted: bool = False
    phones_address: str = ""
    phones_port: int = 0
    phones_roll: bool = False
    phones_type: bool = False
    d20s_first: bool = False

    def __post_init__(self) -> None:
        # What this window changed since it last saved; another window may have saved meanwhile.
        self._remembered: set[str] = set()
        self._forgotten: set[str] = set()
        self._laid_out: set[str] = set()

    @classmethod
    def load(cls) -> Self:
        settings, stored = cls(), {}
        with suppress(OSError, ValueError, RecursionError):
            read = json.loads(settings_path().read_bytes())
            stored = read if isinstance(read, dict) else {}
        for name, default in asdict(settings).items():
            value = stored.get(name)
            if _is_like(value, default) and (name not in _RANGES or value in _RANGES[name]):
                setattr(settings, name, value)
        return settings

    def _take_in(self, stored: "Settings") -> None:
        own = [name for name in self.recent if name in self._remembered]
        others = [name for name in stored.recent or self.recent if name not in self._forgotten]
        self.recent = list(dict.fromkeys([*own, *others]))[:_MOST_RECENT]
        layouts = {key: state for key, state in self.layouts.items() if key in self._laid_out}
        theirs = {key: state for key, state in (self.layouts | stored.layouts).items() if key not in layouts}
        self.layouts = dict([*theirs.items(), *layouts.items()][-_MOST_LAYOUTS:])

    def save(self) -> None:
        self._take_in(self.load())
        try:
            write_atomically(settings_path(), json.dumps(asdict(self), indent=1).encode())
        except StorageError as error:
            import logging

            logging.getLogger(__name__).warning("The settings were not saved: %s", error)
        else:
            self._remembered, self._forgotten, self._laid_out = set(), set(), set()

    def recent_paths(self) -> list[Path]:
        return [data_dir() / name for name in self.recent]

    def remember(self, path: Path) -> None:
        # Relative inside the data folder, since a memory stick's drive letter changes.
        name = path.relative_to(data_dir()).as_posix() if path.is_relative_to(data_dir()) else str(path)
        self.forget(path)
        self._remembered.add(name)
        self.recent = [name, *self.recent][:_MOST_RECENT]

    def forget(self, path: Path) -> None:
        self._forgotten.update(name for name in self.recent if data_dir() / name == path)
        self.recent = [name for name in self.recent if data_dir() / name != path]

    def keep_layout(self, campaign_id: str, state: str) -> None:
        self._laid_out.add(campaign_id)
        self.layouts.pop(campaign_id, None)
        self.layouts = dict([*self.layouts.items(), (campaign_id, state)][-_MOST_LAYOUTS:])
