"""Game code is trusted, but buggy."""

import asyncio
import sys
import threading

import pytest

from tests.host import tally
from tickwire import Game, Limits, Sprite
from tickwire.protocol.server import Frame, Goodbye, Problem

QUICK = Limits(handler_seconds=0.2)


def spin(*arguments):
    while True:
        pass


def spin_and_swallow(*arguments):
    while True:
        try:
            spin()
        except Exception:
            continue


def wait_and_swallow_everything(*arguments):
    while True:
        try:
            threading.Event().wait(0.01)
        except BaseException:
            continue


def with_handler(handler):
    def setup(engine):
        engine.on_touch_end.add("faulty", handler)
        tally.setup(engine)

    return Game(setup)


@pytest.mark.parametrize(
    "handler",
    [spin, spin_and_swallow, wait_and_swallow_everything, lambda *_: sys.exit(), lambda: 0],
)
def test_a_faulty_handler_is_retired_and_no_room_loses_anything(site, seated, caplog, handler):
    server = site(with_handler(lambda *args: handler(*args)), limits=QUICK)
    faulty, other = seated(server.url), seated(server.url)
    other.touch()
    for ends in (1, 2):
        faulty.touch()
        faulty.send("TouchEnd", id=1, x=0, y=0)
        other.touch(id=1 + ends)
        faulty.see(f"ends={ends};")
    other.see("starts=3; ends=0; cancels=0;")
    assert sum("'faulty'" in record.getMessage() for record in caplog.records) == 1


def test_no_handler_is_interrupted_while_a_debugger_is_attached(site, seated, caplog):
    def stop_at_a_breakpoint(*arguments):
        threading.Event().wait(0.3)
        finished.append(True)

    finished = []
    server = site(with_handler(stop_at_a_breakpoint), limits=Limits(handler_seconds=0.05))
    caller = seated(server.url)
    server.call(sys.settrace, lambda *_: None)
    caller.touch()
    caller.send("TouchEnd", id=1, x=0, y=0)
    caller.see("ends=1;")
    assert finished == [True]


def test_an_exception_that_passes_the_guard_ends_only_its_own_room(site, seated):
    def cancelled():
        raise asyncio.CancelledError

    def setup(engine):
        engine.on_touch_end.add("arm", lambda *_: engine.on_update.add("faulty", cancelled))
        tally.setup(engine)

    server = site(Game(setup))
    faulty, other = seated(server.url), seated(server.url)
    faulty.touch()
    faulty.send("TouchEnd", id=1, x=0, y=0)
    assert faulty.expect(Goodbye).reason == "crashed"
    other.touch()
    other.see("starts=1;")


def test_an_endless_setup_ends_its_room_and_not_the_server(site, call, seated):
    setups = [tally.setup, spin]
    server = site(Game(lambda engine: setups.pop()(engine)), limits=Limits(handler_seconds=0.1))
    assert call(server.url).hello().reason == "crashed"
    seated(server.url).expect(Frame)


def test_only_development_shows_the_cause_to_the_player(site, call, caplog):
    game = Game(lambda engine: Sprite(engine.scene, "hero.png"))
    goodbye = call(site(game).url).hello()
    assert isinstance(goodbye, Goodbye)
    assert "hero.png" not in goodbye.message
    assert "hero.png" in caplog.text

    author = call(site(game, development=True).url)
    author.send("Hello", version=1)
    problem = author.expect(Problem)
    assert "hero.png" in problem.title
    assert "test_faulty_games.py:" in problem.where


def test_an_author_whose_page_reconnects_still_sees_the_failure(site, seated):
    server = site(with_handler(lambda *touch: 1 / 0), development=True)
    author = seated(server.url)
    author.touch()
    author.send("TouchEnd", id=1, x=0, y=0)
    problem = author.expect(Problem)
    assert seated(server.url, seat=author.welcome.seat).expect(Problem) == problem


def test_a_misspelt_scene_is_shown_to_the_author(site, seated):
    def setup(engine):
        engine.scene_manager.register_scene("menu", print)
        engine.load_scene("mneu")

    problem = seated(site(Game(setup), development=True).url).expect(Problem)
    assert problem.title == "No scene is registered as 'mneu'. Did you mean 'menu'?"
    assert "test_faulty_games.py:" in problem.where
