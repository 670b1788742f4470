"""How far each label of a room reaches."""

from collections.abc import Sequence
from itertools import takewhile

from companion.reading.notes.labels import Label, label_of
from companion.reading.notes.passage import Gap, Passage


class Reach:
    """Passages are known by their places. Where two labels cover one, the later counts."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages
        self.labels = {place: label for place, one in enumerate(passages) if (label := label_of(one))}
        self.ends = {place: self._end_of(place) for place in self.labels}
        # The place of the label that covers each passage, which may be its own.
        self.covered_by: dict[int, int] = {}
        for place, end in self.ends.items():
            self.covered_by |= dict.fromkeys(range(place, end), place)

    def label_over(self, place: int) -> Label | None:
        return self.labels[self.covered_by[place]] if place in self.covered_by else None

    def _end_of(self, start: int) -> int:
        later = range(start + 1, len(self._passages))
        return start + 1 + len(list(takewhile(lambda place: self._covers(start, place), later)))

    def _covers(self, start: int, place: int) -> bool:
        """Given that it covers all those between."""
        own, label, passage = self._passages[start], self.labels[start], self._passages[place]
        if own.quote:
            return passage.quote == own.quote
        if passage.heading and not (own.heading and passage.heading > own.heading):
            return False
        if own.depth:
            return passage.depth > own.depth or (passage.depth == own.depth and not passage.marker)
        is_within = passage.depth or passage.quote or (passage.gap == Gap.SPACE and label.role == "secret")
        if place in self.labels and not is_within:
            return False
        if own.heading:
            return True
        if label.rest and (passage.gap == Gap.BLANK_LINE or label.role in ("aloud", "ways")):
            return False
        return self._is_in_the_first_block(start, place)

    def _is_in_the_first_block(self, start: int, place: int) -> bool:
        """The quote, table, list or paragraph that follows the label."""
        first, passage, has_text = (
            self._passages[start + 1],
            self._passages[place],
            bool(self.labels[start].rest),
        )
        if first.quote or first.cells:
            return passage.quote == first.quote and bool(passage.cells) == bool(first.cells) and not has_text
        if first.depth:
            # A list may have blank lines between its items, if it has them throughout.
            is_loose = place <= start + 2 or self._passages[place - 1].gap == Gap.BLANK_LINE
            return bool(passage.depth) and (passage.gap != Gap.BLANK_LINE or is_loose)
        if has_text:
            return passage.gap <= Gap.LINE
        return place == start + 1 or passage.gap <= Gap.PARAGRAPH
