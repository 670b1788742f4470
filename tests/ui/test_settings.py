import json

import pytest

from companion.ui.desk.settings import Settings


def load(folder, stored):
    folder.mkdir(parents=True)
    (folder / "settings.json").write_bytes(stored)
    return Settings.load()


@pytest.mark.parametrize(
    "bad",
    [{"locked": "yes"}, {"text_size": 900}, {"recent": [1]}, {"layouts": []}, {"theme": None}, {"new": 1}],
)
def test_a_bad_field_takes_its_default_and_the_others_survive(data_folder, bad):
    assert load(data_folder, json.dumps({"language": "ru", **bad}).encode()) == Settings(language="ru")


@pytest.mark.parametrize("stored", [b"", b"[]", b"{", b"\xff\x00\x01", b"[" * 100_000], ids=range(5))
def test_an_unreadable_file_gives_the_defaults(data_folder, stored):
    assert load(data_folder, stored) == Settings()


def test_a_file_name_that_is_no_valid_unicode_is_remembered():
    Settings(recent=["\udcff.json"]).save()
    assert Settings.load().recent == ["\udcff.json"]
