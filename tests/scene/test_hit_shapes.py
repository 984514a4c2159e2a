"""What is drawn is what is hit, on the server and in the page's prediction."""

import pytest

from tickwire import Circle, Game, Line, Polygon

CORNERS = [(0, 0), (100, 0), (100, 100), (0, 100)]
TRACED = {"outline": "red", "outline_width": 20}


@pytest.mark.parametrize(
    ("make", "on", "off"),
    [
        (lambda scene: Line(scene, CORNERS[::2], width=10), (53, 50), (90, 10)),
        (lambda scene: Line(scene, CORNERS, width=10, joined=False), (50, 103), (100, 50)),
        (lambda scene: Circle(scene, 30, **TRACED), (38, 0), (42, 0)),
        (lambda scene: Polygon(scene, CORNERS, **TRACED), (108, 50), (112, 50)),
    ],
    ids=["a diagonal", "separate strokes", "a circle's outline", "a polygon's outline"],
)
def test_a_shape_is_hit_only_where_it_is_drawn(play_and_phone, make, on, off):
    player, clicks = play_and_phone(Game(lambda engine: None, canvas=(360, 640))), []
    shape = make(player.engine.scene)
    shape.position = (100, 100)
    shape.ui.on_click.add("count", lambda x, y: clicks.append(1))
    player.tap(at=shape.position + off)
    assert clicks == []
    player.tap(at=shape.position + on)
    assert clicks == [1]
