"""Notes as the command line and the window import them, for the tests."""

from pathlib import Path

from companion.exchange.library import known_things
from companion.exchange.notes.files import Source
from companion.exchange.notes.making import dungeon_of
from companion.exchange.notes.matching import Matching
from companion.reading.notes.parts import Guessed, parts_of
from companion.reading.notes.rooms import notes_of

SAMPLES = Path(__file__).parent / "samples"
NOTES = sorted(path for path in SAMPLES.iterdir() if path.suffix != ".json")
KNOWN = known_things([])


def parts_in(source, corrections=None):
    source = Source("Заметки", source) if isinstance(source, str) else source
    return parts_of(Guessed.of(source.passages()), corrections or {})


def notes_in(source, corrections=None):
    return notes_of(
        parts_in(source, corrections), "Заметки" if isinstance(source, str) else source.name, KNOWN
    )


def matching(session, text, corrections=None, into=None):
    notes = notes_in(text, session.campaign.corrections | (corrections or {}))
    return Matching(session.campaign, dungeon_of(notes, {}), into)


def bring(session, text, kept=(), corrections=None):
    found = matching(session, text, corrections)
    session.perform(found.command(kept, corrections))
    return found


def told(notes):
    """All that the notes make, but for the things' numbers, which are the reader of lines' affair."""
    return {
        "title": notes.title,
        "floors": [[floor.number, floor.name, floor.premise] for floor in notes.floors],
        "rooms": [
            {
                "name": room.name,
                "floor": room.floor.number,
                "difficulty": room.difficulty or 12,
                "read_aloud": room.read_aloud,
                "notes": room.notes,
                "things": [f"{one.read.spec.kind} {one.spec.name} ×{one.read.copies}" for one in room.things],
                "loot": [f"{one.spec.name} ×{one.read.copies}" for one in room.loot],
                "ways": [way.name for way in room.ways],
            }
            for room in notes.rooms
        ],
    }
