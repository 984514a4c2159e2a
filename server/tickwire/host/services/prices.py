"""Finds the prices that Stripe would refuse. The limits are from docs.stripe.com/currencies."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterator
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple

from tickwire.errors import TickwireError
from tickwire.services.currencies import decimal_places

if TYPE_CHECKING:
    from tickwire.game import Game

log = logging.getLogger("tickwire")

SETTLEMENT_CURRENCY = "TICKWIRE_STRIPE_SETTLEMENT_CURRENCY"

# Each Stripe account can charge in only some of these, depending on its country.
_CURRENCY_CODES = """
    AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP
    BYN BZD CAD CDF CHF CLP CNY COP CRC CVE CZK DJF DKK DOP DZD EGP ETB EUR FJD FKP GBP GEL GHS
    GIP GMD GNF GTQ GYD HKD HNL HTG HUF IDR ILS INR ISK JMD JOD JPY KES KGS KHR KMF KRW KWD KYD
    KZT LAK LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRO MUR MVR MWK MXN MYR MZN NAD NGN NIO
    NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR SBD SCR SEK SGD SHP SLE
    SLL SOS SRD STD SVC SZL THB TJS TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VND VUV WST XAF
    XCD XCG XOF XPF YER ZAR ZMW
"""
_CURRENCIES = frozenset(_CURRENCY_CODES.split())
_MINIMUMS = {
    currency: Decimal(minimum)
    for minimum, currencies in {
        "0.30": "GBP",
        "0.50": "ARS AUD BRL CAD CHF COP EUR IDR ILS INR NZD PHP RUB SGD USD ZAR",
        "2.00": "AED MYR PLN RON",
        "2.50": "DKK",
        "3.00": "NOK SEK",
        "4.00": "HKD",
        "10.00": "MXN THB",
        "15.00": "CZK",
        "50": "JPY KRW",
        "175.00": "HUF",
    }.items()
    for currency in currencies.split()
}

# The most digits that an amount may have, in minor units. Cards allow the most.
_CARD_DIGITS = 12
_OTHER_METHOD_DIGITS = 8
_OTHER_METHOD_DIGITS_BY_CURRENCY = {"IDR": 12, "COP": 10, "INR": 9}


class _Problem(NamedTuple):
    text: str
    """The cause, and then what to do."""
    certain: bool = True
    """False if the charge may succeed, depending on the exchange rate or the payment method."""


def check_prices(game: Game, *, charging: bool) -> None:
    """Log a warning for each price that Stripe may refuse.

    With `charging`, raise one TickwireError that lists the prices that Stripe is sure to refuse.
    """
    if not (products := game.__core__.vendors.products):
        return
    settlement = os.environ.get(SETTLEMENT_CURRENCY, "").strip().upper()
    if charging and settlement and settlement not in _CURRENCIES:
        raise TickwireError(f"{SETTLEMENT_CURRENCY} is a code such as GBP, not {settlement!r}.")
    refusals = []
    for product in products.values():
        for problem in _find_problems(product.price, product.currency, settlement):
            verdict = "cannot charge" if problem.certain else "may refuse"
            message = (
                f"Stripe {verdict} {product.price:f} {product.currency} for the product "
                f"{product.id!r} of {game.name}: {problem.text}"
            )
            if charging and problem.certain:
                refusals.append(message)
            else:
                log.warning("%s", message)
    if refusals:
        raise TickwireError("\n".join(refusals))


def _find_problems(price: Decimal, currency: str, settlement: str) -> Iterator[_Problem]:
    if currency not in _CURRENCIES:
        yield _Problem(f"{currency} is not one of its currencies. Use another, such as USD.")
        return
    if problem := _too_precise(price, currency):
        yield problem
    if problem := _too_low(price, currency, settlement) or _too_high(price, currency):
        yield problem


def _too_precise(price: Decimal, currency: str) -> _Problem | None:
    """`Product` has checked the decimal places. These currencies cannot use all of theirs."""
    if currency == "ISK":
        step, rule = Decimal(1), "a price in ISK must be a whole number"
    elif decimal_places(currency) == 3:
        step, rule = Decimal("0.010"), f"the third decimal of a price in {currency} must be 0"
    else:
        return None
    below = price // step * step
    if below == price:
        return None
    nearest = " or ".join(f"{choice:f}" for choice in (below, below + step) if choice)
    return _Problem(f"{rule}. Change the price to {nearest}.")


def _too_low(price: Decimal, currency: str, settlement: str) -> _Problem | None:
    """Stripe applies the minimum of the account's settlement currency, after conversion."""
    minimum = _MINIMUMS.get(currency)
    if minimum is None or price >= minimum:
        return None
    if settlement in ("", currency):
        hint = f" If Stripe pays you in another currency, name it in {SETTLEMENT_CURRENCY}."
        text = f"the minimum is {minimum} {currency}. Raise the price to at least that."
        return _Problem(text if settlement else text + hint)
    return _Problem(
        f"it is under {minimum} {currency}. Check that it converts to at least Stripe's minimum "
        f"in {settlement}.",
        certain=False,
    )


def _too_high(price: Decimal, currency: str) -> _Problem | None:
    def largest(digits: int) -> Decimal:
        return Decimal(10**digits - 1).scaleb(-decimal_places(currency))

    if price > (maximum := largest(_CARD_DIGITS)):
        return _Problem(f"the maximum is {maximum:,} {currency}. Lower the price.")
    maximum = largest(_OTHER_METHOD_DIGITS_BY_CURRENCY.get(currency, _OTHER_METHOD_DIGITS))
    if price > maximum:
        return _Problem(
            f"only some cards can pay more than {maximum:,} {currency}. Lower the price, or try "
            "it in Stripe's test mode.",
            certain=False,
        )
    return None
