"""Touches made in JavaScript, for browsers that take no trusted ones from Playwright."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tickwire.testing.finger import Finger, Phase

if TYPE_CHECKING:
    from playwright.sync_api import Page

# As with a real finger, every event goes to the element that the touch started on.
_DISPATCH = """([phase, changed, held]) => {
  const started = (window[Symbol.for("tickwire.synthetic")] ??= new Map());
  const describe = ([id, clientX, clientY]) => {
    if (!started.has(id)) {
      const target = document.elementFromPoint(clientX, clientY) ?? document.documentElement;
      started.set(id, { target, isPrimary: held.length === 1 });
    }
    return { ...started.get(id), identifier: id, pointerId: id + 2, clientX, clientY };
  };
  const common = { bubbles: true, composed: true, cancelable: phase !== "cancel" };
  const type = { start: "down", end: "up" }[phase] ?? phase;
  const buttons = phase === "start" || phase === "move" ? 1 : 0;
  const button = phase === "move" ? -1 : 0;
  const changedTouches = changed.map(describe);
  for (const finger of changedTouches) {
    const fields = { ...common, ...finger, pointerType: "touch", button, buttons };
    finger.target.dispatchEvent(new PointerEvent(`pointer${type}`, fields));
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
    def __init__(self, page: Page) -> None:
        self._page = page

    def change(self, phase: Phase, changed: Sequence[Finger], held: Sequence[Finger]) -> None:
        rows = [[[finger._id, *finger.position] for finger in group] for group in (changed, held)]
        self._page.evaluate(_DISPATCH, [phase, *rows])
