"""What the program remembers apart from any campaign."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PrivateAttr,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
)
from pydantic_core import PydanticUseDefault

from companion.storage.atomic import write_atomically
from companion.storage.errors import StorageError
from companion.storage.paths import data_dir, settings_path
from companion.ui.kit.look.scale import TEXT_SIZES, USUAL_TEXT

_MOST_RECENT = 10
_MOST_LAYOUTS = 30


class Settings(BaseModel):
    """An empty `language` or `theme` follows the system. `layouts` are by campaign id.

    Whatever can't be read takes its default: no setting is worth a failed start.
    """

    model_config = ConfigDict(strict=True)

    language: str = ""
    theme: str = ""
    text_size: Annotated[int, Field(ge=min(TEXT_SIZES), le=max(TEXT_SIZES))] = USUAL_TEXT
    table_rolls: list[str] = []
    recent: list[str] = []
    geometry: str = ""
    layouts: dict[str, str] = {}
    locked: bool = False
    phones_wanted: bool = False
    phones_address: str = ""
    phones_port: Annotated[int, Field(ge=0, le=65_535)] = 0
    phones_roll: bool = False
    phones_type: bool = False
    d20s_first: bool = False
    # What this window changed since it last saved; another window may have saved meanwhile.
    _remembered: set[str] = PrivateAttr(default_factory=set)
    _forgotten: set[str] = PrivateAttr(default_factory=set)
    _laid_out: set[str] = PrivateAttr(default_factory=set)

    @field_validator("*", mode="wrap")
    @classmethod
    def _or_default(cls, value: object, validate: ValidatorFunctionWrapHandler) -> object:
        try:
            return validate(value)
        except ValidationError:
            raise PydanticUseDefault from None

    @classmethod
    def load(cls) -> Self:
        # Through `json`, which keeps a file name that is no valid Unicode.
        with suppress(OSError, ValueError, RecursionError):
            return cls.model_validate(json.loads(settings_path().read_bytes()))
        return cls()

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
            write_atomically(settings_path(), json.dumps(self.model_dump(), indent=1).encode())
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
