"""The services' work that needs the outside world: Stripe, and the ledger of purchases."""

from __future__ import annotations

import logging
import os
from typing import TYPE_CHECKING

import msgspec

from tickwire.errors import TickwireError
from tickwire.host.services.prices import check_prices
from tickwire.services.billing import BillingResponse
from tickwire.services.orders import Reply

if TYPE_CHECKING:
    from fastapi import FastAPI

    from tickwire.host.lobby import Lobby
    from tickwire.host.seat import Seat
    from tickwire.protocol.driver import Request

log = logging.getLogger("tickwire")

KEY, WEBHOOK_SECRET, API = (f"TICKWIRE_STRIPE_{end}" for end in ("KEY", "WEBHOOK_SECRET", "API"))


def add_services(app: FastAPI, lobby: Lobby) -> None:
    """Sell the game's products, if the environment has Stripe's secrets. Raises TickwireError."""
    lobby.providers["store"] = _refuse
    key, secret, api = (os.environ.get(name, "").strip() for name in (KEY, WEBHOOK_SECRET, API))
    check_prices(lobby.game, charging=bool(key) and not lobby.host.sandbox)
    if lobby.host.sandbox or not lobby.game.__core__.vendors.products:
        return
    if not key:
        log.warning("%s has products, but nothing is sold until %s is set.", lobby.game.name, KEY)
        return
    if not key.startswith(("sk_", "rk_")):
        raise TickwireError(f"{KEY} must be a secret or restricted key, which starts sk_ or rk_.")
    if not secret.startswith("whsec_"):
        raise TickwireError(
            f"Set {WEBHOOK_SECRET} to the webhook's signing secret, which starts whsec_. Without "
            "it, the server would not hear of a payment whose buyer never came back."
        )
    try:
        from tickwire.host.services.gateway import Gateway
    except ImportError as error:
        raise TickwireError(f'{error}. Run: pip install "stripe>=17"') from None
    from tickwire.host.services.endpoints import add_endpoints
    from tickwire.host.services.order_processor import OrderProcessor

    processor = OrderProcessor(lobby, Gateway(key, secret, api))
    lobby.providers["store"] = processor.serve
    add_endpoints(app, processor)


async def _refuse(seat: Seat, request: Request) -> None:
    message = "This server is not set up to take payments."
    reply = Reply(BillingResponse.BILLING_UNAVAILABLE, message, number=request.body.number)
    seat.answer("store.reply", msgspec.to_builtins(reply))
