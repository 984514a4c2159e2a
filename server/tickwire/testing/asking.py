"""Shows a request to the person at a page, and runs the room in real time while they act."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from tickwire.testing.finger import FRAME

if TYPE_CHECKING:
    from tickwire.testing.served import ServedTable

_MOST_FRAMES_BEHIND = 6

# Touches pass through it, so that it hides no part of the game from a finger.
_SHOW = """(request) => {
  const banner = Object.assign(document.createElement("p"), { id: "tickwire-request" });
  banner.setAttribute("role", "alert");
  banner.style.cssText = `position: fixed; z-index: 2147483647; pointer-events: none;
    top: calc(env(safe-area-inset-top) + 12px); left: 12px; right: 12px; box-sizing: border-box;
    max-width: 28rem; margin: 0 auto; padding: 0.75rem 1rem; border: 2px solid #4cc9f0;
    border-radius: 14px; background: #161d33; color: #eef2ff; text-align: center;
    font: 600 18px / 1.35 system-ui, sans-serif; white-space: pre-line; overflow-wrap: anywhere`;
  document.body.appendChild(banner).textContent = request;
}"""
_REMOVE_WHEN_BACK = """() => {
  document.getElementById("tickwire-request")?.remove();
  return !document.hidden && (window.tickwire?.live || window.tickwire?.state === "ended");
}"""


def ask(
    table: ServedTable, seat: int, page: Any, request: str, done: Callable[[], bool], seconds: float
) -> bool:
    """Return whether `done()` came true in time. The wire's `by_hand` is left on."""
    __tracebackhide__ = True
    table.room.wires[seat].by_hand = True
    page.evaluate(_SHOW, request)
    due = time.monotonic()
    deadline = due + seconds
    # The page is left alone meanwhile: the request may be to lock the phone, or to leave the app.
    while not (finished := done()) and time.monotonic() < deadline:
        due = max(due + FRAME, time.monotonic() - _MOST_FRAMES_BEHIND * FRAME)
        time.sleep(max(0.0, due - time.monotonic()))
        table.step_alone(FRAME)
    if finished:
        page.wait_for_function(_REMOVE_WHEN_BACK, timeout=seconds * 1000)
    else:
        with suppress(Exception):  # That nobody did it matters more than where the phone went.
            page.evaluate(_REMOVE_WHEN_BACK)
    return finished
