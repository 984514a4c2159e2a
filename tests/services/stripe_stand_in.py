"""The part of Stripe's HTTP interface that Checkout uses, on loopback."""

import hashlib
import hmac
import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import httpx

KEY, SECRET = "sk_test_stand_in", "whsec_stand_in"


class Stripe(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.sessions = {}
        self.forms = {}
        self.declined = set()
        self.down = False
        self.managed_by_default = False

    @property
    def last(self):
        return list(self.sessions)[-1]

    def complete(self, id, payment_status="paid"):
        """Pay, and return the event that says so."""
        assert self.sessions[id]["status"] == "open"
        self.sessions[id].update(
            status="complete", payment_status=payment_status, payment_intent=f"pi_{id}", url=None
        )
        return self.event("completed", id)

    def conclude(self, id, *, paid):
        """End a slow payment, and return the event that says so."""
        if paid:
            self.sessions[id]["payment_status"] = "paid"
        else:
            self.declined.add(id)
        return self.event("async_payment_succeeded" if paid else "async_payment_failed", id)

    def refund(self, id, *, fully):
        charge = {"object": "charge", "refunded": fully, "payment_intent": f"pi_{id}"}
        event = {"object": "event", "type": "charge.refunded", "data": {"object": charge}}
        return json.dumps(event).encode()

    def event(self, what, id, **changes):
        data = {"object": self.sessions[id] | changes}
        event = {"id": "evt_1", "object": "event", "type": f"checkout.session.{what}", "data": data}
        return json.dumps(event).encode()


def deliver(url, body, *, secret=SECRET, age=0, headers=None):
    """Post a signed webhook to a game, and return the status."""
    stamp = int(time.time()) - age
    digest = hmac.new(secret.encode(), b"%d.%s" % (stamp, body), hashlib.sha256).hexdigest()
    headers = {"stripe-signature": f"t={stamp},v1={digest}"} if headers is None else headers
    return fetch("POST", f"{url}store/webhook", content=body, headers=headers).status_code


def fetch(method, url, **options):
    # Loading certificates is most of a request's cost, and loopback needs none.
    return httpx.request(method, url, verify=False, trust_env=False, **options)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        stripe, (path, query) = self.server, urlsplit(self.path)[2:4]
        form = dict(parse_qsl(self.rfile.read(int(self.headers["content-length"] or 0)).decode()))
        if path.startswith("/pay/"):
            url = stripe.forms[path[5:]]["success_url"].replace("&", "&amp;")
            return self.send(
                200, f'<link rel="icon" href="data:,"><a href="{url}">Back</a>', "html"
            )
        if stripe.down:
            return self.refuse(500, "Something went wrong.")
        if self.headers["authorization"] != f"Bearer {KEY}":
            return self.refuse(401, "Invalid API key.")
        id, _, action = path.removeprefix("/v1/checkout/sessions").strip("/").partition("/")
        if not id and self.command == "GET":
            payment = dict(parse_qsl(query))["payment_intent"]
            found = [each for each in stripe.sessions.values() if each["payment_intent"] == payment]
            return self.send(200, json.dumps({"object": "list", "data": found}))
        if not id:
            managed = form.get("managed_payments[enabled]", str(stripe.managed_by_default))
            if managed.lower() == "true" and not any("[tax_code]" in field for field in form):
                return self.refuse(400, "Managed Payments needs the product's tax code.")
            id = f"cs_{len(stripe.forms)}"
            stripe.forms[id] = form
            stripe.sessions[id] = {
                "id": id,
                "object": "checkout.session",
                "status": "open",
                "payment_status": "unpaid",
                "payment_intent": None,
                "url": f"{stripe.url}/pay/{id}",
            }
        if id not in stripe.sessions:
            return self.refuse(404, "No such checkout.session.", code="resource_missing")
        if action == "expire":
            if stripe.sessions[id]["status"] != "open":
                return self.refuse(400, "Only an open session can be expired.")
            stripe.sessions[id].update(status="expired", url=None)
        session = dict(stripe.sessions[id])
        if "payment_intent" in query and session["payment_intent"]:
            status = "succeeded" if session["payment_status"] == "paid" else "processing"
            session["payment_intent"] = {
                "id": session["payment_intent"],
                "object": "payment_intent",
                "status": "requires_payment_method" if id in stripe.declined else status,
            }
        return self.send(200, json.dumps(session))

    do_POST = do_GET

    def refuse(self, status, message, **details):
        kind = "api_error" if status == 500 else "invalid_request_error"
        self.send(status, json.dumps({"error": {"type": kind, "message": message, **details}}))

    def send(self, status, text, kind="json"):
        self.send_response(status)
        self.send_header("content-type", "text/html" if kind == "html" else "application/json")
        self.send_header("content-length", str(len(text.encode())))
        self.send_header("stripe-should-retry", "false")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *args):
        pass


@contextmanager
def stand_in(monkeypatch):
    """Run the stand-in, and point every server that starts meanwhile at it."""
    with Stripe() as stripe:
        threading.Thread(target=stripe.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("TICKWIRE_STRIPE_API", stripe.url)
        monkeypatch.setenv("TICKWIRE_STRIPE_KEY", KEY)
        monkeypatch.setenv("TICKWIRE_STRIPE_WEBHOOK_SECRET", SECRET)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        try:
            yield stripe
        finally:
            stripe.shutdown()
