"""Run these with `pytest`. Write `phone` for `play` to run the same test in Chromium."""

from pathlib import Path

GAME = Path(__file__).parent


def test_catching_the_star_scores_and_is_saved(play):
    player = play(GAME)
    player.press("star")
    player.step()
    assert player.find("label").text == "Score 1, best 1"
    assert player.revisit().engine.settings["best"] == 1


def test_three_missed_stars_end_the_game(play):
    player = play(GAME)
    finger = player.press("star")
    player.step()
    finger.lift()
    player.step(60, dt=0.25)
    assert player.find("label").text == "You caught 1. Again?"


def test_a_cancelled_finger_loses_only_its_own_net(play):
    player = play(GAME)
    left = player.press(at=(60, 560))
    player.press(at=(300, 560))
    left.cancel()
    assert [round(net.x) for net in player.find_all("net")] == [300]
