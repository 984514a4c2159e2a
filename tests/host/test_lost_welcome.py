"""A page that gives up before its welcome comes, as during a slow setup, still has one seat."""

import pytest

from tests.calling import until
from tests.host import tally
from tickwire import Game
from tickwire.protocol import VERSION


@pytest.fixture
def server(site):
    return site(Game(tally.setup, canvas=(360, 640), max_players=3))


def give_up(server, call, **hello):
    """Say hello, and hang up with nothing read."""
    caller = call(server.url)
    caller.send("Hello", version=VERSION, screen={"width": 360, "height": 640}, **hello)
    until(lambda: server.app.state.lobby.seats)
    caller.close()
    [seat] = server.app.state.lobby.seats.values()
    return until(lambda: seat.secret) and seat.token


def test_the_same_tab_is_given_the_seat_that_it_never_heard_of(server, call, seated):
    token = give_up(server, call, tab="mine")
    assert seated(server.url, tab="mine").welcome.seat == token
    assert len(server.app.state.lobby.rooms) == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"tab": "mine"}, {"tab": "other"}),
        ({}, {}),
        ({"tab": "a"}, {"tab": "a", "device": "d" * 22}),
    ],
    ids=["another tab", "no name", "another device"],
)
def test_nobody_else_is_given_it(server, call, seated, first, second):
    token = give_up(server, call, **first)
    assert seated(server.url, **second).welcome.seat != token


def test_a_tab_that_has_played_and_forgotten_its_seat_starts_afresh(server, seated):
    first = seated(server.url, tab="mine")
    [seat] = server.app.state.lobby.seats.values()
    until(lambda: seat.heard)
    first.close()
    assert seated(server.url, tab="mine").welcome.seat != seat.token
