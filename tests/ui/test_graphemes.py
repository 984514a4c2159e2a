"""A field counts characters as a reader does."""

import pytest

from tests.typed import CHARACTERS
from tickwire import Game, Key, Room, TextEdit
from tickwire.protocol.client import Char, KeyDown, Note
from tickwire.protocol.driver import Join

each_character = pytest.mark.parametrize("last", CHARACTERS.values(), ids=CHARACTERS)


@each_character
def test_the_limit_takes_a_character_whole_or_not_at_all(player, scene, last):
    field = TextEdit(scene, max_text_size=4)
    field.focused = True
    player.type("Ann" + last + last)
    assert field.text == "Ann" + last
    field.text = "Anna"
    player.type(last)
    assert field.text == "Anna"
    player.room.receive(player.player.id, Note("ui.edit", [field.entity, last * 5]))
    assert field.text == last * 4


@each_character
def test_the_caret_and_deletion_pass_over_whole_characters(player, scene, last):
    field = TextEdit(scene, "a" + last * 3)
    field.focused = True
    player.key("backspace")
    player.key("left")
    assert field.selection == (1 + len(last),) * 2
    player.key("delete")
    assert field.text == "a" + last
    field.selection = (0, len(last))
    assert field.selection == (0, 1)


def test_the_arrows_follow_right_to_left_text(player, scene):
    field = TextEdit(scene, "שלום")
    field.focused = True
    player.key("right")
    assert field.selection == (3, 3)


def test_piled_up_accents_cannot_make_a_short_field_hold_a_long_text(player, scene):
    field = TextEdit(scene, max_text_size=4)
    player.room.receive(player.player.id, Note("ui.edit", [field.entity, "ab" + "\u0301" * 5000]))
    assert field.text == "a"


def test_a_player_of_the_first_release_still_counts_code_points_so_that_recordings_replay():
    def setup(engine):
        TextEdit(engine.scene, max_text_size=3, name="field").focused = True

    room = Room(Game(setup))
    room.receive(1, Join(version=1))
    room.step(1 / 60)
    for message in [*(Char(ord(c)) for c in "e\u0301e\u0301"), KeyDown(Key.BACKSPACE, False, 0)]:
        room.receive(1, message)
    room.receive(1, KeyDown(Key.BACKSPACE, True, 0))
    assert room.engine.scene.find("field").text == "e"
