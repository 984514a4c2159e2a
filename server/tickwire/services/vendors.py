"""What a game declares: what it sells, whose ads it shows, and which portal it is for."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal, InvalidOperation
from enum import IntEnum

from tickwire.errors import suggest
from tickwire.services.currencies import decimal_places, format_price


class WebPortalType(IntEnum):
    NONE = 0
    CRAZYGAMES = 1
    POKI = 2
    GAMEDISTRIBUTION = 3
    YANDEX = 4
    YOUTUBE = 5


_PORTALS = {"none": WebPortalType.NONE, "crazygames": WebPortalType.CRAZYGAMES}
_PORTALS["poki"] = WebPortalType.POKI


class Product:
    """Something for sale, as in `Product("gems", "100 gems", "1.99", "EUR")`.

    Purchases are stored under `id`, so keep it once anyone has paid.
    """

    def __init__(
        self,
        id: str,
        title: str,
        price: str | float | Decimal,
        currency: str = "USD",
        *,
        description: str = "",
    ) -> None:
        if not isinstance(id, str) or not re.fullmatch(r"[\w.-]{1,100}", id):
            raise ValueError(f"A product's id is letters, digits, '_', '.' and '-', not {id!r}.")
        if not isinstance(title, str) or not title.strip() or not isinstance(description, str):
            raise ValueError(f"The product {id!r} needs text for its title and description.")
        if not isinstance(currency, str) or not re.fullmatch("[A-Za-z]{3}", currency):
            raise ValueError(f"The currency of {id!r} is a code such as 'USD', not {currency!r}.")
        if currency.upper() == "UGX":
            # Stripe documents UGX both with 0 decimal places and with 2. Choosing the wrong one
            # could charge 100 times the price.
            raise ValueError(f"The product {id!r} cannot be priced in UGX. Use another currency.")
        self.id = id
        self.title = title
        self.description = description
        self.currency = currency.upper()
        places = decimal_places(self.currency)
        try:
            self.price = Decimal(str(price))
            valid = self.price > 0 and self.price == round(self.price, places)
        except InvalidOperation:
            valid = False
        if not valid:
            raise ValueError(
                f"The price of {id!r} is a number above 0 with at most {places} decimal "
                f"places in {self.currency}, not {price!r}."
            )

    def __repr__(self) -> str:
        return f"<Product {self.id!r} {format_price(self.price, self.currency)}>"


@dataclass(frozen=True)
class GoogleAds:
    """An account for Google's Ad Placement API, which passes no reward of its own.

    The slots are AdMob ad units, which Google uses only inside a registered Android app.
    `test` asks Google for its mock ads.
    """

    client: str
    """Your AdSense publisher id, such as "ca-pub-123"."""
    _: KW_ONLY
    reward_type: str = "reward"
    """What `on_user_earned_reward` gives as the kind of reward."""
    reward_amount: int = 1
    interstitial_slot: str = ""
    rewarded_slot: str = ""
    test: bool = False
    """Whether to ask for Google's mock ads."""

    def __post_init__(self) -> None:
        if not isinstance(self.client, str) or not re.fullmatch(r"ca-pub-\d+", self.client):
            raise ValueError(
                f"GoogleAds needs an AdSense publisher id, as in 'ca-pub-123', not {self.client!r}."
            )
        if not isinstance(self.reward_type, str) or not isinstance(self.reward_amount, int):
            raise TypeError("GoogleAds needs text for reward_type, and a whole reward_amount.")


class Vendors:
    """A game's declarations, checked."""

    def __init__(
        self,
        products: Iterable[Product] = (),
        ads: GoogleAds | None = None,
        portal: WebPortalType | str = WebPortalType.NONE,
    ) -> None:
        self.products: dict[str, Product] = {}
        for product in [products] if isinstance(products, Product) else products:
            if not isinstance(product, Product):
                raise TypeError(
                    f"products is a list of Product(id, title, price), not {product!r}."
                )
            if self.products.setdefault(product.id, product) is not product:
                raise ValueError(f"Two products have the id {product.id!r}.")
        if not isinstance(ads, GoogleAds | None):
            raise TypeError(f"ads is a GoogleAds('ca-pub-123'), not {ads!r}.")
        self.ads = ads
        name = portal.name if isinstance(portal, WebPortalType) else str(portal)
        if name.lower() not in _PORTALS:
            raise ValueError(
                f"The portals supported are 'crazygames' and 'poki', not {name!r}."
                + suggest(name, _PORTALS)
            )
        self.portal = _PORTALS[name.lower()]
