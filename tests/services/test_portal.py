from tests.listening import words
from tests.services.watching import hear, quiet, take
from tickwire import Engine, Limits, WebPortalAdType, WebPortalEnvironment

MIDGAME, REWARDED = WebPortalAdType


def opened(player):
    portal = player.engine.web_portal
    portal.initialize()
    player.step()
    return portal, hear(portal)


def test_calls_before_initialize_fail_and_those_after_it_wait(play):
    player = play(quiet())
    portal = player.engine.web_portal
    heard = hear(portal)
    portal.request_ad(MIDGAME)
    portal.load_data()
    portal.gameplay_stop()
    portal.initialize()
    portal.gameplay_start()
    portal.request_ad(REWARDED)
    assert not portal.is_available()
    player.step(2)
    assert words(heard) == ["ad_error", "data_load_failed", "initialized", "ad_started"]
    assert portal.environment is WebPortalEnvironment.LOCAL
    signals = [cue.body["signal"] for cue in player.cues if cue.topic == "services.signal"]
    assert signals == ["gameplayStart"]


def test_only_a_rewarded_ad_must_be_watched_to_finish(play):
    player = play(quiet())
    portal, heard = opened(player)
    sandbox = player.sandbox
    for type, end, last in [
        (REWARDED, sandbox.finish_ad, ("ad_finished", REWARDED)),
        (REWARDED, sandbox.skip_ad, ("ad_error", REWARDED, "other")),
        (MIDGAME, sandbox.skip_ad, ("ad_finished", MIDGAME)),
        (MIDGAME, sandbox.break_ad, ("ad_error", MIDGAME, "other")),
    ]:
        portal.request_ad(type)
        end()
        player.step()
        assert [entry[:3] for entry in take(heard)] == [("ad_started", type), last]


def test_a_second_ad_is_unfilled_and_leaves_the_first_playing(play):
    player = play(quiet())
    portal, heard = opened(player)
    portal.request_ad(MIDGAME)
    portal.request_ad(REWARDED)
    player.step()
    assert [e[:3] for e in heard] == [("ad_started", MIDGAME), ("ad_error", REWARDED, "unfilled")]
    assert player.engine.paused


def test_with_no_portal_it_is_disabled_and_ads_are_unavailable():
    engine = Engine()
    heard = hear(engine.web_portal)
    engine.web_portal.initialize()
    engine.web_portal.request_ad(REWARDED)
    engine.system_draw(0.016)
    engine.system_draw(0.016)
    assert [entry[:3] for entry in heard] == [
        ("initialized", WebPortalEnvironment.DISABLED),
        ("ad_error", REWARDED, "unavailable"),
    ]


def test_data_is_kept_between_visits_even_when_the_portal_is_blocked(play):
    player = play(quiet())
    player.sandbox.block_ads()
    portal, heard = opened(player)
    portal.save_data("too early")
    portal.load_data()
    player.step()
    assert words(heard) == ["data_save_failed", "data_loaded"]
    assert take(heard)[1] == ("data_loaded", "")
    portal.save_data('Zoë "3"\n')
    player.step()
    assert heard == []

    player = player.revisit()
    portal, heard = opened(player)
    portal.load_data()
    player.step()
    assert heard == [("data_loaded", 'Zoë "3"\n')]


def test_data_over_the_limit_fails_and_keeps_the_last_save(play):
    player = play(quiet(), limits=Limits(settings_bytes=100))
    portal, heard = opened(player)
    portal.load_data()
    player.step()
    portal.save_data("small")
    portal.save_data("x" * 200)
    portal.load_data()
    player.step()
    assert "the limit is 100" in heard[1][1]
    assert heard[2] == ("data_loaded", "small")
