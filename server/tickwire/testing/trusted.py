"""Touches that Chromium takes for real ones, sent through its DevTools protocol."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tickwire.testing.finger import Finger, Phase

if TYPE_CHECKING:
    from playwright.sync_api import CDPSession, Page

MOST_FINGERS = 16
"""One more wedges the DevTools connection."""

NEXT_FRAME = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"

# While `hiding`, a press is only the handover of a finger that the page already knows.
_HIDE_HANDOVERS = """(() => {
  const key = Symbol.for("tickwire.fingers");
  if (window[key]) return;
  const state = (window[key] = { hiding: false });
  const hide = (event) => {
    if (!state.hiding) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  };
  for (const type of ["pointerdown", "touchstart"]) {
    // On a page that has loaded already, DevTools can list the listeners to get ahead of.
    const earlier = typeof getEventListeners === "function" ? getEventListeners(window)[type] : [];
    addEventListener(type, hide, { capture: true, passive: false });
    for (const { listener, useCapture: capture, passive, once } of earlier ?? []) {
      removeEventListener(type, listener, capture);
      addEventListener(type, listener, { capture, passive, once });
    }
  }
})()"""
_SET_HIDING = """(hiding) => {
  const state = window[Symbol.for("tickwire.fingers")];
  if (state) state.hiding = hiding;
}"""


class TrustedTouch:
    """Cancelling one finger of several leans on behaviour that Chromium does not document.

    A cancel takes every finger that its DevTools connection knows. So the finger is pressed again
    from a new connection and cancelled there, and the rest are pressed again from another.
    """

    def __init__(self, page: Page) -> None:
        self._page = page
        page.add_init_script(_HIDE_HANDOVERS)
        # Emulation lasts as long as the connection that asked for it.
        self._emulation = self._connect()
        self._emulation.send(
            "Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": MOST_FINGERS}
        )
        self._emulation.send(
            "Runtime.evaluate", {"expression": _HIDE_HANDOVERS, "includeCommandLineAPI": True}
        )
        for frame in page.frames[1:]:
            frame.evaluate(_HIDE_HANDOVERS)
        self._session = self._connect()

    def change(self, phase: Phase, changed: Sequence[Finger], held: Sequence[Finger]) -> None:
        if phase != "cancel":
            self._dispatch(f"touch{phase.title()}", changed)
        elif not held:
            self._dispatch("touchCancel", ())
        else:
            self._hand_over(changed)
            self._dispatch("touchCancel", ())
            self._hand_over(held)

    def _hand_over(self, fingers: Sequence[Finger]) -> None:
        self._session.detach()
        self._session = self._connect()
        self._set_hiding(True)
        self._dispatch("touchStart", fingers)
        self._set_hiding(False)

    def _set_hiding(self, hiding: bool) -> None:
        for frame in self._page.frames:
            frame.evaluate(_SET_HIDING, hiding)

    def _dispatch(self, command: str, fingers: Sequence[Finger]) -> None:
        points = [{"id": finger._id, **finger.position._asdict()} for finger in fingers]
        self._session.send("Input.dispatchTouchEvent", {"type": command, "touchPoints": points})
        # The command may return before the page has the event, and a move waits for a frame.
        try:
            self._page.evaluate(NEXT_FRAME)
        except Exception as error:
            if "context was destroyed" not in str(error):  # That is a touch following a link.
                raise

    def _connect(self) -> CDPSession:
        return self._page.context.new_cdp_session(self._page)
