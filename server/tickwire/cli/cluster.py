"""`tickwire cluster`."""

import os
import re
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from tickwire.cli.children import find, start_within
from tickwire.cli.listener import Listener
from tickwire.cli.nodes import LOOPBACK, Nodes
from tickwire.cli.options import PORT, Address, Data, DrainSeconds, GamePath, Lan, Port
from tickwire.cli.postgres import start_postgres
from tickwire.errors import TickwireError

CONFIGURATION = Path(__file__).with_name("haproxy.cfg")

_TEND_SECONDS = 0.2
# HAProxy ignores a signal to reload that comes while it is starting or reloading.
_RELOAD_SECONDS = 1.0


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
    drain_seconds: DrainSeconds = 30.0,
) -> None:
    """Serve a game from several processes on this machine, with HAProxy and PostgreSQL.

    A process that dies is restarted. SIGHUP replaces them all, one at a time.
    """
    from tickwire.cli.serving import open_game
    from tickwire.host.storage import Storage

    if sys.platform == "win32":
        raise TickwireError("HAProxy does not run on Windows. Use WSL, or `tickwire serve`.")
    title = open_game(game).title
    listener = Listener(host, port, lan=lan)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The proxy and the database outlive the nodes, to take their goodbyes and last saves.
    with ExitStack() as stack:
        work = Path(stack.enter_context(TemporaryDirectory(prefix="tickwire-")))
        proxy = _Proxy(stack, work, listener)
        database = database or start_postgres(stack, Storage(data, "").folder / "postgres", work)
        Storage(None, database).open().close()
        command = [sys.executable, "-m", "tickwire", "serve", str(game), "--trust-proxy", LOOPBACK]
        command += ["--drain-seconds", str(drain_seconds)]
        environment = os.environ | {"TICKWIRE_DATABASE": database, "TICKWIRE_LAN": "0"}
        if listener.lan_urls:
            environment.setdefault("TICKWIRE_PUBLIC_URL", listener.lan_urls[0])
        nodes = Nodes(processes, command, environment, proxy.route)
        try:
            with suppress(KeyboardInterrupt):
                _supervise(
                    nodes, proxy, lambda: listener.announce(f"{title} from {processes} processes")
                )
        finally:
            stored = nodes.stop()
    if not stored:
        raise TickwireError("A process did not stop cleanly. Any saves that it lost are above.")


class _Proxy:
    """HAProxy. Open connections stay as they are when its list of nodes changes."""

    def __init__(self, stack: ExitStack, work: Path, listener: Listener) -> None:
        self._stack, self._socket = stack, listener.socket.fileno()
        self._program = find("haproxy", "haproxy", ["/usr/sbin"])
        self._path = work / "haproxy.cfg"
        self._process: subprocess.Popen[bytes] | None = None
        self._ports: dict[str, int] = {}
        self._routed: dict[str, int] | None = None
        self._loaded_at = 0.0

    def route(self, ports: dict[str, int]) -> None:
        self._ports = ports

    def tend(self) -> bool:
        """Start it, or have it load any new list. Returns whether it has had that for a while."""
        if self._process is not None and self._process.poll() is not None:
            raise TickwireError("HAProxy has ended. Its reason is above.")
        if time.monotonic() - self._loaded_at < _RELOAD_SECONDS:
            return False
        if self._ports == self._routed:
            return True
        text = re.sub(r"(?m)^    server .*\n", "", CONFIGURATION.read_text(encoding="utf-8"))
        text = re.sub(r"(?m)^    bind .*", f"    bind fd@{self._socket}", text)
        for letter, port in self._ports.items():
            text += f"    server {letter} {LOOPBACK}:{port}\n"
        self._path.write_text(text, encoding="utf-8")
        self._routed, self._loaded_at = self._ports, time.monotonic()
        if self._process is None:
            command = [self._program, "-W", "-f", str(self._path)]
            self._process = start_within(self._stack, command, pass_fds=[self._socket])
        else:
            self._process.send_signal(signal.SIGUSR2)
        return False


def _supervise(nodes: Nodes, proxy: _Proxy, announce: Callable[[], object]) -> None:
    """Run until Ctrl+C or SIGTERM."""
    orders: deque[Callable[[], None]] = deque()
    signal.signal(signal.SIGUSR1, lambda *_: orders.append(nodes.grow))
    signal.signal(signal.SIGHUP, lambda *_: orders.append(nodes.replace_all))
    while nodes.ready < nodes.wanted:
        nodes.tend(routed=False)
        if nodes.failures:
            raise TickwireError("A process did not start. Any reason that it gave is above.")
        time.sleep(_TEND_SECONDS)
    proxy.tend()
    announce()
    while True:
        while orders:
            orders.popleft()()
        nodes.tend(routed=proxy.tend())
        time.sleep(_TEND_SECONDS)
