"""Fills a database through a real server, and notes what its devices then had."""

import inspect
import json
import shutil

from tests.releases.shop import STAGES, visit
from tests.services.stripe_stand_in import deliver, stand_in
from tickwire import PurchaseDetails

SAVES = {
    "yes": True,
    "no": False,
    "count": -(2**53) - 1,
    "whole": 2.0,
    "share": 0.1,
    "name": "Zoë 世界 🎮'); --\0\n",
    "digits": "12",
    "empty": "",
    "blob": b"\0\xff\xfe",
    "no bytes": b"",
    "clé 🔑": 1,
}


def buy(shopper, stripe, stage):
    """Order the product of this name and take the order that far. Return its token, if told."""
    shopper.tell("purchase", stage)
    shopper.owned()  # The store answers in order, so the checkout is open by now.
    session = stripe.last
    if stage == "open":
        return None
    if stage == "cancelled":
        stripe.sessions[session].update(status="expired")
        assert deliver(shopper.url, stripe.event("expired", session)) == 200
        shopper.hear("purchase_failed")
        return None
    slow = stage in ("pending", "declined")
    assert deliver(shopper.url, stripe.complete(session, "unpaid" if slow else "paid")) == 200
    token = shopper.hear("purchase_updated")[0].purchase_token
    if stage == "consumed":
        shopper.consume(token)
    elif stage == "kept":
        shopper.ask("acknowledge_purchase", token, until="purchase_acknowledged")
    elif stage == "refunded":
        assert deliver(shopper.url, stripe.refund(session, fully=True)) == 200
    elif stage == "declined":
        assert deliver(shopper.url, stripe.conclude(session, paid=False)) == 200
        shopper.hear("purchase_failed")
    return token


def described(purchases):
    fields = inspect.signature(PurchaseDetails).parameters
    return {
        product: {field: getattr(purchase, field) for field in fields}
        for product, purchase in purchases.items()
    }


def make_database(release, monkeypatch, tmp_path):
    orders = {}
    with stand_in(monkeypatch) as stripe:
        with visit(tmp_path) as buyer:
            buyer.change_saves(lambda saves: saves.update(SAVES, deleted=1))
            buyer.tell("set_obfuscated_account_id", "compte-é")
            buyer.tell("set_obfuscated_profile_id", "profile-1")
            for stage in STAGES:
                orders[stage] = {"token": buy(buyer, stripe, stage), "session": stripe.last}
            buyer.change_saves(lambda saves: saves.pop("deleted"))
        with visit(tmp_path) as other:
            other.change_saves(lambda saves: saves.update(name="Other"))
        with visit(tmp_path, buyer.device, "annex") as elsewhere:
            elsewhere.change_saves(lambda saves: saves.update(name="Elsewhere"))
        with visit(tmp_path, buyer.device) as again:
            greeting, owned = described(again.greeting), described(again.owned())
    assert (greeting.keys(), owned.keys()) == ({"unsettled", "pending"}, {"kept", *greeting})
    contents = {
        "buyer": buyer.device,
        "saves": [
            {"game": "shop", "device": buyer.device, "values": ascii(SAVES)},
            {"game": "shop", "device": other.device, "values": ascii({"name": "Other"})},
            {"game": "annex", "device": buyer.device, "values": ascii({"name": "Elsewhere"})},
        ],
        "orders": orders,
        "greeting": greeting,
        "owned": owned,
        "stripe": {id: session | {"url": None} for id, session in stripe.sessions.items()},
    }
    assert not list(tmp_path.glob("*-wal"))
    shutil.copy(tmp_path / "tickwire.sqlite3", release)
    (release / "database.json").write_bytes(f"{json.dumps(contents, indent=1)}\n".encode())
