"""What passes between a room and its store, which is the host's ledger or the sandbox.

The room sends a `Call` under the topic "store". The store gives one `Reply` to each, in order,
under "store.reply", and an `Order` under "store.order" whenever one moves on.
"""

from typing import Literal

from msgspec import Struct

from tickwire.services.billing import BillingResponse

Stage = Literal["open", "cancelled", "pending", "declined", "paid", "refunded"]
"""How far an order has come. It only ever moves to the right, so late news cannot undo it."""
Action = Literal["open", "list", "buy", "cancel", "acknowledge", "consume"]

OWNED: tuple[Stage, ...] = ("pending", "paid")


class Order(Struct, omit_defaults=True):
    """One visit to the checkout."""

    token: str
    product: str
    stage: Stage = "open"
    acknowledged: bool = False
    time: int = 0
    payment: str = ""
    account: str = ""
    profile: str = ""

    @property
    def unsettled(self) -> bool:
        """Whether the game must hear of it each time that it opens the store."""
        return self.stage in OWNED and not self.acknowledged


class Call(Struct, omit_defaults=True):
    action: Action
    product: str = ""
    token: str = ""
    account: str = ""
    profile: str = ""
    number: int = 0


class Reply(Struct, omit_defaults=True):
    """`orders` holds the unsettled ones for "open", the owned for "list", the new one for "buy"."""

    response: BillingResponse = BillingResponse.OK
    message: str = ""
    orders: list[Order] = []
    secret_url: str = ""
    """The checkout's address. A recording leaves out a field with such a name."""
    number: int = 0


def already_owned() -> Reply:
    message = "The player owns this, or is paying for it. Consume it to sell it again."
    return Reply(BillingResponse.ITEM_ALREADY_OWNED, message)


def not_owned() -> Reply:
    return Reply(BillingResponse.ITEM_NOT_OWNED, "The player has no paid purchase of this token.")
