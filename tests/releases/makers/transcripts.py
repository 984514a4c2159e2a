"""Plays in Chromium, and keeps what went over the page's socket.

A transcript is JSON Lines. Each line is a turn: the text that the page `sent`, whether the clock
then made a `step`, and the messages that the page `received`, in base64.
"""

import base64
import json

import pytest

EAVESDROP = """
window.overheard = { sent: [], received: [] };
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) =>
      overheard.received.push([...new Uint8Array(data)]));
  }
  send(text) {
    overheard.sent.push(text);
    super.send(text);
  }
};
"""
TAKE = "({ sent: overheard.sent.splice(0), received: overheard.received.splice(0) })"


class Session:
    """A player, whose turns end at each `step`."""

    def __init__(self, player):
        self.player, self.turns = player, []

    def step(self, frames):
        self._end_turn(step=False)
        for _ in range(frames):
            self.player.step()
            self._end_turn(step=True)

    def _end_turn(self, *, step):
        heard = self.player.page.evaluate(TAKE)
        received = [base64.b64encode(bytes(data)).decode() for data in heard["received"]]
        if step:
            assert all(json.loads(text)["t"] == "Ack" for text in heard["sent"])
        self.turns.append({"sent": heard["sent"], "step": step, "received": received})


@pytest.fixture
def overhear(phone, tickwire_browser, monkeypatch, release):
    """`overhear(name)` opens that game, and gives its player and a `step` that ends turns."""
    sessions, new_context = {}, tickwire_browser.new_context

    def tapped_context(**options):
        context = new_context(**options)
        context.add_init_script(EAVESDROP)
        return context

    def start(name):
        session = sessions[name] = Session(phone(release / "games" / name, seed=7))
        session.step(2)
        return session.player, session.step

    monkeypatch.setattr(tickwire_browser, "new_context", tapped_context)
    yield start
    (release / "transcripts").mkdir(exist_ok=True)
    for name, session in sessions.items():
        lines = "".join(f"{json.dumps(turn)}\n" for turn in session.turns)
        (release / "transcripts" / f"{name}.jsonl").write_bytes(lines.encode())


def make_parade(overhear):
    player, step = overhear("parade")
    first, second = player.press(at=(100, 300)), player.press(at=(200, 400))
    step(2)
    first.move_by(30, 20, steps=2)
    step(2)
    for act in (
        second.cancel,
        first.lift,
        lambda: player.tap(text="Cheer"),
        lambda: player.click(text="Cheer"),
        lambda: player.scroll(0, 1),
        lambda: player.key("a"),
        player.blur,
        player.background,
        player.foreground,
        lambda: player.resize(400, 600),
    ):
        act()
        step(2)
    assert player.engine.settings["cheers"] == 2


def make_widgets(overhear):
    player, step = overhear("widgets")
    for act in (
        lambda: player.tap(text="Play"),
        lambda: player.tap("name"),
        lambda: player.type("Zoë\n"),
        lambda: player.drag("slider", by=(60, 0)),
        lambda: player.drag("card", by=(-20, 60)),
        lambda: player.press("stick").move_by(30, -20),
        lambda: player.tap(text="Spark"),
        player.cancel_all,
        lambda: player.tap(text="Pause"),
        lambda: player.tap(text="Resume"),
        lambda: player.tap(text="Forget"),
    ):
        act()
        step(3)
    assert player.find(text="Hello, Zoë")
