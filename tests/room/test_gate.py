"""Every input passes one gate, and an old page is told when a game needs a newer one."""

from typing import get_args

import pytest

from tickwire import Button, Game, Object, Room, TextEdit
from tickwire.protocol import client, driver
from tickwire.room import gate


def setup(engine):
    Button(engine.scene, "Buy", name="buy")
    TextEdit(engine.scene, name="field", position=(0, 100))


def stall(player):
    player.stall()
    player.wait(3)


def watch_an_ad(player):
    ads = player.engine.admob
    for call in (ads.initialize, ads.load_interstitial_ad, ads.show_interstitial_ad):
        call()
        player.step(3)
    assert player.sandbox.showing


@pytest.mark.parametrize("interrupt", [stall, watch_an_ad, lambda p: p.background(), None])
def test_a_screen_readers_click_and_a_fields_text_count_only_when_a_touch_would(play, interrupt):
    player, clicks = play(Game(setup)), []
    button, field = player.find("buy"), player.find("field")
    button.on_click.add("count", lambda x, y: clicks.append(1))
    if interrupt:
        interrupt(player)
    player.room.receive(1, client.Note("ui.activate", [button.entity]))
    player.room.receive(1, client.Note("ui.edit", [field.entity, "late"]))
    assert (clicks, field.text) == (([], "") if interrupt else ([1], "late"))


def test_every_input_message_has_a_route():
    inputs = {kind for kind in get_args(client.ClientMessage) if issubclass(kind, client.Input)}
    assert inputs == set(gate._ROUTES)


@pytest.mark.parametrize(("version", "told"), [(1, True), (0, False)])
def test_a_page_that_cannot_draw_a_new_kind_is_told_so(version, told):
    class Novelty(Object, kind="novelty"):
        pass

    room = Room(Game(setup))
    room.receive(1, driver.Join(version=version))
    assert [type(output) for output in room.drain()] == [driver.Send]
    Novelty(room.engine.scene)
    [output] = room.drain()
    assert isinstance(output, driver.Hangup) is told
