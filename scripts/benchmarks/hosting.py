"""What a room costs to host, and how soon it answers, beside Colyseus."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from statistics import quantiles

from benchmarks.figures import Figure, interleave
from benchmarks.servers import Sample, Side, Workload, sample


def _run(quick: bool, runs: Mapping[str, tuple[Side, Workload]]) -> dict[str, list[Sample]]:
    rounds, seconds = (1, 0.8) if quick else (5, 2.0)
    return interleave(rounds, {name: partial(sample, *run, seconds) for name, run in runs.items()})


def _both(quick: bool, load: Workload) -> dict[str, list[Sample]]:
    return _run(quick, {"Tickwire": ("python", load), "Colyseus": ("colyseus", load)})


def _compare(
    name: str,
    unit: str,
    samples: dict[str, list[Sample]],
    read: Callable[[Sample], float],
    target: float,
    ours: str = "Tickwire",
    theirs: str = "Colyseus",
) -> Figure:
    mine, other = ([read(one) for one in samples[side]] for side in (ours, theirs))
    return Figure(name, unit, mine, theirs, other, target)


def _cpu(one: Sample) -> float:
    return one.cpu_per_tick


def _filling_a_core(side: Side, load: Workload) -> tuple[Side, Workload]:
    """With fewer rooms a server is charged for waking up, and with far more, for confirmations
    of ticks that it had to skip. A room costs a little more in the trial than on a full core."""
    return side, replace(load, rooms=round(1.2e6 / 60 / sample(side, load, 1.0).cpu_per_tick))


def rooms(quick: bool) -> Iterator[Figure]:
    load, plain = Workload(rooms=40), Workload(rooms=40, accelerator=False)
    runs = {
        "Tickwire": _filling_a_core("python", load),
        "Colyseus": _filling_a_core("colyseus", load),
        "properties": _filling_a_core("python", replace(load, style="properties")),
        "Lua": _filling_a_core("lua", load),
        "plain": _filling_a_core("python", plain),
        "plain properties": _filling_a_core("python", replace(plain, style="properties")),
    }
    got = _run(quick, runs)
    for name, side, target in [
        ("CPU per room-tick, 200 objects, 50 moving by `set_pose`", "Tickwire", 1.0),
        ("The same, by `position` and `rotation`", "properties", 1.0),
        ("By `set_pose`, with no accelerator", "plain", 1.5),
        ("By `position` and `rotation`, with no accelerator", "plain properties", 1.5),
        ("The same game in Lua", "Lua", 1.8),
    ]:
        yield _compare(name, "µs", got, _cpu, target, side)
    yield _compare("Bytes per frame", "B", got, lambda s: s.bytes_per_frame, 0.6)
    yield _compare("Memory per room", "KB", got, lambda s: s.kilobytes_per_room, 1.0)


def batch(quick: bool) -> Iterator[Figure]:
    got = _both(quick, Workload(rooms=4, objects=5000, stride=1, style="batch"))
    yield _compare("CPU per tick, 5,000 moving sprites in a Batch", "µs", got, _cpu, 0.2)


def crowd(quick: bool) -> Iterator[Figure]:
    got = _both(quick, Workload(rooms=1, seats=32))
    yield _compare("CPU per tick, one room with 32 clients", "µs", got, _cpu, 1.0)


def latency(quick: bool) -> Iterator[Figure]:
    got = _both(quick, Workload(rooms=40, poke=True))
    for rank in (50, 99):

        def percentile(one: Sample, rank: int = rank) -> float:
            return quantiles(one.latencies, n=100)[rank - 1]

        yield _compare(f"Input to frame at 40 rooms, p{rank}", "ms", got, percentile, 1.1)


def waiting(quick: bool) -> Iterator[Figure]:
    count = 50 if quick else 200
    asleep = Workload(rooms=count, stride=0)
    empty = Workload(rooms=count, objects=0, stride=0, style="ticking")
    got = _run(quick, {"Tickwire": ("python", asleep), "ticking empty room": ("python", empty)})
    name, theirs = "CPU per second, a waiting room with a player", "ticking empty room"
    yield _compare(name, "µs", got, lambda s: s.cpu_share * 1e6 / count, 0.25, theirs=theirs)


def mix(quick: bool) -> Iterator[Figure]:
    count = 100 if quick else 400
    got = _both(quick, Workload(rooms=count, style="mix"))
    if any(one.cpu_share > 0.95 for samples in got.values() for one in samples):
        raise RuntimeError(f"{count} rooms filled the core, so ticks were skipped. Use fewer.")
    ours, theirs = ([count / one.cpu_share for one in samples] for samples in got.values())
    yield Figure("Rooms on one core, nine waiting to one moving", "rooms", ours, "Colyseus", theirs)


def still(quick: bool) -> Iterator[Figure]:
    count = 20 if quick else 60
    full, empty = (Workload(rooms=count, objects=n, stride=0, style="ticking") for n in (2000, 0))
    got = _run(quick, {"Tickwire": ("python", full), "empty room": ("python", empty)})
    yield _compare(
        "CPU per room-tick, 2,000 still objects",
        "µs",
        got,
        lambda s: s.cpu_share * 1e6 / 60 / count,
        1.2,
        theirs="empty room",
    )
    traffic = [s.bytes_per_frame * s.frames_per_second for s in got["Tickwire"]]
    yield Figure("Traffic of that still scene", "B/s", traffic)
