"""The lines that may be headings, each with how much it stands out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from companion.reading.notes.headings import Heading, heading_of, is_short
from companion.reading.notes.labels import bare, is_only_a_difficulty, label_of, words_for
from companion.reading.notes.passage import Gap, Passage, Tracker
from companion.reading.notes.things import is_a_foe_with_numbers, numbers_below, tokens_of

# The ranks of lines that only act as headings. A marked heading's rank is its level, from 1 to 7.
LARGEST = 0.5  # In larger letters than any marked heading
LARGE = 9
NUMBERED = 10
BOLD_CAPITALS = 11
BOLD = 12
CAPITALS = 13
RUN_IN = 14  # It goes on into its text, or is an item of a list.
ALONE = 15  # It is only short, and stands apart.
# A floor's heading comes just before the others of its rank.
_AHEAD_OF_ITS_PEERS = 0.25
_USUAL_SIZE = 11
_COUNTED = re.compile(r"(?P<first>[0-9]{1,3})(?:[-–](?P<last>[0-9]{1,3}))?(?P<mark>[.):]| ?[-–—] | )")
# A messenger puts it above each message.
_TIME = re.compile("[0-9]:[0-9]{2}")


@dataclass(eq=False)
class Candidate:
    """A line that may be a heading. The lower its `rank`, the more it stands out.

    Its own text runs to the next candidate. That text `sets_a_scene` if it has something to read aloud or
    a difficulty, and it `has_contents` if it has those, or foes, loot or ways on.
    """

    place: int
    passage: Passage
    heading: Heading
    rank: float
    has_text: bool = False
    sets_a_scene: bool = False
    has_contents: bool = False
    is_a_list: bool = False

    @property
    def is_marked(self) -> bool:
        return self.rank <= LARGE

    @property
    def is_floor(self) -> bool:
        return self.heading.word == "floor"

    @property
    def is_numbered(self) -> bool:
        return bool(self.heading.number) and not self.is_floor

    @property
    def numbering(self) -> str:
        """How its number is written."""
        counted = _COUNTED.match(self.passage.as_written)
        return self.heading.word or (counted["mark"].strip() if counted else "")

    @property
    def is_label(self) -> bool:
        label = label_of(self.passage)
        is_a_name = label and label.role == "secret" and len(label.word.split()) > 1 and not label.rest
        return bool(label and not is_a_name and not self.heading.number)

    @property
    def is_section(self) -> bool:
        name = bare(self.heading.name)
        is_named_so = words_for("section").match(name) and not words_for("place").search(name)
        return bool(is_named_so and self.heading.word != "room" and not self.sets_a_scene)

    @property
    def holds_the_rooms(self) -> bool:
        return bool(words_for("all rooms").fullmatch(bare(self.passage.text)))


def candidates_in(passages: Sequence[Passage], track: Tracker) -> list[Candidate]:
    sizes: Counter[float] = Counter()
    for passage in passages:
        sizes[passage.size or _USUAL_SIZE] += len(passage.text)
    usual_size = max(sizes, key=sizes.__getitem__, default=_USUAL_SIZE)
    levels = {one.size: one.heading for one in passages if one.heading and one.size > usual_size}
    steps = _steps(passages)
    found = []
    for place, passage in enumerate(track(passages)):
        is_text = passage.is_only_text or passage.quote or passage.cells or passage.gap == Gap.SPACE
        if is_text or not passage.text or (passage.exact or {}).get("role") == "table":
            continue
        heading = heading_of(passage)
        rank: float | None = passage.heading
        if not rank and passage.size > usual_size + 1 and is_short(heading.name):
            is_largest = bool(levels) and passage.size > max(levels)
            rank = levels.get(passage.size) or (LARGEST if is_largest else LARGE - passage.size / 100)
        elif not rank:
            rank = _rank_of_a_line(passages, place, heading, place in steps)
        is_a_foe = rank and not (heading.number and passage.heading) and numbers_below(passages, place)
        if rank and not is_a_foe:
            found.append(
                Candidate(place, passage, heading, rank - _AHEAD_OF_ITS_PEERS * (heading.word == "floor"))
            )
    return found


def _rank_of_a_line(passages: Sequence[Passage], place: int, heading: Heading, is_step: bool) -> float | None:
    passage, name = passages[place], heading.name
    has_a_list = place + 1 < len(passages) and passages[place + 1].depth > passage.depth
    is_a_bullet = passage.depth and not passage.is_numbered
    is_in_a_list = passage.depth > 1 or (
        is_a_bullet and not (has_a_list and (heading.number or passage.is_bold))
    )
    if is_in_a_list or not is_short(name) or is_only_a_difficulty(passage) or is_a_foe_with_numbers(passage):
        return None
    runs_on = heading.rest is not None and not re.fullmatch(
        r" ?[(\[].*[)\]]\.?", passage.text[heading.rest :]
    )
    stands_out = bool(passage.bold) or name.isupper()
    if heading.word:
        return NUMBERED if stands_out or not runs_on or passage.gap == Gap.BLANK_LINE else None
    if heading.number:
        is_a_sentence = name[:1].islower() or passage.text.endswith((".", ";", ",")) or runs_on
        if name and (stands_out or not is_a_sentence) and not (is_step and not (runs_on and stands_out)):
            return NUMBERED
        if name and runs_on and not tokens_of(name).at(0).has("work|if|verb"):
            return RUN_IN
        return ALONE if name and not is_step else None
    if runs_on or re.search(r"[!,;]$|: \S|[0-9]", name) or not name or _TIME.search(passage.text):
        return None
    if is_a_bullet:
        return RUN_IN
    if passage.bold >= len(name):
        return BOLD_CAPITALS if name.isupper() else BOLD
    if name.isupper() and len(name) > 2:
        return CAPITALS
    is_apart = passage.gap >= Gap.PARAGRAPH and place + 1 < len(passages) and not passage.is_italic
    is_a_title = len(name.split()) <= 5 and name[0].isupper() and not passage.text.endswith((".", "?", "…"))
    return ALONE if is_apart and is_a_title and name[0] not in '«“"' else None


def _steps(passages: Sequence[Passage]) -> set[int]:
    """The places of numbered lines that follow one another with nothing between, or follow a colon."""
    lines = [(place, one) for place, one in enumerate(passages) if one.gap != Gap.SPACE and one.depth <= 1]
    steps: set[int] = set()
    for (before, last), (place, line) in pairwise(lines):
        counted, last_counted = _COUNTED.match(line.as_written), _COUNTED.match(last.as_written)
        if not counted:
            continue
        number = int(counted["first"])
        is_next = False
        if last_counted and last_counted["mark"] == counted["mark"]:
            is_next = number == 1 + int(last_counted["last"] or last_counted["first"])
        is_alike = (last.is_bold, last.text.isupper()) == (line.is_bold, line.text.isupper())
        has_its_own_list = place > before + 1 and passages[before + 1].depth > 1
        is_set_apart = before in steps and number > 2 and line.gap > last.gap
        if is_next and is_alike and not (has_its_own_list and before not in steps) and not is_set_apart:
            steps |= {before, place}
        elif number == 1 and last.text.endswith(":") and not words_for("all rooms").search(bare(last.text)):
            steps.add(place)
    return steps


def note_contents(passages: Sequence[Passage], candidates: list[Candidate]) -> None:
    """Of each one's own text, which runs to the next of these."""
    ends = [*(one.place for one in candidates[1:]), len(passages)]
    for one, end in zip(candidates, ends, strict=False):
        own = [passage for passage in passages[one.place + 1 : end] if passage.text]
        labels = {label.role for label in map(label_of, own) if label} - {"secret"}
        is_set_apart = bool(own) and (own[0].is_italic or own[0].text[0] in '«“"')
        has_a_quote = any(passage.quote and not passage.callout for passage in own[:2])
        has_a_difficulty = one.heading.difficulty or any(map(is_only_a_difficulty, own))
        one.has_text = bool(own) or one.heading.rest is not None
        one.is_a_list = bool(own) and all(passage.marker for passage in own)
        one.sets_a_scene = "aloud" in labels or bool(has_a_difficulty and (labels or has_a_quote))
        one.has_contents = bool(labels or has_a_difficulty or has_a_quote or is_set_apart)
