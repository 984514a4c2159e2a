"""Serves the client and a game's assets. A name is only ever looked up, never joined to a path."""

import gzip
import hashlib
import mimetypes
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response

from tickwire.errors import AssetError
from tickwire.game import Game
from tickwire.host.bundle import ENTRY, Bundle

_PACKAGE = Path(__file__).parent.parent
WEB = _PACKAGE / "_web" if (_PACKAGE / "_web").is_dir() else _PACKAGE.parent.parent / "web"
"""The client's folder: inside the package in a wheel, and beside `server/` in a checkout."""

# Windows takes these types from its registry, where other programs often leave them wrong.
_CLIENT_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_JOINED = "src/joined/"
"""Where the page finds its modules with those of the first load joined into one."""
_PRELOADS = re.compile(r"(?s)<!-- preload -->.*<!-- /preload -->")
_REVALIDATE = "no-cache"
_FOR_GOOD = "public, max-age=31536000, immutable"


@dataclass(frozen=True, slots=True)
class _Packed:
    plain: bytes
    zipped: bytes
    etag: str


def client_file(request: Request, name: str) -> Response:
    """One of the client's files, such as `src/main.js`, gzipped and revalidated on each load."""
    path = client_files().get(name.replace(_JOINED, "src/", 1))
    if path is None:
        return _not_found()
    if name == "index.html" or (name.startswith(_JOINED) and path.suffix == ".js"):
        packed = _pack_joined(name)
    else:
        packed = _pack(path, path.stat().st_mtime_ns)
    headers = _headers(packed.etag, _REVALIDATE) | {"vary": "accept-encoding"}
    if packed.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    media_type = _CLIENT_TYPES[path.suffix]
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(packed.zipped, 200, headers | {"content-encoding": "gzip"}, media_type)
    return Response(packed.plain, 200, headers, media_type)


def client_page() -> str:
    """A game's HTML, which loads the joined modules."""
    page = _PRELOADS.sub("", (WEB / "index.html").read_text("utf-8"))
    return page.replace(f"src/{ENTRY}", _JOINED + ENTRY)


def asset_file(request: Request, game: Game, versions: dict[str, str], name: str) -> Response:
    """One of a game's assets. Asked for by its current version, it may be cached for good."""
    path = game.__core__.assets.files.get(name)
    if path is None or not path.is_file():
        return _not_found()
    current = request.query_params.get("v") == versions[name]
    headers = _headers(f'"{versions[name]}"', _FOR_GOOD if current else _REVALIDATE)
    if headers["etag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return FileResponse(path, headers=headers, media_type=media_type)


def asset_versions(game: Game) -> dict[str, str]:
    """A digest of each asset, which is the same on every machine of a cluster."""
    versions = {}
    for name, path in game.__core__.assets.files.items():
        try:
            with path.open("rb") as file:
                versions[name] = hashlib.file_digest(file, "sha256").hexdigest()[:10]
        except OSError as error:
            raise AssetError(f"The asset {path} cannot be read: {error.strerror}.") from None
    return versions


@lru_cache(maxsize=1)
def client_files() -> dict[str, Path]:
    paths = [*WEB.glob("index.html"), *(WEB / "src").rglob("*")]
    return {p.relative_to(WEB).as_posix(): p for p in paths if p.suffix in _CLIENT_TYPES}


@lru_cache(maxsize=256)
def _pack(path: Path, modified: int) -> _Packed:
    return _packed(path.read_bytes())


@lru_cache(maxsize=256)
def _pack_joined(name: str) -> _Packed:
    if name == "index.html":
        return _packed(client_page().encode())
    return _packed(_bundle().source(name.removeprefix(_JOINED)).encode())


@lru_cache(maxsize=1)
def _bundle() -> Bundle:
    return Bundle(lambda name: (WEB / "src" / name).read_text("utf-8"), also=["ui/index.js"])


def _packed(plain: bytes) -> _Packed:
    digest = hashlib.sha256(plain).hexdigest()[:16]
    return _Packed(plain, gzip.compress(plain, mtime=0), f'W/"{digest}"')


def _headers(etag: str, caching: str) -> dict[str, str]:
    return {"etag": etag, "cache-control": caching, "x-content-type-options": "nosniff"}


def _not_found() -> Response:
    return PlainTextResponse("No such file.", 404)
