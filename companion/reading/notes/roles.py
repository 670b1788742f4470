"""Says what each passage of one room is. What is unsure is a secret."""

import re
from collections.abc import Sequence
from itertools import takewhile

from companion.reading.heads import is_spelled_out
from companion.reading.names import closing_quote, unquoted
from companion.reading.notes.labels import THING_ROLES, bare, is_only_a_difficulty, label_of, words_for
from companion.reading.notes.passage import Gap, Passage, Role, Tracker
from companion.reading.notes.things import (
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
_ASIDE = re.compile(r" ?(?:\|\|[^|]++\|\||~~[^~]++~~|\[[^][]++\]|\((?P<brackets>[^()]++)\))| //.*")
_DICE = re.compile(r"(?<![^\W\d])[dкд](?:4|6|8|10|12|20|100)\b", re.IGNORECASE)


def roles_in(passages: Sequence[Passage], track: Tracker = iter) -> list[Role]:
    return _Room(passages, track).roles


def aloud_text(passage: Passage) -> str:
    """Without its label, its asides, or the quotation marks around it all."""
    if passage.is_verbatim:
        return passage.text
    label = label_of(passage)
    text = label.rest if label and label.role == "aloud" else passage.text
    for aside in asides_in(passage):
        text = text.replace(aside, "", 1)
    text = text.strip()
    if passage.marker or not _is_in_quotation_marks(text):
        return text
    said = unquoted(text.removesuffix("."))
    return said + "." if text.endswith(".") and said[-1:].isalnum() else said


def asides_in(passage: Passage) -> list[str]:
    """What a text to read aloud says to the GM alone."""
    label = label_of(passage)
    found = () if passage.is_verbatim else _ASIDE.finditer(label.rest if label else passage.text)
    return [one[0] for one in found if not one["brackets"] or _is_for_the_gm(one["brackets"])]


def _is_for_the_gm(remark: str) -> bool:
    return _speaks_to_the_gm(remark) or bool(words_for("secret").search(bare(remark)))


def _is_in_quotation_marks(text: str) -> bool:
    text = text.removesuffix(".")
    if text[:1] == '"':
        return text.endswith('"') and len(text) > 1 and not re.match(r'"[^"]*[.,!?]" ', text)
    return bool(text) and text[0] in "«“„" and closing_quote(text, 0) == len(text) - 1


def _speaks_to_the_gm(text: str) -> bool:
    is_an_aside = text[:1] in "([" or "⚠" in text or "🔒" in text
    return bool(is_an_aside or _DICE.search(text) or words_for("to the gm").search(bare(text)))


class _Room:
    def __init__(self, passages: Sequence[Passage], track: Tracker) -> None:
        self._passages = passages
        self._labels = list(map(label_of, passages))
        # For each passage, the place of the label that covers it. A later label wins.
        self._covered_by: dict[int, int] = {}
        self._ends = {place: self._end_of_label(place) for place, label in enumerate(self._labels) if label}
        for place, end in self._ends.items():
            self._covered_by |= dict.fromkeys(range(place, end), place)
        self.roles: list[Role] = []
        # The place of the thing that the next lines may say more of.
        self._thing: int | None = None
        self._end_of_block = -1
        self._first_aloud: Passage | None = None
        self._names: set[str] = set()
        self._secret_quotes = self._secret_callouts()
        self._has_secrets = self._has_difficulty = False
        for place in track(range(len(passages))):
            self.roles.append(self._role_of(place))
            is_of_the_heading = place == 0 and passages[0].gap == Gap.SPACE
            self._has_secrets |= (
                self.roles[-1] == "secret" and bool(passages[place].text) and not is_of_the_heading
            )
            if self.roles[-1] == "aloud":
                self._first_aloud = self._first_aloud or passages[place]
            if self.roles[-1] in (*THING_ROLES, "loot"):
                self._thing = place
                self._names.add(name_of(line_of(passages[place]), self.roles[-1] == "loot"))
            elif self.roles[-1] != "more":
                self._thing = None
        for place, (passage, following) in enumerate(zip(passages, self.roles[1:], strict=False)):
            is_a_header = passage.cells and passage.cells == passage.header and self.roles[place] == "secret"
            if is_a_header and not line_of(passage) and following in (*THING_ROLES, "loot"):
                self.roles[place] = "label"
        # A label that nothing came of stays in the secrets, with the text under it.
        used = {
            label for place, label in self._covered_by.items() if self.roles[place] not in ("label", "secret")
        }
        for place, role in enumerate(self.roles):
            if role == "label" and self._labels[place] and place not in used:
                self.roles[place] = "secret"

    # How far a label reaches

    def _end_of_label(self, place: int) -> int:
        passage, label = self._passages[place], self._labels[place]
        assert label
        first = self._passages[place + 1] if place + 1 < len(self._passages) else passage

        def covers(later: int) -> bool:
            one = self._passages[later]
            is_next = later == place + 1
            if passage.quote:
                return one.quote == passage.quote
            if one.heading and not (passage.heading and one.heading > passage.heading):
                return False
            if passage.depth:
                return one.depth > passage.depth or (one.depth == passage.depth and not one.marker)
            if self._labels[later] and not (
                one.depth or one.quote or (one.gap == Gap.SPACE and label.role == "secret")
            ):
                return False
            if passage.heading:
                return True
            if label.rest and (one.gap == Gap.BLANK_LINE or label.role in ("aloud", "ways")):
                return False
            if first.quote or first.cells:
                return one.quote == first.quote and bool(one.cells) == bool(first.cells) and not label.rest
            if first.depth:
                is_loose = later == place + 2 or self._passages[later - 1].gap == Gap.BLANK_LINE
                return bool(one.depth) and (is_next or one.gap != Gap.BLANK_LINE or is_loose)
            return (is_next and not label.rest) or one.gap <= (Gap.LINE if label.rest else Gap.PARAGRAPH)

        return place + 1 + sum(1 for _later in takewhile(covers, range(place + 1, len(self._passages))))

    # The role of one passage

    def _role_of(self, place: int) -> Role:
        passage, label_place = self._passages[place], self._covered_by.get(place)
        label = None if label_place is None else self._labels[label_place]
        role = label.role if label else None
        if passage.is_only_text or not passage.text:
            return (
                "aloud" if passage.is_verbatim and role == "aloud" and label_place == place - 1 else "secret"
            )
        if place <= self._end_of_block:
            return "more"
        if is_only_a_difficulty(passage) and not self._has_difficulty:
            self._has_difficulty = True
            return "difficulty"
        if label and label_place == place and not label.rest:
            return (
                "label"
                if role != "secret" and bare(label.word) == bare(label.word.partition("(")[0])
                else "secret"
            )
        if role == "ways" and not is_a_foe_with_numbers(passage):
            return "ways"
        if label_place is not None and role in (*THING_ROLES, "loot"):
            return self._under_a_label(place, label_place)
        if self._is_aloud(place, label_place):
            return "aloud"
        if role == "secret" or passage.callout == "secret":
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
        is_in_its_block = has_numbers_below and passage.gap == Gap.LINE and bool(_DICE.search(passage.text))
        return is_near and not passage.cells and (begins_with_numbers(passage) or is_in_its_block)

    def _under_a_label(self, place: int, label_place: int) -> Role:
        passage, label = self._passages[place], self._labels[label_place]
        assert label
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
        is_about_it = self._thing is not None and (passage.quote or _DICE.search(line))
        return "more" if is_single and is_about_it else "secret"

    # What may be read aloud

    def _secret_callouts(self) -> set[int]:
        """A callout is the GM's, unless its kind or a label says that it is read aloud."""
        callouts = {one.quote: one.callout for one in self._passages if one.callout}
        pairs = zip(self._passages, self._labels, strict=True)
        labelled = {one.quote for one, label in pairs if label and label.role == "aloud"}
        return {
            quote
            for quote, kind in callouts.items()
            if words_for("secret callout").fullmatch(kind)
            or not (quote in labelled or words_for("spoken callout").fullmatch(kind))
        }

    def _is_aloud(self, place: int, label_place: int | None) -> bool:
        passage = self._passages[place]
        label = None if label_place is None else self._labels[label_place]
        if passage.cells or passage.heading or passage.quote in self._secret_quotes:
            return False
        if label and label_place is not None:
            return label.role == "aloud" and self._follows_its_label(place, label_place)
        if _speaks_to_the_gm(aloud_text(passage)) or self._thing is not None:
            return False
        if self._is_an_afterthought(passage):
            return False
        if passage.quote:
            return self._is_in_a_spoken_quote(place)
        if passage.depth or (passage.gap == Gap.SPACE and self.roles[-1:] == ["secret"]):
            return False
        is_a_caption = place > 0 and bool(self._passages[place - 1].pictures) and len(passage.text) < 60
        if passage.is_italic:
            return not is_a_caption and len(passage.text.split()) > 2
        return not self._has_secrets and _is_in_quotation_marks(passage.text)

    def _is_an_afterthought(self, passage: Passage) -> bool:
        """Once the room's text has been read, more of it must be set as that was. Else it is advice."""
        first = self._first_aloud
        if first is None or self.roles[-1] == "aloud":
            return False
        is_set_alike = (bool(passage.quote), passage.is_italic) == (bool(first.quote), first.is_italic)
        return not is_set_alike or bool(label_of(first)) or tokens_of(passage.text[:20]).at(0).has("if")

    def _is_in_a_spoken_quote(self, place: int) -> bool:
        """Once a quote has turned to the GM, the rest of it is the GM's too."""
        passage, last = self._passages[place], self._passages[place - 1]
        is_a_title = passage.is_bold and (place == 0 or last.quote != passage.quote)
        if (is_a_title and words_for("secret").search(bare(passage.text))) or (
            place
            and last.quote == passage.quote
            and self.roles[-1] == "secret"
            and last.text
            and not last.is_bold
        ):
            self._secret_quotes.add(passage.quote)
        return not is_a_title and passage.quote not in self._secret_quotes

    def _follows_its_label(self, place: int, label_place: int) -> bool:
        """Past its first paragraph, a label's text must be set as that is, or be all under its heading."""
        passage, label = self._passages[place], self._labels[label_place]
        assert label
        first_place = label_place if label.rest else label_place + 1
        is_for_anyone = bool(re.match("опис|desc|room desc", bare(label.word)))
        if (is_for_anyone or place > first_place) and _speaks_to_the_gm(aloud_text(passage)):
            return False
        if place == first_place:
            return True
        first = self._passages[first_place]
        if self.roles[-1] != "aloud" and self._passages[place - 1].text:
            return False
        if first.quote or first.is_italic or first.depth or _is_in_quotation_marks(first.text):
            is_set_alike = (passage.quote, passage.is_italic) == (first.quote, first.is_italic)
            return is_set_alike and bool(first.quote or first.is_italic or passage.depth)
        end = self._ends[label_place]
        following = self._passages[end] if end < len(self._passages) else None
        if self._passages[label_place].heading:
            return bool(following and following.heading)
        return bool(following and following.gap == Gap.BLANK_LINE and passage.gap == Gap.LINE)
