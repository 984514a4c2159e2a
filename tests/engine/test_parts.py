"""The engine's parts, each without an engine."""

from types import SimpleNamespace

import pytest

from tickwire import Event, Scaling
from tickwire.engine.canvas import Canvas
from tickwire.engine.clock import Clock
from tickwire.engine.dispatch import Dispatcher, Origin
from tickwire.engine.events import EngineEvents
from tickwire.engine.pause import Pause
from tickwire.engine.roster import Roster
from tickwire.engine.routing import Press, Routers
from tickwire.engine.stack import SceneStack
from tickwire.events import CrashGuard
from tickwire.input.state import InputState
from tickwire.model import Advice
from tickwire.protocol.client import Screen


class Seated:
    is_display, layers, view, screen = False, (), None, Screen(400, 200)
    canvas = None

    def __init__(self):
        self.held = InputState()

    def scenes(self):
        return ()

    def input_systems(self):
        return []


class Shown(SimpleNamespace):
    systems = ()
    __hash__, __eq__ = object.__hash__, object.__eq__

    def require_alive(self):
        pass


@pytest.fixture
def roster():
    roster = Roster()
    roster.seat((Seated(), Seated()))
    return roster


@pytest.fixture
def events():
    return EngineEvents(CrashGuard(enabled=False))


def test_the_clock_carries_spare_time_into_the_next_frame():
    clock, steps = Clock(Advice()), []
    clock.update_time = 0.1
    for elapsed in (0.05, 0.2, 9):
        clock.begin_frame(elapsed)
        steps.append([clock.steps_left for _ in clock.advance()])
    assert steps == [[], [2, 1], [3, 2, 1]] and clock.time == pytest.approx(0.5)


def test_the_last_player_to_leave_stays_current(roster):
    first, second = roster.seated
    with roster.acting(second):
        assert roster.current is second
    roster.seat(())
    assert roster.current is first


def test_the_stack_runs_shared_scenes_and_then_private_ones(roster):
    stack, (main, layer, hand) = SceneStack(roster), (Shown(), Shown(), Shown())
    stack.set_private(roster.seated[1], (hand,))
    stack.add_layer(layer)
    stack.set_main(main)
    assert (stack.shared, stack.running) == ((main, layer), (main, layer, hand))
    stack.remove(hand)
    assert roster.seated[1].layers == ()


def test_a_pause_lasts_until_its_last_cause_ends(roster, events):
    pause, heard = Pause(events, SceneStack(roster)), []
    events.on_resume.add("hear", lambda: heard.append("resume"))
    for cause, paused in [("ad", True), ("game", True), ("ad", False)]:
        pause.set(cause, paused)
    assert pause.paused and not heard
    pause.set("game", False)
    assert heard == ["resume"]


def test_the_canvas_tells_only_the_players_whose_view_changed(roster):
    changed, told = Event(), []
    canvas = Canvas(roster, changed, shared=False)
    canvas.configure((100, 100), Scaling.FITWIDTH)
    changed.add("hear", lambda: told.append(roster.current))
    roster.seated[1].screen = Screen(200, 400)
    canvas.refit()
    assert told == [roster.seated[1]] and canvas.size == (100, 50)


def test_notifications_never_nest(roster):
    dispatch, order = Dispatcher(roster, Advice(), lambda: order.append("settled")), []

    def outer():
        dispatch.soon(roster.current, None, lambda: order.append("inner"))
        order.append("outer")

    dispatch.run(Origin(roster.current), outer)
    dispatch.flush()
    assert order == ["outer", "inner", "settled"]


def test_releasing_a_player_cancels_only_their_fingers(roster, events):
    dispatch, cancelled = Dispatcher(roster, Advice(), lambda: None), []
    routers = Routers(events, dispatch, SimpleNamespace(size=(100, 100)), Clock(Advice()))
    events.on_touch_cancel.add("hear", lambda pointer, x, y: cancelled.append(pointer))
    for pointer, player in enumerate(roster.seated):
        routers.touch.start(Press(player, pointer), 5, 5)
    routers.feed(routers.release)
    assert cancelled == [0] and list(routers.touch.held) == [1]
