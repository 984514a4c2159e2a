"""How Stripe counts each currency, and how a price is shown to a player."""

from decimal import Decimal

_ZERO_DECIMAL = {"BIF", "CLP", "DJF", "GNF", "JPY", "KMF", "KRW", "MGA", "PYG", "RWF", "VND", "VUV"}
_ZERO_DECIMAL |= {"XAF", "XOF", "XPF"}
_THREE_DECIMAL = {"BHD", "JOD", "KWD", "OMR", "TND"}
_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥"}


def decimal_places(currency: str) -> int:
    """The decimal places in Stripe's amounts. ISK has 2 at Stripe, though ISO 4217 gives it 0."""
    return 0 if currency in _ZERO_DECIMAL else 3 if currency in _THREE_DECIMAL else 2


def minor_units(price: Decimal, currency: str) -> int:
    """A price as the integer that Stripe takes: 199 for 1.99 USD, and 300 for 300 JPY."""
    return int(price.scaleb(decimal_places(currency)))


def format_price(price: Decimal, currency: str) -> str:
    """A price as a player reads it, such as `$1.99` or `12.00 SEK`."""
    amount = f"{price:,.{decimal_places(currency)}f}"
    symbol = _SYMBOLS.get(currency)
    return symbol + amount if symbol else f"{amount} {currency}"
