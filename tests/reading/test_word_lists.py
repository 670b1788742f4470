"""The word lists and the table of clauses fit together."""

import re
from collections import Counter
from pathlib import Path

import companion.reading
from companion.reading.search import fold
from companion.reading.vocabulary import lines_of
from companion.resources import resource


def test_each_rule_word_has_one_home():
    words = Counter(
        fold(word).strip() for _tags, words in lines_of("rule_words.txt") for word in words.split(",")
    )
    assert [word for word, count in words.items() if count > 1] == []


def test_each_thing_word_has_one_home():
    words = Counter(fold(word) for _icon, _kind, words in lines_of("words.txt") for word in words.split())
    assert [word for word, count in words.items() if count > 1] == []


def test_a_clause_names_only_tags_that_a_token_can_have():
    lexer = "".join(
        Path(companion.reading.__file__).with_name(name).read_text("utf-8")
        for name in ("tokens.py", "words.py")
    )
    known = set(re.findall(r"[a-z_]+", lexer))
    listed = [*lines_of("rule_words.txt"), *lines_of("link_words.txt")]
    known |= {tag.partition("=")[0] for tags, _words in listed for tag in tags.split()}
    rows = [
        row.partition("#")[0] for row in resource("library", "clauses.txt").read_text("utf-8").splitlines()
    ]
    named = {
        tag for row in rows if not row.startswith(("[", "@")) for tag in re.findall(r"\b[a-z_]+\b(?!=)", row)
    }
    assert len(named) > 100 and named - known == set()
