import pytest

from tickwire.examples.hockey.game import game


def test_two_phones_each_play_from_their_own_end(play_and_phone):
    blue = play_and_phone(game)
    assert blue.find("invitation").visible
    pink = blue.invite()
    assert not blue.find("invitation").visible
    assert blue.locate("mallet 0") == (200, 620)
    assert pink.locate("mallet 1").distance((200, 620)) < 0.01

    pink.press(at=(60, 650))
    thumb = blue.press(at=(200, 560))
    blue.step(20)
    assert pink.locate("mallet 1").distance((60, 650)) < 1
    thumb.move_to(200, 400)
    blue.wait(0.8)
    assert (pink.find("score 0").text, pink.find("news").text) == ("1", "Blue scores!")


@pytest.mark.parametrize(
    ("go", "return_"), [("drop", "restore"), ("stall", "restore"), ("background", "foreground")]
)
def test_the_match_waits_for_an_absent_player_and_a_tv_can_watch(play, go, return_):
    blue = play(game)
    pink, tv = blue.invite(), blue.invite(display=True)
    getattr(pink, go)()
    blue.wait(2.5)
    blue.press(at=(100, 500))
    blue.step(20)
    assert tv.locate("mallet 0") == (200, 620)
    assert tv.find("news").text == "Waiting for a player…"
    getattr(pink, return_)()
    blue.step(20)
    assert tv.locate("mallet 0").distance((100, 500)) < 1
