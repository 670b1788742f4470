"""The program's own sentence for a thing reads back as that thing."""

import random
from functools import partial

import pytest

from companion.exchange.library import known_things
from companion.model.state.power import Power
from companion.reading.conditions import read_condition
from companion.reading.foes import read_foes
from companion.reading.items import read_items
from companion.reading.powers import read_power
from companion.text.language import speaking
from companion.text.powers import condition_sentence, power_sentence, usual_conditions
from companion.text.reading import foe_sentence, item_sentence
from tests.reading import random_things

KNOWN = known_things([])


def read_one_item(text):
    (read,) = read_items(text, KNOWN.item)
    return read._replace(spec=read.spec.but(uses=read.copies))


def read_one_foe(text):
    (read,) = read_foes(text, KNOWN.foe)
    return read._replace(spec=read.spec.spec)


SORTS = {
    "condition": (random_things.condition, partial(condition_sentence, exact=True), read_condition),
    "power's condition": (
        random_things.condition,
        partial(condition_sentence, exact=True, in_a_power=True),
        partial(read_condition, in_a_power=True),
    ),
    "power": (random_things.power, partial(power_sentence, exact=True), read_power),
    "item": (random_things.item, item_sentence, read_one_item),
    "foe": (random_things.foe, foe_sentence, read_one_foe),
}


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("sort", SORTS)
def test_a_sentence_reads_back_equal(sort, language):
    make, write, read = SORTS[sort]
    rng = random.Random(sort)
    with speaking(language):
        for _ in range(400):
            thing = make(rng)
            back = read(write(thing))
            assert (back.spec, back.unread) == (thing, []), write(thing)


@pytest.mark.parametrize("language", ["ru", "en"])
def test_a_usual_condition_is_known_by_its_name(language):
    with speaking(language):
        assert [read_condition(usual.name.lower()).spec for usual in usual_conditions()] == usual_conditions()


@pytest.mark.parametrize("name", ["Turn undead", "Из тени", "Under the ice", "Яд", "Регенерация", "Раунд"])
def test_a_name_that_an_earlier_export_left_bare_is_still_a_name(name):
    assert read_power(f"{name}: d6 damage").spec == Power(name=name, damage="d6")
