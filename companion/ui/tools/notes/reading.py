"""All that the preview shows of some notes. It touches no widget, so any thread may make it."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.exchange.notes.files import Source
from companion.exchange.notes.making import dungeon_of
from companion.exchange.notes.matching import Matching
from companion.model.state.campaign import Campaign
from companion.model.state.dungeon import Dungeon
from companion.reading.known import Known
from companion.reading.notes.parts import Guessed, Part, parts_of
from companion.reading.notes.passage import Tracker
from companion.reading.notes.rooms import Notes, notes_of
from companion.ui.parts.pictures.of_notes import NotesPictures, pictures_of


class Reading(NamedTuple):
    source: Source
    guessed: Guessed
    parts: list[Part]
    notes: Notes
    pictures: NotesPictures
    dungeon: Dungeon

    def matching(self, campaign: Campaign, scene: str | None) -> Matching:
        """A single room that was pasted into a `scene`'s page is that scene."""
        is_that_scene = scene is not None and len(self.dungeon.scenes) == 1
        return Matching(campaign, self.dungeon, campaign.scene_by_id(scene) if is_that_scene else None)


def read(
    source: Source | Reading,
    corrections: Mapping[str, str],
    library: Known,
    difficulty: int,
    track: Tracker,
) -> Reading:
    """From an earlier reading, only what a correction can change is done again. Raises Refusal."""
    earlier = source if isinstance(source, Reading) else None
    source = source.source if isinstance(source, Reading) else source
    guessed = earlier.guessed if earlier else Guessed.of(track(source.passages()), track)
    parts = parts_of(guessed, corrections, track)
    notes = notes_of(parts, source.name, library, track)
    pictures = pictures_of(notes, source, earlier.pictures if earlier else None, track)
    return Reading(
        source, guessed, parts, notes, pictures, dungeon_of(notes, pictures.names, track, difficulty)
    )
