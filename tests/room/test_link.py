import msgspec
import pytest

from tests.listening import TOUCH, listen, words
from tickwire import Game, Limits, Room, Sprite
from tickwire.protocol import client, driver, server


def open_room(seats=1, *, moving=True, **options):
    def setup(engine):
        box = Sprite(engine.scene, name="box")
        if moving:
            engine.on_update = lambda: setattr(box, "x", box.x + 1)

    room = Room(Game(setup, max_players=seats), **options)
    for seat in range(seats):
        room.receive(seat, driver.Join())
    return room


def frames(room):
    sends = [output for output in room.drain() if isinstance(output, driver.Send)]
    return {send.seat: msgspec.msgpack.decode(send.data, type=server.Frame) for send in sends}


def run(room, ticks, *, confirming=(0,), round_trip=0):
    """Step, with some seats confirming each frame after a number of ticks."""
    history = []
    for _ in range(ticks):
        room.step(1 / 60)
        history.append(frames(room))
        for seat in confirming:
            old = history[-1 - round_trip] if len(history) > round_trip else {}
            room.receive(seat, client.Ack(old[seat].number if seat in old else 0))
    return history


def test_a_still_scene_sends_only_small_heartbeats():
    room = open_room(moving=False)
    later = [tick[0] for tick in run(room, 125)[1:] if tick]
    assert len(later) == 4
    assert not any(frame.patches or frame.stage for frame in later)


def test_a_round_trip_of_400_ms_does_not_cut_the_frame_rate():
    assert all(run(open_room(), 120, round_trip=24))


def test_a_client_that_stops_confirming_skips_to_the_newest_state_and_slows_nobody():
    room = open_room(2)
    history = run(room, 90)
    assert all(0 in tick for tick in history)
    sent = [tick[1] for tick in history if 1 in tick]
    assert len(sent) <= 32
    room.receive(1, client.Ack(sent[-1].number))
    [patch] = [msgspec.msgpack.decode(raw, type=server.Patch) for raw in frames(room)[1].patches]
    assert patch.reset
    assert [node["pose"] for node in patch.nodes.values()] == [[90, 0, 0]]


def test_a_change_caused_by_input_is_ready_before_the_next_tick_and_echoes_it():
    room = open_room(moving=False)
    frames(room)
    room.engine.on_touch_start = lambda _, x, y: setattr(room.engine.scene.find("box"), "x", x)
    room.receive(0, client.TouchStart(9, 5, 5, seq=41))
    frame = frames(room)[0]
    assert (frame.input, len(frame.patches)) == (41, 1)


def test_input_that_comes_out_of_order_is_ignored():
    room = open_room()
    heard = listen(room.engine, *TOUCH)
    room.receive(0, client.TouchStart(1, 5, 5, seq=2))
    room.receive(0, client.TouchEnd(1, 5, 5, seq=2))
    room.receive(0, client.TouchStart(2, 5, 5, seq=1))
    assert words(heard) == ["touch_start"]


def test_fingers_past_the_limit_are_ignored_with_their_ends():
    room = open_room(limits=Limits(fingers_per_player=2))
    heard = listen(room.engine, *TOUCH)
    for device_id in (2**31, -7, 3):
        room.receive(0, client.TouchStart(device_id, 5, 5))
    room.receive(0, client.TouchEnd(3, 5, 5))
    assert [entry[:2] for entry in heard] == [("touch_start", 0), ("touch_start", 1)]


def test_a_finger_that_the_game_cancelled_cannot_end_the_next_one_with_its_id():
    room = open_room()
    room.receive(0, client.TouchStart(10, 5, 5))
    room.engine.system_touch_cancel(0)
    room.receive(0, client.TouchStart(11, 6, 6))
    room.receive(0, client.TouchEnd(10, 5, 5))
    assert room.engine.input.get_touches() == [(0, (6, 6))]


@pytest.mark.parametrize(
    ("wait", "held"),
    [
        (lambda room: run(room, 300), 1),
        (lambda room: room.step(30), 1),
        (lambda room: run(room, 115, confirming=()), 1),
        (lambda room: run(room, 125, confirming=()), 0),
    ],
    ids=["a still finger", "a stalled server", "brief silence", "two seconds of silence"],
)
def test_only_the_clients_silence_cancels_its_fingers(wait, held):
    room = open_room()
    room.receive(0, client.TouchStart(1, 5, 5))
    wait(room)
    assert room.engine.input.num_touches() == held


def test_taps_that_waited_in_a_stalled_link_are_not_replayed():
    room = open_room()
    last = [tick for tick in run(room, 150, confirming=()) if tick][-1][0]
    heard = listen(room.engine, *TOUCH)
    room.receive(0, client.Ack(last.number))
    room.receive(0, client.TouchStart(1, 5, 5))
    run(room, 1)
    room.receive(0, client.TouchStart(2, 6, 6))
    assert heard == [("touch_start", 0, 6, 6)]
