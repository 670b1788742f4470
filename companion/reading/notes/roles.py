"""Says what each passage of one room is. What is unsure is a secret."""

from collections.abc import Sequence

from companion.reading.heads import is_spelled_out
from companion.reading.notes.aloud import Aloud
from companion.reading.notes.labels import THING_ROLES, bare, is_only_a_difficulty, words_for
from companion.reading.notes.passage import Gap, Passage, Role, Tracker
from companion.reading.notes.reach import Reach
from companion.reading.notes.things import (
    DICE,
    begins_with_numbers,
    has_health,
    is_a_foe_with_numbers,
    line_of,
    name_of,
    names_a_thing,
    numbers_below,
    tokens_of,
)
from companion.reading.tokens import NUMERIC

# A sentence will do for one of these: its label is then its name.
NAMED_BY_LABEL = ("trap", "task", "timer")
_MAKE_THINGS = (*THING_ROLES, "loot")


def roles_in(passages: Sequence[Passage], track: Tracker = iter) -> list[Role]:
    room = _Room(passages)
    for place in track(range(len(passages))):
        room.read(place)
    return room.with_labels_settled()


class _Room:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages, self._reach = passages, Reach(passages)
        self.roles: list[Role] = []
        self._aloud = Aloud(passages, self._reach, self.roles)
        self._has_difficulty = False
        self._names: set[str] = set()
        # The places of the thing that the next lines may say more of, and of the last line of its numbers.
        self._thing: int | None = None
        self._end_of_block = -1

    def read(self, place: int) -> None:
        role = self._role_of(place)
        self.roles.append(role)
        if role in _MAKE_THINGS:
            self._thing = place
            self._names.add(name_of(line_of(self._passages[place]), role == "loot"))
        elif role != "more":
            self._thing = None

    def with_labels_settled(self) -> list[Role]:
        """A label that nothing came of stays in the secrets, and the header of a table of things does not."""
        roles, covered = self.roles, self._reach.covered_by.items()
        used = {label for place, label in covered if roles[place] not in ("label", "secret")}
        for place, passage in enumerate(self._passages):
            is_a_header = bool(passage.cells) and passage.cells == passage.header and not line_of(passage)
            if is_a_header and any(role in _MAKE_THINGS for role in roles[place + 1 : place + 2]):
                roles[place] = "label"
            elif roles[place] == "label" and place not in used:
                roles[place] = "secret"
        return roles

    def _role_of(self, place: int) -> Role:
        passage, label = self._passages[place], self._reach.label_over(place)
        role = label.role if label else None
        if passage.is_only_text or not passage.text:
            follows_its_label = role == "aloud" and self._reach.covered_by[place] == place - 1
            return "aloud" if passage.is_verbatim and follows_its_label else "secret"
        if place <= self._end_of_block:
            return "more"
        if is_only_a_difficulty(passage) and not self._has_difficulty:
            self._has_difficulty = True
            return "difficulty"
        if passage.is_remark:
            return "secret"
        if label and place in self._reach.labels and not label.rest:
            has_a_remark = bool(bare(label.word.partition("(")[2]))
            return "secret" if role == "secret" or has_a_remark else "label"
        if role == "ways" and not is_a_foe_with_numbers(passage):
            return "ways"
        if role in _MAKE_THINGS:
            return self._under_a_label(place)
        if self._aloud.is_spoken(place):
            return "aloud"
        # The line after «Важно: …» is not for the players either, but it may be a foe.
        is_the_next_line = (
            label and label.rest and not (passage.quote or passage.depth or place in self._reach.labels)
        )
        if (role == "secret" and not is_the_next_line) or passage.callout == "secret":
            return "secret"
        if self._is_a_foe(place):
            return "foe"
        return "more" if self._says_more(place) else "secret"

    def _is_a_foe(self, place: int) -> bool:
        length = numbers_below(self._passages, place)
        self._end_of_block = place + length if length else self._end_of_block
        return bool(length) or is_a_foe_with_numbers(self._passages[place])

    def _says_more(self, place: int) -> bool:
        """It is in a list under a thing, or holds more of its numbers."""
        if self._thing is None:
            return False
        passage, thing = self._passages[place], self._passages[self._thing]
        is_under_a_name = self.roles[self._thing] != "loot" and not has_health(line_of(thing))
        has_numbers_below = self._thing + 1 < len(self._passages) and begins_with_numbers(
            self._passages[self._thing + 1]
        )
        if passage.depth > thing.depth or (passage.depth and not passage.marker):
            return bool(thing.depth) or has_numbers_below or self.roles[self._thing] in ("boss", "trap")
        is_near = passage.gap != Gap.BLANK_LINE or (is_under_a_name and place == self._thing + 1)
        is_in_its_block = has_numbers_below and passage.gap == Gap.LINE and bool(DICE.search(passage.text))
        return is_near and not passage.cells and (begins_with_numbers(passage) or is_in_its_block)

    def _under_a_label(self, place: int) -> Role:
        label_place = self._reach.covered_by[place]
        passage, label = self._passages[place], self._reach.labels[label_place]
        role, line = label.role, line_of(passage)
        is_item = role == "loot"
        if passage.exact is not None or is_spelled_out(tokens_of(line), 0):
            return role
        is_first = place == label_place or (place == label_place + 1 and not label.rest)
        if is_first and role in NAMED_BY_LABEL and not passage.cells:
            return "secret" if words_for("nothing").fullmatch(bare(line)) else role
        is_another = not is_first and bool(label.rest)
        if not is_item and self._is_a_foe(place):
            return "foe" if is_another or role in NAMED_BY_LABEL else role
        if self._says_more(place) and not (is_item and names_a_thing(line, is_item, needs_proof=True)):
            return "more"
        is_listed = bool(passage.marker or passage.cells) and not is_another
        is_same_again = name_of(line, is_item) in self._names and not tokens_of(line).at(0).has(NUMERIC)
        is_single = role in ("boss", *NAMED_BY_LABEL) and not is_listed and not is_first
        needs_proof = not (is_listed or place == label_place or (is_first and len(line.split()) <= 6))
        if not (is_single or (is_same_again and not is_item)) and names_a_thing(line, is_item, needs_proof):
            return role
        if role in NAMED_BY_LABEL and is_listed and not passage.cells and self._thing is None:
            return role
        # What follows a single trap or boss is about it, as far as it is in the same quote or has dice.
        is_about_it = self._thing is not None and (passage.quote or DICE.search(line))
        return "more" if is_single and is_about_it else "secret"
