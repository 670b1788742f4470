import io
import sys

import pytest

from companion.cli.main import main
from companion.text.language import language, set_language


@pytest.fixture
def companion(capsys, monkeypatch, tmp_path):
    """Runs the command line in this process. Returns its status, output and errors."""

    def call(*words, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        try:
            status = main(["--lang", "en", *map(str, words)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    monkeypatch.setenv("COMPANION_DATA_DIR", str(tmp_path / "data"))
    spoken = language()
    yield call
    set_language(spoken)
