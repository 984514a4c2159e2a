import json
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from tests.devtools.inspected import connect, first_room, game, hear, inspected, order, until
from tickwire import devtools
from tickwire.devtools.agents import name_device
from tickwire.devtools.inspector.lag import Lag
from tickwire.host import create_app
from tickwire.protocol import VERSION
from tickwire.protocol.client import TouchEnd, TouchStart


@pytest.fixture
def server(tmp_path):
    with inspected(tmp_path) as server:
        yield server


@pytest.fixture
def live(server):
    """The room of one connected player."""
    with connect(server.url + "ws") as player:
        screen = {"width": 360, "height": 640}
        player.send(json.dumps({"t": "Hello", "version": VERSION, "screen": screen}))
        player.recv(10)
        yield first_room(server)


def inspector_calls_while_playing(server, live):
    """How many functions of the inspector's a tap and ten frames run."""
    files = []

    def play():
        sys.setprofile(lambda frame, event, arg: files.append(frame.f_code.co_filename))
        try:
            live.receive(1, TouchStart(1, 200, 400))
            live.receive(1, TouchEnd(1, 200, 400))
            for _ in range(10):
                live.step(1 / 60)
        finally:
            sys.setprofile(None)

    server.call(play)
    return sum(file.startswith(str(Path(devtools.__file__).parent)) for file in files)


def test_none_of_it_runs_before_it_is_opened_or_after_it_is_closed(server, live):
    assert inspector_calls_while_playing(server, live) == 0
    with connect(server.inspector) as page:
        hear(page, "watching")
        order(page, "latency", milliseconds=100)
        hear(page, "controls", lambda controls: controls["latency"])
        assert inspector_calls_while_playing(server, live) > 0
        order(page, "freeze")
        hear(page, "controls", lambda controls: controls["frozen"])
    until(server, lambda: not live.room.frozen)
    assert inspector_calls_while_playing(server, live) == 0


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=%C3%A9"])
def test_it_is_closed_without_its_token(server, query):
    response = httpx.get(f"{server.url}inspector/{query}", trust_env=False)
    assert response.status_code == 403
    assert "the terminal printed" in response.text
    with pytest.raises(InvalidStatus, match="403"), connect(f"{server.url}inspector/ws{query}"):
        pass


def test_it_is_closed_to_another_sites_page(server):
    with pytest.raises(InvalidStatus), connect(server.inspector, origin="http://other.example"):
        pass


def test_it_cannot_be_attached_in_production(tmp_path):
    with pytest.raises(ValueError, match="development=True"):
        devtools.attach_inspector(create_app(game, data=tmp_path), recordings=tmp_path)


@pytest.mark.parametrize(
    "message",
    ["{", b"\0", '{"action": "erase"}', '{"action": "latency", "milliseconds": 9999}', '{"é": 1}'],
)
def test_a_malformed_order_closes_that_page_and_harms_no_room(server, live, message):
    with connect(server.inspector) as page:
        page.send(message)
        with pytest.raises(ConnectionClosedError, match="Malformed order"):
            hear(page, "nothing")
    assert live.room.players[1].connected


def test_orders_about_what_has_gone_do_nothing(server, live):
    with connect(server.inspector) as page:
        hear(page, "watching")
        order(page, "cancel", pointer=7)
        order(page, "watch", room=99, seat=99)
        assert hear(page, "watching") == {"room": live.id, "seat": 1}
    assert not live.closed


def test_a_subscriber_that_was_retired_before_it_opened_is_listed(server, live):
    server.call(live.room.engine.on_update.add, "broken", lambda: 1 / 0)
    server.call(live.step, 1 / 60)
    with connect(server.inspector) as page:
        [retired] = hear(page, "retired")
    assert (retired["event"], retired["tag"]) == ("on_update", "broken")
    assert "test_inspector.py:" in retired["where"]
    assert "ZeroDivisionError" in retired["trace"]


def test_one_page_closing_leaves_the_other_its_pause_and_its_timeline(server, live):
    with connect(server.inspector) as staying:
        hear(staying, "watching")
        order(staying, "freeze")
        with connect(server.inspector) as leaving:
            hear(leaving, "controls", lambda controls: controls["frozen"])
        server.call(live.receive, 1, TouchStart(1, 200, 400))
        assert hear(staying, "calls")[-1]["arguments"] == "0, 200, 400"
        assert live.room.frozen


def test_a_recording_that_cannot_be_written_says_why(server, live, tmp_path):
    (tmp_path / "recordings").write_text("A file is in the way.")
    with connect(server.inspector) as page:
        hear(page, "watching")
        order(page, "save")
        assert "The recording was not saved" in hear(page, "notices")[0]


def test_added_latency_holds_frames_back_and_keeps_their_order(server):
    sent = []
    seat = SimpleNamespace(outlet=SimpleNamespace(send=sent.append), intercept=None)

    def send_two():
        lag = Lag(seat)
        for lag.milliseconds, data in ((20, b"first"), (0, b"second")):
            seat.intercept(data)
        return sent.copy()

    assert server.call(send_two) == []
    until(server, lambda: len(sent) == 2)
    assert sent == [b"first", b"second"]


@pytest.mark.parametrize(
    ("agent", "name"),
    [
        ("Mozilla/5.0 (iPhone; CPU iPhone OS like Mac OS X) CriOS/1 Safari/6", "iPhone, Chrome"),
        ("(Linux; Android 14) SamsungBrowser/2 Chrome/1 Safari/5", "Android, Samsung Internet"),
        ("<script>", "Unknown device"),
    ],
)
def test_a_device_is_named_from_its_browser(agent, name):
    assert name_device(agent) == name
