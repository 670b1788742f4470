import pytest

from tests.storage import evening


@pytest.fixture
def path(tmp_path, monkeypatch):
    """A closed campaign, in a data folder with a Russian name."""
    data = tmp_path / "Иван Ёлкин" / "Мои игры"
    monkeypatch.setenv("COMPANION_DATA_DIR", str(data))
    return evening.create(data.resolve() / "campaigns" / "Вечер.json")
