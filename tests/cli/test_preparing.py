import json
import subprocess
import sys

from companion.cli.main import main


def test_a_forecast_has_a_row_for_each_difficulty(capsys):
    assert main(["forecast", "--fights", "3", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [(row["difficulty"], row["fights"]) for row in rows] == [(level, 3) for level in range(10, 17)]
    assert all(row["win"]["low"] <= row["win"]["value"] <= row["win"]["high"] for row in rows)


def test_an_unknown_scene_is_refused(capsys):
    assert main(["forecast", "--scene", "nowhere"]) == 2
    assert "nowhere" in capsys.readouterr().err


def test_paper_needs_no_display(tmp_path):
    subprocess.run([sys.executable, "-m", "companion", "paper", tmp_path / "a.pdf"], check=True)
    assert (tmp_path / "a.pdf").read_bytes().count(b"/Type /Page\n") == 12
