"""The campaign file's content: the state, and those log entries that the log may not have yet."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.model.basics.refusal import Refusal
from companion.model.log.entry import Entry
from companion.model.state.campaign import Campaign
from companion.storage.errors import Notice
from companion.storage.formats import MODEL_LIMITS, Format, dump_model, only_new_fields
from companion.storage.json_text import MEGABYTE, Limits, Measure, read_bytes
from companion.storage.repair import stash_excess
from companion.storage.state_text import StateWriter

# The entry of an undo repeats its step's first event, and adds a little.
_ROOM_FOR_UNDO = b"," * 100

# Wider than the limits of the state alone, since an export carries the whole log.
CAMPAIGN_FORMAT = Format(
    "companion-campaign",
    (only_new_fields, only_new_fields),
    limits=Limits(size=24 * MEGABYTE, values=2_000_000, containers=500_000),
)


class Loaded(NamedTuple):
    campaign: Campaign
    entries: list[Entry]
    notices: list[Notice]
    migrated: bool


def read_campaign(path: Path) -> Campaign:
    """Takes no lock and writes nothing."""
    return parse_campaign(read_campaign_bytes(path), path, with_log=False).campaign


def glance_at_campaign(path: Path) -> Campaign:
    """Only the party and the scene in play are checked and returned, which is quick however large it is."""
    document = CAMPAIGN_FORMAT.read(path)
    with suppress(LookupError, TypeError):
        fields = document.fields["campaign"]
        in_play = [scene for scene in fields["scenes"] if scene["id"] == fields["current"]]
        fields.update(scenes=in_play, stash=[], loot_tables=[])
    stash_excess(document.fields.get("campaign"))
    return document.part("campaign", Campaign)


def read_campaign_bytes(path: Path) -> bytes:
    return read_bytes(path, CAMPAIGN_FORMAT.limits)


def parse_campaign(data: bytes, path: Path, with_log: bool = True) -> Loaded:
    document = CAMPAIGN_FORMAT.parse(data, path)
    notices = stash_excess(document.fields.get("campaign"))
    campaign = document.part("campaign", Campaign)
    entries = document.parts("log", Entry) if with_log else []
    return Loaded(campaign, entries, notices, document.version < CAMPAIGN_FORMAT.version)


def dump_campaign(
    path: Path, campaign: Campaign, entries: Iterable[Entry] = (), writer: StateWriter | None = None
) -> bytes:
    """Refuses what could not be read back, as soon as that is known."""
    state = (writer or StateWriter()).text_of(campaign)
    MODEL_LIMITS.check(state.measure, path, "too_large_to_save")
    head = CAMPAIGN_FORMAT.dump(path).removesuffix(b"\n}\n") + b',\n  "campaign": '
    chunks, end = [head, *state.chunks, b',\n  "log": ['], b"\n  ]\n}\n"
    written = state.measure._replace(size=sum(map(len, chunks)))
    measure = Measure.total([written, Measure.of(head + chunks[-1] + end)])
    for index, entry in enumerate(entries):
        chunks.append((b",\n    " if index else b"\n    ") + dump_model(entry, path))
        measure = Measure.total([measure, Measure.of(chunks[-1])])
        CAMPAIGN_FORMAT.limits.check(measure, path, "too_large_to_save")
    return b"".join([*chunks, end])


def require_savable(writer: StateWriter, campaign: Campaign, entries: Iterable[Entry]) -> None:
    """Raises Refusal. It is asked before a change is accepted, so that no save can fail for its size."""
    texts = (entry.model_dump_json().encode() + _ROOM_FOR_UNDO for entry in entries)
    if not all(map(MODEL_LIMITS.allow, [writer.text_of(campaign).measure, *map(Measure.of, texts)])):
        raise Refusal("too_large", megabytes=MODEL_LIMITS.size // MEGABYTE, values=MODEL_LIMITS.values)
