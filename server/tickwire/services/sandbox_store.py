"""A store that takes no money. Its orders live in the player's settings, never in the ledger."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from tickwire.model import PlayerCore
from tickwire.services.billing import BillingResponse
from tickwire.services.orders import OWNED, Call, Order, Reply, Stage, already_owned, not_owned

if TYPE_CHECKING:
    from tickwire.services.hub import Services

KEY = "tickwire.sandbox"
SLOW_SECONDS = 10.0

# Each button of the test checkout: what the order becomes at once, and what in the end.
_CHOICES: dict[str, tuple[Stage, Stage]] = {
    "pay": ("paid", "paid"),
    "decline": ("declined", "declined"),
    "pay-slowly": ("pending", "paid"),
    "decline-slowly": ("pending", "declined"),
}


class _Book(Struct):
    version: int = 1
    sold: int = 0
    orders: dict[str, Order] = {}
    fates: dict[str, Stage] = {}
    """How each pending order will end."""


class SandboxStore:
    """Answers as the ledger does. `tell` is given each order that moves on."""

    def __init__(self, hub: Services, tell: Callable[[PlayerCore, Order], object]) -> None:
        self._hub = hub
        self._tell = tell

    def answer(self, player: PlayerCore, call: Call) -> Reply:
        book = _read(player)
        reply = self._carry_out(player, book, call)
        try:
            _write(player, book)
        except ValueError as error:
            return Reply(BillingResponse.FATAL_ERROR, str(error))
        return reply

    def choose(self, player: PlayerCore, token: str, choice: str) -> bool:
        """Act on a button of the test checkout, and return whether it was a way of paying."""
        book = _read(player)
        if choice not in _CHOICES or token not in book.orders:
            return False
        stage, book.fates[token] = _CHOICES[choice]
        book.orders[token].stage = stage
        _write(player, book)
        if stage == "pending":
            self._tell(player, book.orders[token])
            self._conclude_later(player, token)
        else:
            self._conclude(player, token)
        return True

    def _carry_out(self, player: PlayerCore, book: _Book, call: Call) -> Reply:
        owned = [order for order in book.orders.values() if order.stage in OWNED]
        match call.action:
            case "open":
                for token in book.fates:
                    self._conclude_later(player, token)
                return Reply(orders=[order for order in owned if order.unsettled])
            case "list":
                return Reply(orders=owned)
            case "buy":
                if any(order.product == call.product for order in owned):
                    return already_owned()
                book.sold += 1
                token, clock = f"sandbox-{book.sold}", self._hub.context.clock
                time = int((clock.opened_at + clock.time) * 1000)
                new = Order(token, call.product, "open", False, time, token)
                new.account, new.profile = call.account, call.profile
                book.orders = {order.token: order for order in (*owned, new)}
                return Reply(orders=[new])
            case "cancel":
                return Reply()
        order = book.orders.get(call.token)
        if order is None or order.stage != "paid":
            return not_owned()
        order.acknowledged = True
        if call.action == "consume":
            del book.orders[call.token]
        return Reply()

    def _conclude_later(self, player: PlayerCore, token: str) -> None:
        self._hub.results.after(SLOW_SECONDS, player, partial(self._conclude, player, token))

    def _conclude(self, player: PlayerCore, token: str) -> None:
        book = _read(player)
        if fate := book.fates.pop(token, None):
            book.orders[token].stage = fate
            _write(player, book)
            self._tell(player, book.orders[token])


def _read(player: PlayerCore) -> _Book:
    return msgspec.json.decode(player.handle.settings.get(KEY, "{}"), type=_Book)


def _write(player: PlayerCore, book: _Book) -> None:
    if book.sold:
        player.handle.settings[KEY] = msgspec.json.encode(book).decode()
