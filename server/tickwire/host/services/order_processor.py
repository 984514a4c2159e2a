"""Runs one game's store calls, and notifies its rooms when an order's stage changes."""

from __future__ import annotations

import asyncio
import logging
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import msgspec

from tickwire.host.rates import Allowance
from tickwire.host.services.gateway import Gateway, GatewayError, Session
from tickwire.host.services.ledger import Entry, Ledger
from tickwire.host.storage import StorageError
from tickwire.services.billing import BillingResponse
from tickwire.services.orders import OWNED, Call, Order, Reply, Stage, already_owned, not_owned

if TYPE_CHECKING:
    from tickwire.host.lobby import Lobby
    from tickwire.host.seat import Seat
    from tickwire.protocol.driver import Request

log = logging.getLogger("tickwire")

POLL_SECONDS = 1.0
CHECKOUTS_PER_MINUTE = 10
_CLAIM_SECONDS, _CLAIM_POLL_SECONDS = 3.0, 0.1
_UNDECIDED: tuple[Stage, ...] = ("open", "pending")


@dataclass
class _Customer:
    """The store's state for one seated player."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held during a call or a notification, so that the room receives them in order."""
    watched: dict[str, Stage] = field(default_factory=dict)
    """For each open or pending order, by token, the stage last sent to the room."""
    name: str = field(default_factory=lambda: secrets.token_hex(8))
    checkouts: Allowance = field(default_factory=lambda: Allowance(CHECKOUTS_PER_MINUTE, 60))


class OrderProcessor:
    """Stores each change to an order in the ledger, and only then reports it to the room.

    Stripe may send a webhook to another server process, so the ledger is also polled while a
    seated player has an open or pending order.
    """

    def __init__(self, lobby: Lobby, gateway: Gateway) -> None:
        self.gateway = gateway
        self._lobby = lobby
        self._host = lobby.host
        self._ledger = Ledger(lobby.host.storage, lobby.game.name)
        self._customers: dict[Seat, _Customer] = {}
        self._polling = False
        lobby.on_vacated.append(lambda seat: self._customers.pop(seat, None))

    async def serve(self, seat: Seat, request: Request) -> None:
        """Run one store call and send the reply. The call runs even if its room has closed."""
        call: Call = request.body
        customer = _Customer() if seat.vacated else self._customers.setdefault(seat, _Customer())
        async with customer.lock:
            try:
                reply = await self._run_call(seat, customer, call)
            except (GatewayError, StorageError) as error:
                log.error("%s: the store's %r failed. %s", seat.live, call.action, error)
                reply = Reply(BillingResponse.SERVICE_UNAVAILABLE, "The store is out of reach.")
            self._watch(customer, reply.orders)
            reply.number = call.number
            seat.answer("store.reply", msgspec.to_builtins(reply))

    async def record(self, session: Session) -> None:
        """Store a checkout's stage. A checkout that has no row in the ledger is ignored."""
        if await self._store(session):
            self._host.spawn(self._notify_all())

    async def record_return(self, token: str, *, cancelled: bool) -> Stage | None:
        """Update an order when its buyer returns from Stripe. Returns its stage, if it exists."""
        for entry in await self._ledger.find([token]):
            if entry.order.stage != "open":
                return entry.order.stage
            ask_stripe = self.gateway.expire if cancelled else self.gateway.look_up
            session = await ask_stripe(entry.session)
            await self.record(session)
            return session.stage
        return None

    async def _run_call(self, seat: Seat, customer: _Customer, call: Call) -> Reply:
        match call.action:
            case "open" | "list":
                held = await self._refresh_orders(seat.device)
                entries = [await self._take_turn(customer, entry) for entry in held]
                orders = [entry.order for entry in entries if not entry.consumed]
                self._watch(customer, [order for order in orders if order.stage == "open"])
                owned = [order for order in orders if order.stage in OWNED]
                return Reply(orders=[o for o in owned if o.unsettled or call.action == "list"])
            case "buy":
                return await self._start_checkout(seat, customer, call)
            case "cancel":
                for entry in await self._ledger.find([call.token]):
                    if entry.order.stage == "open":
                        await self._store(await self.gateway.expire(entry.session))
                await self._notify(seat, customer)
                return Reply()
        # A settled purchase is not delivered again, so the settings in which the game granted
        # the purchase must reach the database first.
        await self._host.storage.flushed()
        consume = call.action == "consume"
        settled = await self._ledger.settle(seat.device, call.token, consume=consume)
        return Reply() if settled else not_owned()

    async def _start_checkout(self, seat: Seat, customer: _Customer, call: Call) -> Reply:
        if not customer.checkouts.take():
            return Reply(BillingResponse.SERVICE_UNAVAILABLE, "Too many tries. Wait a minute.")
        product = self._lobby.game.__core__.vendors.products[call.product]
        for entry in await self._ledger.held_by(seat.device):
            if entry.order.product != product.id:
                continue
            # Expire the product's earlier checkout, or the buyer could also pay in its old tab.
            stage = entry.order.stage
            if stage == "open":
                await self._store(session := await self.gateway.expire(entry.session))
                stage = session.stage
            if stage in OWNED:
                await self._notify(seat, customer)
                return already_owned()
        order = Order(
            secrets.token_urlsafe(18), product.id, account=call.account, profile=call.profile
        )
        return_url = f"{seat.page}store/return?order={order.token}"
        session = await self.gateway.create(self._lobby.game.name, product, return_url)
        # Store the order before the buyer gets the checkout's URL, so every payment has a row.
        await self._ledger.add(order, session.id, seat.device, product)
        return Reply(orders=[order], secret_url=session.url)

    async def _refresh_orders(self, device: str) -> list[Entry]:
        """A device's orders. Undecided ones are checked with Stripe, in case a webhook was lost."""
        entries = await self._ledger.held_by(device)
        undecided = [entry for entry in entries if entry.order.stage in _UNDECIDED]
        try:
            for entry in undecided:
                await self._store(await self.gateway.look_up(entry.session))
        except GatewayError as error:
            log.warning("%s Purchases are reported as the ledger has them.", error)
        return await self._ledger.held_by(device) if undecided else entries

    async def _take_turn(self, customer: _Customer, entry: Entry) -> Entry:
        """Return an entry as it is once this customer may be told of it.

        Two tabs that heard of one payment together would both grant it. So the second waits a
        moment for the first to settle it, and hears of the first one's saves beforehand.
        """
        if entry.order.stage != "paid" or entry.order.acknowledged:
            return entry
        token, turn = entry.order.token, False
        while not turn and entry.order.unsettled:
            turn = await self._ledger.claim(token, customer.name, _CLAIM_SECONDS)
            if not turn:
                await asyncio.sleep(_CLAIM_POLL_SECONDS)
            [entry] = await self._ledger.find([token])
        await self._host.sync.catch_up()
        return entry

    async def _store(self, session: Session) -> bool:
        changed = await self._ledger.advance(session.id, session.stage, session.payment)
        if changed and session.stage == "paid":
            log.info("The payment %s is in the ledger.", session.payment)
        return changed

    def _watch(self, customer: _Customer, orders: Iterable[Order]) -> None:
        for order in orders:
            if order.stage in _UNDECIDED:
                customer.watched[order.token] = order.stage
            else:
                customer.watched.pop(order.token, None)
        if customer.watched and not self._polling:
            self._polling = True
            asyncio.get_running_loop().call_later(POLL_SECONDS, self._start_poll)

    def _start_poll(self) -> None:
        if not self._host.closing:
            self._host.spawn(self._poll())

    async def _poll(self) -> None:
        try:
            await self._notify_all()
        finally:
            self._polling = False
            for customer in self._customers.values():
                self._watch(customer, ())

    async def _notify_all(self) -> None:
        """Notify each room that has a watched order whose stage has changed in the ledger."""
        tokens = {token for customer in self._customers.values() for token in customer.watched}
        try:
            stages = {e.order.token: e.order.stage for e in await self._ledger.find(tokens)}
            for seat, customer in list(self._customers.items()):
                behind = any(stages.get(t, stage) != stage for t, stage in customer.watched.items())
                # A locked customer may be waiting for Stripe. The next poll notifies that room.
                if behind and seat.outlet and not customer.lock.locked():
                    async with customer.lock:
                        await self._notify(seat, customer)
        except StorageError as error:
            log.debug("The ledger could not be polled. %s", error)

    async def _notify(self, seat: Seat, customer: _Customer) -> None:
        for entry in await self._ledger.find(list(customer.watched)):
            # A room with no page runs no frames. By the time that it did, the news could be old.
            if seat.outlet and entry.order.stage != customer.watched[entry.order.token]:
                entry = await self._take_turn(customer, entry)
                order = entry.order
                self._watch(customer, [order])
                if entry.consumed:
                    # Another tab has already granted this purchase. Reporting it as cancelled
                    # closes this tab's checkout without granting it twice.
                    order.stage = "cancelled"
                seat.answer("store.order", msgspec.to_builtins(order))
