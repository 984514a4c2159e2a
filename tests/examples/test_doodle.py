"""Draw and guess, with every phone a 120 ms round trip away."""

import re
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tickwire.examples.doodle import match
from tickwire.examples.doodle.game import game
from tickwire.protocol.driver import Send
from tickwire.testing import Proxy

ROUND_TRIP = 0.12
FOLDER = Path(match.__file__).parent


def settle(player):
    player.step(4, dt=0.05)


def say(player, text):
    player.tap("field")
    settle(player)
    player.type(text)
    player.key("enter")
    settle(player)


def join(player, name):
    player.lag(ROUND_TRIP)
    settle(player)
    say(player, name)
    return player


def party(launcher, **options):
    host = join(launcher(game, **options), "Ann")
    return host, join(host.invite(), "Bo"), join(host.invite(device="landscape"), "Zoë")


def start(host):
    host.tap("start")
    settle(host)


def title(player):
    return player.find("title").text


def word_of(artist):
    assert title(artist).startswith("Draw: ")
    return title(artist).removeprefix("Draw: ")


def pass_seconds(player, seconds):
    player.step(4 * seconds, dt=0.25)


def test_it_is_under_500_lines():
    files = FOLDER.glob("*.py")
    assert sum(len(file.read_text("utf-8").splitlines()) for file in files) < 500


def test_a_turn_is_drawn_guessed_and_scored(play_and_phone):
    ann, bo, zoe = party(play_and_phone)
    start(ann)
    word, pad = word_of(ann), ann.find("pad")
    assert title(bo) == " ".join("_" * len(word))
    for player in (ann, bo):
        player.drag(at=(100, 150), by=(80, 60), steps=3)
    settle(ann)
    assert [stroke.player for stroke in pad.strokes] == [ann.player]
    say(bo, "<b>nope")
    assert "“<b>nope”" in [line.text for line in zoe.find_all("said")]
    say(bo, word.upper())
    assert title(zoe).startswith("_")
    say(zoe, word)
    assert title(zoe) == f"It was: {word}"


def test_a_whole_game_ends_with_a_winner_on_the_all_time_board(play):
    ann, bo, zoe = players = party(play)
    start(ann)
    for artist in players * match.ROUNDS:
        word = word_of(artist)
        for guesser in (bo, ann):
            if guesser is not artist:
                say(guesser, word)
        while not title(artist).startswith("It was"):
            pass_seconds(ann, 1)
        pass_seconds(ann, match.REVEAL_SECONDS)
    assert "Bo" in title(zoe) and title(zoe).endswith("wins!")
    assert "Bo" in ann.stranger().engine.leaderboard("all time").top(1)[0].name


def test_the_word_reaches_no_socket_but_the_artists(play, monkeypatch):
    ann, bo, zoe = party(play)
    tv, sent, drain = ann.invite(display=True), {}, type(ann.room).drain

    def listen(room):
        outputs = drain(room)
        for output in filter(lambda output: isinstance(output, Send), outputs):
            sent[output.seat] = sent.get(output.seat, b"") + output.data
        return outputs

    monkeypatch.setattr(type(ann.room), "drain", listen)
    start(ann)
    word = word_of(ann)
    say(bo, f"{word}s")
    late = join(ann.invite(), "Late")
    zoe.reload()
    say(bo, word)
    assert word.encode() in sent[ann.player.id]
    for other in (zoe, tv, late):
        assert word.encode() not in sent[other.player.id]


@pytest.mark.parametrize(("away", "back"), [("background", "foreground"), ("drop", "restore")])
def test_the_clock_waits_for_an_absent_artist_but_not_for_ever(play, away, back):
    ann, bo, _ = party(play)
    start(ann)
    word = word_of(ann)
    getattr(ann, away)()
    pass_seconds(bo, 10)
    getattr(ann, back)()
    settle(ann)
    assert word_of(ann) == word
    assert bo.find("clock").value > 0.95
    getattr(ann, away)()
    pass_seconds(bo, match.GRACE_SECONDS + match.REVEAL_SECONDS + 3)
    assert title(bo).startswith("Draw: ")


def test_only_the_host_can_kick_and_lock(play):
    ann, bo, zoe = party(play)
    assert not any(button.shown for button in (*bo.find_all("kick"), *bo.find_all("lock")))
    kick = max((b for b in ann.find_all("kick") if b.shown), key=lambda b: b.world_position.y)
    for _ in range(2):
        assert zoe.player in ann.engine.players
        ann.tap(kick)
        settle(ann)
    ann.tap("lock")
    settle(ann)
    assert ([row.text for row in bo.find_all("who")], ann.engine.room.locked) == (
        ["Ann", "Bo"],
        True,
    )


def test_a_player_who_keeps_guessing_cannot_call_off_their_own_kick(play):
    ann, _, zoe = party(play)
    start(ann)
    kick = max((b for b in ann.find_all("kick") if b.shown), key=lambda b: b.world_position.y)
    ann.tap(kick)
    pass_seconds(ann, 4)
    assert kick.label == "Kick"
    ann.tap(kick)
    say(zoe, "spam")
    ann.tap(kick)
    settle(ann)
    assert [row.text for row in ann.find_all("who")] == ["Ann", "Bo"]


def test_a_screen_that_opened_the_room_and_gave_no_name_does_not_hold_up_the_game(play):
    laptop = play(game, device="desktop")
    tv = laptop.invite(display=True)
    ann, bo = (join(laptop.invite(), name) for name in ("Ann", "Bo"))
    assert tv.find("note").text == bo.find("note").text == "Waiting for 1 more"
    join(laptop.invite(), "Zoë")
    assert tv.find("note").text == "Waiting for \u2068Ann\u2069 to start"
    start(ann)
    assert word_of(ann)


def test_a_turn_inherits_neither_the_last_ones_ink_nor_its_unsent_guess(play):
    ann, bo, zoe = party(play)
    start(ann)
    black = ann.find("pad").ink_color
    ann.tap("red")
    zoe.tap("field")
    settle(zoe)
    zoe.type("hou")
    pass_seconds(ann, match.TURN_SECONDS + 1)
    assert zoe.find_all("said")[0].text == "drew it"
    pass_seconds(ann, match.REVEAL_SECONDS + 1)
    assert word_of(bo)
    assert (bo.find("pad").ink_color, zoe.find("field").text) == (black, "")


def test_a_turn_goes_on_after_a_closed_tab_and_a_killed_server(launch, tickwire_page, cleanup):
    def enter(page, text):
        page.get_by_role("textbox").tap()
        page.get_by_role("textbox").fill(text)
        page.keyboard.press("Enter")

    def has_ink(page):
        page.wait_for_function("[...tickwire.world.nodes()].some((node) => node.kind === 'ink')")

    server = launch("serve", FOLDER)
    port = int(server.url.rsplit(":", 1)[1].strip("/"))
    link = cleanup.enter_context(Proxy(port, latency=ROUND_TRIP)).url
    ann, bo, zoe = pages = [tickwire_page() for _ in range(3)]
    for page, name in zip(pages, ("Ann", "Bo", "Zoë"), strict=True):
        page.goto(link)
        enter(page, name)
        expect(ann.get_by_text(name, exact=True)).to_be_attached()
        link = ann.evaluate("tickwire.connection.welcome.link")
    ann.get_by_role("button", name="Start a game").tap()
    word = ann.get_by_text("Draw: ").text_content().removeprefix("Draw: ")
    ann.touchscreen.tap(150, 250)
    enter(bo, word)
    expect(zoe.get_by_text("got it!")).to_be_attached()
    has_ink(zoe)
    # Once the clock has moved on, all of that has been stored.
    left = int(re.search(r"(\d+) s", ann.get_by_text("Round 1").text_content())[1])
    later = re.compile(f"· ({'|'.join(map(str, range(left - 1)))}) s")
    expect(ann.get_by_text(later)).to_be_attached(timeout=20_000)

    tabs = zoe.context
    zoe.close()
    server.stop(signal.SIGKILL)
    launch("serve", FOLDER, port=port).says("is serving")
    zoe = tabs.new_page()
    zoe.goto(link)
    has_ink(zoe)
    expect(zoe.get_by_text("got it!")).to_be_attached(timeout=20_000)
    enter(zoe, word)
    for page in (ann, bo, zoe):
        expect(page.get_by_text(f"It was: {word}")).to_be_attached(timeout=20_000)


def test_a_tv_scrolls_through_more_players_than_fit(play):
    ann, *_ = party(play)
    for number in range(6):
        join(ann.invite(), f"Guest {number}")
    board = ann.invite(display=True).find("scores")
    start(ann)
    offsets = [pass_seconds(ann, 1) or board.offset for _ in range(14)]
    assert min(offsets) < 20 < board.max_offset - 20 < max(offsets)
