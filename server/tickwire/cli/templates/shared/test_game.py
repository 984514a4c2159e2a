"""Run these with `pytest`. Write `phone` for `play` to run the same test in a browser."""

from pathlib import Path

GAME = Path(__file__).parent


def test_each_player_scores_for_themselves(play):
    first = play(GAME)
    second = first.invite()
    for player in (first, second, second):
        player.tap("star")
    assert [label.text for label in first.find_all("score")] == ["P1: 1", "P2: 2"]


def test_the_first_to_five_wins(play):
    second = play(GAME).invite()
    for _ in range(5):
        second.tap("star")
    assert second.find("news").text == "P2 wins!"


def test_of_two_taps_on_one_star_only_the_first_scores(play):
    near = play(GAME)
    far = near.invite()
    far.lag(0.2)  # This phone shows the star for a while after it has gone.
    far.wait(0.5)
    place = far.locate("star")
    near.tap(at=place)
    far.tap(at=place)
    far.wait(0.5)
    assert [label.text for label in near.find_all("score")] == ["P1: 1", "P2: 0"]


def test_a_cancelled_finger_scores_nothing(play):
    player = play(GAME)
    player.press("star").cancel()
    assert player.find("score").text == "P1: 0"
