import pytest

from tests.session.dice_table import RealDice


@pytest.fixture
def game():
    return RealDice()
