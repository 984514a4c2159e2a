import pytest

from tickwire import Game, Sprite, tween

GAME = Game(lambda engine: Sprite(engine.scene, name="box", size=(10, 10)))


def test_a_tween_restarts_from_its_own_ending(play):
    player = play(GAME)
    box, laps = player.find("box"), []

    def again():
        laps.append(box.x)
        if len(laps) < 3:
            hop.start()

    hop = tween(box, 0.25, x=100, then=again)
    player.wait(0.4)
    assert 0 < box.x < 100
    player.wait(1)
    assert laps == [100, 100, 100] and not hop.alive


@pytest.mark.parametrize(
    ("first", "second", "whole", "end"),
    [
        ({"position": (300, 80)}, {"x": 0}, "position", (0, 80)),
        ({"y": 300}, {"position": (5, 5)}, "position", (5, 5)),
        ({"size": (300, 80)}, {"height": 1}, "size", (300, 1)),
    ],
)
def test_a_later_tween_takes_over_only_its_own_coordinates(play, first, second, whole, end):
    player = play(GAME)
    box = player.find("box")
    tween(box, 1, **first)
    player.wait(0.2)
    tween(box, 0.2, **second)
    player.wait(1.5)
    assert getattr(box, whole) == end
