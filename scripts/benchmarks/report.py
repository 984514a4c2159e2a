"""Runs groups of measurements, and prints them."""

import argparse
import json
import os
import platform
from collections.abc import Callable, Iterable
from dataclasses import asdict
from statistics import median

from benchmarks import (
    browser,
    core,
    finger,
    hosting,
    leaderboard,
    maps,
    particles,
    physics,
    pictures,
)
from benchmarks.figures import Figure

GROUPS: dict[str, Callable[[bool], Iterable[Figure]]] = {
    "rooms": hosting.rooms,
    "batch": hosting.batch,
    "crowd": hosting.crowd,
    "latency": hosting.latency,
    "waiting": hosting.waiting,
    "mix": hosting.mix,
    "overhead": core.overhead,
    "still": hosting.still,
    "delegates": core.delegates,
    "growth": core.growth,
    "physics": physics.measure,
    "maps": maps.measure,
    "particles": particles.measure,
    "leaderboard": leaderboard.measure,
    "browser": lambda quick: list(browser.measure(quick)),
    "pictures": lambda quick: list(pictures.measure(quick)),
    "finger": lambda quick: list(finger.measure(quick)),
}
_NOT_QUICK = ("still", "maps", "browser", "pictures", "finger")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("bench.py", epilog="For the load test: bench.py soak --help")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--quick", action="store_true", help="one short round of most groups")
    parser.add_argument("--json", action="store_true", help="print every sample as JSON")
    options = parser.parse_args(arguments)
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no group {', '.join(unknown)}; choose from {', '.join(GROUPS)}")
    names = options.groups or [n for n in GROUPS if not (options.quick and n in _NOT_QUICK)]
    figures = (figure for name in names for figure in GROUPS[name](options.quick))
    machine = f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}"

    if options.json:
        rows = [asdict(figure) | {"ratio": figure.ratio} for figure in figures]
        print(json.dumps({"machine": machine, "figures": rows}, indent=1))
        return
    print(f"{machine}. Medians, with the range of the rounds.\n")
    print("| Measure | Tickwire | Beside | Ratio | Target |\n|---|---|---|---|---|")
    for figure in figures:
        print(_row(figure), flush=True)


def _row(figure: Figure) -> str:
    cells = [figure.name, _spread(figure.ours, figure.unit), "", "", ""]
    if figure.theirs and figure.ratio is not None:
        cells[2:4] = (
            f"{figure.versus}: {_spread(figure.theirs, figure.unit)}",
            f"{figure.ratio:.2f}",
        )
        if figure.target is not None:
            cells[4] = f"{figure.target:g}: {'met' if figure.ratio <= figure.target else 'MISSED'}"
    return f"| {' | '.join(cells)} |"


def _spread(samples: list[float], unit: str) -> str:
    low, middle, high = (
        f"{n:,.0f}" if n >= 100 else f"{n:.3g}"
        for n in (min(samples), median(samples), max(samples))
    )
    return f"{middle} {unit}" + ("" if low == high else f" ({low} to {high})")
