"""Stripe Checkout, through Stripe's own library."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

import stripe

from tickwire.errors import TickwireError
from tickwire.services.currencies import minor_units
from tickwire.services.orders import Stage
from tickwire.services.vendors import Product

T = TypeVar("T")

_TIMEOUT_SECONDS = 10
_THREADS = 8


class GatewayError(TickwireError):
    """Stripe refused a call, or could not be reached. The message is for the log alone."""


class BadWebhook(ValueError):
    """A webhook whose signature is missing, wrong or too old."""


class Session(NamedTuple):
    """The state of one Stripe Checkout Session."""

    id: str
    stage: Stage
    payment: str = ""
    url: str = ""


class Gateway:
    """Calls Stripe from its own thread pool, so that a slow call never delays database work."""

    def __init__(self, key: str, webhook_secret: str, api: str) -> None:
        client = stripe.StripeClient(
            key,
            base_addresses={"api": api.rstrip("/")} if api else None,
            max_network_retries=1,
            http_client=stripe.RequestsClient(timeout=_TIMEOUT_SECONDS),
        )
        self._sessions = client.v1.checkout.sessions
        self._webhook_secret = webhook_secret
        self._threads = ThreadPoolExecutor(_THREADS, "tickwire-stripe")

    async def create(self, game: str, product: Product, return_url: str) -> Session:
        """Open a checkout. The buyer comes back to `return_url` with `&paid` or `&left` added."""
        about: Any = {"name": product.title}
        if product.description:
            about["description"] = product.description
        price: Any = {
            "currency": product.currency.lower(),
            "unit_amount": minor_units(product.price, product.currency),
            "product_data": about,
        }
        params: Any = {
            "mode": "payment",
            # Some accounts default to Managed Payments, which refuses a product with no tax code.
            "managed_payments": {"enabled": False},
            "line_items": [{"price_data": price, "quantity": 1}],
            "metadata": {"tickwire_game": game, "tickwire_product": product.id},
            "success_url": f"{return_url}&paid",
            "cancel_url": f"{return_url}&left",
        }
        return await self._call_for_session(lambda: self._sessions.create(params))

    async def look_up(self, id: str) -> Session:
        """Fetch a checkout's state. A checkout unknown to this Stripe key counts as cancelled."""
        try:
            return await self._call_for_session(
                lambda: self._sessions.retrieve(id, {"expand": ["payment_intent"]})
            )
        except GatewayError as error:
            if getattr(error.__cause__, "code", None) != "resource_missing":
                raise
        return Session(id, "cancelled")

    async def expire(self, id: str) -> Session:
        """Close a checkout and return its state, which is paid if the buyer had already paid."""
        try:
            return await self._call_for_session(lambda: self._sessions.expire(id))
        except GatewayError as error:
            if not isinstance(error.__cause__, stripe.InvalidRequestError):
                raise
        return await self.look_up(id)

    async def read_webhook(self, body: bytes, signature: str) -> Session | None:
        """Verify a webhook and return the checkout that it concerns, if any. Raises BadWebhook."""
        try:
            event = stripe.Webhook.construct_event(body, signature, self._webhook_secret)
        except (stripe.SignatureVerificationError, ValueError, TypeError) as error:
            raise BadWebhook(type(error).__name__) from None
        if event.type == "charge.refunded":
            return await self._refunded(event.data.object)
        if not event.type.startswith("checkout.session."):
            return None
        session = _parse_session(event.data.object)
        failed = event.type == "checkout.session.async_payment_failed"
        return session._replace(stage="declined") if failed else session

    async def _refunded(self, charge: Any) -> Session | None:
        """The checkout of a fully refunded charge.

        Stripe is asked for it because the ledger may not have the payment's id yet: the refund's
        webhook can arrive before the payment's.
        """
        if not charge.refunded or not charge.payment_intent:
            return None
        payment = charge.payment_intent
        found = await self._call(lambda: self._sessions.list({"payment_intent": payment}).data)
        return Session(found[0].id, "refunded", payment) if found else None

    async def _call_for_session(self, call: Callable[[], object]) -> Session:
        return _parse_session(await self._call(call))

    async def _call(self, call: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, call)
        except stripe.StripeError as error:
            raise GatewayError(f"Stripe failed: {error}") from error


def _parse_session(session: Any) -> Session:
    stage: Stage = "cancelled" if session.status == "expired" else "open"
    if session.status == "complete":
        stage = "paid" if session.payment_status in ("paid", "no_payment_required") else "pending"
    payment = session.payment_intent or ""
    if not isinstance(payment, str):
        # When a delayed payment fails, Stripe leaves the session complete and unpaid. Only the
        # PaymentIntent shows the failure.
        if stage == "pending" and payment.status in ("requires_payment_method", "canceled"):
            stage = "declined"
        payment = payment.id
    return Session(session.id, stage, payment, session.url or "")
