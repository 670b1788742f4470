"""A line is a list of things. Another begins only on evidence; any other clause is about the one before."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, Generic, Self, TypeVar

from companion.reading.draft import Draft, next_clause
from companion.reading.heads import Subject, head_at, is_spelled_out, looks_like_a_name
from companion.reading.patterns import Match, ends_a_clause, repeated, table
from companion.reading.tokens import BREAKS, Line, scan

T = TypeVar("T")
_LONGEST_BARE_NAME = 4
_WORDS_OF_RULES = "health|effort|need|damage|attack|round|often|each|below|reach|charge|use|mending"
# The next word can't be about these. It may be about a bonus or a bare number: `+1 against trolls`.
_SURE_NUMBERS = {"die", "dice", "damage", "health", "hearts", "effort", "count", "charges", "armor_class"}


class Entry(ABC, Generic[T]):
    """One thing, begun with its name and the run of numbers after that. `end` is where those end.

    `base` is the known thing of that name. Nothing is guessed of one that `is_exact`, as the program writes.
    """

    subject: ClassVar[Subject]

    def __init__(self, line: Line, start: int, known: Callable[[str], T | None]) -> None:
        self.line, self.start, self.known = line, start, known
        self.joint = line.at(start - 1)
        self.head = head = head_at(line, start, self.subject, known)
        self.words = line.part(head.start, head.end)
        self.is_exact = is_spelled_out(line, start)
        self.base = None if self.is_exact else known(head.name)
        self.own = Draft(line)
        self.powers: list[Draft] = []
        self.own.add_each(head.lead)
        self.own.keep(head.start, head.end, "name")
        self.end = self.own.add_each(self._run_of_numbers())

    @classmethod
    def all_in(cls, text: str, known: Callable[[str], T | None]) -> list[Self]:
        """Raises Refusal for a line that is too long."""
        line, place = scan(text), 0
        entries: list[Self] = []
        while (place := next_clause(line, place)) < len(line):
            joint = line.at(place - 1)
            may_begin = joint.has("comma|semicolon|and") and joint.text != "/" and not joint.depth
            entry = cls(line, place, known) if may_begin or not entries else None
            if entry and (not entries or entry.is_another_thing_than(entries[-1])):
                entries.append(entry)
                place = entry.end
            else:
                place = entries[-1].read_clause(place)
        return entries

    @abstractmethod
    def table_at(self, place: int) -> str:
        """The name of the table for a clause of its own there."""

    @abstractmethod
    def read_clause(self, place: int) -> int:
        """Returns where it ends."""

    @abstractmethod
    def is_a_rule_of(self, last: Self) -> bool:
        """Whether what would be its name reads as a clause of the `last` thing."""

    @abstractmethod
    def has_numbers_apart_from(self, last: Self) -> bool: ...

    @abstractmethod
    def has_a_known_noun(self) -> bool: ...

    def is_about(self, last: Self) -> bool:
        """Whether its noun only says more of the `last` thing."""
        return False

    def clause_at(self, place: int) -> Match | None:
        return table(self.table_at(place)).clause(self.line, place) or table("power").clause(self.line, place)

    def _run_of_numbers(self) -> Match:
        """A last number that the next word may be about is left to that word's clause."""
        line, start = self.line, self.head.end
        for match in table(f"{self.table_at(start)} numbers").matches(line, start)[:-1]:
            if repeated(self.own.fields, match.fields):
                continue
            last, following = match.phrases[-1], line.at(match.end)
            is_bare = last.end == last.start + 1 and line.at(last.start).has("figure")
            is_sure = following.has("prep|not|adjective") if is_bare else last.fields.keys() & _SURE_NUMBERS
            begins_a_clause = following.has("verb|with|resists") or self.clause_at(match.end)
            if is_sure or begins_a_clause or ends_a_clause(line, match):
                return match
        return Match(start, (), {})

    def is_another_thing_than(self, last: Self) -> bool:
        """The evidence is a new row, a label, numbers of its own, a known noun, or a plain list."""
        if self.is_exact or (last.is_exact and (last.powers or self.joint.has("semicolon"))):
            return self.is_exact
        has_a_label = self.head.lead.has("kind", "ally", "boss") and self._has_a_name()
        if has_a_label and self.line.at(self.head.start - 1).has("colon|dash"):
            return True
        is_known = bool(self.base) or self.has_a_known_noun()
        if not self._has_a_name() or self._is_cut_short() or self.is_a_rule_of(last):
            return False
        if self.joint.has("row"):
            return True
        if not (is_known or has_a_label) and self._is_a_stray_word_in(last):
            return False
        if self.has_numbers_apart_from(last) or (has_a_label and (is_known or not self.words.text.islower())):
            return True
        return (is_known or self._is_in_a_plain_list_with(last)) and not self.is_about(last)

    def _has_a_name(self) -> bool:
        """«В бою зовёт 2 волков» names no wolves that are here, and `sling, light` no spell."""
        is_led_in = self.line.part(self.start, self.head.start).has("verb|if")
        is_a_sort = all(word.has("property") or word.tags.get("kind") == "weapon" for word in self.words)
        if is_led_in or is_a_sort:
            return False
        says_a_rule = any(word.has(_WORDS_OF_RULES) and not word.has("noun") for word in self.words)
        is_a_bonus = self.head.lead.has("plus") and self.words.has("stat")
        return bool(self.base) or (looks_like_a_name(self.words) and not says_a_rule and not is_a_bonus)

    def _is_cut_short(self) -> bool:
        """In "the blade glows" the noun only begins a sentence."""
        if self.end > self.head.end or self.line.at(self.end).has(f"{BREAKS}|with"):
            return False
        return self.clause_at(self.end) is None

    def _is_a_stray_word_in(self, last: Self) -> bool:
        """In `orc, about 11 hp` the orc lacks that one number, and `axe, d8 slash` counts no slashes."""
        if self.head.lead.fields.get("count", 1) != 1:
            is_as_typed = self.head.name.lower() == self.words.text.lower()
            return is_as_typed and self.words.has("plain") and not self.words.has("plural")
        if len(self.words) > 1 or not self.words.text.islower() or self.joint.has("and"):
            return False
        numbers = [part.fields for part in self.own.parts if part.fields and part.start > self.start]
        is_lacking = len(numbers) == 1 and not repeated(last.own.fields, numbers[0])
        return is_lacking and not self.own.has("count", "due")

    def _is_in_a_plain_list_with(self, last: Self) -> bool:
        """Names stand on both sides of it. «Холодный на ощупь» and «печать сломана» are none."""
        line, words = self.line, self.words
        is_bare = (
            line.at(self.head.end).has("comma|semicolon|open|and|edge") and len(words) <= _LONGEST_BARE_NAME
        )
        has_a_noun = words.part(0, words.next_place("prep")).has("noun|quoted")
        has_a_predicate = any(word.has("participle") and word.has("adjective") for word in words.part(1))
        is_a_remark = words.has("limb|sort") or words.at(len(words) - 1).has("adjective") or has_a_predicate
        following = line.at(self.head.end + 1)
        is_followed_by_words = line.at(self.head.end).has("comma") and following.has("verb|prep|not|if")
        is_listed = last.is_only_a_name() and self.joint.text != "." and not self.is_among_rules()
        return is_bare and has_a_noun and is_listed and not (is_a_remark or is_followed_by_words)

    def is_only_a_name(self) -> bool:
        """With no more than a count, a price, and a remark in brackets."""
        has_words = any(part.role == "words" and not part.depth for part in self.own.parts)
        return self.own.fields.keys() <= {"count", "number", "kind"} and not (has_words or self.powers)

    def next_rule(self) -> Match | None:
        """The clause after its run of numbers, in the same sentence, unless that names something."""
        start = next_clause(self.line, self.end)
        clause = None if self.line.part(self.end, start).has("semicolon") else self.clause_at(start)
        return None if clause is None or clause.has("name", "sort", "weapon") else clause

    def is_among_rules(self) -> bool:
        """As the heirloom is in `dagger, family heirloom, d4`. A sum of money that follows may be a thing."""
        rule = self.next_rule()
        if rule is None or not self.line.at(self.end).has("comma"):
            return False
        following = self.line.part(self.end + 1, rule.end)
        return bool(rule.fields) or not (following.at(0).has("count") and following.has("money"))
