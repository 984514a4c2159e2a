"""All the I/O: the web app, sockets, the clock and storage.

A `Host` is what a process's games share. A `Lobby` admits players to one game's rooms, and a
`LiveRoom` drives one `Room` and carries out what it asks.
"""

from tickwire.host.app import create_app
from tickwire.host.host import Host

__all__ = ["Host", "create_app"]
