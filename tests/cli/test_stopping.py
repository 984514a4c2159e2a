"""Stopping, draining and backing up a server."""

import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.calling import PATIENCE, until
from tests.host import board
from tests.launching import command, postgres
from tickwire.host.live import device_id
from tickwire.protocol.server import Goodbye

BOARD = Path(board.__file__)


def tokens(caller):
    return {"device": caller.welcome.device, "seat": caller.welcome.seat}


def play_a_move(seated, url):
    first = seated(url)
    second = seated(url, room=first.welcome.room)
    second.touch()
    first.see("moves=1;")
    return first, second


def wait_until_stored(server):
    until(lambda: "tickwire_unsaved_players 0.0" in httpx.get(server.url + "metrics").text)


def test_a_room_survives_a_killed_server_and_so_does_a_backup_of_it(launch, site, seated, tmp_path):
    server = launch("serve", BOARD)
    first, second = play_a_move(seated, server.url)
    wait_until_stored(server)
    copy = tmp_path / "my bäckup.db"
    assert command("backup", copy, "--data", tmp_path / "data").returncode == 0
    server.stop(signal.SIGKILL)
    (tmp_path / "elsewhere").mkdir()
    shutil.move(copy, tmp_path / "elsewhere/tickwire.sqlite3")

    for folder in ("data", "elsewhere"):
        url = site(board.game, data=tmp_path / folder).url
        seated(url, **tokens(second)).see("index=1;")
        seated(url, **tokens(first)).see("restored=True; opened at 1;")


@pytest.mark.optin
def test_a_backup_of_postgresql_serves_as_sqlite(launch, site, seated, tmp_path):
    with postgres() as url:
        server = launch("serve", BOARD, "--database", url)
        _, second = play_a_move(seated, server.url)
        wait_until_stored(server)
        assert command("backup", tmp_path / "tickwire.sqlite3", "--database", url).returncode == 0
        server.stop()
    seated(site(board.game, data=tmp_path).url, **tokens(second)).see("opened at 1;")


@pytest.mark.parametrize(
    ("file", "data", "cause"),
    [
        ("copy", "typo", "There is no"),
        ("data/tickwire.sqlite3", "data", "a database that a server uses"),
        ("data/tickwire.sqlite3-wal", "data", "a database that a server uses"),
        ("missing/copy", "data", "cannot be written"),
        ("copy", "data", "not a database"),
    ],
)
def test_a_backup_that_fails_says_why_and_keeps_the_last_one(tmp_path, file, data, cause):
    from tickwire.host.backup import back_up
    from tickwire.host.storage import StorageError

    (tmp_path / "data").mkdir()
    (tmp_path / "data/tickwire.sqlite3").write_text("damaged " * 100)
    (tmp_path / "copy").write_text("the last one")
    with pytest.raises(StorageError, match=cause):
        back_up(tmp_path / data, "", tmp_path / file)
    assert (tmp_path / "copy").read_text() == "the last one"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy", "data"]


def test_a_backup_of_a_database_that_no_server_has_used_keeps_the_last_one(database, tmp_path):
    from tickwire.host.backup import back_up
    from tickwire.host.storage import StorageError

    (tmp_path / "copy").write_text("the last one")
    with pytest.raises(StorageError, match=r"Check (the|its) URL"):
        back_up(tmp_path, database, tmp_path / "copy")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the last one"]


def test_a_stop_waits_for_neither_jobs_nor_the_database_and_names_what_was_lost(
    launch, seated, tmp_path
):
    (tmp_path / "game.py").write_text("""
import threading
from tickwire import Game, Text
def setup(engine):
    for _ in range(10):
        engine.run_in_background(threading.Event().wait, None)
    engine.settings["gems"] = 5
    Text(engine.scene, "ready")
game = Game(setup, name="mine")
""")
    server = launch("serve", tmp_path / "game.py")
    url = server.url
    with closing(sqlite3.connect(tmp_path / "data/tickwire.sqlite3")) as rival:
        rival.execute("BEGIN EXCLUSIVE")
        caller = seated(url)
        caller.see("ready")
        assert server.stop() == 1
    assert f"mine, device {device_id(caller.welcome.device)}: 'gems'" in server.output
    assert "10 background jobs had not finished" in server.output


@pytest.mark.optin
def test_a_stop_does_not_wait_for_an_endless_on_shutdown(launch, seated, tmp_path):
    (tmp_path / "game.py").write_text("""
import threading
from tickwire import Game
game = Game(lambda engine: engine.on_shutdown.add("hang", threading.Event().wait), name="mine")
""")
    server = launch("serve", tmp_path / "game.py", "--handler-seconds", 1000)
    seated(server.url)
    assert server.stop() == 1
    assert "its saves are lost: mine room 1" in server.output


@pytest.mark.optin
def test_a_stop_does_not_wait_for_a_job_that_holds_pythons_lock(launch, seated, tmp_path):
    (tmp_path / "game.py").write_text("""
import re
from tickwire import Game
def runaway():
    re.match("(a+)+b", "a" * 60)
game = Game(lambda engine: engine.on_shutdown.add("job", lambda: engine.run_in_background(runaway)))
""")
    server = launch("serve", tmp_path / "game.py")
    seated(server.url)
    assert server.stop() == 1
    assert "in runaway" in server.output


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGUSR1")
def test_a_draining_server_takes_only_its_own_rooms_players_and_ends_after_them(
    launch, seated, call
):
    server = launch("serve", BOARD, "--silence-seconds", 1)
    first = seated(server.url)
    server.process.send_signal(signal.SIGUSR1)
    server.says("Draining")
    health = httpx.get(server.url + "healthz")
    assert (health.status_code, health.json()["status"]) == (503, "draining")
    refused = call(server.url).hello()
    assert (refused.reason, refused.then) == ("draining", "reconnect")
    friend = seated(server.url, room=first.welcome.room)
    friend.touch()
    friend.see("moves=1;")
    first.close()
    friend.close()
    assert server.process.wait(PATIENCE) == 0


def test_a_drain_ends_at_its_deadline(site, seated):
    server = site(board.game)
    host, caller = server.app.state.host, seated(server.url)
    server.run(host.drain(0.1))
    assert caller.welcome.room == host.rooms[1].code
    server.run(host.close())
    assert caller.expect(Goodbye).then == "reconnect"
