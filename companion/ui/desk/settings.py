"""What the program remembers apart from any campaign."""

import json
import logging
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
)
from pydantic_core import PydanticUseDefault

from companion.storage.atomic import write_atomically
from companion.storage.errors import StorageError
from companion.storage.paths import data_dir
from companion.ui.kit.look.scale import TEXT_SIZES, USUAL_TEXT

_MOST_RECENT = 10
_MOST_LAYOUTS = 30


def _path() -> Path:
    return data_dir() / "settings.json"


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
            return cls.model_validate(json.loads(_path().read_bytes()))
        return cls()

    def save(self) -> None:
        try:
            write_atomically(_path(), json.dumps(self.model_dump(), indent=1).encode())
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
