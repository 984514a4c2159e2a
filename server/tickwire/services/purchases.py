"""InAppPurchase: one-off products, paid for through Stripe Checkout."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from tickwire.errors import suggest
from tickwire.events import EventField
from tickwire.services.billing import (
    BillingResponse,
    ProductDetails,
    ProductType,
    PurchaseDetails,
    PurchaseState,
    SubscriptionReplacementMode,
)
from tickwire.services.currencies import format_price
from tickwire.services.orders import OWNED, Call, Order, Reply
from tickwire.services.service import Service, text
from tickwire.services.store import Checkout, Store
from tickwire.services.vendors import Product

if TYPE_CHECKING:
    from tickwire.services.hub import Services

_NO_PRODUCTS = Reply(BillingResponse.BILLING_UNAVAILABLE, "The game declares no products.")
_TOO_EARLY = Reply(BillingResponse.SERVICE_DISCONNECTED, "Wait for the store's on_initialized.")
_NO_SUBSCRIPTIONS = Reply(BillingResponse.FEATURE_NOT_SUPPORTED, "Subscriptions are not supported.")
_NO_IDS = Reply(BillingResponse.DEVELOPER_ERROR, "The list of product ids is empty.")
_UNQUERIED = Reply(BillingResponse.ITEM_UNAVAILABLE, "query_products has not found this product.")
_BUSY = Reply(BillingResponse.DEVELOPER_ERROR, "Another purchase is under way.")
_CANCELED = Reply(BillingResponse.USER_CANCELED, "The checkout was closed.")
_DECLINED = Reply(BillingResponse.BILLING_UNAVAILABLE, "The payment was declined.")


@dataclass(slots=True)
class _State:
    refusal: Reply | None
    """Why calls cannot be made, or None once the store is ready."""
    products: dict[str, ProductDetails] = field(default_factory=dict)
    purchases: dict[str, PurchaseDetails] = field(default_factory=dict)
    checkout: Checkout | None = None
    account: str = ""
    profile: str = ""


class InAppPurchase(Service[_State]):
    """The game's shop, as `engine.in_app_purchase`.

    A purchase is reported after every `initialize` until it is settled, which is to say
    acknowledged or consumed. Grant it first, then settle it.
    """

    on_initialized = EventField[BillingResponse, str]()
    """Gives a response and a message. After `OK`, call `query_products`."""
    on_products_queried = EventField[BillingResponse, str]()
    """Gives a response and a message. What was found is in `products`."""
    on_purchase_updated = EventField[PurchaseDetails]()
    """A purchase is pending or paid for. The same one can be reported more than once."""
    on_purchase_failed = EventField[str, BillingResponse, str]()
    """`(product_id, response, message)`."""
    on_purchases_queried = EventField[ProductType, BillingResponse, str]()
    on_purchase_acknowledged = EventField[str, BillingResponse, str]()
    """`(purchase_token, response, message)`."""
    on_purchase_consumed = EventField[str, BillingResponse, str]()
    """`(purchase_token, response, message)`."""
    on_disconnected = EventField[()]()
    """Never fires: the store is part of the server."""

    def __init__(self, hub: Services) -> None:
        super().__init__(hub)
        self._store = Store(hub, self._order_moved)

    def initialize(self) -> None:
        """Gives `on_initialized`, and then `on_purchase_updated` for each unsettled purchase."""
        if self._state.refusal is _NO_PRODUCTS:
            self._later(self._initialized, _NO_PRODUCTS)
        else:
            self._store.call(self._player, Call("open"), self._initialized)

    def is_ready(self) -> bool:
        """Whether `initialize` has succeeded for the current player."""
        return self._state.refusal is None

    # Products

    def query_products(
        self, product_ids: Iterable[str], type: ProductType = ProductType.INAPP
    ) -> None:
        """Look products up, which must come before buying them. Unknown ids are left out."""
        if isinstance(product_ids, str):
            raise TypeError(f"query_products takes a list of ids, as in [{product_ids!r}].")
        ids = [text("product id", id) for id in product_ids]
        if refusal := self._refusal(type) or (None if ids else _NO_IDS):
            self._later(self.on_products_queried.call, refusal.response, refusal.message)
        else:
            self._later(self._products_found, ids)

    def has_product(self, product_id: str) -> bool:
        """Whether `query_products` has found this product."""
        return product_id in self._state.products

    def get_product(self, product_id: str) -> ProductDetails:
        """A product that a query has found, or else an empty record."""
        return self._state.products.get(product_id, ProductDetails())

    @property
    def products(self) -> list[ProductDetails]:
        """The products that `query_products` has found."""
        return list(self._state.products.values())

    # Buying

    def purchase(self, product_id: str, offer_token: str = "") -> None:
        """Open the checkout. It ends with `on_purchase_updated` or `on_purchase_failed`."""
        state, product = self._state, self._state.products.get(text("product_id", product_id))
        if state.refusal or product is None or state.checkout:
            self._later(
                self._failed, product_id, state.refusal or (product and _BUSY) or _UNQUERIED
            )
            return
        end = partial(self._abandon, product_id)
        checkout = state.checkout = Checkout(
            self._store, self._player, product, partial(end, _CANCELED)
        )

        def opened(reply: Reply) -> None:
            if reply.response:
                end(reply)
            else:
                checkout.open(reply.orders[0].token, reply.secret_url)

        self._call(Call("buy", product_id, account=state.account, profile=state.profile), opened)

    def acknowledge_purchase(self, purchase_token: str) -> None:
        """Settle a purchase that the player keeps for good."""

        def done(reply: Reply) -> None:
            purchases = self._state.purchases
            if not reply.response and purchase_token in purchases:
                purchases[purchase_token] = replace(purchases[purchase_token], acknowledged=True)
            self.on_purchase_acknowledged.call(purchase_token, reply.response, reply.message)

        self._call(Call("acknowledge", token=text("purchase_token", purchase_token)), done)

    def consume_purchase(self, purchase_token: str) -> None:
        """Settle a purchase and remove it, so that its product can be bought again."""

        def done(reply: Reply) -> None:
            if not reply.response:
                self._state.purchases.pop(purchase_token, None)
            self.on_purchase_consumed.call(purchase_token, reply.response, reply.message)

        self._call(Call("consume", token=text("purchase_token", purchase_token)), done)

    def query_purchases(self, type: ProductType = ProductType.INAPP) -> None:
        """Gives `on_purchase_updated` for all that the player owns, then `on_purchases_queried`."""
        type = ProductType(type)

        def done(reply: Reply) -> None:
            owned = reply.orders if type is ProductType.INAPP else []
            if type is ProductType.INAPP and not reply.response:
                self._state.purchases = {o.token: _details(o, restored=True) for o in owned}
            for order in owned:
                self.on_purchase_updated.call(_details(order, restored=True))
            self.on_purchases_queried.call(type, reply.response, reply.message)

        self._call(Call("list"), done)

    def restore_purchases(self) -> None:
        """Call `query_purchases` for every type of product."""
        for type in ProductType:
            self.query_purchases(type)

    @property
    def purchases(self) -> list[PurchaseDetails]:
        """Those reported so far, and not consumed."""
        return list(self._state.purchases.values())

    def is_purchased(self, product_id: str) -> bool:
        """Whether a purchase of it has been reported as paid for, and is not consumed."""
        return any(
            purchase.product_id == product_id and purchase.state is PurchaseState.PURCHASED
            for purchase in self._state.purchases.values()
        )

    def set_obfuscated_account_id(self, account_id: str) -> None:
        """Text of the game's own, which is kept with the player's later purchases."""
        self._state.account = text("account_id", account_id)

    def set_obfuscated_profile_id(self, profile_id: str) -> None:
        self._state.profile = text("profile_id", profile_id)

    # Subscriptions

    def change_subscription(
        self,
        product_id: str,
        offer_token: str,
        old_purchase_token: str,
        mode: SubscriptionReplacementMode = SubscriptionReplacementMode.WITH_TIME_PRORATION,
    ) -> None:
        """Always gives `on_purchase_failed`."""
        self._later(self._failed, product_id, self._state.refusal or _NO_SUBSCRIPTIONS)

    def open_subscription_management(self, product_id: str = "") -> None:
        """Only warns, as there are no subscriptions."""
        self._warn(_NO_SUBSCRIPTIONS.message)

    def show_in_app_messages(self) -> None:
        """Does nothing, as such messages are only about subscriptions."""

    def _new_state(self) -> _State:
        if self._hub.sandbox or self._hub.vendors.products:
            return _State(_TOO_EARLY)
        self._warn("InAppPurchase is unavailable, since the game declares no products.")
        return _State(_NO_PRODUCTS)

    def _refusal(self, type: ProductType) -> Reply | None:
        unsupported = ProductType(type) is ProductType.SUBS
        return self._state.refusal or (_NO_SUBSCRIPTIONS if unsupported else None)

    def _call(self, call: Call, then: Callable[[Reply], object]) -> None:
        if refusal := self._state.refusal:
            self._later(then, refusal)
        else:
            self._store.call(self._player, call, then)

    def _initialized(self, reply: Reply) -> None:
        if not reply.response:
            self._state.refusal = None
        elif reply.response is BillingResponse.BILLING_UNAVAILABLE:
            self._state.refusal = reply
        self.on_initialized.call(reply.response, reply.message)
        for order in reply.orders:
            self._order_moved(order)

    def _products_found(self, ids: list[str]) -> None:
        catalogue = self._hub.vendors.products
        for id in ids:
            if id in catalogue:
                self._state.products[id] = _shelved(catalogue[id])
            else:
                hint = suggest(id, catalogue)
                self._hub.context.advice.once(f"The game declares no product {id!r}.{hint}")
        self.on_products_queried.call(BillingResponse.OK, "")

    def _order_moved(self, order: Order) -> None:
        state = self._state
        awaited = state.checkout is not None and state.checkout.token == order.token
        if awaited:
            self._close_checkout()
        if order.stage in OWNED:
            purchase = state.purchases[order.token] = _details(order)
            self.on_purchase_updated.call(purchase)
        elif state.purchases.pop(order.token, None) or awaited:
            self._failed(order.product, _DECLINED if order.stage == "declined" else _CANCELED)

    def _close_checkout(self) -> None:
        checkout, self._state.checkout = self._state.checkout, None
        if checkout is not None:
            checkout.close()

    def _abandon(self, product_id: str, reply: Reply) -> None:
        self._close_checkout()
        self._failed(product_id, reply)

    def _failed(self, product_id: str, reply: Reply) -> None:
        self.on_purchase_failed.call(product_id, reply.response, reply.message)


def _shelved(product: Product) -> ProductDetails:
    return ProductDetails(
        product_id=product.id,
        title=product.title,
        name=product.title,
        description=product.description,
        price=format_price(product.price, product.currency),
        price_micros=int(product.price * 1_000_000),
        currency_code=product.currency,
    )


def _details(order: Order, *, restored: bool = False) -> PurchaseDetails:
    return PurchaseDetails(
        order_id=order.payment,
        product_id=order.product,
        product_ids=(order.product,),
        purchase_token=order.token,
        purchase_time=order.time,
        state=PurchaseState.PURCHASED if order.stage == "paid" else PurchaseState.PENDING,
        acknowledged=order.acknowledged,
        restored=restored,
        obfuscated_account_id=order.account,
        obfuscated_profile_id=order.profile,
    )
