"""A room that always moves, and that a key makes into a bad neighbour."""

import re
import time

from tickwire import Circle, Engine, Game, Key
from tickwire.lua import eval_lua


def _work() -> None:
    until = time.perf_counter() + 0.03
    while time.perf_counter() < until:
        pass


def _run_away() -> None:
    while True:
        pass


def setup(engine: Engine) -> None:
    dot = Circle(engine.scene, 5)

    def spoil(key: int, repeat: bool, mods: int) -> None:
        if key == Key.S:
            engine.on_update.add("slow", _work)
        elif key == Key.L:
            for number in range(20):
                engine.on_update.add(f"runaway {number}", _run_away)
        elif key == Key.R:
            re.match("(a+)+$", "a" * 60 + "b")
        elif key == Key.P:
            eval_lua(engine, 'string.find(("a"):rep(60), ("a*"):rep(30) .. "b")')

    engine.on_update.add("move", lambda: setattr(dot, "x", engine.frame_count % 500))
    engine.on_key_down.add("spoil", spoil)


game = Game(setup)
