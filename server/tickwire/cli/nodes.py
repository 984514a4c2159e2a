"""Keeps a cluster's `tickwire serve` processes running, and replaces them one at a time."""

import signal
import socket
import time
from collections.abc import Callable
from http.client import HTTPConnection, HTTPException
from string import ascii_uppercase

import typer

from tickwire.cli.children import START_SECONDS, start

LOOPBACK = "127.0.0.1"

_LONGEST_BACKOFF = 30.0
_PROBE_SECONDS = 2.0


class Node:
    """One process. It is `ready` once it has answered, and `leaving` once it is being drained."""

    def __init__(self, letter: str, command: list[str], environment: dict[str, str]) -> None:
        with socket.create_server((LOOPBACK, 0)) as free:
            self.port: int = free.getsockname()[1]
        self.letter = letter
        self.ready = self.leaving = False
        self.started = time.monotonic()
        place = ["--node", letter, "--host", LOOPBACK, "--port", str(self.port)]
        self.process = start([*command, *place], env=environment)

    def answers(self) -> bool:
        probe = HTTPConnection(LOOPBACK, self.port, timeout=_PROBE_SECONDS)
        try:
            probe.request("GET", "/healthz")
            return probe.getresponse().status == 200
        except (OSError, HTTPException):
            return False
        finally:
            probe.close()


class Nodes:
    """Call `tend` a few times a second. `route` is given the ready nodes' ports as they change."""

    def __init__(
        self,
        count: int,
        command: list[str],
        environment: dict[str, str],
        route: Callable[[dict[str, int]], object],
    ) -> None:
        self.wanted = count
        self.failures = 0
        """How many processes in a row have ended before they were ready."""
        self._command, self._environment, self._route = command, environment, route
        self._nodes: dict[str, Node] = {}
        self._outdated: list[Node] = []
        self._not_before = 0.0

    @property
    def ready(self) -> int:
        return sum(node.ready and not node.leaving for node in self._nodes.values())

    def grow(self) -> None:
        self.wanted = min(self.wanted + 1, len(ascii_uppercase))

    def replace_all(self) -> None:
        self._outdated = list(self._nodes.values())
        typer.echo(f"Replacing {len(self._outdated)} processes, one at a time.")

    def tend(self, *, routed: bool) -> None:
        """`routed` says that the proxy knows of every node that was ready before this call."""
        ready_before = self.ready if routed else 0
        for node in list(self._nodes.values()):
            if node.process.poll() is not None:
                self._bury(node)
            elif not node.ready:
                self._check(node)
        # While any are outdated there is one process more, so that the last is never left alone.
        size = min(self.wanted + bool(self._outdated), len(ascii_uppercase))
        if time.monotonic() >= self._not_before:
            free = [letter for letter in ascii_uppercase if letter not in self._nodes]
            for letter in free[: max(0, size - len(self._nodes))]:
                self._nodes[letter] = Node(letter, self._command, self._environment)
        if self._outdated and ready_before == self.ready >= size:
            node = self._outdated[0]
            node.leaving = True
            node.process.send_signal(signal.SIGUSR1)
            typer.echo(f"Node {node.letter} is draining.")

    def stop(self) -> bool:
        """Stop them all at once, and return whether every one stored its saves."""
        for node in self._nodes.values():
            node.process.terminate()
        return not [node for node in self._nodes.values() if node.process.wait() and node.ready]

    def _check(self, node: Node) -> None:
        if node.answers():
            node.ready, self.failures = True, 0
            self._reroute()
            typer.echo(f"Node {node.letter} is process {node.process.pid}, on port {node.port}.")
        elif time.monotonic() - node.started > START_SECONDS:
            node.process.kill()

    def _bury(self, node: Node) -> None:
        del self._nodes[node.letter]
        typer.echo(f"Node {node.letter} has ended, with status {node.process.returncode}.")
        if node.ready:
            self._reroute()
        else:
            self._not_before = time.monotonic() + min(
                _LONGEST_BACKOFF, 2.0 ** min(self.failures, 9)
            )
            self.failures += 1
        if node in self._outdated:
            self._outdated.remove(node)
            if not self._outdated:
                typer.echo("Every process has been replaced.")
        elif self._outdated and not node.ready:
            self._outdated.clear()
            typer.echo("A new process did not start, so the others stay. Its reason is above.")

    def _reroute(self) -> None:
        self._route({letter: node.port for letter, node in self._nodes.items() if node.ready})
