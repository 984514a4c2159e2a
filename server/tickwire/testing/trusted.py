"""Touches that Chromium takes for real ones, sent through its DevTools protocol."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tickwire.testing.calls import Calls
from tickwire.testing.finger import Contact, Phase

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

    def __init__(self, page: Any) -> None:
        self._page = page
        self._session: Any = None

    def prepare(self) -> Calls:
        yield self._page.add_init_script(_HIDE_HANDOVERS)
        # Emulation lasts as long as the connection that asked for it, so this one stays open.
        emulation = yield self._connect()
        yield emulation.send(
            "Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": MOST_FINGERS}
        )
        yield emulation.send(
            "Runtime.evaluate", {"expression": _HIDE_HANDOVERS, "includeCommandLineAPI": True}
        )
        for frame in self._page.frames[1:]:
            yield frame.evaluate(_HIDE_HANDOVERS)
        self._session = yield self._connect()

    def change(self, phase: Phase, changed: Sequence[Contact], held: Sequence[Contact]) -> Calls:
        if phase != "cancel":
            yield from self._dispatch(f"touch{phase.title()}", changed)
        elif not held:
            yield from self._dispatch("touchCancel", ())
        else:
            yield from self._hand_over(changed)
            yield from self._dispatch("touchCancel", ())
            yield from self._hand_over(held)

    def _hand_over(self, fingers: Sequence[Contact]) -> Calls:
        yield self._session.detach()
        self._session = yield self._connect()
        yield from self._set_hiding(True)
        yield from self._dispatch("touchStart", fingers)
        yield from self._set_hiding(False)

    def _set_hiding(self, hiding: bool) -> Calls:
        for frame in self._page.frames:
            yield frame.evaluate(_SET_HIDING, hiding)

    def _dispatch(self, command: str, fingers: Sequence[Contact]) -> Calls:
        points = [{"id": finger._id, **finger.position._asdict()} for finger in fingers]
        event = {"type": command, "touchPoints": points}
        yield self._session.send("Input.dispatchTouchEvent", event)
        # The command may return before the page has the event, and a move waits for a frame.
        try:
            yield self._page.evaluate(NEXT_FRAME)
        except Exception as error:
            if "context was destroyed" not in str(error):  # That is a touch following a link.
                raise

    def _connect(self) -> Any:
        return self._page.context.new_cdp_session(self._page)
