"""The engine by itself: calling an event, and how its costs grow."""

import gc
import importlib
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from math import cos, sin

from benchmarks import peers
from benchmarks.figures import Figure, interleave, seconds_each
from benchmarks.games.orbit import OBJECTS, RADIANS, STRIDE, orbit
from tickwire import Button, Engine, Event, Game, Room
from tickwire.protocol import client, driver

Action = Callable[[], object]


def delegates(quick: bool) -> Iterator[Figure]:
    sys.path.append(str(peers.delegates()))
    for count in (1, 10, 100):
        times = (20_000 if quick else 100_000) // (count + 4)
        runs = {name: partial(seconds_each, call, times) for name, call in _callers(count).items()}
        got = {name: [s * 1e9 for s in each] for name, each in interleave(7, runs).items()}
        targets = {"pyee": 1.0, "blinker": 1.0} | ({"bare loop": 1.3} if count == 100 else {})
        for other, target in targets.items():
            yield Figure(f"Event.call to {count}", "ns", got["ours"], other, got[other], target)


def _callers(count: int) -> dict[str, Action]:
    """Ways to give a touch's three numbers to this many handlers."""
    event = Event[int, float, float]()
    emitter = importlib.import_module("pyee").EventEmitter()
    signal = importlib.import_module("blinker").Signal()
    handlers: list[Callable[..., None]] = [lambda pointer, x, y: None for _ in range(count)]
    for number, handler in enumerate(handlers):
        event.add(str(number), handler)
        emitter.on("touch", handler)
        signal.connect(handler)

    def bare() -> None:
        for handler in handlers:
            handler(1, 2.0, 3.0)

    return {
        "ours": lambda: event.call(1, 2.0, 3.0),
        "bare loop": bare,
        "pyee": lambda: emitter.emit("touch", 1, 2.0, 3.0),
        "blinker": lambda: signal.send(1, x=2.0, y=3.0),
    }


def overhead(quick: bool) -> Iterator[Figure]:
    ticks = {"room": _ticker(orbit), "plain": _plain_orbit()}
    runs = {
        name: partial(seconds_each, tick, 200 if quick else 2000) for name, tick in ticks.items()
    }
    room, plain = ([s * 1e6 for s in each] for each in interleave(11, runs).values())
    yield Figure("`Room.step` and `drain`", "µs", room, "its loop on plain objects", plain, 2.5)


class _Plain:
    x = y = rotation = 0.0


def _plain_orbit() -> Action:
    things, tick = [_Plain() for _ in range(OBJECTS)], 0

    def update() -> None:
        nonlocal tick
        tick += 1
        for i in range(0, OBJECTS, STRIDE):
            thing, degrees = things[i], (tick + i) % 360
            angle = degrees * RADIANS
            thing.x, thing.y = 400 + 300 * cos(angle), 300 + 200 * sin(angle)
            thing.rotation = degrees

    return update


def growth(quick: bool) -> Iterator[Figure]:
    builders: dict[str, tuple[Callable[[int], Action], int]] = {
        "objects": (lambda n: _ticker(partial(orbit, objects=n)), 200),
        "subscribers": (lambda n: _ticker(partial(_subscribers, count=n)), 200),
        "widgets": (lambda n: _ticker(partial(_buttons, count=n), tapping=True), 50),
        "rooms": (_many_rooms, 5),
    }
    for what, (build, small) in builders.items():
        build(small)()  # Loads whatever is loaded on first use.
        built = {n: _weigh(build, n) for n in (small, 10 * small)}
        runs = {
            str(n): partial(seconds_each, tick, 20 if quick else 100)
            for n, (tick, _) in built.items()
        }
        few, many = ([s * 1e6 for s in each] for each in interleave(5, runs).values())
        yield Figure(f"Tick with {10 * small:,} {what}", "µs", many, f"{small} {what}", few, 12)
        light, heavy = ([kilobytes] for _, kilobytes in built.values())
        yield Figure(f"Memory of {10 * small:,} {what}", "KB", heavy, f"{small} {what}", light, 12)


def _weigh(build: Callable[[int], Action], count: int) -> tuple[Action, float]:
    tracemalloc.start()
    tick = build(count)
    tick()
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return tick, size / 1024


def _ticker(setup: Callable[[Engine], None], *, tapping: bool = False) -> Action:
    room = Room(Game(setup))
    room.receive(1, driver.Join())
    frames = ticks = 0

    def tick() -> None:
        nonlocal frames, ticks
        if tapping:
            room.receive(1, client.TouchStart(1, 5, 5))
            room.receive(1, client.TouchEnd(1, 5, 5))
        room.step(1 / 60)
        frames, ticks = frames + len(room.drain()), ticks + 1
        if ticks % 6 == 0:  # A page confirms ten times a second.
            room.receive(1, client.Ack(frames))

    return tick


def _many_rooms(count: int) -> Action:
    ticks = [_ticker(orbit) for _ in range(count)]
    return lambda: [tick() for tick in ticks]


def _subscribers(engine: Engine, count: int) -> None:
    for number in range(count):
        engine.on_update.add(str(number), lambda: None)


def _buttons(engine: Engine, count: int) -> None:
    for number in range(count):
        Button(engine.scene, "Go", position=(number % 25 * 40, number // 25 * 20), size=(38, 18))
