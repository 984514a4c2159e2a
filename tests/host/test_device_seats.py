"""A seat belongs to its device, whichever tab asks for it."""

import pytest

from tests.calling import until
from tests.host import tally
from tickwire import Game, Limits
from tickwire.protocol.server import Goodbye

DEVICE = "d" * 22


@pytest.fixture
def server(site):
    return site(Game(tally.setup, canvas=(360, 640), max_players=3))


@pytest.fixture
def code(server, seated):
    return seated(server.url).welcome.room


@pytest.fixture
def guest(server, code, seated):
    return seated(server.url, room=code, device=DEVICE, tab="first")


def engine_of(server):
    return server.app.state.lobby.rooms[0].room.engine


def test_a_new_tab_gets_the_dropped_seat_as_the_same_player(server, code, guest, seated):
    player = engine_of(server).players[1]
    guest.close()
    until(lambda: not player.connected)
    seated(server.url, room=code.lower(), device=DEVICE).see("joins=2; drops=1; resumes=1;")
    assert engine_of(server).players[1:] == (player,)
    assert DEVICE not in player.device_id


def test_a_new_tab_gets_a_silent_seat(site, seated):
    server = site(tally.game, stepped=True, limits=Limits(silence_seconds=0.5))
    first = seated(server.url, device=DEVICE)
    [live] = server.app.state.lobby.rooms

    async def fall_silent():
        for _ in range(6):
            live.step(0.1)

    first._closed.set()
    server.run(fall_silent())
    assert seated(server.url, room=live.code, device=DEVICE).welcome.seat == first.welcome.seat


def test_a_second_tab_is_another_player_until_it_continues_here(server, code, guest, seated):
    second = seated(server.url, room=code, device=DEVICE, tab="second")
    second.see("joins=3;")
    assert second.welcome.other_seat == code
    again = seated(server.url, room=code, device=DEVICE, seat=second.welcome.seat, take_over=True)
    again.see("leaves=1;")
    assert (again.welcome.seat, again.welcome.other_seat) == (guest.welcome.seat, "")
    assert guest.expect(Goodbye).reason == "replaced"


def test_in_a_full_room_a_new_tab_takes_over_and_the_old_one_cannot_take_it_back(
    server, code, guest, seated, call
):
    seated(server.url, room=code)
    guest.touch()
    guest.see("starts=1;")
    seated(server.url, room=code, device=DEVICE, tab="second").see("cancels=1; joins=3;")
    assert guest.expect(Goodbye).reason == "replaced"
    retry = call(server.url).hello(room=code, device=DEVICE, seat=guest.welcome.seat, tab="first")
    assert retry.reason == "replaced"


def test_a_tab_that_continues_here_takes_back_its_own_seat_and_no_other(
    server, code, guest, seated
):
    bystander = seated(server.url, room=code, device=DEVICE, tab="second")
    own = {"room": code, "device": DEVICE, "seat": bystander.welcome.seat, "take_over": True}
    assert seated(server.url, **own, tab="third").welcome.seat == bystander.welcome.seat
    assert len(engine_of(server).players) == 3


def test_a_locked_room_admits_only_the_devices_that_have_seats(server, code, guest, call):
    engine_of(server).room.locked = True
    assert call(server.url).hello(room=code).reason == "locked"
    assert call(server.url).hello(room=code, device=DEVICE).seat == guest.welcome.seat


def test_a_player_kicked_while_offline_is_told_on_reconnecting(server, code, guest, call):
    player = engine_of(server).players[1]
    guest.close()
    until(lambda: not player.connected)
    server.call(player.kick, "<b>Too slow")
    until(
        lambda: all(s.token != guest.welcome.seat for s in [*server.app.state.lobby.seats.values()])
    )
    told = call(server.url).hello(room=code, device=DEVICE, seat=guest.welcome.seat)
    assert (told.reason, told.message) == ("kicked", "<b>Too slow")


def test_one_devices_reloads_never_evict_anothers_game(site, seated):
    server = site(Game(lambda engine: engine.scene), limits=Limits(rooms=5, rooms_per_device=2))
    rooms = server.app.state.host.rooms

    def visit(**hello):
        caller = seated(server.url, **hello)
        caller.close()
        until(lambda: all(live.attendance.empty_since for live in list(rooms.values())))
        return caller.welcome

    kept = visit()
    assert len({visit(device=DEVICE).seat for _ in range(10)}) == 10
    assert len(rooms) == 3
    assert visit(device=kept.device, seat=kept.seat).seat == kept.seat
