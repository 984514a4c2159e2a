"""What a game's host needs: who is away, kicking, and a canvas for the TV."""

import pytest

from tickwire import AnchorPreset, Game, Scene, Text


def party(**options):
    return Game(lambda engine: engine.scene, canvas=(360, 640), max_players=3, **options)


@pytest.mark.parametrize(
    ("go", "return_"), [("drop", "restore"), ("stall", "restore"), ("background", "foreground")]
)
def test_each_absence_gives_one_away_and_one_back(play_and_phone, go, return_):
    host, heard = play_and_phone(party()), []
    guest = host.invite()
    host.engine.on_player_away.add("hear", lambda player: heard.append(("away", player)))
    host.engine.on_player_back.add("hear", lambda player: heard.append(("back", player)))
    getattr(guest, go)()
    host.wait(3)
    assert guest.player.away and heard == [("away", guest.player)]
    getattr(guest, return_)()
    host.step(2)
    assert not guest.player.away and heard[1:] == [("back", guest.player)]


def test_a_player_kicked_from_their_own_touch_is_cancelled_and_then_leaves(play):
    host, heard = play(party()), []
    guest, engine = host.invite(), host.engine
    engine.on_touch_start.add("kick", lambda *_: engine.current_player.kick("No."))
    engine.on_touch_cancel.add("hear", lambda *_: heard.append("cancel"))
    engine.on_player_left.add("hear", heard.append)
    guest.press(at=(5, 5))
    assert heard == ["cancel", guest.player] and list(engine.players) == [host.player]
    assert host.invite().player.index == 1


def test_a_display_has_its_own_canvas_and_its_layers_are_laid_out_on_it(play_and_phone):
    host = play_and_phone(party(display_canvas=(1280, 720)))
    tv = host.invite(device="desktop", display=True)
    layer = Scene(host.engine)
    tv.player.add_layer(layer)
    title = Text(layer, "Hello", anchor_preset=AnchorPreset.CENTER)
    host.step()
    assert (host.player.view.canvas, tv.player.view.canvas) == ((360, 640), (1280, 720))
    assert tv.locate(title).distance((640, 360)) < 1
