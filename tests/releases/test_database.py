"""Today's server opens a copy of a release's database, and its devices find all that they had."""

import json
import shutil
from ast import literal_eval

import pytest

from tests.releases.shop import visit
from tests.services.stripe_stand_in import deliver, stand_in
from tickwire import BillingResponse, PurchaseState


@pytest.fixture
def stored(release):
    return json.loads((release / "database.json").read_bytes())


@pytest.fixture
def stripe(monkeypatch, stored):
    """It remembers the release's checkouts."""
    with stand_in(monkeypatch) as stripe:
        stripe.sessions.update(stored["stripe"])
        stripe.declined.add(stored["orders"]["declined"]["session"])
        yield stripe


@pytest.fixture
def data(release, stripe, tmp_path):
    shutil.copy(release / "tickwire.sqlite3", tmp_path)
    return tmp_path


def typed(saves):
    return {key: (value, type(value)) for key, value in saves.items()}


def described(purchases, like):
    """The purchases as JSON has them, in the fields that the release had."""
    fields = next(iter(like.values()))
    plain = {name: {f: getattr(each, f) for f in fields} for name, each in purchases.items()}
    return json.loads(json.dumps(plain))


def test_each_device_gets_its_own_saves_in_each_game_and_can_add_to_them(data, stored):
    for saved in stored["saves"]:
        values = literal_eval(saved["values"])
        with visit(data, saved["device"], saved["game"]) as shopper:
            assert typed(shopper.saves) == typed(values)
            shopper.change_saves(lambda saves: saves.update(name="New", added=1))
        with visit(data, saved["device"], saved["game"]) as shopper:
            assert typed(shopper.saves) == typed(values | {"name": "New", "added": 1})


def test_a_buyer_owns_what_they_did_and_is_told_only_of_the_unsettled(data, stored):
    with visit(data, stored["buyer"]) as buyer:
        assert described(buyer.greeting, stored["greeting"]) == stored["greeting"]
        assert described(buyer.owned(), stored["owned"]) == stored["owned"]


def test_nothing_is_granted_twice_when_old_webhooks_come_again(data, stored, stripe):
    orders = stored["orders"]
    with visit(data, stored["buyer"]) as buyer:
        assert buyer.consume(orders["unsettled"]["token"]) is BillingResponse.OK
        for stage in ("consumed", "kept", "unsettled", "refunded"):
            assert deliver(buyer.url, stripe.event("completed", orders[stage]["session"])) == 200
        for stage in ("consumed", "unsettled", "refunded", "declined"):
            assert buyer.consume(orders[stage]["token"]) is BillingResponse.ITEM_NOT_OWNED
        assert buyer.news() == {}
    with visit(data, stored["buyer"]) as buyer:
        assert buyer.greeting.keys() == {"pending"}
        assert buyer.owned().keys() == {"kept", "pending"}


def test_a_payment_begun_before_an_upgrade_is_delivered_after_it(data, stored, stripe):
    sessions = {stage: order["session"] for stage, order in stored["orders"].items()}
    with visit(data, stored["buyer"]) as buyer:
        for stage, pay in (
            ("pending", lambda session: stripe.conclude(session, paid=True)),
            ("open", stripe.complete),
        ):
            assert deliver(buyer.url, pay(sessions[stage])) == 200
            [purchase] = buyer.hear("purchase_updated")
            assert (purchase.product_id, purchase.state) == (stage, PurchaseState.PURCHASED)
