"""Multi-touch, and the cancelling of touches, on any Playwright page."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tickwire.testing.finger import Finger, Hand, Phase

if TYPE_CHECKING:
    from playwright.sync_api import CDPSession, Page

# One more wedges Chromium's DevTools connection.
_MOST_FINGERS = 16
_COMMANDS = {"start": "touchStart", "move": "touchMove", "end": "touchEnd"}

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
_SET_HIDING = "(hiding) => { window[Symbol.for('tickwire.fingers')].hiding = hiding; }"
# Chromium holds moves back until the next animation frame.
_NEXT_FRAME = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"


class Fingers(Hand):
    """Trusted touches on a page, in viewport pixels."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        page.add_init_script(_HIDE_HANDOVERS)
        # Emulation lasts as long as the connection that asked for it.
        self._emulation = self._connect()
        self._emulation.send(
            "Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": _MOST_FINGERS}
        )
        self._emulation.send(
            "Runtime.evaluate", {"expression": _HIDE_HANDOVERS, "includeCommandLineAPI": True}
        )
        self._session = self._connect()

    def press(self, x: float, y: float, *, name: str = "") -> Finger:
        """Put a new finger down."""
        return self._press((x, y), name)

    def tap(self, x: float, y: float) -> None:
        self.press(x, y).lift()

    def _touch(self, phase: Phase, finger: Finger) -> None:
        if len(self._held) > _MOST_FINGERS:
            raise ValueError(f"A browser takes at most {_MOST_FINGERS} fingers at once.")
        if phase != "cancel":
            self._dispatch(_COMMANDS[phase], finger)
            return
        # A cancel takes every finger that one connection knows, so give one just this finger.
        if self._held:
            self._hand_over(finger)
        self._dispatch("touchCancel")
        if self._held:
            self._hand_over(*self.fingers)

    def _cancel_touches(self) -> None:
        self._dispatch("touchCancel")

    def cancel_all(self) -> None:
        if self._held:
            super().cancel_all()

    def _hand_over(self, *fingers: Finger) -> None:
        self._session.detach()
        self._session = self._connect()
        self._page.evaluate(_SET_HIDING, True)
        self._dispatch("touchStart", *fingers)
        self._page.evaluate(_SET_HIDING, False)

    def _dispatch(self, command: str, *fingers: Finger) -> None:
        points: list[dict[str, Any]] = [{"id": f._id, **f.position._asdict()} for f in fingers]
        self._session.send("Input.dispatchTouchEvent", {"type": command, "touchPoints": points})
        self._page.evaluate(_NEXT_FRAME)

    def _connect(self) -> CDPSession:
        return self._page.context.new_cdp_session(self._page)
