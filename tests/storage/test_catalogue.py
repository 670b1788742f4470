"""Whole campaigns, their logs and their names."""

import shutil

import pytest

from companion.storage import catalogue, document, paths
from companion.storage.backups import list_backups
from companion.storage.campaign_file import CampaignFile
from companion.storage.error_log import record_error
from companion.storage.errors import StorageError
from tests.storage import evening


def test_a_deleted_campaign_comes_back_whole(path):
    evening.play(path, 2)
    with CampaignFile.open(path), pytest.raises(StorageError, match="locked"):
        catalogue.delete(path)
    catalogue.delete(path)
    assert catalogue.list_campaigns() == []
    evening.create(path)
    [deleted] = catalogue.list_deleted()
    back = catalogue.undelete(deleted.path)
    assert (evening.saved_steps(back), evening.saved_steps(path), catalogue.list_deleted()) == (2, 0, [])
    assert list_backups(back)


def test_a_damaged_campaign_is_still_listed(path):
    path.write_bytes(b"")
    assert [(one.name, one.error.code) for one in catalogue.list_campaigns()] == [("Вечер", "empty")]


def test_the_file_opens_when_copied_alone(path, tmp_path):
    evening.play(path, 3)
    with CampaignFile.open(shutil.copy(path, tmp_path / "alone.json")) as file:
        assert evening.steps_in(file.campaign) == 3


def test_an_export_carries_the_log_and_can_be_played(path, tmp_path):
    evening.play(path, 3)
    catalogue.export(path, tmp_path / "export.json")
    moved = (tmp_path / "export.json").rename(tmp_path / "moved.json")
    assert evening.saved_steps(catalogue.duplicate(moved, "Копия")) == 3
    evening.play(moved, 2)
    assert evening.saved_steps(moved) == 5


def test_a_log_too_long_for_one_file_is_exported_beside_it(path, tmp_path, monkeypatch):
    evening.play(path, 40)
    small = document.CAMPAIGN_FORMAT.limits._replace(values=300)
    monkeypatch.setattr(document, "CAMPAIGN_FORMAT", document.CAMPAIGN_FORMAT._replace(limits=small))
    catalogue.export(path, tmp_path / "export.json")
    assert evening.saved_steps(tmp_path / "export.json") == 40


def test_a_long_log_is_read_from_its_end(path):
    with CampaignFile.open(path) as file:
        game = evening.game_of(file)
        entries = [evening.step(game)[1][0] for _ in range(1_000)]
        file.save(game.campaign, entries)
        file.save(*evening.step(game))
    with CampaignFile.open(path) as file:
        assert file.recent_entries(501)[:-1] == entries[500:]
    assert evening.saved_steps(path) == 1_001


def test_a_log_cut_at_any_byte_loses_nothing_before_the_cut(path):
    evening.play(path, 3)
    log = paths.log_path(path).read_bytes()
    for size in range(len(log)):
        paths.log_path(path).write_bytes(log[:size])
        numbers = [entry.number for entry in catalogue.read_whole(path)[1]]
        whole_lines = log[: size + 1].count(b"\n") - 1
        assert numbers == sorted({*range(1, whole_lines + 1), 3})


def test_another_campaigns_log_is_set_aside(path, tmp_path):
    evening.play(path, 3)
    shutil.copy(evening.create(tmp_path / "other.json"), path)
    evening.play(path, 1)
    assert evening.saved_steps(path) == 1
    assert len(list(paths.backups_dir(path).glob("former-*.log"))) == 1


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("<img src=x>", "img src=x"),
        ("A&B {0} %s [1]", "A&B {0} %s [1]"),
        ("CON", "_CON"),
        ("nul.txt", "_nul.txt"),
        ("../x", "x"),
        ("C:\\x", "C x"),
        ("...", "campaign"),
        ("Конец.", "Конец"),
        ("я" * 200, "я" * 60),
        ("🎲" * 200, "🎲" * 37),
    ],
    ids=range(10),
)
def test_any_name_gives_a_safe_file_and_stays_as_typed(path, name, stem):
    copy = catalogue.duplicate(path, name)
    evening.play(copy, 1)
    assert (copy, catalogue.summarize(copy).name) == (path.with_stem(stem), name)
    assert list_backups(copy)
    assert catalogue.duplicate(path, name).stem == f"{stem} (2)"


@pytest.mark.parametrize("program", ["companion.exe", "Companion.app/Contents/MacOS/companion"])
def test_a_data_folder_beside_the_executable_makes_it_portable(tmp_path, monkeypatch, program):
    monkeypatch.delenv("COMPANION_DATA_DIR", raising=False)
    monkeypatch.setattr("sys.frozen", True, raising=False)
    monkeypatch.setattr("sys.executable", str(tmp_path / program))
    assert paths.data_dir().name == "Companion"
    (tmp_path / "data").mkdir()
    assert paths.data_dir() == tmp_path.resolve() / "data"


def test_surprises_are_written_down(path, monkeypatch):
    record_error(ValueError("первая"))
    report = record_error(KeyError("вторая")).read_text("utf-8")
    assert "ValueError: первая" in report and "вторая" in report
    monkeypatch.setenv("COMPANION_DATA_DIR", str(path))
    assert record_error(ValueError()) is None
