"""Plays a game that moves things in every way. Run it to save a recording and print its frames."""

import hashlib
import sys

from tickwire import Body2D, BodyType, Game, Sprite, Text
from tickwire.protocol import client, driver
from tickwire.replay import RecordingRoom


def setup(engine):
    dice, label = engine.random, Text(engine.scene, "")
    things = [Sprite(engine.scene, size=(4, 4), position=(9 * n, n)) for n in range(24)]
    for thing in things[16:]:
        Body2D(thing, BodyType.DYNAMIC)

    def update():
        for thing in things[:8]:
            thing.set_pose(dice.uniform(-9, 4099), dice.randrange(99), dice.uniform(-1e4, 1e4))
        for thing in things[8:16]:
            thing.position = dice.randrange(999) / 16, dice.randrange(9)
            thing.x += 1
            thing.rotation += 45
        label.text = f"{things[0].position} {things[8].position} {things[8].rotation}"

    engine.on_update.add("whirl", update)


game = Game(setup, name="whirl")

if __name__ == "__main__":
    room, frames = RecordingRoom(game, seed=5), hashlib.sha256()
    room.receive(1, driver.Join())
    for number in range(1, 200):
        room.step(1 / 60)
        [sent] = room.drain()
        frames.update(sent.data)
        room.receive(1, client.Ack(number))
    room.save(sys.argv[1])
    print(frames.hexdigest())
