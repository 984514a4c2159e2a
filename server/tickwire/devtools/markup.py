"""Builds HTML in which text can never become markup."""

from collections.abc import Iterable
from html import escape

from starlette.responses import HTMLResponse, Response

_VOID = ("link", "meta", "img")
_HEADERS = {
    "cache-control": "no-store",
    # The address holds a secret.
    "referrer-policy": "no-referrer",
    "content-security-policy": "script-src 'self'; object-src 'none'; frame-ancestors 'self'",
}


class Markup(str):
    """Text that is HTML already. Any other is escaped."""

    __slots__ = ()


def join(parts: Iterable[object]) -> Markup:
    return Markup("".join(p if isinstance(p, Markup) else escape(str(p)) for p in parts))


def tag(selector: str, *children: object, **attributes: str) -> Markup:
    """An element. `selector` is its name and then any classes, as in `p.muted`."""
    name, *classes = selector.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    opening = name + "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return Markup(f"<{opening}>" if name in _VOID else f"<{opening}>{join(children)}</{name}>")


def document(title: str, head: Iterable[Markup], *body: object) -> str:
    metas = (
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("link", rel="icon", href="data:,"),
    )
    parts = tag("head", *metas, tag("title", title), *head), tag("body", *body)
    return f"<!doctype html>\n{tag('html', *parts, lang='en')}\n"


def private_page(html: str) -> Response:
    return HTMLResponse(html, headers=_HEADERS)
