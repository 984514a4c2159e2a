import pytest

from tests.listening import TOUCH, listen, words
from tickwire import AnchorPreset, Button, Camera, Game, Limits, Room, Scene, Text
from tickwire.protocol import driver

SEATS = ("on_player_joined", "on_player_dropped", "on_player_resumed", "on_player_left")


def shared(setup=lambda engine: None, **options):
    return Game(setup, canvas=(300, 300), max_players=3, **options)


def test_pointers_are_unique_in_the_room_and_input_belongs_to_its_player(play):
    first = play(shared())
    second, engine, seen = first.invite(), first.engine, []
    engine.on_touch_start = lambda pointer, *_: seen.append(
        (pointer, engine.current_player.index, engine.input.num_touches())
    )
    for visitor in (second, first, second):
        visitor.press(at=(10, 10))
    assert seen == [(0, 1, 1), (1, 0, 1), (2, 1, 2)]
    assert engine.current_player is first.player


@pytest.mark.parametrize("verb", ["cancel_all", "blur", "background", "drop", "rotate", "leave"])
def test_one_players_trouble_leaves_the_others_fingers_alone(play, verb):
    first = play(shared())
    second = first.invite()
    first.press(at=(1, 1))
    second.press(at=(2, 2))
    heard = listen(second.engine, *TOUCH, "on_pause")
    getattr(first, verb)()
    assert [entry[:2] for entry in heard] == [("touch_cancel", 0)]
    assert second.player.input.num_touches() == 1


def test_a_seat_is_dropped_resumed_and_in_the_end_given_to_someone_else(play):
    first = play(shared(), limits=Limits(seat_seconds=1))
    heard = listen(first.engine, *SEATS)
    second = first.invite()
    second.drop()
    first.wait(0.9)
    second.restore()
    second.drop()
    first.wait(1.1)
    assert words(heard) == [
        f"player_{w}" for w in ("joined", "dropped", "resumed", "dropped", "left")
    ]
    third = first.invite().player
    assert (third.index, third.id != heard[0][1].id) == (1, True)


@pytest.mark.parametrize(
    ("unattended", "expected"), [(False, ["pause", "resume"]), (True, ["update", "update"])]
)
def test_a_room_that_nobody_watches_pauses_unless_it_asks_to_run_on(play, unattended, expected):
    player = play(shared(run_unattended=unattended))
    heard = listen(player.engine, "on_pause", "on_resume", "on_update", "on_draw")
    player.background()
    player.step(2)
    player.foreground()
    assert words(heard) == expected


def test_coming_back_to_the_page_does_not_undo_the_games_own_pause(play):
    player = play(shared())
    player.engine.system_pause()
    player.background()
    player.foreground()
    assert player.engine.paused


def test_a_display_takes_no_players_seat_and_sends_no_input(play):
    first = play(Game(lambda engine: None, max_players=2))
    heard = listen(first.engine, *TOUCH, *SEATS, "on_display_joined")
    screen = first.invite(display=True)
    screen.tap(at=(5, 5))
    assert words(heard) == ["display_joined"]
    assert first.room.has_space()
    assert (first.engine.players, first.engine.displays) == ((first.player,), (screen.player,))


def test_a_private_layer_never_reaches_another_players_socket():
    def deal(player):
        hand = Scene(player.engine)
        Text(hand, f"secret-{player.id}", name="card")
        player.add_layer(hand)

    room = Room(shared(lambda engine: engine.on_player_joined.add("deal", deal)))
    wire = {1: b"", 2: b""}
    for seat in wire:
        room.receive(seat, driver.Join())
    for action in (None, driver.Drop(), driver.Join()):
        if action:
            room.receive(2, action)
        room.players[1].layers[0].find("card").text += "!"
        for send in room.drain():
            wire[send.seat] += send.data
    assert b"secret-1!!!" in wire[1] and b"secret-2" in wire[2]
    assert b"secret-2" not in wire[1] and b"secret-1" not in wire[2]
    [hand] = room.players[1].layers
    room.receive(1, driver.Leave())
    assert not hand.alive


def test_each_player_can_have_their_own_camera(play):
    first = play(shared(lambda engine: Text(engine.scene, "here", position=(50, 50), name="sign")))
    second = first.invite()
    second.player.camera = Camera(first.engine.scene, position=(20, 0))
    assert (first.locate("sign"), second.locate("sign")) == ((50, 50), (30, 250))


def test_what_the_last_player_saves_at_shutdown_is_drained_before_their_seat_goes():
    def setup(engine):
        engine.on_shutdown = lambda: engine.settings.update(best=3)

    room = Room(Game(setup))
    room.receive(1, driver.Join())
    room.receive(1, driver.Drop())
    assert room.idle
    room.step(301)
    assert room.drain() == [driver.Save(1, {"best": "3"}), driver.Vacated(1)]
    assert room.closed


def test_a_player_can_have_a_canvas_of_their_own(play):
    clicks = []
    first = play(Game(lambda engine: None, canvas=(360, 640), max_players=2))
    second = first.invite(device="landscape")
    first.player.set_canvas_size(720, 360)
    layer = Scene(first.engine)
    first.player.add_layer(layer)
    corner = Button(layer, size=(40, 40), anchor_preset=AnchorPreset.TOP_RIGHT)
    corner.on_click.add("note", lambda x, y: clicks.append(corner.x))
    first.step()
    first.tap(corner)
    assert clicks == [680]
    assert second.player.view.canvas == first.engine.canvas_size == (360, 640)
