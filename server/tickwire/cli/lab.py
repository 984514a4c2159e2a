"""`tickwire lab`."""

from pathlib import Path
from typing import Annotated

import typer

from tickwire.cli.listener import Listener
from tickwire.cli.options import PORT, Address, Certificate, Data, Key, Lan, Port

_FAILED, _UNUSABLE = 1, 2
_COLORS = {"pass": "green", "fail": "red", "not_cancelled": "cyan", "incomplete": "yellow"}


def lab(
    check: Annotated[
        Path | None,
        typer.Option(metavar="REPORT", help="Judge a saved .json report again, and serve nothing."),
    ] = None,
    lan: Lan = False,
    host: Address = None,
    port: Port = PORT,
    data: Data = None,
    tls_cert: Certificate = None,
    tls_key: Key = None,
) -> None:
    """Test how a real device ends and cancels touches."""
    if check is not None:
        raise typer.Exit(_check(check))

    from tickwire.cli.serving import serve_until_stopped, start_logging
    from tickwire.devtools import attach_inspector, create_lab_app
    from tickwire.host import Host
    from tickwire.host.recordings import record_rooms

    start_logging("warning")
    listener = Listener(host, port, lan=lan, certificate=tls_cert, key=tls_key)
    shared = Host(data=data, development=True)
    reports, recordings = shared.storage.folder / "reports", record_rooms(shared, save_all=False)
    app = create_lab_app(shared, reports=reports)
    links = {
        "Reports": app.state.reports_path,
        "Inspector": attach_inspector(app, recordings=recordings),
    }

    def ready() -> None:
        listener.announce("Touch Lab", links=links)
        typer.echo(f"Reports are saved in {reports}.")
        if not lan and host is None:
            typer.echo("To let a phone in, start it again with --lan.")

    serve_until_stopped(app, listener, ready=ready)


def _check(path: Path) -> int:
    """Print each trial's verdict, and return the exit status."""
    from tickwire.devtools.lab.pages import describe_round_trip, summarise
    from tickwire.devtools.lab.report import ReportError, read
    from tickwire.devtools.lab.trials import LABELS, TRIALS

    try:
        report, problems = read(path)
    except ReportError as error:
        typer.echo(_printable(str(error)), err=True)
        return _UNUSABLE
    typer.secho(_printable(f"{report.device.name}, {report.saved}"), bold=True)
    typer.echo(f"Round trip: {describe_round_trip(report.round_trip)}\n")
    for trial, attempts in report.by_trial().items():
        for index, attempt in enumerate(attempts):
            title = "  tried again" if index else TRIALS[trial].title
            outcome = attempt.verdict.outcome
            label = typer.style(LABELS[outcome], fg=_COLORS.get(outcome))
            typer.echo(f"  {title:20}{label}. {attempt.verdict.reason}")
    typer.echo("\n" + ", ".join(words for _, words in summarise(report)))

    if not any(attempt.completed for attempt in report.attempts):
        problems.append(f"{path}: No trial was completed, so the report shows nothing.")
    for problem in problems:
        typer.echo(_printable(problem), err=True)
    return _UNUSABLE if problems else _FAILED if report.tally()["fail"] else 0


def _printable(text: str) -> str:
    """A report may come from anyone, and must not steer the terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)
