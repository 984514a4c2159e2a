"""`tickwire shake`."""

import math
from pathlib import Path
from typing import Annotated

import typer

from tickwire.events.guard import FAILURES

_FINDINGS, _UNUSABLE = 1, 2


def shake(
    game: Annotated[Path, typer.Argument(help="A game's .py file, main.lua or folder.")],
    seconds: Annotated[float, typer.Option(help="About how long to search.")] = 10.0,
    trials: Annotated[
        int | None, typer.Option(min=1, help="Run exactly this many trials, however long it takes.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the game and the fingers.")] = 0,
    device: Annotated[
        str | None, typer.Option(help="Such as iphone. By default, a phone that suits the canvas.")
    ] = None,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where each finding's test and recording go.")
    ] = Path("test-results/shake"),
) -> None:
    """Play a game with no browser, interrupt its fingers, and report input that sticks."""
    from tickwire import testing
    from tickwire.host.problems import describe

    if not 0 < seconds < math.inf:
        raise typer.BadParameter("it must be a number above 0.", param_hint="--seconds")
    if device is not None and device not in testing.DEVICES:
        raise typer.BadParameter(f"use {', '.join(testing.DEVICES)}.", param_hint="--device")
    try:
        report = testing.shake(
            game, seconds=seconds, trials=trials, seed=seed, device=device, out=out, check=False
        )
    except FAILURES as error:
        typer.echo(describe(error), err=True)
        raise typer.Exit(_UNUSABLE) from None
    typer.echo(report)
    raise typer.Exit(_FINDINGS if report.findings else 0)
