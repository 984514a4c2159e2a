"""The verbs for test ads and the test checkout."""

from collections.abc import Callable
from typing import Literal

from tickwire.protocol.driver import Answer
from tickwire.services.ads import Supply
from tickwire.testing.table import Page


class Sandbox:
    """One device's part in the sandbox. The game hears of each verb in its next frame."""

    def __init__(self, page: Page, settle: Callable[[], None]) -> None:
        self._page = page
        self._settle = settle

    @property
    def showing(self) -> Literal["ad", "checkout"] | None:
        """What the game is waiting for this player to deal with."""
        room = self._page.table.room
        kinds = room.engine.__core__.services.pages.kinds(
            room.wires[self._page.seat].player.__core__
        )
        sheets: list[Literal["ad", "checkout"]] = [
            "ad" if kind == "ad" else "checkout" for kind in kinds if kind != "start"
        ]
        return sheets[-1] if sheets else None

    def finish_ad(self) -> None:
        """Watch the ad to its end, which earns any reward."""
        self._choose("ad", "viewed")

    def skip_ad(self) -> None:
        self._choose("ad", "skipped")

    def break_ad(self) -> None:
        """Have the ad fail midway."""
        self._choose("ad", "failed")

    def run_out_of_ads(self) -> None:
        """Until `restock_ads`, the vendor has no ad to show."""
        self._supply("unfilled")

    def block_ads(self) -> None:
        """Until `restock_ads`, the vendor's script does not load, as with an ad blocker."""
        self._supply("blocked")

    def restock_ads(self) -> None:
        self._supply("filled")

    def pay(self, *, slowly: bool = False) -> None:
        """Pay at the checkout. A slow payment is pending for 10 seconds of game time."""
        self._choose("checkout", "pay-slowly" if slowly else "pay")

    def decline(self, *, slowly: bool = False) -> None:
        """Have the payment refused. A slow one is first pending for 10 seconds of game time."""
        self._choose("checkout", "decline-slowly" if slowly else "decline")

    def cancel_checkout(self) -> None:
        self._choose("checkout", "cancel")

    def _choose(self, sheet: str, outcome: str) -> None:
        __tracebackhide__ = True
        self._settle()
        if self.showing != sheet:
            raise LookupError(f"No {sheet} is showing. If the game has asked for one, step first.")
        self._page.choose(outcome)
        self._settle()

    def _supply(self, supply: Supply) -> None:
        self._page.table.receive(self._page.seat, Answer("sandbox.ads", supply))
        self._settle()
