"""WebPortal: a game portal's ads and signals, and one saved string for each player."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial

from tickwire.events import EventField
from tickwire.model import PlayerCore
from tickwire.services.ads import SANDBOX, Vendor
from tickwire.services.page import Report
from tickwire.services.service import Service, text
from tickwire.services.vendors import WebPortalType

DATA_KEY = "tickwire.portal"
_TOO_EARLY = "Call the portal's initialize() first."


class WebPortalAdType(IntEnum):
    MIDGAME = 0
    REWARDED = 1


class WebPortalEnvironment(IntEnum):
    UNINITIALIZED = 0
    DISABLED = 1
    LOCAL = 2
    PORTAL = 3


_AVAILABLE = {"local": WebPortalEnvironment.LOCAL, "portal": WebPortalEnvironment.PORTAL}


@dataclass(slots=True)
class _State:
    asked: bool = False
    environment: WebPortalEnvironment = WebPortalEnvironment.UNINITIALIZED
    waiting: deque[Callable[[], object]] = field(default_factory=deque)
    data_loaded: bool = False
    phases: dict[str, str] = field(default_factory=dict)
    """The last loading signal and the last gameplay signal, for a page that is loaded anew."""


class WebPortal(Service[_State]):
    """CrazyGames or Poki, as `engine.web_portal`. Calls after `initialize` wait for its script."""

    on_initialized = EventField[WebPortalEnvironment]()
    """Gives `PORTAL`, `LOCAL`, or `DISABLED` if there is no portal or it cannot be reached."""
    on_ad_started = EventField[WebPortalAdType]()
    on_ad_finished = EventField[WebPortalAdType]()
    """The ad ran to its end. For a rewarded ad, this alone earns the reward."""
    on_ad_error = EventField[WebPortalAdType, str, str]()
    """`(type, code, message)`. A code is "unfilled", "unavailable", "other" or the portal's own."""
    on_data_loaded = EventField[str]()
    """Gives the text that `save_data` last stored."""
    on_data_load_failed = EventField[str]()
    on_data_save_failed = EventField[str]()

    @property
    def portal(self) -> WebPortalType:
        """The portal that the game declares."""
        return self._hub.vendors.portal

    @property
    def environment(self) -> WebPortalEnvironment:
        return self._state.environment

    def is_available(self) -> bool:
        """Whether the portal's script has loaded for the current player."""
        return self.environment in _AVAILABLE.values()

    def initialize(self) -> None:
        """Load the portal's script. `on_initialized` says DISABLED if there is none to be had."""
        self._state.asked = True
        if vendor := self._vendor:
            self._hub.ads.start(self._player, vendor, self._initialized)
        else:
            self._warn("WebPortal is unavailable, since the game declares no portal.")
            self._later(self._initialized, Report(0, "disabled"))

    def request_ad(self, type: WebPortalAdType) -> None:
        """Gives `on_ad_started` and then `on_ad_finished`, or else ends with `on_ad_error`."""
        type = WebPortalAdType(type)
        if not self._when_ready(partial(self._show_ad, type)):
            self._later(self.on_ad_error.call, type, "unavailable", _TOO_EARLY)

    def gameplay_start(self) -> None:
        """Tell the portal that play has begun or resumed."""
        self._when_ready(partial(self._signal, "gameplayStart", "gameplay"))

    def gameplay_stop(self) -> None:
        """Tell the portal that play has stopped, as for a menu or the end of a level."""
        self._when_ready(partial(self._signal, "gameplayStop", "gameplay"))

    def loading_start(self) -> None:
        """Tell the portal that the game is loading."""
        self._when_ready(partial(self._signal, "loadingStart", "loading"))

    def loading_stop(self) -> None:
        """Tell the portal that the game has loaded."""
        self._when_ready(partial(self._signal, "loadingStop", "loading"))

    def happytime(self) -> None:
        """Let the portal celebrate an achievement."""
        self._when_ready(partial(self._signal, "happytime"))

    def load_data(self) -> None:
        """Gives `on_data_loaded`, with "" if the player has saved nothing."""
        if not self._when_ready(partial(self._later, self._data_loaded)):
            self._later(self.on_data_load_failed.call, _TOO_EARLY)

    def save_data(self, data: str) -> None:
        """Store the player's one string. Only a failure is reported."""
        text("data", data)
        try:
            if not self._state.data_loaded:
                raise ValueError("Load the data before saving, or a save might be overwritten.")
            self._player.handle.settings[DATA_KEY] = data
        except UnicodeError:
            self._later(self.on_data_save_failed.call, "The data must be UTF-8 text.")
        except ValueError as error:
            self._later(self.on_data_save_failed.call, str(error))

    def _new_state(self) -> _State:
        return _State()

    @property
    def _vendor(self) -> Vendor | None:
        if self._hub.sandbox:
            return SANDBOX
        return {"name": self.portal.name.lower()} if self.portal else None

    def _when_ready(self, action: Callable[[], object]) -> bool:
        """Act now, or once the script has answered. Returns False if nobody has asked for it."""
        state = self._state
        if state.environment:
            action()
        elif state.asked:
            state.waiting.append(action)
        return state.asked

    def _initialized(self, report: Report) -> None:
        state = self._state
        state.environment = _AVAILABLE.get(report.outcome, WebPortalEnvironment.DISABLED)
        while state.waiting:
            state.waiting.popleft()()
        self.on_initialized.call(state.environment)

    def _show_ad(self, type: WebPortalAdType) -> None:
        vendor, rewarded = self._vendor, type is WebPortalAdType.REWARDED
        if vendor is None or not self.is_available():
            self._later(self.on_ad_error.call, type, "unavailable", "No portal is available.")
            return

        def ended(report: Report) -> None:
            if report.outcome == "failed":
                self.on_ad_error.call(type, report.code or "other", report.message)
            elif rewarded and report.outcome == "skipped":
                self.on_ad_error.call(type, "other", "The ad was closed early.")
            else:
                self.on_ad_finished.call(type)

        self._hub.ads.show(self._player, vendor, rewarded, partial(self.on_ad_started, type), ended)

    def _signal(self, signal: str, phase: str = "") -> None:
        if self.is_available():
            if phase:
                self._state.phases[phase] = signal
            self._player.cue("services.signal", {"vendor": self._vendor, "signal": signal})

    def _data_loaded(self) -> None:
        self._state.data_loaded = True
        self.on_data_loaded.call(str(self._player.handle.settings.get(DATA_KEY, "")))

    def _resume(self, player: PlayerCore) -> None:
        state = self._states.get(player)
        if state and state.environment in _AVAILABLE.values() and not self._hub.sandbox:
            signals = list(state.phases.values())
            player.cue("services.restore", {"vendor": self._vendor, "signals": signals})
