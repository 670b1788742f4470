"""A click under the field rewrites the line, and the line then reads as the click asked."""

import pytest

from companion.model.state.item import KINDS
from companion.reading.corrections import with_kind, with_part_as_words
from companion.text.language import speaking
from companion.text.words import kind_label
from tests.reading.answers import answer, reads_of

TARGET_KINDS = ("foe", "ally", "task", "person", "timer")


@pytest.mark.parametrize(
    ("what", "text", "clicked", "corrected"),
    [
        ("foes", "troll 30 +4 d8", "30", "troll (“30”) +4 d8"),
        ("foes", "3 гоблина", "3", "гоблина («3»)"),
        ("foes", "ogre 20, wolf 8 (boss), rat", "wolf", "ogre 20, (“wolf 8 (boss)”), rat"),
        ("items", "меч к8, +1 к силе", "+1 к силе", "меч к8, («+1 к силе»)"),
        ("power", "all, dex or d6", "all", "(“all”), dex or d6"),
        ("condition", "hex: hard, 2 rounds", "2 rounds", "hex: hard, (“2 rounds”)"),
    ],
)
def test_a_part_becomes_plain_words(what, text, clicked, corrected):
    reads = reads_of(what, text)
    read, part = next((read, part) for read in reads for part in read.parts if part.text == clicked)
    assert with_part_as_words(read.parts, part) == corrected
    after = reads_of(what, corrected)
    assert len(after) == len(reads) - (part.role == "name")
    (said,) = (one.text for read in after for one in read.parts if one.role == "said")
    assert said.startswith(clicked)
    assert answer(what, corrected)["unread"] == []


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize(
    ("what", "text", "kinds"),
    [
        ("foes", "крыса, 2 шмыгуна 12", TARGET_KINDS),
        ("foes", "rat, Boss: Grell (ally), 12 hp", TARGET_KINDS),
        ("foes", "крыса; прилив через 3 раунда: всем к4", TARGET_KINDS),
        ("items", "rope, 2 widgets d6", KINDS),
        ("items", "мел, заклинание Свет", KINDS),
        ("items", "мел, коготь (оружие, к8)", KINDS),
    ],
)
def test_a_thing_becomes_any_kind_and_then_any_other(what, text, kinds, language):
    first = reads_of(what, text)[0].spec
    with speaking(language):
        for kind in (*kinds, *reversed(kinds)):
            text = with_kind(reads_of(what, text)[1].parts, kind_label(kind))
            same, changed = reads_of(what, text)
            assert (same.spec, changed.spec.kind) == (first, kind), text
