"""Rooms outlive the process."""

import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.calling import until
from tests.host import board
from tickwire import Game, Limits
from tickwire.protocol.driver import Leave
from tickwire.protocol.server import Goodbye, Welcome
from tickwire.replay import Recording, RecordingRoom, Replay


@pytest.fixture
def start(site, database):
    return lambda game=board.game, **options: site(game, database=database, **options)


def stop(server):
    server.run(server.app.state.host.close())


def stored(server):
    server.run(server.app.state.host.storage.flushed())


def tokens(caller):
    return {"device": caller.welcome.device, "seat": caller.welcome.seat}


def test_a_class_comes_back_to_its_room_and_indices_in_any_order(start, seated):
    server = start()
    teacher = seated(server.url)
    code = teacher.welcome.room
    pupils = [seated(server.url, room=code) for _ in range(12)]
    teacher.touch()
    teacher.see("restored=False; opened at 0;")
    teacher.see("moves=1;")
    stop(server)

    server = start()
    for index, pupil in reversed(list(enumerate(pupils, 1))):
        back = seated(server.url, room=code, **tokens(pupil))
        back.see(f"index={index}; id={index + 1};")
        assert (back.welcome.room, back.welcome.notice) == (code, "")
        assert back.welcome.seat != pupil.welcome.seat, "The page must see that the engine is new."
    seated(server.url, room=code).see("index=13; id=14;")
    back = seated(server.url, **tokens(teacher))
    back.see("index=0; id=1;")
    back.see("restored=True; opened at 1;")
    assert len(server.app.state.host.rooms) == 1


def test_pages_that_come_back_all_at_once_open_one_room(start, seated, call):
    server = start()
    first = seated(server.url)
    pages = [first, *(seated(server.url, room=first.welcome.room) for _ in range(4))]
    stop(server)
    server = start()
    callers = [call(server.url) for _ in pages]
    for caller, page in zip(callers, pages, strict=True):
        caller.send("Hello", version=1, **tokens(page))
    assert {caller.expect(Welcome).room for caller in callers} == {first.welcome.room}
    assert list(server.app.state.host.rooms) == [1]


def test_a_code_works_before_any_player_is_back_and_their_seats_are_kept(start, seated):
    server = start()
    first = seated(server.url)
    code = first.welcome.room
    stop(server)
    server = start()
    assert httpx.get(server.url + "join", params={"room": code.lower()}).status_code == 303
    seated(server.url, room=code).see("index=1;")
    new_tab = seated(server.url, room=code, device=first.welcome.device)
    new_tab.see("index=0;")
    stop(server)
    seated(start().url, **tokens(new_tab)).see("index=0;")


def test_a_locked_room_stays_locked_and_a_kicked_seat_stays_free(start, seated, call):
    server = start()
    first = seated(server.url)
    second = seated(server.url, room=first.welcome.room)
    server.call(lambda: server.app.state.host.rooms[1].room.engine.players[0].kick())
    second.touch(x=350)
    second.see("moves=1;")
    stop(server)
    server = start()
    assert call(server.url).hello(**tokens(first)).reason == "locked"
    seated(server.url, **tokens(second)).see("index=1;")


def test_returning_players_pass_an_address_that_is_locked_out(start, seated, call):
    server = start()
    first, other = seated(server.url), seated(server.url)
    stop(server)
    server = start()
    for number in range(11):
        call(server.url).hello(room=f"AAAA{number}")
    assert call(server.url).hello(room=first.welcome.room).reason == "guessing"
    assert not server.app.state.host.rooms
    seated(server.url, **tokens(first)).see("restored=True;")
    seated(server.url, room=other.welcome.room, device=other.welcome.device).see("restored=True;")


def test_a_class_whose_room_has_gone_does_not_lock_out_a_latecomer(start, seated):
    server = start()
    code = seated(server.url).welcome.room
    for _ in range(12):
        seated(server.url, room="AAAAA", seat="old")
    assert seated(server.url, room=code).welcome.room == code


def test_a_record_expires_and_is_removed(site, seated, tmp_path):
    server = site(board.game, data=tmp_path, limits=Limits(restore_seconds=1e-3))
    first = seated(server.url)
    first.touch()
    first.see("moves=1;")
    stop(server)
    server = site(board.game, data=tmp_path)
    assert "has ended" in seated(server.url, **tokens(first)).welcome.notice
    stop(server)
    with closing(sqlite3.connect(tmp_path / "tickwire.sqlite3")) as database:
        assert len(database.execute("SELECT * FROM tickwire_rooms").fetchall()) == 1
        assert not database.execute("SELECT * FROM tickwire_room_settings").fetchall()


def test_the_database_holds_no_token(site, seated, tmp_path):
    server = site(board.game, data=tmp_path)
    welcome = seated(server.url).welcome
    stop(server)
    contents = b"".join(file.read_bytes() for file in tmp_path.glob("tickwire.sqlite3*"))
    assert welcome.room.encode() in contents
    assert welcome.device.encode() not in contents
    assert welcome.seat[-20:].encode() not in contents


def test_a_room_that_has_ended_does_not_come_back(start, seated, call):
    server = start(limits=Limits(seat_seconds=0.05))
    first = seated(server.url)
    stored(server)
    first.close()
    until(lambda: not server.app.state.host.rooms)
    stop(server)
    assert call(start().url).hello(room=first.welcome.room).reason == "no_room"


def test_a_release_whose_setup_fails_loses_no_room(start, seated, call):
    server = start()
    first = seated(server.url)
    first.touch()
    first.see("moves=1;")
    stop(server)
    server = start(Game(lambda engine: 1 / 0, max_players=30, name="board"))
    assert call(server.url).hello(**tokens(first)).reason == "crashed"
    stop(server)
    seated(start().url, **tokens(first)).see("opened at 1;")


def test_a_game_for_one_comes_back_once_it_has_room_settings(start, seated):
    solo = Game(board.setup, name="solo")
    server = start(solo)
    played, untouched = seated(server.url), seated(server.url)
    played.touch()
    played.see("moves=1;")
    stop(server)
    server = start(solo)
    seated(server.url, **tokens(played)).see("restored=True; opened at 1;")
    assert "has ended" in seated(server.url, **tokens(untouched)).welcome.notice


def test_a_page_is_sent_on_to_the_process_that_runs_its_room(start, seated, call):
    home, other = start(node="A"), start(node="B")
    code = seated(home.url).welcome.room
    stored(home)
    stray = call(other.url)
    token = stray.hello(room=code).seat
    assert (token[:2], stray.expect(Goodbye).then) == ("A.", "reconnect")
    assert seated(home.url, room=code, seat=token).welcome.notice == ""
    assert not other.app.state.host.rooms


def test_a_process_that_was_given_up_lets_go_of_the_room_and_cannot_write(start, seated, call):
    home, other = start(node="A"), start(node="B")
    first = seated(home.url)
    engine = home.app.state.host.rooms[1].room.engine
    home.call(engine.on_shutdown.add, "spoil", lambda: engine.room.settings.update(moves=99))
    stored(home)
    back = call(other.url, "?node=A")
    assert back.hello(**tokens(first)).seat.startswith("B.")
    assert first.expect(Goodbye).reason == "moved"
    stop(home)
    stop(other)
    seated(start().url, **tokens(back)).see("restored=True; opened at 0;")


def test_a_restored_room_replays(start, seated):
    server = start()
    first = seated(server.url)
    second = seated(server.url, room=first.welcome.room)
    first.touch()
    first.see("moves=1;")
    stop(server)
    server = start()
    server.app.state.host.make_room = RecordingRoom
    back = seated(server.url, **tokens(second))
    back.touch()
    back.see("moves=2;")
    recording = Recording.parse(server.call(server.app.state.host.rooms[1].room.recording))
    room = RecordingRoom(board.game, **recording.options)
    Replay(recording, room).run()
    assert room.engine.room.restored
    assert room.engine.room.settings == {"moves": 2}


def test_lua_has_the_rooms_settings_and_knows_that_it_was_restored(start, seated, tmp_path):
    (tmp_path / "main.lua").write_text("""
        local scene = Scene()
        Engine.setScene(scene)
        RoomSettings.add("openings")
        local openings = Engine.roomSettings:getIntegerForKey("openings")
        Text(scene).text = ("%s %d;"):format(tostring(Engine.roomRestored), openings)
    """)
    server = start(tmp_path / "main.lua")
    first = seated(server.url)
    first.see("false 1;")
    stop(server)
    seated(start(tmp_path / "main.lua").url, **tokens(first)).see("true 2;")


def test_room_settings_work_in_a_played_game(play):
    player = play(board.game)
    player.tap(at=(10, 10))
    assert player.engine.room.settings == {"moves": 1}
    assert player.stranger().engine.room.settings == {}


def test_a_release_that_seats_fewer_keeps_only_the_seats_that_fit(start, seated):
    server = start()
    first = seated(server.url)
    second, _ = (seated(server.url, room=first.welcome.room) for _ in range(2))
    stop(server)
    server = start(Game(board.setup, max_players=2, name="board"))
    seated(server.url, **tokens(second)).see("index=1;")
    engine = server.app.state.host.rooms[1].room.engine
    assert server.call(lambda: [player.index for player in engine.players]) == [0, 1]


def test_a_player_whose_seat_has_gone_rejoins_an_open_room_past_the_limit_on_codes(start, seated):
    server = start()
    code = seated(server.url).welcome.room
    friend = seated(server.url, room=code)
    [live] = server.app.state.lobby.rooms
    server.call(live.receive, 2, Leave())
    for _ in range(12):
        seated(server.url, room="AAAAA", seat="old")
    assert seated(server.url, room=code, seat="made up").welcome.room != code
    assert seated(server.url, room=code, **tokens(friend)).welcome.room == code


def test_a_room_that_its_game_ends_as_it_is_restored_is_not_called_a_crash(start, seated):
    def setup(engine):
        if engine.room.restored:
            engine.on_player_joined.add("end", lambda player: player.kick())

    game = Game(setup, max_players=2, name="brief")
    server = start(game)
    first = seated(server.url)
    stop(server)
    assert "has ended" in seated(start(game).url, **tokens(first)).welcome.notice


def test_kicking_the_first_player_as_a_room_is_restored_keeps_it_for_the_rest(start, seated, call):
    def setup(engine):
        if engine.room.restored:
            engine.on_player_joined.add("ban", lambda player: player.index or player.kick("Out."))

    game = Game(setup, max_players=2, name="strict")
    server = start(game)
    first = seated(server.url)
    second = seated(server.url, room=first.welcome.room)
    stop(server)
    server = start(game)
    back = seated(server.url, **tokens(second)).welcome
    assert (back.room, back.notice) == (first.welcome.room, "")
    banned = call(server.url)
    banned.send("Hello", version=1, **tokens(first))
    assert banned.expect(Goodbye).message == "Out."
