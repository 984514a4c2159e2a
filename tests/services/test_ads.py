import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.listening import TOUCH, listen, words
from tests.services.watching import hear, quiet, take
from tickwire import AdMob, AdMobConsentStatus, AdMobFormat, Engine, GoogleAds, Room
from tickwire.protocol.client import Ack, Note
from tickwire.protocol.driver import Drop, Join

REWARDED = AdMobFormat.REWARDED
GOOGLE = GoogleAds("ca-pub-1", reward_type="coins", reward_amount=5)


def show_rewarded(player):
    """Load and start an ad for this player, and return a list of what follows."""
    engine = player.engine
    for act in (engine.admob.load_rewarded_ad, engine.admob.show_rewarded_ad):
        heard = hear(engine.admob)
        with engine.__core__.roster.acting(player.player.__core__):
            act()
        player.step()
    return heard


def report(room, seat, task, outcome):
    room.receive(seat, Note("services.report", {"task": task, "outcome": outcome}))


def test_the_intended_flow_earns_one_reward(play_and_phone):
    player = play_and_phone(quiet(ads=GOOGLE))
    ads = player.engine.admob
    heard = hear(ads)
    ads.on_consent_updated.add("flow", lambda *_: ads.can_request_ads() and ads.initialize())
    ads.on_initialized.add("flow", lambda: ads.load_rewarded_ad("unit"))
    ads.on_ad_loaded.add("flow", lambda _: ads.is_rewarded_ad_loaded() and ads.show_rewarded_ad())
    ads.request_consent()
    player.step(4)
    assert player.sandbox.showing == "ad"
    assert not ads.is_rewarded_ad_loaded()
    player.sandbox.finish_ad()
    player.step()
    assert heard == [
        ("consent_updated", 0, ""),
        ("initialized",),
        ("ad_loaded", REWARDED),
        ("ad_shown", REWARDED),
        ("ad_impression", REWARDED),
        ("user_earned_reward", REWARDED, "coins", 5),
        ("ad_dismissed", REWARDED),
    ]


def test_an_ad_that_is_skipped_broken_or_reloaded_away_earns_nothing(play_and_phone):
    player = play_and_phone(quiet())
    for end in (player.sandbox.skip_ad, player.sandbox.break_ad, player.reload):
        heard = show_rewarded(player)
        assert player.engine.paused
        end()
        player.step()
        assert words(heard) == ["ad_shown", "ad_impression", "ad_dismissed"]
        assert not player.engine.paused


def test_an_ad_finished_while_offline_still_earns_its_reward(play_and_phone):
    player = play_and_phone(quiet())
    heard = show_rewarded(player)
    player.drop()
    player.sandbox.finish_ad()
    player.restore()
    player.step()
    assert words(heard).count("user_earned_reward") == 1


def test_an_interstitial_earns_nothing(play):
    player = play(quiet())
    ads = player.engine.admob
    heard = hear(ads)
    ads.load_interstitial_ad()
    player.step()
    ads.show_interstitial_ad()
    player.sandbox.finish_ad()
    player.step()
    assert words(heard) == ["ad_loaded", "ad_shown", "ad_impression", "ad_dismissed"]


def test_an_ad_takes_only_its_players_input_and_leaves_a_shared_room_running(play):
    first = play(quiet(max_players=2))
    second = first.invite()
    first.press(at=(10, 10))
    second.press(at=(20, 20))
    touches = listen(first.engine, *TOUCH)
    show_rewarded(second)
    second.tap(at=(30, 30))
    assert words(touches) == ["touch_cancel"]
    assert (first.player.input.num_touches(), second.player.input.num_touches()) == (1, 0)
    assert not first.engine.paused
    assert first.sandbox.showing is None
    second.sandbox.finish_ad()
    first.step()
    second.tap(at=(30, 30))
    assert words(touches)[1:] == ["touch_start", "touch_end"]


def test_the_end_of_an_ad_does_not_undo_the_games_own_pause(play):
    player = play(quiet())
    player.engine.system_pause()
    show_rewarded(player)
    player.sandbox.finish_ad()
    player.step()
    assert player.engine.paused


def test_another_player_cannot_claim_an_ad(play):
    first = play(quiet(max_players=2))
    second = first.invite()
    heard = show_rewarded(first)
    report(first.room, second.player.id, first.cues[-1].body["task"], "viewed")
    first.step()
    assert "user_earned_reward" not in words(heard)
    assert first.sandbox.showing == "ad"


def test_only_the_newest_load_reports(play):
    player = play(quiet())
    heard = hear(player.engine.admob)
    player.engine.admob.load_rewarded_ad()
    player.engine.admob.load_rewarded_ad()
    player.step(2)
    assert heard == [("ad_loaded", REWARDED)]


def test_a_test_can_empty_or_block_the_supply(play_and_phone):
    player = play_and_phone(quiet())
    heard = hear(player.engine.admob)
    for change in ("run_out_of_ads", "block_ads", "restock_ads"):
        getattr(player.sandbox, change)()
        player.engine.admob.load_rewarded_ad()
        player.step()
    assert [entry[:3] for entry in heard] == [
        ("ad_failed_to_load", REWARDED, AdMob.ERROR_NO_FILL),
        ("ad_failed_to_load", REWARDED, AdMob.ERROR_NOT_AVAILABLE),
        ("ad_loaded", REWARDED),
    ]
    with pytest.raises(LookupError, match="No ad is showing"):
        player.sandbox.finish_ad()


def test_formats_that_a_browser_lacks_are_not_available_even_in_the_sandbox(play):
    player = play(quiet())
    ads = player.engine.admob
    heard = hear(ads)
    ads.load_banner_ad("unit")
    ads.load_rewarded_interstitial_ad("unit")
    ads.load_app_open_ad("unit")
    ads.show_app_open_ad()
    player.step()
    assert [entry[1:3] for entry in heard] == [
        (AdMobFormat.BANNER, -1),
        (AdMobFormat.REWARDED_INTERSTITIAL, -1),
        (AdMobFormat.APP_OPEN, -1),
        (AdMobFormat.APP_OPEN, -2),
    ]


def test_with_no_ads_declared_calls_report_so_and_warn_once(caplog):
    engine = Engine()
    ads = engine.admob
    heard = hear(ads)
    ads.initialize()
    ads.request_consent()
    ads.load_rewarded_ad("unit")
    ads.show_rewarded_ad()
    ads.open_ad_inspector()
    engine.system_draw(0.016)
    assert [entry[:-1] for entry in heard] == [
        ("consent_updated", -1),
        ("ad_failed_to_load", REWARDED, -1),
        ("ad_failed_to_show", REWARDED, -2),
        ("ad_inspector_closed", -1),
    ]
    assert not ads.can_request_ads()
    assert ads.consent_status is AdMobConsentStatus.UNKNOWN
    assert caplog.text.count("AdMob is unavailable") == 1


def test_silence_times_out_at_each_stage_but_not_while_the_page_is_hidden(play):
    player = play(quiet(ads=GOOGLE), sandbox=False)
    ads = player.engine.admob
    heard = hear(ads)

    def answer(outcome):
        player.settle()
        report(player.room, 1, player.cues[-1].body["task"], outcome)
        player.step()

    ads.initialize()
    ads.load_rewarded_ad()
    player.background()
    player.step(60, dt=1)
    player.foreground()
    player.step(14, dt=1)
    assert heard == []
    player.step(dt=1)
    assert [entry[:3] for entry in take(heard)] == [
        ("initialized",),
        ("ad_failed_to_load", REWARDED, -1),
    ]

    ads.load_rewarded_ad()
    answer("portal")
    ads.show_rewarded_ad()
    player.step(15, dt=1)
    assert words(take(heard)) == ["ad_loaded", "ad_failed_to_show"]

    ads.load_rewarded_ad()
    answer("portal")
    ads.show_rewarded_ad()
    answer("started")
    player.step(179, dt=1)
    assert player.engine.paused
    player.step(dt=1)
    assert words(heard) == ["ad_loaded", "ad_shown", "ad_impression", "ad_dismissed"]
    assert not player.engine.paused


OUTCOMES = st.sampled_from(["started", "viewed", "skipped", "failed", "lost", "portal", "pay"])
MOVES = st.sampled_from(["load", "show", "step", "return"]) | st.tuples(st.integers(0, 3), OUTCOMES)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(MOVES, max_size=30))
def test_whatever_a_page_reports_each_show_ends_once_with_at_most_one_reward(moves):
    room = Room(quiet(ads=GOOGLE))
    room.receive(1, Join())
    ads, player = room.engine.admob, room.players[1]
    heard, shows = hear(ads), 0
    for move in ["load", (0, "portal"), "step", "show", *moves]:
        if move == "load":
            ads.load_rewarded_ad()
        elif move == "show":
            shows += 1
            ads.show_rewarded_ad()
        elif move == "step":
            room.step(0.016)
        elif move == "return":
            room.receive(1, Drop())
            room.receive(1, Join())
        else:
            tasks = [
                cue.body["task"] for cue in player.__core__.cues if cue.topic == "services.task"
            ]
            report(room, 1, tasks[-1] - move[0], move[1])
    for _ in range(3):
        room.receive(1, Ack(0))
        room.step(200)
    said = words(heard)
    assert said.count("ad_dismissed") + said.count("ad_failed_to_show") == shows
    assert said.count("user_earned_reward") <= said.count("ad_shown") == said.count("ad_dismissed")
    assert not room.engine.paused
    assert not player.__core__.covered
