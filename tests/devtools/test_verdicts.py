import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.devtools.bench import Bench, attempt
from tickwire.devtools.lab.trace import MAX_EVENTS
from tickwire.devtools.lab.trials import judge
from tickwire.protocol import client

FIVE = "down1 down2 down3 down4 down5"


@pytest.mark.parametrize(
    ("trial", "script", "outcome", "reason"),
    [
        ("several", "down1 down2 down3 move2 up3 up1 up2", "pass", "followed 3 fingers"),
        ("several", "down1 down2 up1 up2", "incomplete", "Only 2 fingers"),
        ("several", "", "incomplete", "No finger touched"),
        ("several", "down1 down2 down3 up1", "incomplete", "still down"),
        ("lift_one", "down1 down2 up1 move2 up2", "pass", "ended alone"),
        ("lift_one", "down1 down2 move2 up1 up2", "incomplete", "No finger moved after"),
        ("too_many", f"{FIVE} cancel_all", "pass", "browser cancelled 5 fingers"),
        ("too_many", f"{FIVE} up1 up2 up3 up4 up5", "not_cancelled", "saw 5 at once"),
        ("too_many", "down1 up1", "incomplete", "Only 1 finger"),
        ("edge_swipe", "down1 move1 cancel1", "pass", "browser cancelled 1 finger"),
        ("edge_swipe", "down1 move1 up1", "not_cancelled", "normal lift"),
        ("shade", "down1 blur", "pass", "when the page lost focus"),
        ("switch_app", "down1 hide", "pass", "when the page was hidden"),
        ("switch_app", "down1 up1", "incomplete", "never left"),
        ("lock", "down1 up1 hide", "not_cancelled", "normal lift"),
        ("rotate", "down1 rotate", "pass", "when the screen turned"),
        ("rotate", "down1 up1", "incomplete", "did not turn"),
        ("shade", "down1 blur late1", "pass", "The browser cancelled 1 finger 10 ms later"),
        ("lock", "down1 hide rest4 late1", "pass", "cancelled 1 finger 4.0 s later"),
        ("rotate", "down1 down2 rotate late2", "pass", "sent no cancel, so Tickwire cancelled 1"),
        ("shade", "down1 blur down1 cancel1", "pass", "sent no cancel"),
        ("switch_app", "down1 up1 wait1500 hide", "incomplete", "keep holding"),
        ("switch_app", "down1 up1 wait300 blur rest2 hide", "not_cancelled", "normal lift"),
        ("lock", "down1 up1 wait1500 hide", "incomplete", "No finger was down"),
        ("lock", "hide down1 up1", "incomplete", "No finger was down"),
        ("rotate", "down1 up1 wait1500 rotate", "incomplete", "when the screen turned"),
        ("rotate", "down1 up1 wait500 rotate", "not_cancelled", "normal lift"),
        ("switch_app", "down1 leave hide load", "incomplete", "reloaded"),
        ("switch_app", "down1 hide leave load", "incomplete", "reloaded"),
        ("switch_app", "down1 blur rest1 leave hide load", "incomplete", "reloaded"),
        ("switch_app", "down1 load", "incomplete", "reloaded"),
        ("switch_app", "down1 hide rest9 load", "pass", "hidden"),
        ("switch_app", "down1 hide rest9 leave hide load", "pass", "hidden"),
        ("rotate", "down1 leave hide load rotate", "incomplete", "reloaded"),
        ("palm", "down1 leave hide load", "incomplete", "reloaded"),
        ("palm", "down1 cancel1 leave hide load", "pass", "browser cancelled"),
        ("edge_swipe", "down1 leave hide load", "pass", "the page was left"),
        ("palm", "down1 down2 cancel2 up1", "pass", "browser cancelled 1 finger"),
        ("long_press", "down1 rest3 up1", "pass", "3.0 s"),
        ("long_press", "down1 rest1 up1", "incomplete", "three seconds"),
        ("long_press", "down1 rest1 cancel1", "fail", "resting finger after 1.0 s"),
        ("injected", "down1 down2 inject1 up2", "pass", "not the device"),
        ("injected", "down1 down2 cancel1 up2", "incomplete", "No cancel was injected"),
    ],
)
def test_each_gesture_gets_its_verdict(trial, script, outcome, reason):
    verdict = attempt(trial, script).verdict
    assert verdict.outcome == outcome
    assert reason in verdict.reason


def changed(index, **fields):
    def damage(log):
        log[index] = replace(log[index], **fields)

    return damage


@pytest.mark.parametrize(
    ("script", "damage", "reason"),
    [
        ("down1 cancel1", list.pop, "Finger 1 is stuck: the browser cancelled it"),
        ("down1 hide", list.pop, "Finger 1 is stuck: the page was hidden"),
        ("down1 cancel1", changed(1, kind="end"), "as an end, which can click"),
        ("down1 up1", changed(1, kind="cancel"), "lifted normally, but the game heard a cancel"),
        ("down1 move1 cancel1", changed(2, x=0, y=0), "at (20, 130), but its cancel said (0, 0)"),
        ("down1 up1", changed(1, x=90), "its end said (90, 100)"),
        ("down1 move1 up1", lambda log: log.pop(1), "moved to (20, 130)"),
        ("down1 cancel1", lambda log: log.append(log[1]), "stray cancel"),
        ("down1 blur late1", lambda log: log.append(log[1]), "stray cancel"),
        ("down1 up1", list.clear, "heard no start"),
        ("down1 up1", changed(0, x=300), "where no finger landed"),
        ("down1 down2 up1 up2", changed(1, pointer=0), "while it was already down"),
        ("down1 down2 cancel1 up2", changed(2, touches=2), "num_touches() was 2"),
        ("down1 down2 cancel_all", changed(2, touches=1), "cancelled at once"),
    ],
)
def test_a_faulty_trace_fails_with_its_reason(script, damage, reason):
    trace = attempt("palm", script).trace
    assert judge("palm", trace).outcome != "fail"
    damage(trace.engine)
    verdict = judge("palm", trace)
    assert verdict.outcome == "fail"
    assert reason in verdict.reason


def test_a_cancel_that_the_game_hears_only_later_fails():
    bench = Bench()
    bench.begin("palm")
    bench.down(1)
    bench.send(None, {"kind": "cancel", "id": 1})
    bench.send(client.Release())
    assert "stuck for a while" in bench.done().verdict.reason


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(1, 4), st.integers(0, 9)), min_size=1), st.data())
def test_an_honest_run_never_fails_and_any_lost_event_does(moves, data):
    bench = Bench()
    bench.begin("palm")
    verbs = ["move{}"] * 3 + ["up{}"] * 2 + ["cancel{}", "inject{}", "cancel_all", "blur", "hide"]
    for finger, verb in moves[:40]:
        bench.perform(verbs[verb].format(finger) if finger in bench.held else f"down{finger}")
    bench.cancel_all()
    result = bench.done()
    assert result.verdict.outcome in ("pass", "not_cancelled")

    log = result.trace.engine
    del log[data.draw(st.integers(0, len(log) - 1))]
    assert judge("palm", result.trace).outcome == "fail"


def test_a_silent_link_is_not_blamed_on_the_engine():
    bench = Bench()
    bench.begin("long_press")
    bench.down(1)
    for _ in range(25):
        bench.room.step(0.1)
    bench.up(1)
    verdict = bench.done().verdict
    assert verdict.outcome == "incomplete"
    assert "went quiet" in verdict.reason


def test_events_that_the_page_repeats_count_once():
    bench = Bench()
    bench.begin("palm")
    bench.down(1)
    bench.told -= 1
    bench.send(None, {"kind": "down", "id": 1, "x": 20, "y": 100})
    bench.up(1)
    assert [event.kind for event in bench.done().trace.browser] == ["down", "up"]


def test_an_endless_trial_keeps_a_bounded_trace():
    result = attempt("palm", "down1 up1 " * MAX_EVENTS)
    assert result.verdict.outcome == "incomplete"
    assert len(result.trace.engine) == MAX_EVENTS


def test_neither_skipping_nor_trying_again_hides_a_failure():
    bench = Bench()
    bench.begin("long_press")
    bench.perform("down1 cancel1")
    bench.command("skip")
    bench.begin("long_press")
    bench.perform("down1 rest3 up1")
    bench.done()
    assert [a.verdict.outcome for a in bench.report.attempts] == ["fail", "pass"]
    assert bench.shown["trials"][bench.trial]["outcome"] == "fail"
    assert bench.shown["trials"][bench.trial]["attempts"] == ["fail", "pass"]
    assert bench.shown["totals"] == [("fail", "1 failed"), ("skipped", "10 not reached")]


def test_an_unfinished_retry_replaces_no_result():
    bench = Bench()
    for script in ("down1 cancel1", ""):
        bench.begin("palm")
        bench.perform(script)
        bench.done()
    assert bench.shown["verdict"]["outcome"] == "incomplete"
    assert bench.report.outcomes() == {"palm": "pass"}


def test_a_command_from_an_earlier_screen_does_nothing():
    bench = Bench()
    bench.command("summary")
    step = bench.shown["step"]
    bench.command("reset", step=step)
    bench.command("confirm", step=step)
    assert bench.shown["screen"] == "confirm"


def test_skipping_passes_over_trials_that_have_a_result():
    bench = Bench()
    bench.begin("lift_one")
    bench.done()
    bench.begin("several")
    bench.command("skip")
    assert bench.shown["trial"] == 2


def test_a_second_tap_on_skip_does_not_skip_the_next_trial():
    bench = Bench()
    bench.begin("several")
    bench.command("skip")
    bench.command("skip")
    assert (bench.shown["screen"], bench.shown["trial"]) == ("trial", 1)


def test_finished_trials_outlast_the_seat():
    bench = Bench()
    bench.begin("rotate")
    bench.perform("down1 rotate")
    bench.done()
    shown = Bench(settings=bench.settings).shown
    assert {t["id"]: t["outcome"] for t in shown["trials"] if t["outcome"]} == {"rotate": "pass"}
    assert shown["name"] == "Test phone"
