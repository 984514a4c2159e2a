"""Saves that several tabs, rooms and processes hold at once."""

import signal
from collections import Counter
from contextlib import closing
from random import Random

import numpy
import pytest
import sqlalchemy as sql

from tests.calling import until
from tests.host import purse
from tickwire import Game, Limits
from tickwire.host.host import RESTARTING
from tickwire.host.live import device_id
from tickwire.host.storage import Batch, Storage
from tickwire.replicas.records import Scope

DEVICES = [letter * 22 for letter in "abc"]


class Tab:
    def __init__(self, caller, device):
        self.caller, self.device, self.done = caller, device, 0

    def press(self, key, number=0):
        self.caller.send("KeyDown", key=key, mods=number)
        self.caller.send("KeyUp", key=key)
        self._await()

    def write(self, slot, value):
        self.caller.touch(1, slot, value)
        self.caller.send("TouchCancel")
        self._await()

    def _await(self):
        self.done += 1
        self.caller.see(f"done={self.done};")


@pytest.fixture
def tab(seated):
    return lambda server, device=DEVICES[0]: Tab(seated(server.url, device=device), device)


@pytest.fixture
def store(database, cleanup):
    return cleanup.enter_context(closing(Storage(None, database))).open()


def saved(store, device=DEVICES[0]):
    return store.read_settings("purse", device and device_id(device))


def test_two_servers_that_each_add_twenty_times_both_end_at_forty(site, tab, database, store):
    tabs = [tab(site(purse.game, database=database)) for _ in range(2)]
    for _ in range(20):
        for each in tabs:
            each.press(purse.ADD)
    for each in tabs:
        each.caller.see("gems=40; total=40;")
    until(lambda: saved(store) == {"gems": "40"} and saved(store, "") == {"total": "40"})
    count = sql.text("SELECT count(*) FROM tickwire_settings")
    assert store.run(lambda db: db.scalar(count)) == 1


@pytest.mark.parametrize("servers", [1, 2])
def test_an_old_room_that_closes_does_not_lower_a_newer_best(site, tab, database, store, servers):
    sites = [site(purse.game, database=database) for _ in range(servers)]
    old = tab(sites[0])
    old.press(purse.REPORT)
    old.caller.close()
    new = tab(sites[-1])
    for _ in range(5):
        new.press(purse.REPORT)
    sites[-1].call(sites[-1].app.state.lobby.rooms[-1].close, RESTARTING)
    until(lambda: saved(store) == {"best": "5"})
    sites[0].run(sites[0].app.state.host.close())
    assert saved(store) == {"best": "5"}


def test_an_expiring_seat_saves_on_top_of_what_was_stored_meanwhile(site, tab, database, store):
    server = site(purse.game, database=database, limits=Limits(seat_seconds=0.2))
    old = tab(server)
    old.press(purse.ADD)
    store.write("other", Batch(1, {Scope("purse", device_id(old.device)): {"best": "100"}}))
    old.caller.close()
    until(lambda: not server.app.state.host.rooms and not server.app.state.host.storage.backlog)
    assert saved(store) == {"best": "100", "gems": "1"}


def test_a_batch_that_is_sent_again_is_added_once(store):
    for _ in range(2):
        store.write("server", Batch(1, {Scope("purse"): {"total": 5}}))
    assert saved(store, "") == {"total": "5"}


def test_a_server_that_missed_many_changes_reads_its_saves_afresh(site, tab, database, store):
    server = site(purse.game, database=database)
    page = tab(server)

    def store_while_the_loop_is_stalled():
        store.write("other", Batch(1, {Scope("purse"): {"total": 7}}))
        for number in range(2, 300):
            store.write("other", Batch(number, {Scope("elsewhere"): {"n": 1}}))

    server.call(store_while_the_loop_is_stalled)
    page.caller.see("total=7;")


def test_a_score_survives_a_kill_and_is_there_when_setup_runs(launch, tab, database, store):
    first = launch("serve", purse.__file__, "--database", database)
    player = tab(first)
    player.press(purse.SUBMIT, 9)
    player.press(purse.SUBMIT, 4)
    until(lambda: store.run(lambda db: db.scalar(sql.text("SELECT score FROM tickwire_scores"))))
    first.stop(signal.SIGKILL)
    caller = tab(launch("serve", purse.__file__, "--database", database), DEVICES[1]).caller
    caller.see("top=")
    assert "top=Zoë:9;".encode() in caller.heard


@pytest.mark.parametrize("seed", [1, 2])
def test_no_interleaving_over_two_processes_loses_a_save(launch, tab, database, store, seed):
    chance, gems, slots = Random(seed), Counter(), {}
    servers = [launch("serve", purse.__file__, "--database", database) for _ in range(2)]
    tabs = [[], []]
    for turn in range(1, 350):
        side, roll = chance.randrange(2), chance.random()
        if turn % 100 == 0:
            assert servers[side].stop() == 0
            servers[side], tabs[side] = launch("serve", purse.__file__, "--database", database), []
        elif not tabs[side] or roll < 0.12:
            tabs[side].append(tab(servers[side], chance.choice(DEVICES)))
        elif roll < 0.2:
            tabs[side].pop(chance.randrange(len(tabs[side]))).caller.close()
        elif roll < 0.3:
            caller = chance.choice(tabs[side]).caller
            for hidden in (True, False):
                caller.send("Visibility", hidden=hidden)
        elif roll < 0.55:
            # Each process has its own slots, so that the last write to one is known.
            page, slot = chance.choice(tabs[side]), 10 * side + chance.randrange(1, 4)
            page.write(slot, turn)
            slots[page.device, f"slot {slot}"] = str(turn)
        else:
            page = chance.choice(tabs[side])
            page.press(purse.ADD)
            gems[page.device] += 1
    for page in (*tabs[0], *tabs[1]):
        page.caller.see(f"gems={gems[page.device]}; total={gems.total()};")
    assert [server.stop() for server in servers] == [0, 0]
    stored = {(d, key): text for d in DEVICES for key, text in saved(store, d).items()}
    expected = slots | {(device, "gems"): str(count) for device, count in gems.items()}
    assert {place: text for place, text in stored.items() if place[1] != "best"} == expected
    assert saved(store, "") == {"total": str(gems.total())}


def test_names_and_numbers_of_numpys_types_are_stored_like_plain_ones(
    site, seated, database, store
):
    def setup(engine):
        name = numpy.str_("gems")
        engine.settings[name] = name
        engine.game_settings.add(name, numpy.float64(1.5))
        engine.leaderboard(name).submit(name, 7, name=name)

    seated(site(Game(setup, name="purse"), database=database).url, device=DEVICES[0])
    until(lambda: saved(store) == {"gems": '"gems"'} and saved(store, "") == {"gems": "1.5"})
    entries = sql.text("SELECT board, device, name, score FROM tickwire_scores")
    assert store.run(lambda db: db.execute(entries).all()) == [("gems", "gems", "gems", "7")]


def test_a_batch_that_can_never_be_stored_is_named_and_does_not_hold_up_later_ones(
    database, store, caplog
):
    scope = Scope("purse", device_id(DEVICES[0]))
    with closing(Storage(None, database)) as storage:
        storage.save(scope, {"half an emoji \ud83d": "1"})
        until(lambda: storage.lost)
        storage.save(scope, {"gems": "2"})
        until(lambda: saved(store) == {"gems": "2"})
    assert "These saves are lost" in caplog.text
