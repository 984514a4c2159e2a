"""A room's line to its store, and the checkout that covers a buyer's page."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from tickwire.model import PlayerCore
from tickwire.services.billing import BillingResponse, ProductDetails
from tickwire.services.orders import Call, Order, Reply
from tickwire.services.page import Report
from tickwire.services.results import Timer
from tickwire.services.sandbox_store import SandboxStore

if TYPE_CHECKING:
    from tickwire.services.hub import Services

STORE_SECONDS = 30.0


class Store:
    """Sends calls, and hands on replies and news of orders when a frame opens."""

    def __init__(self, hub: Services, on_order: Callable[[Order], object]) -> None:
        self.hub = hub
        self._on_order = on_order
        self._numbers = count(1)
        self._waiting: dict[int, tuple[Callable[[Reply], object], Timer]] = {}
        self.sandbox = SandboxStore(hub, self._tell)
        hub.context.channels.on_answer("store.reply", Reply, self._hear)
        hub.context.channels.on_answer("store.order", Order, self._tell)

    def call(self, player: PlayerCore, call: Call, then: Callable[[Reply], object]) -> None:
        """`then` hears once: the reply, or SERVICE_TIMEOUT."""
        hub = self.hub
        if hub.sandbox:
            hub.results.put(player, then, self.sandbox.answer(player, call))
            return
        call.number = next(self._numbers)
        message = f"The store was silent for {STORE_SECONDS:g} seconds."
        silence = Reply(BillingResponse.SERVICE_TIMEOUT, message, number=call.number)
        timer = hub.results.after(STORE_SECONDS, player, partial(self._hear, player, silence))
        self._waiting[call.number] = (then, timer)
        hub.context.channels.request(player, "store", call)

    def _hear(self, player: PlayerCore, reply: Reply) -> None:
        if waiting := self._waiting.pop(reply.number, None):
            then, timer = waiting
            self.hub.results.cancel(timer)
            self.hub.results.put(player, then, reply)

    def _tell(self, player: PlayerCore, order: Order) -> None:
        self.hub.results.put(player, self._on_order, order)


@dataclass
class Checkout:
    """One purchase under way. The page can only give it up: news of payment is the store's."""

    store: Store
    player: PlayerCore
    product: ProductDetails
    on_given_up: Callable[[], object]
    token: str = ""
    _url: str = ""
    _task: int = 0
    _closed: bool = False

    def open(self, token: str, url: str) -> None:
        self.token, self._url = token, url
        self.store.hub.pages.cover(self.player, "checkout", True)
        self._ask()

    def close(self) -> None:
        self._closed = True
        self.store.hub.pages.withdraw(self._task)
        self.store.hub.pages.cover(self.player, "checkout", False)

    def _ask(self) -> None:
        body = {"title": self.product.title, "price": self.product.price, "url": self._url}
        self._task = self.store.hub.pages.ask(
            self.player, "checkout", body, self._hear, patience=None
        )

    def _hear(self, report: Report) -> None:
        store = self.store
        if self._closed or report.outcome == "started":
            return
        if report.outcome == "lost":
            self._ask()
        elif not (
            store.hub.sandbox and store.sandbox.choose(self.player, self.token, report.outcome)
        ):
            store.call(self.player, Call("cancel", token=self.token), self._cancelled)

    def _cancelled(self, reply: Reply) -> None:
        # If the buyer had paid after all, that news came first and closed this.
        if not self._closed:
            self.on_given_up()
