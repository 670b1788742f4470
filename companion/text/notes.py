"""An import of notes in words."""

from collections.abc import Collection, Sequence

from companion.exchange.notes.matching import Match, Matching
from companion.model.state.origin import RoomPart
from companion.reading.notes.passage import Role
from companion.reading.notes.rooms import Notes
from companion.text.language import _, ngettext, pgettext

_MOST_NAMED = 6


def role_name(role: Role) -> str:
    return {
        "title": pgettext("role", "Title"),
        "floor": pgettext("role", "Floor"),
        "room": pgettext("role", "Room"),
        "section": pgettext("role", "Not a room"),
        "table": _("Loot table"),
        "aloud": pgettext("role", "Read aloud"),
        "secret": pgettext("role", "Secret"),
        "label": pgettext("role", "Label"),
        "difficulty": _("Difficulty"),
        "ways": pgettext("role", "Ways on"),
        "loot": pgettext("role", "Loot"),
        "foe": pgettext("role", "Foes"),
        "boss": pgettext("role", "Boss"),
        "trap": pgettext("role", "Trap"),
        "task": pgettext("role", "Task"),
        "timer": pgettext("role", "Timer"),
        "ally": pgettext("role", "Ally"),
        "person": pgettext("role", "Person"),
        "more": pgettext("role", "More of it"),
    }[role]


def _part_name(part: RoomPart) -> str:
    return {
        "difficulty": pgettext("edited", "difficulty"),
        "read_aloud": pgettext("edited", "text to read aloud"),
        "notes": pgettext("edited", "secrets"),
        "things": pgettext("edited", "foes and tasks"),
        "loot": pgettext("edited", "loot"),
        "ways": pgettext("edited", "ways on"),
    }[part]


def outcome_name(match: Match, is_kept: bool) -> str:
    if is_kept:
        return pgettext("room", "stays as it is")
    return {
        "new": pgettext("room", "new"),
        "same": pgettext("room", "no changes"),
        "changed": pgettext("room", "will be replaced"),
        "played": pgettext("room", "played: only its texts change"),
    }[match.outcome]


def edits_lost(match: Match) -> str:
    edits = ", ".join(map(_part_name, match.edits))
    return _("Your edits will be lost: {edits}.").format(edits=edits) if edits else ""


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + ("…" if names[_MOST_NAMED:] else "")


def changes_told(notes: Notes, matching: Matching, kept: Collection[str] = ()) -> str:
    """Empty if all the rooms are new."""
    named = [(room.name or _("Room"), match) for room, match in zip(notes.rooms, matching.rooms, strict=True)]
    if all(match.outcome == "new" for _name, match in named):
        return ""
    named += ((_("Premise"), match) for match in matching.premises.values() if match.outcome != "same")
    taken = [(name, match) for name, match in named if match.key not in kept]
    groups = (
        (_("New: {names}."), [name for name, match in taken if match.outcome == "new"]),
        (_("Changed: {names}."), [name for name, match in taken if match.outcome in ("changed", "played")]),
        (
            _("Edits made in the program are replaced in: {names}."),
            [name for name, match in taken if match.edits],
        ),
    )
    told = [sentence.format(names=_some(names)) for sentence, names in groups if names]
    return " ".join(told) or _("Nothing will change.")


def import_verb(matching: Matching) -> str:
    if any(match.outcome != "new" for match in matching.rooms):
        return _("Import the changes")
    count = len(matching.rooms)
    return ngettext("Import {n} room", "Import {n} rooms", count).format(n=count)


def pictures_unread(names: Sequence[str]) -> str:
    text = _("Pictures that are not in the notes' folder, or can't be read, are left out: {names}.")
    return text.format(names=_some(list(dict.fromkeys(names)))) if names else ""
