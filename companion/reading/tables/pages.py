"""Tells Markdown from CSV by its look, so that CSV is read without loading the Markdown parser."""

import re

# The dashes under a table's header.
RULE = re.compile(r"[ \t>]*+(?=[^\n|]*+\|)(?=[ \t:|]*+-)[-: \t|]++$")
_BULLET = re.compile(r"(?:[-*+•]|[0-9]{1,3}[.)])\s+(?=\S)")
_STAT_LINE = re.compile(
    r"^[-*+•_> ]*+(?:hit points|hit dice|hp|hd|health|armou?r class|ac|хиты|хп|здоровье|класс доспеха|кд)"
    r"[*_:. ]++[0-9]++(?! (?-i:[a-zа-я]))",  # "HP 5 potion" is a name.
    re.IGNORECASE | re.MULTILINE,
)
_HEADING = re.compile(r"^[> ]*+#+ ", re.MULTILINE)
_BOLD_LABEL = re.compile(r"^[> ]*+\*\*[^\W\d][^*\n]*+\*\*:? +\S", re.MULTILINE)


def has_a_table(text: str) -> bool:
    return any(RULE.match(line.strip()) for line in text.replace("\xa0", " ").splitlines())


def has_stat_blocks(text: str) -> bool:
    """It has a line such as `Hit Points 7`, or headings and lines such as `**Speed** 30 ft.`"""
    return bool(_STAT_LINE.search(text) or (_HEADING.search(text) and _BOLD_LABEL.search(text)))


def is_a_list(text: str) -> bool:
    """It is nothing but a list and headings, and the list is no stat block."""
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("#")]
    return bool(lines) and all(map(_BULLET.match, lines)) and not has_stat_blocks(text)
