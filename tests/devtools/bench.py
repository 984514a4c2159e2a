"""The lab's real room, with an honest page that has no browser."""

import msgspec

from tickwire.devtools.lab.game import Progress, game
from tickwire.devtools.lab.report import Device
from tickwire.devtools.lab.trials import TRIALS
from tickwire.protocol import client
from tickwire.protocol.driver import Join, Request, Save
from tickwire.room import Room


class Bench:
    """Each verb sends the input and then the browser's own account of it, as the page does."""

    def __init__(self, name="Test phone", settings=None):
        self.room = Room(game, seed=0)
        self.room.receive(1, Join(client.Screen(360, 640), settings or {}))
        self.name = name
        self.held = {}
        self.time = self.told = self.trial = 0
        self.settings, self.report = {}, None

    @property
    def shown(self):
        return self.room.engine.scene.find("panel").state

    def begin(self, trial):
        self.trial = list(TRIALS).index(trial)
        self.command("begin")

    def done(self):
        """Finish the trial, and return its attempt as it was saved."""
        self.command("done")
        return [a for a in self.report.attempts if a.trial == list(TRIALS)[self.trial]][-1]

    def command(self, action, **fields):
        device = msgspec.to_builtins(Device(name=self.name))
        body = {"action": action, "time": self.time, "trial": self.trial, "device": device}
        self.room.receive(1, client.Note("lab.command", body | fields))
        for output in self.room.drain():
            if isinstance(output, Request):
                self.report = msgspec.convert(output.body, Progress).report
            elif isinstance(output, Save):
                self.settings |= output.changes

    def perform(self, script):
        """Act out words such as `down1 move1 up1 rotate`."""
        for word in script.split():
            verb = word.rstrip("0123456789")
            getattr(self, verb)(*([int(word[len(verb) :])] if verb != word else []))

    def down(self, id):
        self.held[id] = at = {"x": 20.0 * id, "y": 100.0}
        self.send(client.TouchStart(id, **at), {"kind": "down", "id": id, **at})

    def move(self, id):
        at = self.held[id]
        at["y"] += 30
        self.send(client.TouchMove([(id, at["x"], at["y"])]), {"kind": "move", "id": id, **at})

    def up(self, id):
        at = self.held.pop(id)
        self.send(client.TouchEnd(id, **at), {"kind": "up", "id": id, **at})

    def cancel(self, id, synthetic=False):
        del self.held[id]
        self.send(client.TouchCancel(id), {"kind": "cancel", "id": id, "synthetic": synthetic})

    def inject(self, id):
        self.cancel(id, synthetic=True)

    def cancel_all(self):
        self.send(client.TouchCancel(), *({"kind": "cancel", "id": id} for id in self.held))
        self.held.clear()

    def blur(self, kind="blur"):
        self.held.clear()
        self.send(client.Release(), {"kind": kind})

    def hide(self):
        self.blur("hidden")

    def rotate(self):
        self.blur("rotate")

    def late(self, id):
        """The browser cancels a finger that the page has already let go of."""
        self.send(None, {"kind": "cancel", "id": id})

    def leave(self):
        self.blur("pagehide")

    def load(self):
        self.blur("load")

    def wait(self, milliseconds):
        self.time += milliseconds

    def rest(self, seconds):
        self.time += 1000 * seconds

    def send(self, message, *events):
        self.time += 10
        if message is not None:
            self.room.receive(1, message)
        events = [{**event, "time": self.time} for event in events]
        body = {"first": self.told, "events": events, "round_trips": [20.0]}
        self.room.receive(1, client.Note("lab.events", body))
        self.told += len(events)


def attempt(trial, script):
    bench = Bench()
    bench.begin(trial)
    bench.perform(script)
    return bench.done()


def sample_report(name="Test phone", stuck=False):
    """Two trials. If `stuck`, the page's cancel in the second never reaches the engine."""
    bench = Bench(name)
    bench.begin("several")
    bench.perform("down1 down2 down3 move2 up1 up2 up3")
    bench.done()
    bench.begin("palm")
    bench.down(1)
    bench.send(None if stuck else client.TouchCancel(), {"kind": "cancel", "id": 1})
    bench.done()
    return bench.report
