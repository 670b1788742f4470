"""The program's own sentence for a thing reads back as that thing."""

import random

import pytest

from companion.reading.conditions import read_condition
from companion.reading.powers import read_power
from companion.text.language import speaking
from companion.text.powers import condition_sentence, power_sentence, usual_conditions
from tests.reading import random_things

SORTS = {
    "condition": (random_things.condition, condition_sentence, read_condition),
    "power": (random_things.power, power_sentence, read_power),
}


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("sort", SORTS)
def test_a_sentence_reads_back_equal(sort, language):
    make, write, read = SORTS[sort]
    rng = random.Random(sort)
    with speaking(language):
        for _ in range(400):
            thing = make(rng)
            assert read(write(thing)) == (thing, []), write(thing)


@pytest.mark.parametrize("language", ["ru", "en"])
def test_a_usual_condition_is_known_by_its_name(language):
    with speaking(language):
        assert [read_condition(usual.name.lower()).spec for usual in usual_conditions()] == usual_conditions()
