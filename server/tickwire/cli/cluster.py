"""`tickwire cluster`."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from string import ascii_uppercase
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from tickwire.cli.listener import Listener
from tickwire.cli.options import PORT, Address, Data, GamePath, Lan, Port
from tickwire.errors import TickwireError

CONFIGURATION = Path(__file__).with_name("haproxy.cfg")

_LOOPBACK = "127.0.0.1"
_START_SECONDS = 60


def cluster(
    game: GamePath,
    processes: Annotated[int, typer.Option(min=1, max=26, help="SIGUSR1 adds one more.")] = 2,
    lan: Lan = False,
    host: Address = None,
    port: Port = PORT,
    data: Data = None,
    database: Annotated[
        str, typer.Option(metavar="URL", help="Use this PostgreSQL, and start none.")
    ] = "",
) -> None:
    """Serve a game from several processes on this machine, with HAProxy and PostgreSQL."""
    from tickwire.cli.serving import open_game
    from tickwire.host.storage import Storage

    if sys.platform == "win32":
        raise TickwireError("HAProxy does not run on Windows. Use WSL, or `tickwire serve`.")
    title = open_game(game).title
    listener = Listener(host, port, lan=lan)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        work = Path(stack.enter_context(TemporaryDirectory(prefix="tickwire-")))
        parts = _Cluster(stack, work, game, listener)
        parts.database = database or parts.start_postgres(Storage(data, "").folder / "postgres")
        Storage(None, parts.database).open().close()
        parts.grow(processes)
        listener.announce(f"{title} from {processes} processes")
        parts.supervise()


class _Cluster:
    """Child processes, which `stack` stops."""

    def __init__(self, stack: ExitStack, work: Path, game: Path, listener: Listener) -> None:
        self.database = ""
        self._stack, self._work, self._game, self._listener = stack, work, game, listener
        self._haproxy = _find("haproxy", "haproxy", ["/usr/sbin"])
        # The proxy and the database outlive the nodes, to take their goodbyes and last saves.
        self._after_nodes = stack.enter_context(ExitStack())
        self._proxy: subprocess.Popen[bytes] | None = None
        self._nodes: dict[str, tuple[int, subprocess.Popen[bytes]]] = {}

    def start_postgres(self, folder: Path) -> str:
        """Return its URL. It listens only on a socket file, which no other user can reach."""
        versions = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
        initdb, postgres, is_ready = (
            _find(name, "postgresql", versions) for name in ("initdb", "postgres", "pg_isready")
        )
        folder.mkdir(parents=True, exist_ok=True)
        files, sockets = str(folder.resolve()), str(self._work)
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
        server = _start(self._after_nodes, serve, **options)
        ask = [is_ready, "-q", "-h", sockets, "-U", "tickwire", "-d", "postgres"]
        _wait("PostgreSQL", server, lambda: not subprocess.call(ask))
        return f"postgresql://tickwire@/postgres?host={self._work}"

    def grow(self, count: int) -> None:
        """Start more nodes, and tell the proxy of them. Open connections stay as they are."""
        letters = [letter for letter in ascii_uppercase if letter not in self._nodes][:count]
        for letter in letters:
            with socket.create_server((_LOOPBACK, 0)) as free:
                port = free.getsockname()[1]
            command = [sys.executable, "-m", "tickwire", "serve", str(self._game), "--node", letter]
            command += ["--host", _LOOPBACK, "--port", str(port), "--trust-proxy", _LOOPBACK]
            settings = {"TICKWIRE_DATABASE": self.database, "TICKWIRE_LAN": "0"}
            if self._listener.lan_urls and "TICKWIRE_PUBLIC_URL" not in os.environ:
                settings["TICKWIRE_PUBLIC_URL"] = self._listener.lan_urls[0]
            self._nodes[letter] = port, _start(self._stack, command, env=os.environ | settings)
        for letter in letters:
            port, node = self._nodes[letter]
            _wait(f"Node {letter}", node, partial(_is_listening, port))
        self._configure_proxy()
        for letter in letters:
            port, node = self._nodes[letter]
            typer.echo(f"Node {letter} is process {node.pid}, on port {port}.")

    def supervise(self) -> None:
        """Until Ctrl+C or SIGTERM: add a node on SIGUSR1, and report any that ends."""
        wanted: list[int] = []
        signal.signal(signal.SIGUSR1, lambda number, frame: wanted.append(number))
        with suppress(KeyboardInterrupt):
            while self._proxy and self._proxy.poll() is None:
                time.sleep(0.2)
                for letter, (_, node) in list(self._nodes.items()):
                    if node.poll() is not None:
                        typer.echo(f"Node {letter} has ended. SIGUSR1 starts another.")
                        del self._nodes[letter]
                        self._configure_proxy()
                if wanted:
                    wanted.pop()
                    self.grow(1)
            raise TickwireError("HAProxy has ended. Its reason is above.")

    def _configure_proxy(self) -> None:
        inherited = self._listener.socket.fileno()
        text = re.sub(r"(?m)^    server .*\n", "", CONFIGURATION.read_text(encoding="utf-8"))
        text = re.sub(r"(?m)^    bind .*", f"    bind fd@{inherited}", text)
        text += "".join(f"    server {n} {_LOOPBACK}:{at}\n" for n, (at, _) in self._nodes.items())
        path = self._work / "haproxy.cfg"
        path.write_text(text, encoding="utf-8")
        if self._proxy is None:
            command = [self._haproxy, "-W", "-f", str(path)]
            self._proxy = _start(self._after_nodes, command, pass_fds=[inherited])
        else:
            self._proxy.send_signal(signal.SIGUSR2)


def _start(stack: ExitStack, command: list[str], **options: Any) -> subprocess.Popen[bytes]:
    # In a session of its own, Ctrl+C does not reach it out of turn.
    child = subprocess.Popen(command, start_new_session=True, **options)
    stack.callback(child.wait)
    stack.callback(child.terminate)
    return child


def _find(program: str, package: str, folders: list[str]) -> str:
    if found := shutil.which(program, path=os.pathsep.join([*os.get_exec_path(), *folders])):
        return found
    raise TickwireError(f"{program} was not found. Install it, as with: apt install {package}")


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((_LOOPBACK, port)) == 0


def _wait(name: str, process: subprocess.Popen[bytes], ready: Callable[[], bool]) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while not ready():
        if process.poll() is not None or time.monotonic() > deadline:
            raise TickwireError(f"{name} did not start. Any reason that it gave is above.")
        time.sleep(0.1)
