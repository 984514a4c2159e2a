"""AdMob: interstitial and rewarded ads, on Google's Ad Placement API."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from tickwire.events import EventField
from tickwire.geometry import checks
from tickwire.services.admob_types import (
    AdMobAgeRestriction,
    AdMobBannerPosition,
    AdMobBannerSize,
    AdMobConsentStatus,
    AdMobDebugGeography,
    AdMobFormat,
    AdMobPersonalization,
    AdMobPrecision,
    AdMobRating,
)
from tickwire.services.ads import SANDBOX, Vendor
from tickwire.services.page import Report
from tickwire.services.service import Service
from tickwire.services.vendors import GoogleAds

_NO_ADS = "AdMob is unavailable, since the game declares no ads."
_NOT_IN_BROWSERS = "This is not available in a browser."


@dataclass(slots=True)
class _State:
    initialized: bool = False
    consent_asked: bool = False
    loaded: set[AdMobFormat] = field(default_factory=set)
    loads: Counter[AdMobFormat] = field(default_factory=Counter)


class AdMob(Service[_State]):
    """Google's ads, as `engine.admob`. What a browser lacks reports `ERROR_NOT_AVAILABLE`.

    The options hold for the whole room. Set them before `initialize`.
    """

    ERROR_NOT_AVAILABLE: Final = -1
    ERROR_NOT_LOADED: Final = -2
    ERROR_NO_FILL: Final = 3

    on_initialized = EventField[()]()
    """`initialize` has finished, even if Google's script was blocked."""
    on_consent_updated = EventField[int, str]()
    """`(error_code, message)`, where 0 is success."""
    on_ad_loaded = EventField[AdMobFormat]()
    """An ad of this format can be asked for. Google may still have none to show."""
    on_ad_failed_to_load = EventField[AdMobFormat, int, str]()
    """Gives the format, an error code and a message."""
    on_ad_shown = EventField[AdMobFormat]()
    on_ad_failed_to_show = EventField[AdMobFormat, int, str]()
    """Gives the format, an error code and a message. The loaded ad is used up."""
    on_ad_impression = EventField[AdMobFormat]()
    on_user_earned_reward = EventField[AdMobFormat, str, int]()
    """`(format, type, amount)`, just before `on_ad_dismissed`, and at most once for each show."""
    on_ad_dismissed = EventField[AdMobFormat]()
    """The ad has closed, with or without a reward. Load another before the next show."""
    on_ad_inspector_closed = EventField[int, str]()
    on_ad_clicked = EventField[AdMobFormat]()
    """Never fires: Google tells a page nothing of clicks."""
    on_ad_paid = EventField[AdMobFormat, int, str, AdMobPrecision]()
    """Never fires: Google tells a page nothing of revenue."""

    age_restriction = AdMobAgeRestriction.UNSPECIFIED
    personalization = AdMobPersonalization.DEFAULT
    # These are kept for games that read them back. A page has nowhere to send them.
    max_ad_content_rating = AdMobRating.UNSPECIFIED
    consent_debug_geography = AdMobDebugGeography.DISABLED
    banner_ad_position = AdMobBannerPosition.BOTTOM
    test_device_ids: Sequence[str] = ()

    _volume = 1.0
    _muted = False

    def initialize(self) -> None:
        """Load Google's script. `on_initialized` fires even if that fails, and loads then fail."""
        if vendor := self._vendor():
            self._hub.ads.start(self._player, vendor, self._initialized)

    def is_initialized(self) -> bool:
        return self._state.initialized

    def set_app_volume(self, volume: float) -> None:
        """At 0, Google is asked for ads with no sound."""
        self._volume = checks.checked("volume", checks.not_negative, volume)

    def set_app_muted(self, muted: bool) -> None:
        self._muted = bool(muted)

    def set_server_side_verification_options(self, user_id: str, custom_data: str = "") -> None:
        """Only warns: Google verifies no reward for a page."""
        self._warn("AdMob's server-side verification is not available in a browser.")

    def open_ad_inspector(self) -> None:
        """Reports `ERROR_NOT_AVAILABLE`, as browsers do not have this."""
        self._later(self.on_ad_inspector_closed.call, self.ERROR_NOT_AVAILABLE, _NOT_IN_BROWSERS)

    # Consent

    def request_consent(self) -> None:
        """Succeeds if there are ads, since Google's script shows the site's own consent message."""
        if self._vendor():
            self._later(self._consent_updated)
        else:
            self._later(self.on_consent_updated.call, self.ERROR_NOT_AVAILABLE, _NO_ADS)

    @property
    def consent_status(self) -> AdMobConsentStatus:
        """UNKNOWN outside the sandbox, since the player's choice stays with Google's script."""
        known = self._hub.sandbox and self._state.consent_asked
        return AdMobConsentStatus.NOT_REQUIRED if known else AdMobConsentStatus.UNKNOWN

    def can_request_ads(self) -> bool:
        """Whether `request_consent` has been answered. Tickwire collects no consent itself."""
        return self._state.consent_asked

    def is_privacy_options_required(self) -> bool:
        return False

    def show_privacy_options_form(self) -> None:
        """Reports `ERROR_NOT_AVAILABLE`, as browsers do not have this."""
        self._later(self.on_consent_updated.call, self.ERROR_NOT_AVAILABLE, _NOT_IN_BROWSERS)

    def reset_consent(self) -> None:
        self._state.consent_asked = False

    # The formats that a browser has. The ad units are those of `GoogleAds`.

    def load_interstitial_ad(self, ad_unit_id: str = "") -> None:
        """Get an ad ready for a break in play. The id is ignored."""
        self._load(AdMobFormat.INTERSTITIAL)

    def is_interstitial_ad_loaded(self) -> bool:
        return AdMobFormat.INTERSTITIAL in self._state.loaded

    def show_interstitial_ad(self) -> None:
        """Show the loaded ad. It ends with `on_ad_dismissed` or `on_ad_failed_to_show`."""
        self._show(AdMobFormat.INTERSTITIAL)

    def load_rewarded_ad(self, ad_unit_id: str = "") -> None:
        """Get a rewarded ad ready. The id is ignored."""
        self._load(AdMobFormat.REWARDED)

    def is_rewarded_ad_loaded(self) -> bool:
        return AdMobFormat.REWARDED in self._state.loaded

    def show_rewarded_ad(self) -> None:
        """Show the loaded ad. Give the reward only in `on_user_earned_reward`."""
        self._show(AdMobFormat.REWARDED)

    # The formats that it lacks

    def load_rewarded_interstitial_ad(self, ad_unit_id: str = "") -> None:
        """Reports `ERROR_NOT_AVAILABLE`, as browsers do not have this."""
        self._refuse(AdMobFormat.REWARDED_INTERSTITIAL, _NOT_IN_BROWSERS)

    def is_rewarded_interstitial_ad_loaded(self) -> bool:
        return False

    def show_rewarded_interstitial_ad(self) -> None:
        self._show(AdMobFormat.REWARDED_INTERSTITIAL)

    def load_app_open_ad(self, ad_unit_id: str = "") -> None:
        """Reports `ERROR_NOT_AVAILABLE`, as browsers do not have this."""
        self._refuse(AdMobFormat.APP_OPEN, _NOT_IN_BROWSERS)

    def is_app_open_ad_loaded(self) -> bool:
        return False

    def show_app_open_ad(self) -> None:
        self._show(AdMobFormat.APP_OPEN)

    def load_banner_ad(
        self,
        ad_unit_id: str = "",
        size: AdMobBannerSize = AdMobBannerSize.ADAPTIVE,
        position: AdMobBannerPosition = AdMobBannerPosition.BOTTOM,
    ) -> None:
        """Reports `ERROR_NOT_AVAILABLE`, as browsers do not have this."""
        self.banner_ad_position = AdMobBannerPosition(position)
        self._refuse(AdMobFormat.BANNER, _NOT_IN_BROWSERS)

    def is_banner_ad_loaded(self) -> bool:
        return False

    def is_banner_ad_visible(self) -> bool:
        return False

    def show_banner_ad(self) -> None:
        """Does nothing, as no banner ever loads."""

    def hide_banner_ad(self) -> None:
        """Does nothing, as no banner ever loads."""

    def remove_banner_ad(self) -> None:
        """Does nothing, as no banner ever loads."""

    @property
    def banner_ad_width(self) -> int:
        return 0

    @property
    def banner_ad_height(self) -> int:
        return 0

    def _new_state(self) -> _State:
        return _State()

    def _vendor(self) -> Vendor | None:
        account = self._hub.vendors.ads
        if self._hub.sandbox:
            return SANDBOX
        if account is None:
            self._warn(_NO_ADS)
            return None
        age = AdMobAgeRestriction(self.age_restriction)
        return {
            "name": "google",
            "client": account.client,
            "interstitialSlot": account.interstitial_slot,
            "rewardedSlot": account.rewarded_slot,
            "test": account.test,
            "age": int(age),
            "personalized": not age and self.personalization != AdMobPersonalization.DISABLED,
            "sound": self._volume > 0 and not self._muted,
        }

    def _initialized(self, report: Report) -> None:
        self._state.initialized = True
        self.on_initialized.call()

    def _consent_updated(self) -> None:
        self._state.consent_asked = True
        self.on_consent_updated.call(0, "")

    def _refuse(self, format: AdMobFormat, message: str) -> None:
        self._later(self.on_ad_failed_to_load.call, format, self.ERROR_NOT_AVAILABLE, message)

    def _load(self, format: AdMobFormat) -> None:
        state, vendor = self._state, self._vendor()
        if vendor is None:
            self._refuse(format, _NO_ADS)
            return
        state.loads[format] += 1
        turn = state.loads[format]

        def heard(report: Report) -> None:
            if turn != state.loads[format]:
                return
            if report.outcome == "failed":
                self.on_ad_failed_to_load.call(format, self._code(report), report.message)
            else:
                state.loaded.add(format)
                self.on_ad_loaded.call(format)

        self._hub.ads.start(self._player, vendor, heard, ad=True)

    def _show(self, format: AdMobFormat) -> None:
        state, vendor = self._state, self._vendor()
        if vendor is None or format not in state.loaded:
            message = "No ad of this format is loaded."
            self._later(self.on_ad_failed_to_show.call, format, self.ERROR_NOT_LOADED, message)
            return
        state.loaded.remove(format)
        rewarded, shown = format is AdMobFormat.REWARDED, False

        def started() -> None:
            nonlocal shown
            shown = True
            self.on_ad_shown.call(format)
            self.on_ad_impression.call(format)

        def ended(report: Report) -> None:
            if not shown:
                self.on_ad_failed_to_show.call(format, self._code(report), report.message)
                return
            if rewarded and report.outcome == "viewed":
                terms = self._hub.vendors.ads or GoogleAds
                self.on_user_earned_reward.call(format, terms.reward_type, terms.reward_amount)
            self.on_ad_dismissed.call(format)

        self._hub.ads.show(self._player, vendor, rewarded, started, ended)

    def _code(self, report: Report) -> int:
        return self.ERROR_NO_FILL if report.code == "unfilled" else self.ERROR_NOT_AVAILABLE
