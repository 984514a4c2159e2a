import copy
import functools

import pytest

from tickwire import Engine, Event, Filter, FunctionSubscribe, set_crash_handler
from tickwire.events import CrashGuard


def event_of(tags, log, **options):
    event = Event(**options)
    for tag in tags:
        event.add(tag, lambda tag=tag: log.append(tag))
    return event


def fail(*args):
    raise ValueError("out of cheese")


@pytest.mark.parametrize("count", range(6))
def test_subscribers_get_every_argument_in_registration_order(count):
    log, event, args = [], FunctionSubscribe(), tuple(range(count))
    for tag in "ba":
        assert event.add(tag, lambda *given, tag=tag: log.append((tag, given))) is True
    event.call(*args)
    event(*args)
    assert log == [("b", args), ("a", args)] * 2


def test_an_existing_tag_is_replaced_and_moves_to_the_end():
    log = []
    event = event_of("ab", log)
    event.add("a", lambda: log.append("new"))
    event()
    assert log == ["b", "new"]
    assert (len(event), "a" in event, "c" in event) == (2, True, False)


def test_removal_says_what_it_found():
    event = event_of(["Ship_1", "Ship_2", "ship_3", "rock"], [])
    assert (event.remove("Ship"), event.remove("rock")) == (False, True)
    assert event.remove_by_tag_substring("Ship") == 2
    assert event.remove_by_tag_substring("") == 1


def test_calls_while_disabled_are_lost_and_clear_leaves_it_disabled():
    log = []
    event = event_of("a", log)
    event.enabled = False
    event()
    event.clear()
    assert not event.enabled
    event.add("b", lambda: log.append("b"))
    event.enabled = True
    event()
    assert log == ["b"]


@pytest.mark.parametrize(
    ("meddle", "first", "second"),
    [
        (lambda e, log: e.add("c", lambda: log.append("c")), "ab", "abc"),
        (lambda e, log: e.remove("a"), "b", "b"),
        (lambda e, log: e.add("a", lambda: log.append("A")), "b", "bA"),
        (lambda e, log: e.clear(), "", ""),
        (lambda e, log: setattr(e, "enabled", False), "ab", ""),
    ],
    ids=["add", "remove", "replace", "clear", "disable"],
)
def test_a_change_during_a_call(meddle, first, second):
    log, event = [], Event()
    event.add("meddler", lambda: (event.remove("meddler"), meddle(event, log)))
    for tag in "ab":
        event.add(tag, lambda tag=tag: log.append(tag))
    event()
    assert "".join(log) == first
    log.clear()
    event()
    assert "".join(log) == second


def test_a_nested_call_sees_new_subscribers_and_the_outer_call_does_not():
    log, event = [], Event()

    def nest(depth):
        if depth == 0:
            event.add("late", lambda depth: log.append(("late", depth)))
            event(1)

    event.add("nest", nest)
    event.add("last", lambda depth: log.append(("last", depth)))
    event(0)
    assert log == [("last", 1), ("late", 1), ("last", 0)]


def test_a_failing_subscriber_is_retired_logged_and_reported_once(caplog):
    log, reports = [], []
    event = Event(guard=CrashGuard(handler=lambda *report: reports.append(report)))
    event.add("bad", fail)
    event.add("good", lambda: log.append("good"))
    event()
    event()
    assert log == ["good", "good"]
    assert event.tags == ("good",)
    [(tag, info)] = reports
    assert tag == "bad"
    assert "out of cheese" in info
    assert "'bad'" in caplog.text
    assert "test_delegate.py" in caplog.text


def test_the_process_wide_handler_hears_bare_events_and_may_itself_fail():
    reports, event = [], Event()
    previous = set_crash_handler(lambda tag, info: (reports.append(tag), fail()))
    try:
        event.add("exit", lambda: exit(1))
        event.add("bad", fail)
        event()
    finally:
        set_crash_handler(previous)
    assert reports == ["exit", "bad"]


def test_without_the_guard_the_exception_leaves_the_call_and_the_subscriber_stays():
    engine, log = Engine(crash_guard=False), []
    engine.on_update.add("bad", fail)
    engine.on_update.add("later", lambda: log.append("later"))
    with pytest.raises(ValueError, match="cheese"):
        engine.system_update(0)
    assert (log, "bad" in engine.on_update) == ([], True)


def test_a_handler_that_replaces_itself_and_then_fails_keeps_its_replacement():
    event = Event()
    event.add("a", lambda: (event.add("a", print), fail()))
    event()
    assert "a" in event


def test_a_failure_ends_a_subscriber_in_every_copy():
    calls, original = [], Event()
    original.add("bad", lambda: (calls.append(1), fail()))
    first = copy.copy(original)
    second = copy.copy(first)
    second()
    original()
    first()
    assert calls == [1]
    assert len(original) == len(first) == len(second) == 0


def test_a_later_change_affects_one_copy_even_during_a_call():
    log, original = [], Event()
    original.add("remover", lambda: original.remove("a"))
    original.add("a", lambda: log.append("a"))
    twin = copy.copy(original)
    original()
    assert log == []
    twin.add("b", lambda: log.append("b"))
    twin()
    assert (log, original.tags) == (["a", "b"], ("remover",))


def test_assignment_replaces_only_the_earlier_assignment():
    engine, log = Engine(), []
    engine.on_update = lambda: log.append("first")
    engine.on_update.add("added", lambda: log.append("added"))
    engine.on_update = lambda: log.append("second")
    engine.system_update(0)
    engine.on_update = None
    engine.system_update(0)
    assert log == ["added", "second", "added"]


def test_assigning_an_event_replaces_every_subscriber_unless_it_is_the_same_event():
    engine = Engine()
    engine.on_update.add("old", print)
    engine.on_update = engine.on_update
    assert engine.on_update.tags == ("old",)
    engine.on_update = event_of("ab", [])
    assert engine.on_update.tags == ("a", "b")


def test_a_copy_reports_to_the_crash_handler_of_its_original():
    engine, reports = Engine(), []
    engine.crash_handler = lambda tag, info: reports.append(tag)
    engine.on_update.add("bad", fail)
    copy.copy(engine.on_update).call()
    assert reports == ["bad"]


def test_a_subscriber_that_fails_at_two_depths_of_a_nested_call_is_reported_once():
    reports = []
    event = Event(guard=CrashGuard(handler=lambda tag, info: reports.append(tag)))
    event.add("bad", lambda depth: fail(depth or event(1)))
    event(0)
    assert reports == ["bad"]


def test_a_filter_that_is_removed_before_its_turn_does_not_reject():
    gate = Filter()
    gate.add("first", lambda: gate.remove("second"))
    gate.add("second", lambda: False)
    assert gate() is True


def test_a_filter_allows_until_the_first_false_and_skips_a_failure():
    asked, gate = [], Filter()
    assert gate(1) is True
    gate.add("bad", fail)
    gate.add("small", lambda n: n < 5)
    gate.add("last", lambda n: asked.append(n) or True)
    assert (gate(1), gate(9), asked) == (True, False, [1])
    gate.enabled = False
    assert gate(9) is True


def test_async_and_misplaced_handlers_are_refused_when_added():
    async def later(): ...

    event = Event()
    for handler in (later, functools.partial(later)):
        with pytest.raises(TypeError, match="async def"):
            event.add("later", handler)
    with pytest.raises(TypeError, match="a text tag and a function"):
        event.add(print, "print")
    assert len(event) == 0
