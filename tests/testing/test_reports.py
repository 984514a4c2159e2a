"""A Touch Lab report, acted out in another game."""

from pathlib import Path

import pytest

from tests.testing.games import listen, make_game
from tickwire.devtools.lab.report import Attempt, Device, Report, ReportError, encode
from tickwire.devtools.lab.trace import BrowserEvent, Trace
from tickwire.devtools.lab.trials import Verdict

RELEASED = Path(__file__).parents[1] / "releases/e8de9be/report.json"


@pytest.fixture
def report(tmp_path):
    """`report(*events)` saves the shade trial of a device twice the size of the canvas."""

    def save(*events):
        trace = Trace([BrowserEvent(*event) for event in events], [])
        attempt = Attempt(trial="shade", verdict=Verdict("pass", ""), trace=trace)
        path = tmp_path / "Zoë's phone.json"
        path.write_bytes(encode(Report(device=Device(width=720, height=1280), attempts=[attempt])))
        return path

    return save


def touches(heard):
    return [event for event in heard if event[0].startswith("touch")]


def test_a_released_report_plays_each_trial_in_turn(phone):
    player = phone(make_game())
    heard = listen(player)
    player.replay_report(RELEASED)
    assert heard == [
        ("touch_start", 0, 20, 100),
        ("touch_start", 1, 40, 100),
        ("touch_start", 2, 60, 100),
        ("touch_move", 1, 40, 130),
        ("touch_end", 0, 20, 100),
        ("touch_end", 1, 40, 130),
        ("touch_end", 2, 60, 100),
        ("touch_start", 0, 20, 100),
        ("touch_cancel", 0, 20, 100),
    ]


def test_a_trial_keeps_its_timing_and_is_scaled_and_moved_onto_an_object(play, report):
    player = play(make_game())
    heard = listen(player)
    path = report(
        ("down", 9000, -7, 100, 100), ("move", 9500, -7, 140, 100), ("up", 10000, -7, 140, 100)
    )
    player.replay_report(path, "shade", on="stick")
    assert heard == [
        ("touch_start", 0, 70, 450),
        ("touch_move", 0, 90, 450),
        ("touch_end", 0, 90, 450),
    ]
    assert player.engine.frame_count == 60


@pytest.mark.parametrize(
    "kinds",
    [
        "cancel",
        "empty",
        "blur cancel",
        "blur hidden",
        "pagehide load",
        "rotate rotate",
        "offline",
        "",
    ],
)
def test_each_interruption_cancels_once_and_leaves_the_player_as_it_was(play, report, kinds):
    player = play(make_game())
    heard = listen(player)
    later = [(kind, 100 + n, 1) for n, kind in enumerate(kinds.split())]
    player.replay_report(report(("down", 0, 1, 100, 100), *later))
    player.tap("fire")
    assert touches(heard) == [
        ("touch_start", 0, 50, 50),
        ("touch_cancel", 0, 50, 50),
        ("touch_start", 0, 290, 450),
        ("touch_end", 0, 290, 450),
    ]
    assert (("pause",) in heard) == any(kind in kinds for kind in ("hid", "offline"))
    assert (player.player.view.screen, player.fingers) == ((360, 640), ())


@pytest.mark.parametrize(("second", "counts"), [(101, [0, 0]), (400, [1, 0])])
def test_cancels_that_came_together_arrive_together(play, report, second, counts):
    player = play(make_game())
    engine, held = player.engine, []
    engine.on_touch_cancel.add("count", lambda *_: held.append(engine.input.num_touches()))
    downs = ("down", 0, 1, 10, 10), ("down", 1, 2, 90, 90)
    player.replay_report(report(*downs, ("cancel", 100, 1), ("cancel", second, 2)))
    assert held == counts


def test_a_finger_that_the_test_holds_outlasts_the_reports_cancel(play):
    player = play(make_game())
    player.press("fire")
    player.replay_report(RELEASED, "palm")
    assert player.engine.input.get_touches() == [(0, (290, 450))]


def test_a_wrong_trial_an_empty_report_and_a_missing_file_are_named(play, report, tmp_path):
    player = play(make_game())
    with pytest.raises(LookupError, match=r"'plam'.*It has them for: several, palm"):
        player.replay_report(RELEASED, "plam")
    with pytest.raises(LookupError, match=r"No trial in .* has a touch"):
        player.replay_report(report(("blur", 0)))
    with pytest.raises(ReportError, match=r"gone\.json cannot be read"):
        player.replay_report(tmp_path / "gone.json")
