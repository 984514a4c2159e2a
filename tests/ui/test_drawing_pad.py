import json

import pytest

from tests.listening import listen, words
from tests.releases.old_client import OldClient
from tickwire import Color, DrawingPad, Game, Key, Line, Room
from tickwire.protocol import client, driver

STROKES = ("on_stroke_start", "on_stroke_end", "on_stroke_cancel")


@pytest.fixture
def pad(scene):
    return DrawingPad(scene, position=(20, 100), size=(300, 300))


def test_a_stroke_has_its_points_pen_and_player(player, pad):
    heard = listen(pad, *STROKES, "on_click")
    pad.ink_color, pad.ink_width = "red", 9
    player.drag(at=(30, 110), by=(20.2, 40), steps=2)
    assert words(heard) == ["stroke_start", "stroke_end"]
    points = ((10, 10), (20, 30), (30.25, 50))
    assert pad.strokes == (heard[1][1],) == ((points, Color(1, 0, 0), 9, player.player),)


@pytest.mark.parametrize(
    "cause",
    [
        lambda pad, player: player.cancel_all(),
        lambda pad, player: pad.clear(),
        lambda pad, player: setattr(pad, "disabled", True),
        lambda pad, player: setattr(pad, "artist", player.invite().player),
    ],
    ids=["the finger", "clear", "disabled", "another artist"],
)
def test_a_cancelled_stroke_is_reported_once_and_leaves_no_ink(player, pad, cause):
    heard = listen(pad, *STROKES)
    finger = player.press(pad)
    finger.move_by(10, 0)
    cause(pad, player)
    if finger.down:
        finger.move_by(10, 0)
        finger.lift()
    assert words(heard) == ["stroke_start", "stroke_cancel"]
    assert len(heard[1][1].points) == 2 and pad.children == ()


def test_only_the_artist_draws_and_with_one_finger(player, pad):
    other = player.invite()
    pad.artist = other.player
    player.drag(pad, by=(10, 10))
    first = other.press(pad)
    other.drag(at=(30, 110), by=(10, 10))
    first.lift()
    assert [(s.player, len(s.points)) for s in pad.strokes] == [(other.player, 1)]


def test_two_players_draw_at_once_and_each_can_undo_their_own(player, pad):
    other = player.invite()
    fingers = [player.press(at=(30, 110)), other.press(at=(40, 110))]
    for finger in fingers:
        finger.lift()
    assert pad.undo(player.player).points == ((10, 10),)
    assert pad.undo(player.player) is None
    assert pad.undo().player is other.player and pad.strokes == ()


def test_undo_takes_the_stroke_that_ended_last_and_not_the_one_that_began_last(player, pad):
    other, slow = player.invite(), player.press(at=(30, 110))
    other.tap(at=(40, 110))
    slow.lift()
    assert [pad.undo().player, pad.undo().player] == [player.player, other.player]


def test_a_drawing_survives_json_and_a_bad_one_changes_nothing(player, scene, pad):
    player.drag(pad, by=(33.3, 10))
    pad.add_stroke([(1, 2), (3, 4.5)], "#ff000080", 12)
    data = json.loads(json.dumps(pad.save()))
    assert data[1] == {"color": "#ff000080", "width": 12, "points": [1, 2, 3, 4.5]}
    copy = DrawingPad(scene)
    copy.load(data)
    assert [s[:3] for s in copy.strokes] == [s[:3] for s in pad.strokes]
    for bad in ({"points": [1]}, {"points": [1, "a"]}, {"color": "nope"}, {"width": 0}):
        with pytest.raises((ValueError, TypeError), match="stroke 2 for"):
            copy.load([data[0], data[1] | bad])
    with pytest.raises(ValueError, match="save_text"):
        copy.load(pad.save_text()[:-1])
    assert copy.save() == data
    copy.load("")
    assert copy.strokes == ()
    copy.load(pad.save_text())
    assert copy.save() == data


def test_a_full_pad_takes_no_more_until_something_is_undone(player, pad):
    pad.max_points = 30
    player.drag(pad, by=(100, 0), steps=50)
    player.tap(pad)
    assert pad.full and [len(stroke.points) for stroke in pad.strokes] == [20]
    with pytest.raises(ValueError, match="Raise max_points"):
        pad.add_stroke([(0, 0)])
    pad.undo()
    player.tap(pad)
    assert not pad.full and len(pad.strokes) == 1


def test_the_keyboard_draws(player, pad):
    player.key(Key.TAB)
    player.key(Key.UP)
    player.key_down(Key.SPACE)
    player.key(Key.RIGHT)
    player.key_up(Key.SPACE)
    assert pad.strokes[0].points == ((150, 142), (158, 142))


def test_the_keyboards_pen_stops_at_the_pads_edges(player, pad):
    player.key(Key.TAB)
    for keys in ((Key.LEFT, Key.UP), (Key.RIGHT, Key.DOWN)):
        for key in keys * 40:
            player.key(key)
        player.key(Key.SPACE)
    assert [stroke.points for stroke in pad.strokes] == [((0, 0),), ((300, 300),)]


@pytest.mark.parametrize("gap", [0, 50], ids=["every frame", "a thin link"])
def test_600_appends_cost_under_40_kb(player, scene, gap):
    line, room, sent = Line(scene), player.room, 0
    player.step()
    for n in range(600):
        line.append((n * 0.37, n * 0.91))
        room.step(1 / 60)
        for output in room.drain():
            sent += len(output.data) if isinstance(output, driver.Send) else 0
            room.receive(output.seat, client.Ack(room.wires[output.seat].frame, gap))
    assert len(line.points) == 600 and 600 * 18 < sent < 40_000


def test_a_page_of_version_1_is_sent_whole_lines():
    room, old = Room(Game(lambda engine: None)), OldClient()
    room.receive(1, driver.Join(version=1))
    line = Line(room.engine.scene)
    for n in range(3):
        line.append((n, n))
        for output in room.drain():
            old.receive(output.data)
    [scene] = old.scenes.values()
    assert scene.nodes[line.entity]["points"] == [[0, 0], [1, 1], [2, 2]]
