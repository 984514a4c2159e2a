"""Each real adapter, against `vendors.js`. No request leaves the machine."""

import re
from pathlib import Path

import pytest

from tests.listening import TOUCH, listen, words
from tests.services.watching import hear, quiet, take
from tickwire import (
    AdMobAgeRestriction,
    AdMobFormat,
    GoogleAds,
    WebPortalAdType,
    WebPortalEnvironment,
)

STAND_IN = Path(__file__).with_name("vendors.js").read_text(encoding="utf-8")
ELSEWHERE = re.compile(r"^https?://(?!127\.0\.0\.1:)")
GOOGLE = GoogleAds("ca-pub-7", reward_type="lives", reward_amount=2, rewarded_slot="a/1", test=True)
MIDGAME, REWARDED = WebPortalAdType


class Bench:
    def __init__(self, player, service):
        self.player, self.page = player, player.page
        self.service = getattr(player.engine, service)
        self.heard = hear(self.service)
        self.fetched = []
        self.script = STAND_IN
        self.page.route(ELSEWHERE, self._answer)

    def _answer(self, route):
        self.fetched.append(route.request.url)
        if self.script is None:
            route.abort("blockedbyclient")
        else:
            headers = {"content-type": "text/javascript", "access-control-allow-origin": "*"}
            route.fulfill(body=self.script, headers=headers)

    def do(self, method, *args):
        self.player.server.call(getattr(self.service, method), *args)
        self.player.settle()

    def ask(self, method, *args):
        """Call something that may load a script, and return what the game then hears."""
        self.do(method, *args)
        self.player.wait_until(lambda: self.heard, seconds=14)
        return take(self.heard)

    def vendor(self, script):
        """Act as the vendor, and return what the game then hears."""
        self.page.evaluate(f"async () => {{ const {{ ad }} = vendor; {script} }}")
        self.player.step()
        return take(self.heard)

    def tap(self, label):
        """Tap a button of the page's own, and return what the game then hears."""
        self.page.get_by_role("button", name=label).click()
        self.player.step()
        return take(self.heard)

    @property
    def muted(self):
        return self.page.evaluate("tickwire.muted")

    @property
    def calls(self):
        return self.page.evaluate("vendor.calls")


@pytest.fixture
def bench(phone):
    def open_bench(**declared):
        player = phone(quiet(**declared), sandbox=False)
        return Bench(player, "admob" if "ads" in declared else "web_portal")

    return open_bench


def offer_rewarded_ad(google):
    """Have Google find an ad. `vendor.startedBy` is the event in which the page then starts it."""
    google.ask("load_rewarded_ad")
    google.do("show_rewarded_ad")
    show = "() => { vendor.startedBy = `${event?.type} ${event?.isTrusted}`; ad.beforeAd() }"
    return google.vendor(f"ad.beforeReward({show})")


def test_googles_rewarded_ad_waits_for_a_tap_and_starts_inside_it(bench):
    google = bench(ads=GOOGLE)
    assert offer_rewarded_ad(google) == []
    google.player.step(2, dt=30)
    assert google.heard == []
    assert google.player.engine.paused
    assert words(google.tap("Watch ad")) == ["ad_shown", "ad_impression"]
    assert google.page.evaluate("vendor.startedBy") == "click true"
    assert google.page.get_by_role("dialog").count() == 0


def test_an_offer_that_is_declined_withdrawn_or_ignored_gives_the_game_back(bench):
    google = bench(ads=GOOGLE)

    def ignore():
        google.player.step(dt=181)
        return take(google.heard)

    for end, message in [
        (lambda: google.tap("No thanks"), "The player declined the ad."),
        (lambda: google.vendor("ad.adBreakDone({ breakStatus: 'other' })"), "no ad to show"),
        (ignore, "not started in 180 seconds"),
    ]:
        offer_rewarded_ad(google)
        [failure] = end()
        assert failure[0] == "ad_failed_to_show"
        assert message in failure[3]
        assert not google.player.engine.paused
        assert google.page.get_by_role("dialog").count() == 0
    assert google.page.evaluate("vendor.startedBy") is None


def test_googles_rewarded_ad_mutes_pauses_cancels_fingers_and_rewards_once(bench):
    google = bench(ads=GOOGLE)
    engine = google.player.engine
    engine.admob.age_restriction = AdMobAgeRestriction.CHILD
    assert google.ask("initialize") == [("initialized",)]
    assert google.page.evaluate("({ ...vendor.script.dataset })") == {
        "adClient": "ca-pub-7",
        "admobRewardedSlot": "a/1",
        "adbreakTest": "on",
        "tagForAgeTreatment": "1",
    }
    assert google.page.evaluate("adsbygoogle.requestNonPersonalizedAds") == 1
    google.ask("load_rewarded_ad")
    google.player.press(at=(50, 50))
    touches = listen(engine, *TOUCH)

    google.do("show_rewarded_ad")
    google.vendor("ad.beforeReward(() => { ad.beforeAd(); vendor.mutedAtOnce = tickwire.muted })")
    assert words(google.tap("Watch ad")) == ["ad_shown", "ad_impression"]
    assert google.page.evaluate("vendor.mutedAtOnce")
    assert engine.paused
    assert words(touches) == ["touch_cancel"]

    finish = "ad.adViewed(); ad.afterAd(); ad.adBreakDone({ breakStatus: 'viewed' })"
    assert google.vendor(finish) == [
        ("user_earned_reward", AdMobFormat.REWARDED, "lives", 2),
        ("ad_dismissed", AdMobFormat.REWARDED),
    ]
    assert google.vendor(finish) == []
    assert not google.muted
    assert not engine.paused
    assert google.fetched == [
        "https://pagead2.googlesyndication.com/pagead/js/adsbygoogle.js?client=ca-pub-7"
    ]


def test_googles_other_endings_earn_nothing(bench):
    google = bench(ads=GOOGLE)

    def show(kind, script, status):
        google.ask(f"load_{kind}_ad")
        google.do(f"show_{kind}_ad")
        return google.vendor(f"{script}; ad.adBreakDone({{ breakStatus: '{status}' }})")

    shown = ["ad_shown", "ad_impression", "ad_dismissed"]
    offer_rewarded_ad(google)
    heard = google.tap("Watch ad")
    heard += google.vendor("ad.adDismissed(); ad.adBreakDone({ breakStatus: 'dismissed' })")
    assert words(heard) == shown
    google.do("set_app_muted", True)
    assert words(show("interstitial", "ad.beforeAd()", "viewed")) == shown
    assert show("rewarded", "", "frequencyCapped")[0][2] == 3
    assert show("rewarded", "", "timeout")[0][2:] == (-1, "Google showed no ad: timeout.")
    assert google.calls == ["sound on", "reward", "sound off", "next", "reward", "reward"]


def test_a_blocked_script_fails_at_once_and_is_tried_again_by_the_next_load(bench):
    google = bench(ads=GOOGLE)
    google.script = None
    assert "blocked" in google.ask("load_rewarded_ad")[0][3]
    google.script = STAND_IN
    assert words(google.ask("load_rewarded_ad")) == ["ad_loaded"]


def test_a_silent_script_times_out(bench):
    google = bench(ads=GOOGLE)
    google.page.evaluate("window.silent = true")
    google.do("load_rewarded_ad")
    google.page.wait_for_function("window.vendor?.calls.length")
    google.player.step(15, dt=1)
    assert google.heard[0][2:] == (-1, "The vendor's script was silent for 15 seconds.")


def test_crazygames_gets_signals_and_gives_ads_and_its_own_codes(bench):
    crazy = bench(portal="crazygames")
    assert crazy.ask("initialize") == [("initialized", WebPortalEnvironment.PORTAL)]
    assert crazy.fetched == ["https://sdk.crazygames.com/crazygames-sdk-v3.js"]
    for signal in ("loading_start", "loading_stop", "gameplay_start", "happytime"):
        crazy.do(signal)
    crazy.do("request_ad", REWARDED)
    assert crazy.vendor("ad.adStarted()") == [("ad_started", REWARDED)]
    assert crazy.muted
    crazy.vendor("vendor.changeSettings({ muteAudio: true })")
    assert crazy.vendor("ad.adFinished()") == [("ad_finished", REWARDED)]
    assert crazy.muted
    crazy.vendor("vendor.changeSettings({ muteAudio: false })")
    assert not crazy.muted

    crazy.do("request_ad", MIDGAME)
    error = "ad.adError({ code: 'adCooldown', message: 'Too soon' })"
    assert crazy.vendor(error) == [("ad_error", MIDGAME, "adCooldown", "Too soon")]
    crazy.do("request_ad", MIDGAME)
    [odd] = crazy.vendor(r"ad.adError({ code: '<b>', message: '\ud800' + '😀'.repeat(999) })")
    assert (odd[2], len(odd[3])) == ("other", 300)
    assert crazy.calls[:5] == [
        "loadingStart",
        "loadingStop",
        "gameplayStart",
        "happytime",
        "rewarded",
    ]


def test_an_ad_that_never_ends_gives_the_game_and_its_sound_back(bench):
    crazy = bench(portal="crazygames")
    crazy.ask("initialize")
    crazy.do("request_ad", REWARDED)
    crazy.vendor("ad.adStarted()")
    crazy.player.step(dt=180)
    assert take(crazy.heard)[0][:3] == ("ad_error", REWARDED, "other")
    assert not crazy.muted
    assert not crazy.player.engine.paused
    assert crazy.vendor("ad.adFinished()") == []


def test_a_portal_is_disabled_when_its_script_is_emptied_or_the_site_is_another(bench):
    crazy = bench(portal="crazygames")
    crazy.script = ""
    assert crazy.ask("initialize") == [("initialized", WebPortalEnvironment.DISABLED)]
    crazy.script = STAND_IN
    crazy.page.evaluate("window.site = 'disabled'")
    assert crazy.ask("initialize") == [("initialized", WebPortalEnvironment.DISABLED)]
    assert crazy.ask("request_ad", MIDGAME)[0][2] == "unavailable"


def test_poki_goes_on_when_its_init_rejects_and_rewards_only_a_watched_ad(bench):
    poki = bench(portal="poki")
    assert poki.ask("initialize") == [("initialized", WebPortalEnvironment.LOCAL)]
    assert poki.fetched == ["https://game-cdn.poki.com/scripts/v2/poki-sdk.js"]
    for type, script, last in [
        (REWARDED, "ad.onStart(); ad.end(true)", ("ad_finished", REWARDED)),
        (REWARDED, "ad.onStart(); ad.end(false)", ("ad_error", REWARDED, "other")),
        (REWARDED, "ad.end(false)", ("ad_error", REWARDED, "unfilled")),
        (MIDGAME, "ad.onStart(); ad.end()", ("ad_finished", MIDGAME)),
        (MIDGAME, "ad.end()", ("ad_error", MIDGAME, "unfilled")),
    ]:
        poki.do("request_ad", type)
        assert poki.vendor(script)[-1][:3] == last


def test_a_reloaded_page_tells_the_portal_where_the_game_had_got_to(bench):
    poki = bench(portal="poki")
    poki.ask("initialize")
    for signal in ("loading_start", "loading_stop", "gameplay_start", "happytime"):
        poki.do(signal)
    poki.player.reload()
    poki.page.wait_for_function("window.vendor?.calls.length === 2")
    assert poki.calls == ["gameLoadingFinished", "gameplayStart"]
    assert len(poki.fetched) == 2
