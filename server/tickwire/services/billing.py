"""The enumerations and records of `InAppPurchase`."""

from dataclasses import dataclass
from enum import IntEnum


class BillingResponse(IntEnum):
    SERVICE_TIMEOUT = -3
    FEATURE_NOT_SUPPORTED = -2
    SERVICE_DISCONNECTED = -1
    OK = 0
    USER_CANCELED = 1
    SERVICE_UNAVAILABLE = 2
    BILLING_UNAVAILABLE = 3
    ITEM_UNAVAILABLE = 4
    DEVELOPER_ERROR = 5
    FATAL_ERROR = 6
    ITEM_ALREADY_OWNED = 7
    ITEM_NOT_OWNED = 8
    NETWORK_ERROR = 12


class ProductType(IntEnum):
    INAPP = 0
    SUBS = 1


class PurchaseState(IntEnum):
    UNSPECIFIED = 0
    PURCHASED = 1
    PENDING = 2


class RecurrenceMode(IntEnum):
    INFINITE_RECURRING = 1
    FINITE_RECURRING = 2
    NON_RECURRING = 3


class SubscriptionReplacementMode(IntEnum):
    WITH_TIME_PRORATION = 1
    CHARGE_PRORATED_PRICE = 2
    WITHOUT_PRORATION = 3
    CHARGE_FULL_PRICE = 5
    DEFERRED = 6
    KEEP_EXISTING = 7


@dataclass(frozen=True, slots=True)
class ProductDetails:
    """A product as a shop shows it. `offers` is empty, as only subscriptions have any."""

    product_id: str = ""
    type: ProductType = ProductType.INAPP
    title: str = ""
    name: str = ""
    description: str = ""
    price: str = ""
    """The price as text to show to the player."""
    price_micros: int = 0
    """The price in millionths of the currency's unit."""
    currency_code: str = ""
    offers: tuple[()] = ()


@dataclass(frozen=True, slots=True)
class PurchaseDetails:
    """One payment. It may be reported more than once, so grant once for each `purchase_token`.

    `order_id` is Stripe's id of the payment, and `purchase_time` is in Unix milliseconds.
    `original_json` and `signature` are empty: the server has already verified the payment.
    """

    order_id: str = ""
    product_id: str = ""
    product_ids: tuple[str, ...] = ()
    product_type: ProductType = ProductType.INAPP
    purchase_token: str = ""
    """Identifies it to `consume_purchase` and `acknowledge_purchase`."""
    purchase_time: int = 0
    state: PurchaseState = PurchaseState.UNSPECIFIED
    """Grant it only when this is `PURCHASED`."""
    quantity: int = 1
    acknowledged: bool = False
    auto_renewing: bool = False
    suspended: bool = False
    restored: bool = False
    package_name: str = ""
    obfuscated_account_id: str = ""
    obfuscated_profile_id: str = ""
    original_json: str = ""
    signature: str = ""
