from pathlib import Path

from tickwire import examples

FLAP = Path(examples.__file__).parent / "flap"
GOLD = (251, 191, 36)


def fly_through_a_gate(player):
    """Flap whenever the bird sinks near the foot of the next gap."""
    bird, score = player.find("bird"), player.find("score")
    player.tap(at=(180, 400))
    floor = player.find_all("gate")[0].children[-1].y
    while score.text == "0" and player.find("title").text == "":
        if bird.y > floor - 75:
            player.tap(at=(180, 400))
        player.step(6)


def test_a_run_scores_crashes_saves_its_best_and_starts_again(play):
    player = play(FLAP, device="landscape")
    player.step()
    assert player.find("hint").text == "Tap to fly"
    fly_through_a_gate(player)
    assert player.find("score").text == "1"
    player.wait_until(lambda: player.find("title").text == "Ouch!")
    player.tap(at=(180, 400))
    assert player.find("title").text == "Ouch!"
    player.wait(0.7)
    player.tap(at=player.locate("title"))
    assert player.find("title").text == "Flap"
    assert player.revisit().find("best").text == "Best 1"


def test_in_a_browser_the_bird_flies_waits_out_an_interruption_and_crashes(phone):
    player = phone(FLAP)
    bird, page = player.find("bird"), player.page
    page.get_by_text("Tap to fly").wait_for()
    player.tap(at=(180, 500))
    player.step(12, dt=0.05)
    assert player.pixel(bird.x + 3, bird.y + 12) == GOLD
    player.background()
    player.foreground()
    page.get_by_text("Tap to go on").wait_for()
    height = bird.y
    player.step(5, dt=0.05)
    assert abs(bird.y - height) <= 6
    player.key("space")
    player.step(30, dt=0.05)
    page.get_by_text("Tap to try again").wait_for()


def test_turning_the_phone_pauses_and_the_pause_keys_go_both_ways(play):
    player = play(FLAP)
    title = player.find("title")
    player.key("space")
    player.rotate()
    assert title.text == "Paused"
    assert player.engine.canvas_size.y < 500
    for key, expected in [("p", ""), ("escape", "Paused"), ("escape", "")]:
        player.key(key)
        assert title.text == expected


def test_the_pause_card_never_hides_the_bird(play):
    player = play(FLAP)
    bird, card = player.find("bird"), player.find("card")
    for _ in range(5):
        player.key("space")
        player.step(15)
        player.key("p")
        player.step(2)
        assert not card.y - 20 < bird.y < card.y + card.size.y + 20
    assert bird.y < 150
