"""A release's Touch Lab report is read and judged as it was."""

import json

from typer.testing import CliRunner

from tickwire.cli import app


def check(path):
    return CliRunner().invoke(app, ["lab", "--check", str(path)])


def test_an_old_report_is_judged_as_it_was_and_not_taken_for_edited(release):
    report = json.loads((release / "report.json").read_bytes())
    result = check(release / "report.json")
    assert (result.exit_code, result.stderr) == (1, "")
    assert report["device"]["name"] in result.stdout
    assert "median 20 ms" in result.stdout
    assert "1 failed, 1 passed" in result.stdout
    for attempt in report["attempts"]:
        assert attempt["verdict"]["reason"] in result.stdout


def test_an_edit_to_an_old_report_is_still_noticed(release, tmp_path):
    report = json.loads((release / "report.json").read_bytes())
    report["attempts"][0]["trace"]["browser"][0]["time"] += 1
    (edited := tmp_path / "report.json").write_text(json.dumps(report), "utf-8")
    result = check(edited)
    assert result.exit_code == 2
    assert "changed" in result.stderr or "edited" in result.stderr
