"""The store's HTTP routes: Stripe's webhook, and the page that a buyer sees after checkout."""

import logging
import re

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from tickwire.host.services.gateway import BadWebhook, GatewayError
from tickwire.host.services.order_processor import OrderProcessor
from tickwire.host.storage import StorageError
from tickwire.services.orders import Stage

log = logging.getLogger("tickwire")

MAX_WEBHOOK_BYTES = 512 * 1024

_HEADLINES: dict[Stage | None, str] = {
    "paid": "Thank you for your purchase",
    "pending": "Your payment is on its way",
    "open": "Your payment is not confirmed yet",
    "cancelled": "Nothing was charged",
    "declined": "The payment was declined",
    "refunded": "The payment was refunded",
    None: "There is no such order",
}
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="../src/icon.svg">
<link rel="stylesheet" href="../src/style.css">
<title>{headline}</title>
<main id="cover"><div class="card">
<h2>{headline}</h2>
<p>Close this tab to go back to the game.</p>
</div></main>
</html>"""


def add_endpoints(app: FastAPI, processor: OrderProcessor) -> None:
    async def webhook(request: Request) -> Response:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_WEBHOOK_BYTES:
                return PlainTextResponse("Too large for a webhook.", 413)
        signature = request.headers.get("stripe-signature", "")
        try:
            if session := await processor.gateway.read_webhook(bytes(body), signature):
                await processor.record(session)
        except BadWebhook:
            log.warning(
                "A webhook was refused. If it was Stripe's, check the secret and the clock."
            )
            return PlainTextResponse("The signature is missing, wrong or too old.", 400)
        except (GatewayError, StorageError) as error:
            log.error("%s Stripe will send the webhook again.", error)
            return PlainTextResponse("It cannot be recorded just now.", 503)
        return PlainTextResponse("Recorded.")

    async def return_page(request: Request) -> Response:
        token, stage = request.query_params.get("order", ""), None
        try:
            if re.fullmatch(r"[\w-]{1,64}", token, re.ASCII):
                cancelled = "left" in request.query_params
                stage = await processor.record_return(token, cancelled=cancelled)
        except (GatewayError, StorageError) as error:
            log.error("A returning buyer's order could not be checked. %s", error)
            stage = "open"
        page = _PAGE.format(headline=_HEADLINES[stage])
        return HTMLResponse(page, 200 if stage else 404, {"cache-control": "no-store"})

    app.add_route("/store/webhook", webhook, ["POST"])
    app.add_route("/store/return", return_page)
