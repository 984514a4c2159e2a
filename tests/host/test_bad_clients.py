"""Whatever a client sends, only its own connection pays, and its fingers are cancelled."""

import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.host.tally import game
from tickwire import Limits
from tickwire.protocol.server import Goodbye


@pytest.mark.parametrize(
    ("data", "reason", "cause"),
    [
        (b"\xff\x00", "malformed", "JSON"),
        ('{"t": "Join"}', "malformed", "Join"),
        ('{"t": "Answer", "topic": "purchase"}', "malformed", "Answer"),
        ('{"t": "TouchEnd", "id": 1, "x": NaN, "y": 0}', "malformed", "JSON"),
        ('{"t": "TouchEnd", "id": 1, "x": 1e999, "y": 0}', "malformed", "$.x"),
        ('{"t": "Hello", "version": 1}', "malformed", "hello once"),
        (json.dumps({"t": "Note", "topic": "a", "body": "x" * 17000}), "oversized", "16,384"),
    ],
    ids=["bytes", "join", "answer", "nan", "infinite", "hello", "oversized"],
)
def test_a_bad_message_ends_that_connection_with_its_reason(site, seated, data, reason, cause):
    server = site(game)
    friend = seated(server.url)
    rogue = seated(server.url, room=friend.welcome.room)
    friend.touch()
    rogue.touch()
    rogue.socket.send(data)
    goodbye = rogue.expect(Goodbye)
    assert goodbye.reason == reason
    assert cause in goodbye.message
    friend.see("starts=2; ends=0; cancels=1; joins=2; drops=1;")
    friend.send("TouchEnd", id=1, x=0, y=0)
    friend.see("ends=1; cancels=1;")


def test_input_out_of_order_is_ignored(site, seated):
    caller = seated(site(game).url)
    caller.send("TouchEnd", id=7, x=0, y=0, seq=1)
    caller.send("TouchMove", points=[[7, 0, 0]], seq=2)
    caller.send("TouchStart", id=1, x=0, y=0, seq=9)
    caller.send("TouchStart", id=2, x=0, y=0, seq=8)
    caller.send("Ack", frame=10**9)
    caller.send("TouchEnd", id=1, x=0, y=0, seq=10)
    caller.see("starts=1; ends=1; cancels=0;")


def test_a_flood_is_cut_off(site, seated):
    caller = seated(site(game, limits=Limits(messages_per_second=20)).url)
    with suppress(ConnectionClosed):
        for _ in range(2000):
            caller.send("Ack", frame=0)
    assert caller.expect(Goodbye).message == "A connection may send 20 messages a second."


def test_fingers_past_the_limit_never_start(site, seated):
    caller = seated(site(game).url)
    for finger in range(40):
        caller.touch(finger)
    caller.send("TouchCancel")
    caller.see("starts=16; ends=0; cancels=16;")


def test_a_connection_must_open_with_a_hello_of_this_version(site, call):
    server = site(game)
    rude = call(server.url)
    rude.touch()
    assert rude.expect(Goodbye).reason == "malformed"
    stale = call(server.url).hello(version=99)
    assert (stale.reason, stale.then) == ("version", "reload")
    assert not server.app.state.host.rooms


def test_a_page_of_another_site_is_refused_unless_it_is_listed(site, call):
    server = site(game, origins=["https://portal.example/"])
    assert call(server.url, origin=server.url.rstrip("/")).hello().seat
    assert call(server.url, origin="https://portal.example").hello().seat
    for origin in ("https://portal.example.evil.example", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            call(server.url, origin=origin)
