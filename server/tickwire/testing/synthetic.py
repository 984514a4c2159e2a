"""Touches made in JavaScript, for browsers that take no trusted ones from Playwright."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tickwire.testing.calls import Calls
from tickwire.testing.finger import Contact, Phase

# As with a real finger, every event goes to the element that the touch started on. A game that a
# test has turned on a real phone reaches past the screen, where no element is found.
_DISPATCH = """([phase, changed, held]) => {
  const started = (window[Symbol.for("tickwire.synthetic")] ??= new Map());
  const describe = ([id, clientX, clientY]) => {
    if (!started.has(id)) {
      const target = document.elementFromPoint(clientX, clientY)
        ?? window.tickwire?.stage ?? document.documentElement;
      started.set(id, { target, isPrimary: held.length === 1 });
    }
    // A person's finger may be down too, and browsers number those from about 2.
    return { ...started.get(id), identifier: id, pointerId: id + 1e6, clientX, clientY };
  };
  const common = { bubbles: true, composed: true, cancelable: phase !== "cancel" };
  const type = { start: "down", end: "up" }[phase] ?? phase;
  const buttons = phase === "start" || phase === "move" ? 1 : 0;
  const button = phase === "move" ? -1 : 0;
  const changedTouches = changed.map(describe);
  for (const finger of changedTouches) {
    const fields = { ...common, ...finger, pointerType: "touch", button, buttons };
    const event = new PointerEvent(`pointer${type}`, fields);
    // WebKit would round these down, although its real touches have fractions.
    for (const axis of ["clientX", "clientY"]) {
      Object.defineProperty(event, axis, { value: finger[axis] });
    }
    finger.target.dispatchEvent(event);
  }
  // A desktop browser may have no Touch to construct, so these are plain events.
  const touches = held.map(describe);
  for (const target of new Set(changedTouches.map((finger) => finger.target))) {
    const targetTouches = touches.filter((finger) => finger.target === target);
    const event = new Event(`touch${phase}`, common);
    target.dispatchEvent(Object.assign(event, { touches, targetTouches, changedTouches }));
  }
  if (!buttons) for (const [id] of changed) started.delete(id);
}"""


class SyntheticTouch:
    def __init__(self, page: Any) -> None:
        self._page = page

    def prepare(self) -> Calls:
        yield from ()

    def change(self, phase: Phase, changed: Sequence[Contact], held: Sequence[Contact]) -> Calls:
        rows = [[[finger._id, *finger.position] for finger in group] for group in (changed, held)]
        yield self._page.evaluate(_DISPATCH, [phase, *rows])
