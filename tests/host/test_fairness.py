"""One room's work, or one client's traffic, slows only that room."""

import threading

import pytest
from prometheus_client import generate_latest

from tests.calling import PATIENCE, until
from tests.host import tally
from tickwire import Circle, Game, Limits, Scaling, Text
from tickwire.protocol.client import Resize, Screen, TouchMove, TouchStart
from tickwire.protocol.driver import ROOM, Join, Slow
from tickwire.protocol.server import Frame, Goodbye
from tickwire.room import Room


def work(seconds):
    threading.Event().wait(seconds)


def opened(setup, screen=None, **options):
    room = Room(Game(setup, **options))
    room.receive(1, Join(screen or Screen(360, 640)))
    return room


def test_a_flood_of_costly_moves_is_merged_and_its_handler_is_named(site, seated, caplog):
    seen = []

    def setup(engine):
        engine.on_touch_move.add("path", lambda pointer, x, y: (work(0.02), seen.append(x)))
        tally.setup(engine)

    server = site(Game(setup, name="maze"))
    caller = seated(server.url)
    caller.touch()
    for x in range(400):
        caller.send("TouchMove", points=[[1, x, 5]])
    caller.send("TouchEnd", id=1, x=0, y=0)
    caller.see("starts=1; ends=1; cancels=0;")
    assert len(seen) < 100
    assert seen == sorted(seen)
    assert seen[-1] == 399
    until(lambda: "maze room 1 is over its share" in caplog.text)
    assert "went to 'path' in on_touch_move" in caplog.text
    metrics = server.call(generate_latest, server.app.state.host.metrics.registry).decode()
    assert """{game="maze",handler="'path' in on_touch_move",room="1"}""" in metrics


def test_a_room_with_slow_frames_gets_fewer_and_shorter_ones_than_its_neighbour(site, seated):
    frames, steps = [], []

    def setup(engine):
        slow = bool(frames)
        dot = Circle(engine.scene, 5)

        def update():
            dot.x = engine.time
            frames.append(slow)
            if slow:
                steps.append(engine.deltatime)
                work(0.04)

        engine.on_update.add("update", update)

    server = site(Game(setup))
    seated(server.url)
    until(lambda: frames)
    seated(server.url)
    until(lambda: len(steps) >= 8)
    turns = [n for n, slow in enumerate(list(frames)) if slow]
    assert turns[7] - turns[4] - 3 >= 2 * 3
    assert max(steps[5:8]) <= 2 / 60


def test_a_page_that_outruns_its_room_is_dropped_with_no_finger_held(site, seated):
    def setup(engine):
        engine.on_key_down.add("think", lambda *_: work(0.1))
        tally.setup(engine)

    server = site(Game(setup, max_players=2), limits=Limits(messages_per_second=40))
    pest = seated(server.url)
    friend = seated(server.url, room=pest.welcome.room)
    pest.touch()
    pest.see("starts=1;")
    live = server.app.state.host.rooms[1]

    def dropped():
        if live.seats[1].outlet is None:
            return True
        pest.send("KeyDown", key=65, repeat=True)
        work(0.035)
        return False

    until(dropped)
    assert "messages behind" in pest.expect(Goodbye).message
    friend.see("starts=1; ends=0; cancels=1; joins=2; drops=1;")


def test_other_rooms_run_between_the_setups_of_a_crowd(site, seated, call):
    order = []

    def setup(engine):
        if order:
            work(0.04)
            order.append("setup")
        else:
            engine.on_update.add("frame", lambda: order.append("frame"))

    server = site(Game(setup))
    seated(server.url)
    until(lambda: order)
    for caller in [call(server.url) for _ in range(6)]:
        caller.send("Hello", version=1)
    until(lambda: order.count("setup") == 6)
    assert "setup setup" not in " ".join(order)


def test_one_looping_function_on_many_objects_costs_little_more_than_one_limit(site, seated):
    turns = [0] * 20

    def setup(engine):
        def enemy(number):
            def think(*touch):
                while True:
                    turns[number] += 1
                    work(0.001)

            return think

        for number in range(20):
            engine.on_touch_start.add(f"enemy {number}", enemy(number))
        tally.setup(engine)

    caller = seated(site(Game(setup)).url)
    caller.touch()
    caller.see("starts=1;")
    assert all(turns)
    assert sum(turns[1:]) < 4 * turns[0]


def test_pages_hear_from_a_server_that_another_rooms_setup_is_holding(site, seated, call):
    holding, released = threading.Event(), threading.Event()

    def setup(engine):
        if engine.displays:
            holding.set()
            released.wait(PATIENCE)

    server = site(Game(setup, max_players=2))
    player = seated(server.url)
    numbers = [player.expect(Frame).number]
    call(server.url).send("Hello", version=1, display=True)
    holding.wait(PATIENCE)
    while len(set(numbers)) == len(numbers):
        numbers.append((frame := player.expect(Frame)).number)
        assert len(numbers) < 20
    released.set()
    assert frame.patches == []


def test_runaway_patterns_are_retired_while_pages_hear_from_the_server(launch, seated, tmp_path):
    (tmp_path / "game.py").write_text("""
import re
from tickwire import Game, Text
from tickwire.lua import eval_lua
def setup(engine):
    def parse(*touch):
        re.match("(a+)+$", "a" * 60 + "b")
    def find(*touch):
        eval_lua(engine, 'string.find(("a"):rep(60), ("a*"):rep(30) .. "b")')
    for event, runaway in ((engine.on_touch_start, parse), (engine.on_touch_cancel, find)):
        event.add(runaway.__name__, runaway)
        event.add("after", lambda *_, past=runaway.__name__: Text(engine.scene, f"past {past}"))
game = Game(setup)
""")
    server = launch("serve", tmp_path / "game.py", "--handler-seconds", 2)
    caller = seated(server.url)
    for act, news in (
        (caller.touch, b"past parse"),
        (lambda: caller.send("TouchCancel"), b"past find"),
    ):
        numbers = [caller.expect(Frame).number]
        act()
        while news not in caller.heard:
            numbers.append(caller.expect(Frame).number)
        assert len(set(numbers)) < len(numbers)
    server.says("'parse' failed in on_touch_start at .*game.py:7")
    assert server.stop() == 0


def test_a_finger_that_one_message_names_many_times_moves_once():
    moves = []
    room = opened(lambda engine: engine.on_touch_move.add("m", lambda _, x, y: moves.append(x)))
    room.receive(1, TouchStart(1, 5, 5))
    room.receive(1, TouchMove([(1, x, 5) for x in range(64)]))
    assert moves == [63]


@pytest.mark.parametrize(
    ("claimed", "taken"),
    [
        ((32768, 1), (8192, 819)),
        ((1, 300), (30, 300)),
        ((32768, 32768), (8192, 8192)),
        ((728, 90), (728, 90)),
        ((7680, 4320), (7680, 4320)),
    ],
)
def test_a_screen_cannot_make_the_canvas_endless(claimed, taken):
    room = opened(lambda e: Text(e.scene), Screen(*claimed), scaling=Scaling.NATIVE)
    assert room.engine.canvas_size == taken
    for again in (Resize(Screen(*claimed)), Join(Screen(*claimed))):
        room.receive(1, Resize(Screen(360, 640)))
        room.receive(1, again)
        assert room.engine.canvas_size == taken


def test_a_slowed_room_runs_no_more_fixed_steps_for_a_long_wait():
    steps = []
    room = opened(lambda engine: engine.on_fixed_update.add("step", lambda: steps.append(1)))
    room.receive(ROOM, Slow(2 / 60))
    room.step(0.2)
    assert len(steps) == 2
    room.receive(ROOM, Slow())
    room.step(0.2)
    assert len(steps) == 14


def test_a_score_that_rises_in_every_frame_does_not_reach_other_rooms_in_every_frame(site, seated):
    def setup(engine):
        label = Text(engine.scene)

        def show(board):
            label.text = f"top={[entry.score for entry in board.top()]};"

        engine.on_leaderboard_changed.add("show", show)
        show(engine.leaderboard("best"))

    server = site(Game(setup))
    seated(server.url)
    neighbour = seated(server.url)
    climbing, watching = server.app.state.lobby.rooms

    async def climb():
        for score in range(1, 4):
            climbing.room.engine.leaderboard("best").submit("climber", score)
            climbing.flush()
            watching.step(1 / 60)
        return watching.room.engine.leaderboard("best").top()

    assert server.run(climb()) == []
    neighbour.see("top=[3];")
