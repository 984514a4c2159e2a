"""Plays each game, and keeps the recording."""

import pytest


@pytest.fixture
def record(play, release):
    """`record(name)` opens that game, and its room is saved when the maker ends."""
    rooms = {}

    def start(name, **options):
        player = play(release / "games" / name, seed=7, **options)
        rooms[name] = player.room
        return player

    yield start
    (release / "recordings").mkdir(exist_ok=True)
    for name, room in rooms.items():
        room.close()
        room.save(release / "recordings" / f"{name}.tickwire")


def make_widgets(record):
    player = record("widgets", device="iphone", settings={"visits": 2})
    player.step(5)
    player.tap(text="Locked")
    player.tap(text="Play")
    player.step(5)
    player.tap("name")
    player.type("Zoë\n")
    player.tap("pin")
    player.type("1234")
    player.drag("slider", by=(60, 0))
    player.drag(at=(60, 212), by=(20, 10))
    player.drag(at=(188, 308), by=(15, 12))
    player.drag("card", by=(-20, 60))
    player.step(25)
    card = player.press("card")
    card.move_by(30, 30, steps=2)
    player.step(2)
    card.cancel()
    stick = player.press("stick")
    stick.move_by(30, -20, steps=3)
    for _ in range(3):
        player.tap(text="Spark")
        player.step(12)
    player.tap(text="Pause")
    player.step(10)
    player.tap(text="Resume")
    stick.lift()
    player.click(text="Forget")
    player.step(20)
    player.background()
    player.step(5)
    player.foreground()
    player.resize(390, 700)
    player.step(5)
    player.tap(text="Quit")
    player.step(5)
    player.rotate()
    player.step(5)
    assert player.find(text="Visit 3")
    assert sorted(player.engine.settings) == ["name", "raw", "visits", "volume"]


def make_arena(record):
    first = record("arena")
    first.step(20)
    second, third = first.invite(device="tablet"), first.invite(device="pixel")
    first.invite(device="desktop", display=True)
    first.step(20)
    first.tap(at=(300, 560))
    second.press(at=(320, 520))
    first.step(30)
    second.drop()
    third.tap(at=(250, 500))
    first.step(30)
    second.restore()
    first.key_down("z")
    first.step(20)
    first.key_up("z")
    third.leave()
    second.tap(at=(60, 300))
    first.step(60, dt=1 / 45)
    assert len(first.engine.players) == 2


def make_moths(record):
    player = record("moths", settings={"freed": 4})
    for x in (60, 180, 300):
        finger = player.press(at=(x, 200))
        player.step(15)
        finger.move_by(10, 40, steps=2)
        finger.lift()
        player.step(15)
    player.tap("clear")
    player.step(40)
    assert dict(player.engine.settings) == {"last": "effacé"}


def make_tower(record):
    player = record("tower")
    player.step(45)
    player.tap("crate2")
    player.step(45)
    player.tap("crate0")
    player.step(30)
    player.key("space")
    player.step(40)
    assert player.find("crate2").position.y < 2


def make_swarm(record):
    player = record("swarm")
    player.step(20)
    player.tap(at=(150, 300))
    player.step(25)
    for key in "zzsfx":
        player.key(key)
        player.step(12)
    assert player.find(text="Stirred")
