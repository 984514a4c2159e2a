"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

PORT = 8000

GamePath = Annotated[
    Path, Argument(metavar="GAME", help="A .py file that defines `game`, a main.lua, or a folder.")
]
Address = Annotated[
    str | None, Option("--host", help="The address to listen on. By default, loopback only.")
]
Port = Annotated[int, Option(min=0, max=65535, help="The port to listen on; 0 takes a free one.")]
Lan = Annotated[
    bool, Option("--lan", help="Let in phones on this network, and print a QR code for them.")
]
Data = Annotated[
    Path | None, Option(metavar="DIR", help="Where saves, recordings and reports are kept.")
]
Certificate = Annotated[
    Path | None,
    Option("--tls-cert", exists=True, dir_okay=False, help="Serve HTTPS with this PEM chain."),
]
Key = Annotated[
    Path | None,
    Option("--tls-key", exists=True, dir_okay=False, help="Its key, if that is a separate file."),
]
Record = Annotated[
    bool, Option("--record", help="Save a recording of every room, in DIR/recordings.")
]
DrainSeconds = Annotated[
    float, Option(min=0, help="How long running games get to finish when a process is drained.")
]
