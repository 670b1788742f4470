import random

import pytest

from companion.model.basics.refusal import Refusal
from companion.reading.tokens import MAX_LINE
from tests.reading.answers import reads_of
from tests.reading.any_input import FIELDS, shuffled_line, shuffled_table, try_line, try_table


def test_any_line_is_read_or_refused_with_a_sentence():
    rng = random.Random(1)
    for _ in range(500):
        try_line(shuffled_line(rng.choice))


def test_any_table_accounts_for_each_row():
    rng = random.Random(1)
    for _ in range(150):
        try_table(shuffled_table(rng.choice))


@pytest.mark.parametrize("field", FIELDS)
def test_a_line_past_the_limit_is_refused(field):
    with pytest.raises(Refusal, match="too_long"):
        reads_of(field, "к6 " * MAX_LINE)
