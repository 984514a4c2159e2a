import json
from pathlib import Path
from unicodedata import normalize

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from tests.devtools.bench import Bench, sample_report
from tickwire.cli import app as command
from tickwire.devtools import create_lab_app
from tickwire.devtools.lab import shelf
from tickwire.devtools.lab.report import ReportError, encode, read
from tickwire.host import Host
from tickwire.testing import serve

ID = "0123456789abcdef0123"
SOUND = encode(sample_report("Zoë's phone")).decode()


@pytest.fixture
def check(tmp_path):
    def check(content, name="report.json"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return CliRunner().invoke(command, ["lab", "--check", str(path)])

    return check


def line_with(text, words):
    return text[: text.index(words)].count("\n") + 1


def test_a_sound_report_exits_with_0(check):
    result = check(SOUND)
    assert result.exit_code == 0
    assert "2 passed, 9 not reached" in result.stdout
    assert "median 20 ms" in result.stdout


def test_a_report_of_version_1_still_opens(check):
    result = check(Path(__file__).with_name("report-1.json").read_bytes())
    assert (result.exit_code, result.stderr) == (1, "")
    assert "1 failed, 2 passed, 8 skipped" in result.stdout


def test_a_retry_is_listed_and_its_trial_counts_once(check, tmp_path):
    report = sample_report(stuck=True)
    report.add(sample_report().attempts[1])
    result = check(encode(report))
    assert "tried again       Pass" in result.stdout
    assert "1 failed, 1 passed, 9 not reached" in result.stdout
    page = shelf.Shelf(tmp_path).save(ID, report).with_suffix(".html").read_text("utf-8")
    assert (page.count("<article"), page.count("Tried again")) == (2, 1)
    assert ">1 passed<" in page


def test_a_served_report_is_judged_afresh_unless_its_json_is_unsound(tmp_path):
    reports, report = shelf.Shelf(tmp_path), sample_report(stuck=True)
    report.attempts[1].verdict = report.attempts[0].verdict
    path = reports.save(ID, report)
    assert "1 failed" in reports.page(path.with_suffix(".html"))
    path.unlink()
    assert "2 passed" in reports.page(path.with_suffix(".html"))


def test_a_failed_trial_exits_with_1(check):
    result = check(encode(sample_report(stuck=True)))
    assert result.exit_code == 1
    assert "Fail. Finger 1 is stuck" in result.stdout


def test_the_verdict_comes_from_the_trace_whatever_the_file_claims(check):
    report = sample_report(stuck=True)
    report.attempts[1].verdict = report.attempts[0].verdict
    assert check(encode(report)).exit_code == 1


def test_a_report_with_no_completed_trial_does_not_pass(check):
    bench = Bench()
    bench.begin("several")
    bench.command("skip")
    result = check(encode(bench.report))
    assert result.exit_code == 2
    assert "No trial was completed" in result.stderr


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + SOUND.replace("\n", "\r\n"),
        json.dumps(json.loads(SOUND), sort_keys=True),
        SOUND.replace(".0,", ","),
        normalize("NFD", SOUND),
    ],
    ids=["windows", "reordered", "whole numbers", "decomposed"],
)
def test_a_report_that_was_saved_again_gives_the_same_result(check, content):
    result = check(content, "Zoë's phone (1).JSON")
    assert (result.exit_code, result.output) == (0, check(SOUND).output)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "Upgrade Tickwire"),
        ('"version": 1', '"version": "1"', "Expected `int`"),
        ('"trial": "palm"', '"trial": "plam"', "Did you mean 'palm'?"),
        ('"kind": "move"', '"kind": "wave"', "has been edited"),
        ('"samples": 9', '"samples": -9', "has been edited"),
        ('"kind": "move"', '"kind": move', "not valid JSON"),
    ],
)
def test_a_damaged_report_is_refused_with_its_line(check, old, new, message):
    result = check(SOUND.replace(old, new, 1))
    assert result.exit_code == 2
    assert f"report.json:{line_with(SOUND, old)}: " in result.stderr
    assert message in result.stderr


def test_an_edited_trace_is_named_with_its_line_and_judged_again(check):
    result = check(SOUND.replace('"kind": "end"', '"kind": "cancel"', 1))
    line = line_with(SOUND, '"trial": "several"') - 1
    assert result.exit_code == 2
    assert f"report.json:{line}: The trial 'Several fingers' was edited" in result.stderr
    assert "Fail. Finger 1 was lifted normally" in result.stdout


def test_deleting_a_failed_trial_is_noticed(check):
    data = json.loads(encode(sample_report(stuck=True)))
    del data["attempts"][1]
    assert "list of trials were edited" in check(json.dumps(data)).stderr


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n".join(SOUND.splitlines()[:40]), "report.json:40: The report is cut short"),
        ("", "report.json:1: The report is cut short"),
        ("[1, 2]", "not a Touch Lab report"),
        ("[" * 100_000, "not a Touch Lab report"),
        ("<!doctype html>", "Give its .json file"),
        (SOUND.encode("utf-16"), "Save it as UTF-8"),
    ],
    ids=["truncated", "empty", "other JSON", "deep", "HTML", "UTF-16"],
)
def test_a_file_that_is_no_report_says_so(check, content, message):
    result = check(content)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_missing_file_says_so(tmp_path):
    with pytest.raises(ReportError, match=r"absent\.json cannot be read"):
        read(tmp_path / "absent.json")


@given(st.integers(0, len(SOUND) - 1), st.text('{}[]",:-019e \\ux', max_size=2))
def test_no_slip_of_the_keyboard_crashes_the_reader_or_goes_unseen(tmp_path, at, typed):
    path = tmp_path / "report.json"
    path.write_text(SOUND[:at] + typed + SOUND[at + 1 :], "utf-8")
    try:
        report, edits = read(path)
    except ReportError as error:
        assert str(error).removeprefix(f"{path}:")[0].isdigit()
    else:
        assert edits or encode(report).decode() == SOUND


def test_a_device_name_cannot_steer_the_terminal(check):
    report = sample_report()
    report.saved = "\x1b]0;title\x07"
    assert "?]0;title?" in check(encode(report)).stdout


def test_the_list_needs_its_token_and_a_report_its_id(tmp_path):
    app = create_lab_app(Host(data=tmp_path), reports=tmp_path)
    shelf.Shelf(tmp_path).save(ID, sample_report())
    (tmp_path / f"{'f' * 20}.json").write_text(SOUND[:200], "utf-8")
    (tmp_path / "other.json").write_text("{}")
    with serve(app) as server, httpx.Client(base_url=server.url, trust_env=False) as web:
        for query in ("", "?token=", "?token=é"):
            assert web.get(f"/reports/{query}").status_code == 403
        listing = web.get(app.state.reports_path).text
        assert "Test phone" in listing
        assert "Unreadable report" in listing
        assert web.get(f"/reports/{ID}.json").json()["device"]["name"] == "Test phone"
        for name in ("other.json", f"{'0' * 20}.html", f"{ID}.partial"):
            assert web.get(f"/reports/{name}").status_code == 404


def test_a_full_shelf_refuses_new_reports_and_still_updates_old_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "MAX_REPORTS", 1)
    reports = shelf.Shelf(tmp_path)
    reports.save(ID, sample_report())
    reports.save(ID, sample_report("Renamed"))
    with pytest.raises(ReportError, match="Delete some"):
        reports.save("f" * 20, sample_report())
    assert [report.device.name for _, report in reports] == ["Renamed"]
