"""What may be read aloud to the players. In any doubt, it may not."""

import re
from collections.abc import Sequence

from companion.reading.names import closing_quote, unquoted
from companion.reading.notes.labels import THING_ROLES, bare, label_of, words_for
from companion.reading.notes.passage import Gap, Passage, Role
from companion.reading.notes.reach import Reach
from companion.reading.notes.things import DICE, tokens_of

_ASIDE = re.compile(r" ?(?:\|\|[^|]++\|\||~~[^~]++~~|\[[^][]++\]|\((?P<brackets>[^()]++)\))| //.*")
_LONGEST_CAPTION = 60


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
    return _tells_of_rules(text) or bool(words_for("the table").search(bare(text)))


def _tells_of_rules(text: str) -> bool:
    is_an_aside = text[:1] in "([" or "⚠" in text or "🔒" in text
    return bool(is_an_aside or DICE.search(text) or words_for("to the gm").search(bare(text)))


class Aloud:
    """Of one room. It is asked about the passages in their order, and sees the `roles` of those before."""

    def __init__(self, passages: Sequence[Passage], reach: Reach, roles: Sequence[Role]) -> None:
        self._passages, self._reach, self._roles = passages, reach, roles
        self._secret_quotes = self._secret_callouts()
        self._first: Passage | None = None
        # A remark in the room's heading is no paragraph.
        self._opening = int(bool(passages) and passages[0].gap == Gap.SPACE)

    def _secret_callouts(self) -> set[int]:
        """A callout is the GM's, unless its kind or a label says that it is read aloud."""
        callouts = {one.quote: one.callout for one in self._passages if one.callout}
        labels = self._reach.labels.items()
        labelled = {self._passages[place].quote for place, label in labels if label.role == "aloud"}
        return {
            quote
            for quote, kind in callouts.items()
            if words_for("secret callout").fullmatch(kind)
            or not (quote in labelled or words_for("spoken callout").fullmatch(kind))
        }

    def is_spoken(self, place: int) -> bool:
        passage, label = self._passages[place], self._reach.label_over(place)
        if passage.cells or passage.heading or passage.quote in self._secret_quotes:
            return False
        is_spoken = (
            label.role == "aloud" and self._follows_its_label(place) if label else self._is_set_apart(place)
        )
        if is_spoken and self._first is None:
            self._first = passage
        return is_spoken

    def _is_set_apart(self, place: int) -> bool:
        """As a quote, in italics, or as an opening paragraph in quotation marks."""
        passage, last_role = self._passages[place], self._roles[-1] if place else None
        if not (passage.quote or passage.is_italic or _is_in_quotation_marks(passage.text)):
            return False
        if _speaks_to_the_gm(aloud_text(passage)) or self._is_an_afterthought(passage):
            return False
        if passage.quote:
            return self._is_in_a_spoken_quote(place)
        if passage.depth or (passage.gap == Gap.SPACE and last_role == "secret"):
            return False
        if passage.is_italic:
            is_short = len(passage.text) < _LONGEST_CAPTION
            is_a_caption = is_short and place > 0 and bool(self._passages[place - 1].pictures)
            is_about_a_foe = last_role in ("foe", "boss", "more") and (is_short or passage.gap == Gap.LINE)
            return not (is_a_caption or is_about_a_foe) and len(passage.text.split()) > 2
        earlier = reversed(range(self._opening, place))
        return not any(self._roles[one] == "secret" and self._passages[one].text for one in earlier)

    def _is_an_afterthought(self, passage: Passage) -> bool:
        """Once the room's text has been read, more of it must be set as that was. Else it is advice."""
        first = self._first
        if first is None or self._roles[-1] == "aloud":
            return False
        is_set_alike = (bool(passage.quote), passage.is_italic) == (bool(first.quote), first.is_italic)
        opening = tokens_of(passage.text[:20])
        is_a_remark = (
            opening.at(0).has("if") or opening.has("colon") or self._roles[-1] in (*THING_ROLES, "more")
        )
        return is_a_remark or not is_set_alike or bool(label_of(first))

    def _is_in_a_spoken_quote(self, place: int) -> bool:
        """Once a quote has turned to the GM, the rest of it is the GM's too."""
        passage, last = self._passages[place], self._passages[place - 1]
        is_first = place == 0 or last.quote != passage.quote
        if is_first and passage.is_bold:
            if words_for("secret").search(bare(passage.text)):
                self._secret_quotes.add(passage.quote)
            return False
        if not is_first and self._roles[-1] == "secret" and last.text and not last.is_bold:
            self._secret_quotes.add(passage.quote)
        return passage.quote not in self._secret_quotes

    def _follows_its_label(self, place: int) -> bool:
        """Past its first paragraph, a label's text must be set as that is, or be all under its heading."""
        start = self._reach.covered_by[place]
        passage, label = self._passages[place], self._reach.labels[start]
        first_place = start if label.rest else start + 1
        if place == first_place:
            # A description may as well be written for the GM.
            is_a_description = bool(re.match("опис|desc|room desc", bare(label.word)))
            return not (is_a_description and _tells_of_rules(aloud_text(passage)))
        has_been_broken_off = self._roles[-1] != "aloud" and self._passages[place - 1].text
        if has_been_broken_off or _speaks_to_the_gm(aloud_text(passage)):
            return False
        first = self._passages[first_place]
        if first.quote or first.is_italic or first.depth or _is_in_quotation_marks(first.text):
            is_set_alike = (passage.quote, passage.is_italic) == (first.quote, first.is_italic)
            return is_set_alike and bool(first.quote or first.is_italic or passage.depth)
        end = self._reach.ends[start]
        following = self._passages[end] if end < len(self._passages) else Passage()
        if self._passages[start].heading:
            return bool(following.heading)
        return following.gap == Gap.BLANK_LINE and passage.gap == Gap.LINE
