"""Pointer ids are used again, and must never confuse two fingers or a finger and a mouse."""

from tests.listening import TOUCH, listen
from tickwire import Game, Room
from tickwire.protocol import client, driver


def open_room():
    room = Room(Game(lambda engine: None, max_players=2))
    for seat in (0, 1):
        room.receive(seat, driver.Join())
    return room


def test_a_cancelled_fingers_lift_spares_another_players_finger_with_its_id():
    room = open_room()
    room.receive(0, client.TouchStart(7, 5, 5))
    room.engine.system_touch_cancel(0)
    room.receive(1, client.TouchStart(7, 6, 6))
    heard = listen(room.engine, *TOUCH)
    room.receive(0, client.TouchEnd(7, 5, 5))
    room.receive(1, client.TouchEnd(7, 6, 6))
    assert heard == [("touch_end", 0, 6, 6)]


def test_two_mice_and_many_fingers_all_have_different_ids():
    room, pointers = open_room(), []
    engine = room.engine
    engine.on_mouse_down = engine.on_touch_start = lambda *_: pointers.append(
        engine.current_pointer
    )
    for seat in (0, 1):
        room.receive(seat, client.MouseDown(0, 5, 5))
        for finger in range(10):
            room.receive(seat, client.TouchStart(finger, 5, 5))
    assert len(set(pointers)) == 22


def test_a_cancelled_mouse_cancels_the_finger_that_mirrors_it():
    room = open_room()
    room.engine.call_touch_in_mouse_event = True
    heard = listen(room.engine, *TOUCH)
    room.receive(0, client.MouseDown(0, 5, 5))
    room.receive(0, client.MouseCancel())
    assert heard == [("touch_start", 16, 5, 5), ("touch_cancel", 16, 5, 5)]
