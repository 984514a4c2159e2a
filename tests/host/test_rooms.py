"""Codes, seats and the limits on rooms."""

from tests.calling import until
from tests.host.tally import game, setup
from tickwire import Game, Limits
from tickwire.protocol.server import Frame, Goodbye


def test_a_friend_joins_by_the_code_however_it_is_typed(site, seated):
    server = site(game)
    first = seated(server.url)
    code = first.welcome.room
    first.see(f"{server.url}?room={code}")
    assert seated(server.url, room=f" {code[:2]} {code[2:].lower()}").welcome.room == code
    assert seated(server.url).welcome.room != code
    first.see("joins=2;")


def test_a_solo_game_gives_each_visitor_a_room_whatever_code_they_bring(site, seated):
    server = site(Game(setup))
    callers = [seated(server.url, room="BCDFG") for _ in range(2)]
    assert [caller.welcome.room for caller in callers] == ["", ""]
    assert len(server.app.state.host.rooms) == 2


def test_a_private_layer_never_reaches_another_socket(site, seated):
    server = site(game)
    first = seated(server.url)
    second = seated(server.url, room=first.welcome.room)
    display = seated(server.url, room=first.welcome.room, display=True)
    second.touch()
    for caller in (first, second, display):
        caller.see("starts=1;")
    secrets = [[f"seat {n}".encode() in c.heard for n in (0, 1)] for c in (first, second, display)]
    assert secrets == [[True, False], [False, True], [False, False]]


def test_a_full_room_still_takes_a_display_up_to_the_servers_limit(site, seated, call):
    server = site(game, limits=Limits(players_per_room=5))
    code = seated(server.url).welcome.room
    for _ in range(3):
        seated(server.url, room=code)
    assert call(server.url).hello(room=code).message == f"Room {code} is full."
    seated(server.url, room=code, display=True)
    assert call(server.url).hello(room=code, display=True).reason == "room_full"


def test_guessing_codes_is_stopped_even_when_a_guess_is_right(site, seated, call):
    server = site(game)
    owner = seated(server.url).welcome
    reasons = [call(server.url).hello(room=f"AAAA{n}").reason for n in range(14)]
    assert reasons[:10] == ["no_room"] * 10
    assert "guessing" in reasons[10:]
    assert call(server.url).hello(room=owner.room).reason == "guessing"
    assert seated(server.url, room=owner.room, seat=owner.seat).welcome.seat == owner.seat


def test_many_players_at_one_address_all_start_again_after_a_restart(site, seated):
    server = site(game)
    code = seated(server.url).welcome.room
    for number in range(14):
        assert "has ended" in seated(server.url, room=f"AAAA{number}", seat="old").welcome.notice
    assert seated(server.url, room=code, seat="old").welcome.room != code


def test_a_seat_is_not_taken_without_its_token(site, seated):
    server = site(game)
    owner = seated(server.url)
    known = owner.welcome
    thief = seated(server.url, room=known.room, device=known.device, seat=known.seat[:-1])
    assert thief.welcome.seat != known.seat
    owner.see("joins=2; drops=0; resumes=0;")


def test_a_second_socket_takes_over_and_the_first_is_no_longer_heard(site, seated):
    server = site(game)
    old = seated(server.url)
    old.touch()
    old.see("starts=1;")
    new = seated(server.url, seat=old.welcome.seat)
    assert old.expect(Goodbye).reason == "replaced"
    old.close()
    new.touch()
    new.send("TouchEnd", id=1, x=0, y=0)
    new.see("starts=2; ends=1; cancels=1; joins=1;")
    assert b"leaves=1" not in new.heard


def test_the_longest_empty_room_makes_space_and_only_then_is_the_server_full(site, seated, call):
    server = site(game, limits=Limits(rooms=3))
    rooms = server.app.state.host.rooms
    callers = [seated(server.url) for _ in range(3)]
    assert call(server.url).hello().reason == "full"
    for number in (2, 1):
        callers[number - 1].close()
        until(lambda number=number: rooms[number].attendance.empty_since)
    seated(server.url)
    assert sorted(rooms) == [1, 3, 4]
    assert not seated(server.url, seat=callers[0].welcome.seat).welcome.notice


def test_an_expired_seat_is_explained(site, seated):
    server = site(game, limits=Limits(seat_seconds=0.05))
    first = seated(server.url)
    first.close()
    until(lambda: not server.app.state.host.rooms)
    again = seated(server.url, seat=first.welcome.seat, room=first.welcome.room)
    assert again.welcome.notice == "Your earlier game has ended, so this is a new one."


def test_a_page_whose_link_names_a_lost_room_keeps_the_one_it_was_given(site, seated):
    server = site(game)
    stale = {"room": "BCDFG"}
    given = seated(server.url, seat="from before a restart", **stale).welcome
    assert seated(server.url, seat=given.seat, **stale).welcome.seat == given.seat
    server.call(server.app.state.lobby.reload, game)
    assert seated(server.url, seat=given.seat, **stale).welcome.room == given.room


def test_a_room_with_nobody_connected_runs_no_frames(site, seated):
    server = site(game)
    gone, other = seated(server.url), seated(server.url)
    live = server.app.state.host.rooms[1]
    gone.close()
    until(lambda: live.attendance.empty_since)
    frames = live.room.engine.frame_count
    for _ in range(2):
        other.expect(Frame)
    assert live.room.engine.frame_count == frames
