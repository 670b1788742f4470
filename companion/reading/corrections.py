"""A click under the field corrects the line's own text, so whatever reads the line next agrees with it."""

from collections.abc import Sequence

from companion.reading.draft import Part
from companion.reading.heads import looks_like_a_name
from companion.reading.names import language_of, quoted


def _span(part: Part) -> tuple[int, int]:
    return part.line.at(part.start).start, part.line.at(part.end - 1).end


def _name_in(parts: Sequence[Part]) -> Part | None:
    return next((part for part in parts if part.role == "name" and part.end > part.start), None)


def _as_words(text: str, source: str) -> str:
    """In brackets, quoted words can't be taken for a name."""
    return f"({quoted(text, language_of(source))})"


def with_part_as_words(parts: Sequence[Part], part: Part) -> str:
    """The line, with one of a thing's `parts` as plain words. Its name stands for the whole thing."""
    source, name = part.line.source, _name_in(parts)
    start, end = _span(part)
    if part is name:
        last = max(one.end for one in parts)
        while part.line.at(last).has("close"):
            last += 1
        start, end = _span(parts[0])[0], part.line.at(last - 1).end
    words = _as_words(source[start:end], source)
    if name and part.start < name.start:
        # Words have no owner before the name, so they move behind it.
        name_end = _span(name)[1]
        return f"{source[:start]}{source[end:name_end].lstrip()} {words}{source[name_end:]}"
    return source[:start] + words + source[end:]


def with_kind(parts: Sequence[Part], label: str) -> str:
    """The line, with a `label` such as "task" before the thing, in place of any word for its kind."""
    line = parts[0].line
    source = line.source
    start = _span(parts[0])[0]
    for part in reversed(parts):
        if part.fields.keys() == {"kind"} or part.fields.keys() == {"ally"}:
            begin, end = _span(part)
            before, after = line.at(part.start - 1), line.at(part.end)
            if before.has("open") and after.has("close"):
                begin, end = before.start, after.end
            elif before.has("comma") and begin > start:
                begin = before.start
            head, tail = source[:begin], source[end:]
            source = head.rstrip() + tail if begin > start else head + tail.lstrip()
    return f"{source[:start]}{label}: {source[start:]}"


def could_be_a_thing(words: Part) -> bool:
    """Whether a label before these words would begin one."""
    stands_apart = words.line.at(words.start - 1).has("comma|semicolon|and") and not words.depth
    return stands_apart and looks_like_a_name(words.tokens)
