"""Trusted touches in a stock Firefox, through WebDriver BiDi."""

import json


class TouchedFirefox:
    def __init__(self, firefox):
        self.send = firefox.send
        self.tab = None

    def new_tab(self):
        return self.send("browsingContext.create", type="tab")["context"]

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self.send("browsingContext.setViewport", context=self.tab, viewport=viewport)

    def evaluate(self, expression, argument=None):
        """As Playwright's method of this name, for results that are plain values."""
        if argument is not None:
            expression = f"({expression})({json.dumps(argument)})"
        target = {"context": self.tab}
        reply = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def wait_for(self, condition):
        poll = f"function poll(done) {{ {condition} ? done() : setTimeout(poll, 10, done) }}"
        self.evaluate(f"new Promise({poll})")

    def press(self, finger, x, y):
        self._touch(
            finger, {"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}
        )

    def move(self, finger, x, y):
        self._touch(finger, {"type": "pointerMove", "x": x, "y": y})

    def lift(self, finger):
        self._touch(finger, {"type": "pointerUp", "button": 0})

    def _touch(self, finger, *actions):
        source = {"type": "pointer", "id": finger, "parameters": {"pointerType": "touch"}}
        self.send("input.performActions", context=self.tab, actions=[source | {"actions": actions}])
