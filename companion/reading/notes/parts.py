"""Gives every passage of the notes its role: the one guessed for it, unless the GM has said otherwise."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, get_args

from companion.model.basics.refusal import Refusal
from companion.model.state.origin import digest
from companion.reading.notes.headings import heading_of, is_short
from companion.reading.notes.labels import is_only_a_difficulty
from companion.reading.notes.outline import outline
from companion.reading.notes.passage import HeadingRole, Passage, Role, Tracker
from companion.reading.notes.regrouping import cut_after_a_name, regrouped
from companion.reading.notes.roles import roles_in

HEADING_ROLES: tuple[HeadingRole, ...] = get_args(HeadingRole)
ROLES: tuple[Role, ...] = tuple(role for roles in get_args(Role) for role in get_args(roles))
_NEAR_WORDS = 3


class Part(NamedTuple):
    """A correction is kept under its `key`, which stays the same while its text and its heading do."""

    passage: Passage
    role: Role
    guess: Role
    key: str
    # Of its first words and of its last: a line that was made a secret stays one if it is reworded.
    near_keys: tuple[str, ...] = ()

    def corrected_to(self, role: Role) -> dict[str, str]:
        """An empty role takes an earlier correction back."""
        given = "" if role == self.guess else role
        hidden = "secret" if (self.guess, role) == ("aloud", "secret") else ""
        return dict.fromkeys(self.near_keys, hidden) | {self.key: given}


class Guessed(NamedTuple):
    """What does not depend on any correction."""

    passages: list[Passage]
    headings: dict[int, HeadingRole]

    @classmethod
    def of(cls, passages: Iterable[Passage], track: Tracker = iter) -> "Guessed":
        pieces = regrouped(passages)
        if not any(piece.text for piece in pieces):
            raise Refusal("notes_empty")
        return cls(pieces, outline(pieces, track))

    @property
    def key_of_all(self) -> str:
        """Of the correction that makes secrets of all the texts to read aloud."""
        return digest(
            "all", next((one.text for one in self.passages if one.text and not one.is_only_text), "")
        )

    @property
    def has_rooms(self) -> bool:
        return "room" in self.headings.values()


def parts_of(guessed: Guessed, corrections: Mapping[str, str], track: Tracker = iter) -> list[Part]:
    hides_all = bool(corrections.get(guessed.key_of_all))
    parts = list(_with_headings(guessed, corrections))
    starts = [place for place, part in enumerate(parts) if part.role in HEADING_ROLES]
    has_rooms = guessed.has_rooms and any(part.role == "room" for part in parts)
    for start, end in track(zip([-1, *starts], [*starts, len(parts)], strict=True)):
        body = [part.passage for part in parts[start + 1 : end]]
        heading: Role = parts[start].role if start >= 0 else "title"
        if heading == "room" or (heading == "title" and not has_rooms):
            guesses = roles_in(body, track)
        else:
            guesses = [_role_outside_rooms(passage, heading) for passage in body]
        for place, guess in enumerate(guesses, start + 1):
            part, usual = parts[place], "secret" if hides_all and guess == "aloud" else guess
            guess = part.guess if part.guess in HEADING_ROLES else usual
            was_hidden = guess == "aloud" and any(map(corrections.get, part.near_keys))
            role = _corrected(part.key, corrections) or ("secret" if was_hidden else guess)
            parts[place] = part._replace(role=role, guess=guess)
    return parts


def _corrected(key: str, corrections: Mapping[str, str]) -> Role | None:
    return next((role for role in ROLES if role == corrections.get(key)), None)


def _role_outside_rooms(passage: Passage, heading: Role) -> Role:
    if heading == "table" and passage.exact is not None:
        return "loot"
    return "difficulty" if heading != "section" and is_only_a_difficulty(passage) else "secret"


def _with_headings(guessed: Guessed, corrections: Mapping[str, str]) -> Iterator[Part]:
    """All the others are secrets so far. What runs on after a room's name becomes a part of its own."""
    above, seen, outer = "", dict[str, int](), 0

    def key_of(passage: Passage) -> str:
        key = digest(above, passage.text, *passage.pictures[:1])
        seen[key] = seen.get(key, 0) + 1
        return key if seen[key] == 1 else digest(key, str(seen[key]))

    for place, passage in enumerate(guessed.passages):
        guess: Role = guessed.headings.get(place, "secret")
        if guess in HEADING_ROLES:
            # Without its number, which changes when a room is put in before it.
            above = heading_of(passage).name
            key = key_of(Passage(above))
        else:
            key = key_of(passage)
        role = _corrected(key, corrections) or guess
        if role in HEADING_ROLES:
            outer = 0 if passage.heading else passage.depth
        elif passage.marker and passage.depth <= outer:
            outer = 0
        else:
            passage = _out_of_its_list(passage, outer)
        rest = heading_of(passage).rest if role in ("room", "floor", "title") else None
        if role == "room" and not is_a_heading(passage):
            yield Part(Passage(gap=passage.gap), role, guess, key)
            yield Part(passage, "secret", "secret", digest(key))
        elif rest is not None:
            name, text = passage.cut_at(rest)
            yield Part(name, role, guess, key)
            yield from (Part(one, "secret", "secret", key_of(one)) for one in cut_after_a_name(text))
        else:
            words = (
                passage.text.split(maxsplit=_NEAR_WORDS)[:_NEAR_WORDS],
                passage.text.rsplit(maxsplit=_NEAR_WORDS)[-_NEAR_WORDS:],
            )
            yield Part(passage, role, guess, key, tuple(digest("near", above, *some) for some in words))


def _out_of_its_list(passage: Passage, outer: int) -> Passage:
    """All of a room may be indented under its heading, which is then a list item of the `outer` depth."""
    if not outer:
        return passage
    depth = max(passage.depth - outer - bool(passage.marker), passage.is_numbered)
    return replace(passage, depth=depth, marker=passage.marker if depth else "")


def is_a_heading(passage: Passage) -> bool:
    """A room that the GM begins at any other passage gets no name from it, since players see names."""
    heading = heading_of(passage)
    is_set_as_one = passage.heading or passage.bold or heading.number
    is_a_name = is_short(passage.text) and not passage.text.endswith((".", "!", "?", "…"))
    return bool(is_set_as_one or is_a_name) and not (passage.quote or passage.cells or passage.is_only_text)
