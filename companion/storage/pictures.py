"""Pictures, stored once in a folder beside the campaign under the hash of their bytes."""

import hashlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from companion.storage.atomic import write_atomically
from companion.storage.json_text import MEGABYTE
from companion.storage.paths import pictures_dir

# Of one that is already scaled: a PNG of noise at the largest size stays below it.
MAX_STORED_BYTES = 12 * MEGABYTE


def name_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32] + (".png" if data.startswith(b"\x89PNG") else ".jpg")


def store_pictures(campaign: Path, pictures: Mapping[str, bytes]) -> None:
    """None is ever removed, so that undo and every backup find theirs."""
    for name, data in pictures.items():
        if not (pictures_dir(campaign) / name).exists():
            write_atomically(pictures_dir(campaign) / name, data, within=campaign.parent)


def read_pictures(campaign: Path | None, names: Iterable[str]) -> dict[str, bytes]:
    """Without those that are missing or no longer what they were."""
    if campaign is None:
        return {}
    found = {}
    for name in sorted(names):
        with suppress(OSError), (pictures_dir(campaign) / name).open("rb") as file:
            found[name] = file.read(MAX_STORED_BYTES)
    return {name: data for name, data in found.items() if name_of(data) == name}


def copy_pictures(source: Path, target: Path, names: Iterable[str]) -> None:
    """From beside one campaign to beside another, one at a time."""
    for name in names:
        store_pictures(target, read_pictures(source, [name]))
