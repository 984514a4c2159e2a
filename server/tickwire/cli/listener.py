"""The listening socket, and the addresses by which people reach it."""

import errno
import socket
import ssl
from pathlib import Path

import segno
import typer

from tickwire.errors import TickwireError
from tickwire.host.addresses import lan_addresses

_EVERYWHERE = ("0.0.0.0", "::")


class Listener:
    """A bound port. Raises TickwireError if it is busy, or if the certificate is unusable."""

    def __init__(
        self,
        host: str | None,
        port: int,
        *,
        lan: bool = False,
        certificate: Path | None = None,
        key: Path | None = None,
    ) -> None:
        host = host or ("0.0.0.0" if lan else "127.0.0.1")
        _check_certificate(certificate, key)
        self.certificate, self.key = certificate, key
        self.socket = _bind(host, port)
        self._lan = lan
        self._scheme = "https" if certificate else "http"
        self.url = self._url_of("127.0.0.1" if host in _EVERYWHERE else host)
        """The address on this computer, with no slash at its end."""
        others = lan_addresses() if host in _EVERYWHERE else [host] if lan else []
        self.lan_urls = [self._url_of(address) for address in others]

    def announce(self, title: str, path: str = "/", links: dict[str, str] | None = None) -> None:
        """Print where `title` is served. `links` are more pages, relative to `path`."""
        rows = [("On this computer", self.url + path)]
        rows += [("On this network", url + path) for url in self.lan_urls]
        rows += [(label, self.url + path + link) for label, link in (links or {}).items()]
        typer.secho(f"Tickwire is serving {title}. Ctrl+C stops it.\n", bold=True)
        for label, url in rows:
            typer.echo(f"  {label + ':':18}{typer.style(url, fg='cyan')}")
        typer.echo()
        if self._lan and self.lan_urls:
            segno.make_qr(self.lan_urls[0] + path).terminal(compact=True, border=2)
            typer.echo("Scan it with a phone on the same Wi-Fi.\n")
        elif self._lan:
            typer.echo("This computer is on no network, so a phone cannot reach it.\n")

    def _url_of(self, host: str) -> str:
        name = f"[{host}]" if ":" in host else host
        return f"{self._scheme}://{name}:{self.socket.getsockname()[1]}"


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise TickwireError(
                f"Port {port} is already in use. Stop what uses it, or pass --port {port + 1}."
            ) from None
        reason = (error.strerror or str(error)).partition(" (while")[0]
        raise TickwireError(f"Cannot listen on {host}, port {port}: {reason}.") from None
    # Accepted sockets inherit this. Without it, small frames wait for the last one's TCP ack.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _check_certificate(certificate: Path | None, key: Path | None) -> None:
    if certificate is None:
        if key is not None:
            raise TickwireError("--tls-key needs --tls-cert.")
        return
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key)
    except OSError as error:
        raise TickwireError(
            f"{certificate} and {key or 'the key in it'} are not a PEM certificate with its "
            f"private key: {error.strerror}"
        ) from None
