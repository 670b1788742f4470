import pytest

from tests.model.table import Table


@pytest.fixture
def table():
    """Аня (str 2, con 1) and Борис, an ogre of 30 and a chest of 10, at difficulty 12."""
    return Table()
