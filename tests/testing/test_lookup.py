import pytest

from tests.testing.games import make_game
from tickwire import Camera, Circle, Object, Scene, Sprite


def test_a_failed_lookup_lists_what_there_is(play):
    player = play(make_game())
    with pytest.raises(LookupError, match=r"mean 'stick'\? .*: 'dot', 'fire', 'status', 'stick'"):
        player.press("stik")
    with pytest.raises(LookupError, match="Did you mean text='Ready'"):
        player.find("Ready")
    with pytest.raises(LookupError, match="The texts are: 'Ready'"):
        player.find(text="Go")


def test_a_place_is_found_through_parents_and_the_camera(play):
    def setup(engine):
        engine.scene.camera = Camera(engine.scene, position=(100, 0))
        arm = Object(engine.scene, position=(200, 100), rotation=90)
        Circle(engine.scene, parent=arm, position=(50, 0), name="hand")

    assert play(make_game(setup)).locate("hand") == pytest.approx((100, 490))


def test_a_hidden_object_is_found_last_and_cannot_be_pressed(play):
    player = play(make_game())
    player.find("fire").visible = False
    with pytest.raises(LookupError, match="hidden"):
        player.press("fire")
    shown = Sprite(player.engine.scene, name="fire")
    assert player.find("fire") is shown
    assert len(player.find_all("fire")) == 2


def test_a_player_finds_only_their_own_private_layers(play):
    first = play(make_game(max_players=2))
    second = first.invite()
    second.player.add_layer(hand := Scene(first.engine))
    card = Sprite(hand, name="card")
    assert (first.find_all("card"), second.find_all("card")) == ([], [card])


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda player: player.tap(), TypeError, "Say where"),
        (lambda player: player.tap((5, 5)), TypeError, r"at=\(x, y\)"),
        (lambda player: player.drag("stick"), TypeError, "to= or by="),
        (lambda player: player.key("spcae"), LookupError, "'SPACE'"),
        (lambda player: player.lag(-1), ValueError, "latency"),
        (lambda player: player.step(0.5), TypeError, r"wait\(seconds\)"),
        (lambda player: player.invite(), RuntimeError, "max_players=1"),
        (lambda player: player.wait_until(lambda: False, seconds=1), AssertionError, "after 1 s"),
    ],
)
def test_a_mistake_in_a_test_is_named(play, mistake, error, message):
    with pytest.raises(error, match=message):
        mistake(play(make_game()))


def test_a_scene_that_is_about_to_load_is_pointed_out_and_can_be_waited_for(play):
    player = play(make_game())
    player.engine.scene_manager.register_scene("level", lambda scene: Circle(scene, name="ball"))
    player.engine.load_scene("level")
    with pytest.raises(LookupError, match=r"waiting to load, which takes a step\(\)"):
        player.find("ball")
    player.wait_until(lambda: player.find("ball"))
    with pytest.raises(LookupError, match="Did you mean 'ball'"):
        player.wait_until(lambda: player.find("bal"), seconds=0.1)


def test_asking_play_for_a_picture_points_to_phone(play):
    with pytest.raises(AttributeError, match=r"no screenshot\. Use `phone`"):
        play(make_game()).screenshot("game.png")
