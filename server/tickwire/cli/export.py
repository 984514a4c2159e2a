"""`tickwire export`."""

import html
import re
from pathlib import Path
from typing import Annotated
from zipfile import ZIP_DEFLATED, ZipFile

import typer

from tickwire.errors import TickwireError

_SERVER_TAG = '<meta name="tickwire-server" content="{}" />'


def export(
    server: Annotated[
        str, typer.Argument(help="Where the game is served, as in https://game.example.com.")
    ],
    out: Annotated[Path, typer.Argument(help="A folder or a .zip file to write.")] = Path(
        "client.zip"
    ),
) -> None:
    """Write the client as static files for a portal, pointed at your server."""
    if not re.fullmatch(r"https?://[^/?#@\s]+(/[^?#\s]*)?", server, re.IGNORECASE):
        raise TickwireError(f"A server's address looks like https://example.com, not {server!r}.")
    files = _client(server)
    try:
        (_write_zip if out.suffix.lower() == ".zip" else _write_folder)(out, files)
    except OSError as error:
        raise TickwireError(f"{out} cannot be written: {error.strerror}.") from None
    typer.echo(f"Wrote {len(files)} files to {out}.")
    typer.echo("Allow the site that will host them: tickwire serve GAME --origin https://SITE")
    if server.lower().startswith("http:"):
        typer.echo("A page on an HTTPS site cannot connect to an http:// server.", err=True)


def _client(server: str) -> dict[str, bytes]:
    from tickwire.host.bundle import without_comments
    from tickwire.host.files import client_files

    files = {name: path.read_bytes() for name, path in sorted(client_files().items())}
    files |= {
        n: without_comments(c.decode()).encode() for n, c in files.items() if n.endswith(".js")
    }
    blank, pointed = (_SERVER_TAG.format(html.escape(url)).encode() for url in ("", server))
    files["index.html"] = files["index.html"].replace(blank, pointed)
    return files


def _write_zip(out: Path, files: dict[str, bytes]) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def _write_folder(out: Path, files: dict[str, bytes]) -> None:
    page = out / "index.html"
    exported = page.is_file() and b'name="tickwire-server"' in page.read_bytes()
    if not exported and any((out / name).exists() for name in files):
        raise TickwireError(f"{out} holds files that this would replace. Name an empty folder.")
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
