"""A line is a list of things. Another begins only on evidence; any other clause is about the one before."""

from collections.abc import Callable
from typing import ClassVar, Generic, Self, TypeVar

from companion.reading.draft import Draft, next_clause
from companion.reading.heads import Subject, head_at, looks_like_a_name
from companion.reading.patterns import Match, ends_a_clause, repeated, table
from companion.reading.tokens import BREAKS, Line, scan

T = TypeVar("T")
_LONGEST_BARE_NAME = 4
_OF_A_RULE = "health|effort|need|damage|attack|round|often|each|below|reach|charge|use|mending"
# What follows these can't be about them. After a bare number or a bonus it may be: `+1 against trolls`.
_SURE_NUMBERS = {"die", "dice", "damage", "health", "hearts", "effort", "count", "charges", "armor_class"}


class Entry(Generic[T]):
    """One thing, begun with its name and the run of numbers after that. `end` is where those end.

    `base` is the known thing of that name. One that `is_exact` is as the program writes it,
    `“Name” ×2 (kind or health, …)`, and nothing is guessed of it.
    """

    subject: ClassVar[Subject]

    def __init__(self, line: Line, start: int, known: Callable[[str], T | None]) -> None:
        self.line, self.start, self.known = line, start, known
        self.head = head = head_at(line, start, self.subject, known)
        self.words = line.part(head.start, head.end)
        bracket = head.end + line.at(head.end).has("times")
        facts = line.part(bracket, line.next_place("close", bracket))
        self.is_exact = (
            line.at(start).has("quoted") and facts.at(0).has("open") and facts.has("kind|spell|health")
        )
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
            may_begin = line.at(place - 1).has("comma|semicolon|and") and not line.at(place).depth
            may_begin &= line.at(place - 1).text != "/"
            entry = cls(line, place, known) if may_begin or not entries else None
            if entry and (not entries or entry.is_another_thing_than(entries[-1])):
                entries.append(entry)
                place = entry.end
            else:
                place = entries[-1].read_clause(place)
        return entries

    def table_at(self, place: int) -> str:
        """The name of the table for its own clause there."""
        raise NotImplementedError

    def read_clause(self, place: int) -> int:
        """Returns where it ends."""
        raise NotImplementedError

    def is_a_rule_of(self, last: Self) -> bool:
        """Whether what would be its name reads as a clause of the `last` thing."""
        raise NotImplementedError

    def has_numbers_apart_from(self, last: Self) -> bool:
        raise NotImplementedError

    def has_a_known_noun(self) -> bool:
        raise NotImplementedError

    def clause_at(self, place: int) -> Match | None:
        return table(self.table_at(place)).clause(self.line, place) or table("power").clause(self.line, place)

    def next_rule(self) -> Match | None:
        """The clause after its run of numbers, in the same sentence, unless that names something."""
        start = next_clause(self.line, self.end)
        clause = None if self.line.part(self.end, start).has("semicolon") else self.clause_at(start)
        return None if clause is None or clause.has("name", "sort", "weapon") else clause

    def _run_of_numbers(self) -> Match:
        """A last number that the next word may be about is left to that word's clause."""
        line = self.line
        for match in table(f"{self.table_at(self.head.end)} numbers").matches(line, self.head.end)[:-1]:
            last, following = match.phrases[-1], line.at(match.end)
            is_bare = last.end == last.start + 1 and line.at(last.start).has("figure")
            is_sure = following.has("prep|not|adjective") if is_bare else last.fields.keys() & _SURE_NUMBERS
            if (
                is_sure
                or following.has("verb|with|resists")
                or ends_a_clause(line, match)
                or self.clause_at(match.end)
            ):
                return match
        return Match(self.head.end, (), {})

    def is_another_thing_than(self, last: Self) -> bool:
        line, joint = self.line, self.line.at(self.start - 1)
        if self.is_exact or (last.is_exact and (last.powers or joint.has("semicolon"))):
            return self.is_exact
        # «В бою зовёт 2 волков» names no wolves that are here.
        is_a_name = (self.base or looks_like_a_name(self.words)) and not line.part(
            self.start, self.head.start
        ).has("verb|if")
        has_a_label = self.head.lead.has("kind", "ally", "boss") and is_a_name
        if joint.has("row") or (has_a_label and line.at(self.head.start - 1).has("colon|dash")):
            return True
        is_cut_short = self.end == self.head.end and not (
            line.at(self.end).has(f"{BREAKS}|with") or self.clause_at(self.end)
        )
        if (
            not is_a_name
            or is_cut_short
            or self.is_a_rule_of(last)
            or all(word.has("property") for word in self.words)
        ):
            return False
        is_known = bool(self.base) or self.has_a_known_noun()
        if self._may_be_a_slip_in(last, is_known):
            return False
        if self.has_numbers_apart_from(last) or (has_a_label and (is_known or not self.words.text.islower())):
            return True
        if is_known:
            return not self.is_about(last)
        is_bare = (
            line.at(self.head.end).has("comma|semicolon|open|and|edge")
            and len(self.words) <= _LONGEST_BARE_NAME
        )
        is_listed = last.is_only_a_name() and joint.text != "." and not self.owns_a_rule()
        is_a_noun = self.words.has("noun|quoted") and not self.words.has("limb|sort")
        return is_bare and is_listed and is_a_noun and not self.is_about(last)

    def _may_be_a_slip_in(self, last: Self, is_known: bool) -> bool:
        """An unknown word that has strayed into a clause is no name: `orc, big 11 hp`, `11 big hp`, `+1 big armor`."""
        says_a_rule = any(word.has(_OF_A_RULE) and not word.has("noun") for word in self.words)
        if not self.base and (says_a_rule or (self.head.lead.has("plus") and self.words.has("stat"))):
            return True
        if is_known:
            return False
        if self.head.lead.fields.get("count", 1) != 1:
            return (
                self.head.name.lower() == self.words.text.lower()
                and self.words.has("plain")
                and not self.words.has("plural")
            )
        numbers = [part.fields for part in self.own.parts if part.role == "rule" and part.start > self.start]
        is_one_word = (
            len(self.words) == 1 and self.words.text.islower() and not self.line.at(self.start - 1).has("and")
        )
        return (
            is_one_word
            and len(numbers) == 1
            and not repeated(last.own.fields, numbers[0])
            and not self.own.has("count", "due")
        )

    def is_about(self, last: Self) -> bool:
        """Whether a noun only says more of the `last` thing."""
        return False

    def owns_a_rule(self) -> bool:
        """In `dagger, family heirloom, d4` the die shows that the line is no plain list. A sum of money does not."""
        rule = self.next_rule()
        if rule is None or not self.line.at(self.end).has("comma|semicolon"):
            return False
        return bool(rule.fields) or not self.line.at(self.end + 1).has("count")

    def is_only_a_name(self) -> bool:
        """With no more than a count, a price, and a remark in brackets."""
        has_words = any(part.role == "words" and not part.tokens.at(0).depth for part in self.own.parts)
        return self.own.fields.keys() <= {"count", "number", "kind"} and not (has_words or self.powers)
