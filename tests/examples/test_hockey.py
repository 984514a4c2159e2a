import pytest

from tests.calling import until
from tickwire.examples.hockey.game import game


def start(launch, **options):
    blue = launch(game, **options)
    pink = blue.invite(**options)
    blue.step(13, dt=0.25)
    return blue, pink


def countdown(player):
    return player.find("count").text if player.find("clock").visible else None


def score_for_blue(blue):
    blue.find("puck").position = (200, -30)
    blue.step()


def test_two_phones_each_play_from_their_own_end(play_and_phone):
    blue = play_and_phone(game)
    assert blue.find("invitation").visible
    pink = blue.invite()
    assert not blue.find("invitation").visible
    assert blue.locate("mallet 0") == (200, 620)
    assert pink.locate("mallet 1").distance((200, 620)) < 0.01

    blue.step(13, dt=0.25)
    pink.press(at=(60, 650))
    thumb = blue.press(at=(200, 560))
    blue.step(20)
    assert pink.locate("mallet 1").distance((60, 650)) < 1
    thumb.move_to(200, 400)
    blue.wait(0.8)
    assert (pink.find("score 0").text, pink.find("news").text) == ("1", "Blue scores!")


def test_a_countdown_holds_the_mallets_and_tells_each_player_their_side(play):
    blue = play(game)
    blue.wait(2)
    pink = blue.invite()
    assert [p.find("news").text for p in (blue, pink)] == ["You are Blue", "You are Pink"]
    assert [pink.find(f"side {side}").text for side in (0, 1)] == ["BLUE", "YOU"]
    blue.press(at=(100, 600))
    for number in "321":
        assert (countdown(pink), blue.find("mallet 0").position) == (number, (200, 620))
        blue.wait(1.05)
    assert countdown(pink) is None and not pink.find("banner").visible
    assert blue.find("mallet 0").position.distance((100, 600)) < 1


@pytest.mark.parametrize(
    ("go", "return_"), [("drop", "restore"), ("stall", "restore"), ("background", "foreground")]
)
def test_the_match_waits_for_an_absent_player_and_then_counts_down(play, go, return_):
    blue, pink = start(play)
    tv = blue.invite(display=True)
    assert countdown(blue) is None
    getattr(pink, go)()
    blue.wait(2.5)
    blue.press(at=(100, 500))
    blue.step(20)
    assert tv.find("news").text == "Waiting for Pink…"
    getattr(pink, return_)()
    blue.step(20)
    assert (countdown(tv), tv.find("mallet 0").position) == ("3", (200, 620))
    blue.wait(3)
    assert tv.find("mallet 0").position.distance((100, 500)) < 1


def test_a_tv_is_filled_by_the_rink_on_its_side(play):
    tv = play(game).invite(display=True, device="desktop")
    assert tv.player.view.rect.width == 1280 and tv.player.view.rect.height > 700
    assert tv.locate("mallet 0").distance((100, 200)) < 0.01
    assert tv.locate("mallet 1").distance((620, 200)) < 0.01


def test_a_turned_phone_defends_the_left_and_the_other_phone_is_unchanged(play_and_phone):
    blue, pink = start(play_and_phone)
    pink.rotate()
    assert (pink.player.view.canvas, blue.player.view.canvas) == ((720, 400), (400, 720))
    assert countdown(blue) == "3"
    assert pink.locate("mallet 1").distance((100, 200)) < 0.01
    blue.step(13, dt=0.25)
    thumb = pink.press(at=(150, 320))
    blue.step(10)
    assert pink.locate("mallet 1").distance((150, 320)) < 1
    thumb.lift()
    pink.rotate()
    assert pink.locate("mallet 1").distance((320, 570)) < 1


def test_the_result_stays_until_both_want_a_rematch(play):
    blue, pink = start(play, device="landscape")
    tv = blue.invite(display=True)
    for _ in range(7):
        score_for_blue(blue)
        blue.step(6, dt=0.25)
    verdicts = [player.find("verdict").text for player in (blue, pink, tv)]
    assert verdicts == ["You win!", "Blue wins!", "Blue wins!"]
    assert pink.find("final score").text == "0 : 7" and not tv.find("play again").shown
    pink.tap("play again")
    blue.step(20, dt=0.25)
    assert blue.find("result").visible and blue.find("note").text == "Pink wants a rematch"
    blue.tap("play again")
    assert not tv.find("result").visible
    assert (tv.find("score 0").text, countdown(tv)) == ("0", "3")


def test_a_new_opponent_starts_from_nothing(play):
    blue, pink = start(play)
    score_for_blue(blue)
    assert blue.find("score 0").text == "1"
    pink.leave()
    assert blue.find("invitation").visible
    assert (blue.invite().find("score 0").text, countdown(blue)) == ("0", "3")


def test_the_score_outlasts_a_restart_of_the_server(site, seated, tmp_path):
    def engine_of(server):
        [room] = server.app.state.host.rooms.values()
        return room.room.engine

    server = site(game, data=tmp_path)
    blue = seated(server.url)
    pink = seated(server.url, room=blue.welcome.room)
    engine = engine_of(server)
    engine.post(engine.room.settings.update, {"Blue": 7, "Pink": 4})
    until(lambda: engine.room.settings.get("Pink") == 4)
    server.run(server.app.state.host.close())

    server = site(game, data=tmp_path)
    for page, score in [(blue, "7 : 4"), (pink, "4 : 7")]:
        seated(server.url, device=page.welcome.device, seat=page.welcome.seat).see(score)
