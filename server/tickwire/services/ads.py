"""One full-screen ad, from request to end, whichever vendor shows it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from tickwire.model import Context, PlayerCore
from tickwire.services.page import SDK_SECONDS, Pages, Report
from tickwire.services.results import Results

Vendor = dict[str, Any]
"""Names an adapter in `web/src/services/`, under "name", and holds what that needs."""
SANDBOX: Vendor = {"name": "sandbox"}

Supply = Literal["filled", "unfilled", "blocked"]

_UNFILLED = Report(0, "failed", "unfilled", "There is no ad to show.")
_BLOCKED = Report(0, "failed", "unavailable", "The vendor's script is blocked.")
_BUSY = Report(0, "failed", "unfilled", "Another ad is already playing.")
_CUT_SHORT = Report(0, "failed", "other", "The page was reloaded.")


class Ads:
    """Shows each player one ad at a time, and keeps the game away from them meanwhile."""

    def __init__(self, context: Context, results: Results, pages: Pages) -> None:
        self._results = results
        self._pages = pages
        self._watching: set[PlayerCore] = set()
        self._supply: dict[PlayerCore, Supply] = {}
        context.channels.on_answer("sandbox.ads", Supply, self._supply.__setitem__)  # type: ignore[arg-type]

    def start(
        self,
        player: PlayerCore,
        vendor: Vendor,
        hear: Callable[[Report], object],
        *,
        ad: bool = False,
    ) -> None:
        """Load a vendor's script, and with `ad`, an ad. The outcome is "failed", or where it runs.

        That is "local", "portal" or "disabled".
        """
        if vendor is SANDBOX:
            refusal = self._refusal(player)
            report = refusal if refusal is _BLOCKED or (refusal and ad) else Report(0, "local")
            self._results.put(player, hear, report)
            return

        def heard(report: Report) -> None:
            if report.outcome == "lost":
                self.start(player, vendor, hear)
            elif report.outcome != "started":
                hear(report)

        self._pages.ask(player, "start", {"vendor": vendor}, heard)

    def show(
        self,
        player: PlayerCore,
        vendor: Vendor,
        rewarded: bool,
        on_start: Callable[[], object],
        on_end: Callable[[Report], object],
    ) -> None:
        """`on_end` hears once: "failed", or else, after `on_start`, "viewed" or "skipped"."""
        sandbox = vendor is SANDBOX
        refusal = _BUSY if player in self._watching else self._refusal(player) if sandbox else None
        if refusal is not None:
            self._results.put(player, on_end, refusal)
            return
        started = False

        def heard(report: Report) -> None:
            nonlocal started
            if report.outcome == "offered":
                self._pages.cover(player, "ad", True)
                return
            shown = report.outcome in ("started", "viewed", "skipped")
            if shown and not started:
                started = True
                self._pages.cover(player, "ad", True)
                on_start()
            if report.outcome != "started":
                self._watching.discard(player)
                self._pages.cover(player, "ad", False)
                on_end(report if shown or report.outcome == "failed" else _CUT_SHORT)

        self._watching.add(player)
        body = {"vendor": vendor, "rewarded": rewarded}
        task = self._pages.ask(player, "ad", body, heard, patience=None if sandbox else SDK_SECONDS)
        if sandbox:
            # Not waiting for the page makes the frame the same with a browser and without.
            self._pages.receive(player, Report(task, "started"))

    def forget(self, player: PlayerCore) -> None:
        self._watching.discard(player)
        self._supply.pop(player, None)

    def _refusal(self, player: PlayerCore) -> Report | None:
        """What a test has told the sandbox to say."""
        return {"unfilled": _UNFILLED, "blocked": _BLOCKED}.get(self._supply.get(player, ""))
