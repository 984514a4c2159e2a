"""Settings, from a game's write to the database and back."""

import sqlite3
from contextlib import closing

import pytest

from tests.calling import until
from tests.host.tally import game
from tickwire import Engine, Limits, TickwireError
from tickwire.host.host import RESTARTING


def stored(folder):
    with closing(sqlite3.connect(folder / "tickwire.sqlite3")) as database:
        return database.execute("SELECT device, key, value FROM tickwire_settings").fetchall()


def test_a_device_gets_its_own_settings_back_and_its_token_is_not_stored(site, seated, tmp_path):
    server = site(game, data=tmp_path)
    first = seated(server.url)
    first.touch()
    first.see("starts=1;")
    seated(server.url, device=first.welcome.device).see("saved=1;")
    seated(server.url).see("saved=0;")
    until(lambda: not server.app.state.host.storage.backlog)
    [(device, key, value)] = stored(tmp_path)
    assert (key, value) == ("taps", "1")
    assert first.welcome.device not in device


def test_a_guessable_device_token_is_replaced(site, seated):
    assert len(seated(site(game).url, device="1").welcome.device) >= 22


def test_play_goes_on_while_the_database_is_locked(site, seated, tmp_path):
    server = site(game, data=tmp_path)
    storage = server.app.state.host.storage
    storage.open()
    caller = seated(server.url)
    server.run(storage.flushed())
    with closing(sqlite3.connect(tmp_path / "tickwire.sqlite3")) as rival:
        rival.execute("BEGIN IMMEDIATE")
        for finger in range(1, 13):
            caller.touch(finger)
            caller.see(f"starts={finger};")
        assert storage.backlog == 1
    until(lambda: not storage.backlog)
    assert stored(tmp_path)[0][2] == "12"


def test_a_device_that_comes_back_gets_what_is_not_yet_stored(site, seated, tmp_path):
    server = site(game, data=tmp_path)
    host = server.app.state.host
    host.storage.open()
    first = seated(server.url)
    server.run(host.storage.flushed())
    with closing(sqlite3.connect(tmp_path / "tickwire.sqlite3")) as rival:
        rival.execute("BEGIN IMMEDIATE")
        first.touch()
        first.see("starts=1;")
        server.call(host.rooms[1].close, RESTARTING)
        server.run(host.sync.catch_up())
        # The game adds 100 as it shuts down.
        seated(server.url, device=first.welcome.device).see("saved=101;")


def test_each_type_of_value_comes_back_as_it_was(play):
    values = {"on": True, "n": 2**40, "x": 2.0, "name": "Zoë'); --\0", "blob": b"\0\xff"}
    player = play(game)
    player.engine.settings.update(values | {"gone": 1})
    player.step()
    del player.engine.settings["gone"]
    back = dict(player.revisit().engine.settings)
    assert {key: (value, type(value)) for key, value in back.items()} == {
        key: (value, type(value)) for key, value in values.items()
    }


def test_a_wrong_type_or_size_is_refused_by_name_and_changes_nothing():
    settings = Engine(limits=Limits(settings_bytes=100)).settings
    settings["best"] = "high"
    with pytest.raises(TypeError, match="'best'"):
        settings.get("best", 0)
    with pytest.raises(TypeError, match="'best'"):
        settings["best"] = [1]
    with pytest.raises((ValueError, TickwireError), match="100"):
        settings["best"] = "x" * 200
    assert dict(settings) == {"best": "high"}
