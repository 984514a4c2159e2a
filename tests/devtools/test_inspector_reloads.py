"""What the inspector keeps when the game's file is saved."""

import json
from pathlib import Path

import pytest

from tests.devtools.inspected import connect, hear, inspected, order, until
from tickwire import Game
from tickwire.devtools.inspector import viewer
from tickwire.host.seat import SeatToken
from tickwire.protocol import VERSION
from tickwire.protocol.client import TouchStart


def setup(engine):
    engine.on_touch_start.add("typo", lambda *_: engine.scene.fnid("box"))


def broken_setup(engine):
    raise KeyError("no such level")


solo = Game(setup, name="solo")


@pytest.fixture
def server(tmp_path):
    with inspected(tmp_path, solo) as server:
        server.lobby = server.app.state.lobby
        yield server


@pytest.fixture
def phone(server, call):
    """`phone(tab)` opens the game on the device of that name, and returns its seat."""
    devices = {}

    def open_game(tab, **hello):
        welcome = call(server.url).hello(tab=tab, device=devices.get(tab, ""), **hello)
        devices[tab] = welcome.device
        return server.call(server.lobby.seats.get, SeatToken.parse(welcome.seat).key)

    return open_game


def place(seat):
    return {"room": seat.live.id, "seat": seat.number}


def test_a_failed_handlers_error_and_recording_outlast_later_saves(server, phone):
    seat = phone("a")
    server.call(seat.live.receive, seat.number, TouchStart(1, 20, 20))
    for _ in range(2):
        server.call(server.lobby.reload, solo)
        phone("a")
    with connect(server.inspector) as page:
        [error] = hear(page, "crash")["errors"]
        order(page, "save_crash")
        [notice] = hear(page, "notices")
    assert (error["tag"], error["title"][:14]) == ("typo", "AttributeError")
    assert "test_inspector_reloads.py:" in error["where"]
    assert '"typo"' in Path(notice.removeprefix("Saved ")).read_text("utf-8")


def test_a_failed_setups_error_and_recording_are_kept(server, phone):
    server.call(server.lobby.reload, Game(broken_setup, name="solo"))
    with connect(server.url + "ws") as player:
        screen = {"width": 360, "height": 640}
        player.send(json.dumps({"t": "Hello", "version": VERSION, "screen": screen}))
        assert b"no such level" in player.recv(10)
    server.call(server.lobby.reload, solo)
    phone("a")
    with connect(server.inspector) as page:
        [error] = hear(page, "crash")["errors"]
        order(page, "save_crash")
        [notice] = hear(page, "notices")
    assert "KeyError: 'no such level'" in error["trace"]
    assert '"Join"' in Path(notice.removeprefix("Saved ")).read_text("utf-8")


def test_the_room_that_failed_last_is_kept_whichever_closes_last(server, phone):
    seats = [phone("a"), phone("b")]
    for seat in reversed(seats):
        server.call(seat.live.receive, seat.number, TouchStart(1, 20, 20))
    server.call(server.lobby.reload, solo)
    with connect(server.inspector) as page:
        assert hear(page, "crash")["room"] == seats[0].live.id


@pytest.mark.parametrize("returning", ["ab", "ba"])
def test_a_save_keeps_the_phone_and_the_settings(server, phone, returning):
    chosen, _ = phone("a"), phone("b")
    with connect(server.inspector) as page:
        order(page, "watch", **place(chosen))
        order(page, "latency", milliseconds=120)
        order(page, "frame_events", on=True)
        order(page, "freeze")
        before = hear(page, "controls", lambda controls: controls["frozen"])
        server.call(server.lobby.reload, solo)
        hear(page, "awaited")
        seats = {tab: phone(tab) for tab in returning}
        assert (seats["a"].live.room.frozen, seats["b"].live.room.frozen) == (True, False)
        news = next(n for m in page if isinstance(m, str) and (n := json.loads(m)).get("watching"))
        assert (news["watching"], news["controls"]) == (place(seats["a"]), before)
    until(server, lambda: not seats["a"].live.room.frozen)


def test_another_phone_is_shown_only_until_the_awaited_one_returns(server, phone, monkeypatch):
    monkeypatch.setattr(viewer, "PATIENCE_SECONDS", 0)
    phone("a")
    with connect(server.inspector) as page:
        hear(page, "watching")
        server.call(server.lobby.reload, solo)
        for tab in "ba":
            seat = phone(tab)
            assert hear(page, "watching") == place(seat)


def test_each_player_of_a_shared_room_gets_their_latency_back(server, phone):
    shared = Game(setup, name="solo", max_players=2)
    server.call(server.lobby.reload, shared)
    first = phone("a")
    second = phone("b", room=first.live.code)
    with connect(server.inspector) as page:
        for seat, milliseconds in ((second, 10), (first, 20)):
            order(page, "watch", **place(seat))
            order(page, "latency", milliseconds=milliseconds)
        hear(page, "controls", lambda controls: controls["latency"] == 20)
        server.call(server.lobby.reload, shared)
        phone("a", seat=first.token)
        again = phone("b", seat=second.token)
        order(page, "watch", **place(again))
        hear(page, "controls", lambda controls: controls["latency"] == 10)
        assert again.intercept is not None
