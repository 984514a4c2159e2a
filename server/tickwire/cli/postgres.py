"""A cluster's private PostgreSQL. It listens only on a socket file that no other user can reach."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from tickwire.cli.children import START_SECONDS, find, start_within
from tickwire.errors import TickwireError

_SOCKETS_LINE = 4  # of postmaster.pid, counted from 0


def start_postgres(stack: ExitStack, folder: Path, work: Path) -> str:
    """Run it on the files in `folder`, with its socket in `work`, and return its URL."""
    versions = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    initdb, postgres, is_ready = (
        find(name, "postgresql", versions) for name in ("initdb", "postgres", "pg_isready")
    )
    folder.mkdir(parents=True, exist_ok=True)
    files, sockets = str(folder.resolve()), str(work)
    options: dict[str, Any] = {"cwd": "/"}
    if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
        options["user"] = "postgres"
        for path in (files, sockets):
            shutil.chown(path, "postgres")
    if not (folder / "PG_VERSION").exists():
        create = [initdb, files, "--username=tickwire", "--auth=trust", "--encoding=UTF8"]
        made = subprocess.run(create, capture_output=True, text=True, **options)
        if made.returncode:
            raise TickwireError(f"{made.stderr.strip()}\nChoose another folder with --data.")
    serve = [postgres, "-D", files, "-k", sockets, "-h", "", "--log_min_messages=fatal"]
    server = start_within(stack, serve, **options)
    deadline = time.monotonic() + START_SECONDS
    while subprocess.call([is_ready, "-q", "-h", sockets, "-U", "tickwire", "-d", "postgres"]):
        if server.poll() is not None or time.monotonic() > deadline:
            raise TickwireError("PostgreSQL did not start. Any reason that it gave is above.")
        time.sleep(0.1)
    return _url(sockets)


def running_in(folder: Path) -> str:
    """The URL of the one that a cluster runs on `folder`, or "" if the folder has no database."""
    if not folder.is_dir():
        return ""
    try:
        lines = (folder / "postmaster.pid").read_text(encoding="utf-8").splitlines()
    except OSError as error:
        raise TickwireError(
            f"The PostgreSQL in {folder} cannot be reached: {error.strerror}. Run this as the "
            "cluster's user, while the cluster runs."
        ) from None
    return _url(lines[_SOCKETS_LINE])


def _url(sockets: str) -> str:
    return f"postgresql://tickwire@/postgres?host={sockets}"
