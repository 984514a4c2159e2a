import asyncio
import itertools
import json
import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from websockets.sync.client import connect

from tests.calling import until
from tests.services.stripe_stand_in import deliver, fetch, stand_in
from tests.services.watching import PRODUCTS, hear, quiet, take
from tickwire import BillingResponse as Response
from tickwire import Game, Product, PurchaseState, TickwireError
from tickwire.host import create_app
from tickwire.protocol import VERSION
from tickwire.protocol.client import Note
from tickwire.testing import serve

GAME = quiet(products=PRODUCTS)
PURCHASED, PENDING = PurchaseState.PURCHASED, PurchaseState.PENDING


def hello(device):
    return json.dumps({"t": "Hello", "version": VERSION, "device": device * 22})


class Buyer:
    """A device with a room of its own on a stepped server, and the shop open."""

    def __init__(self, server, socket, device):
        self.server, self.host = server, server.app.state.host
        socket.send(hello(device))
        socket.recv(10)
        self.live = server.call(lambda: server.app.state.lobby.rooms[-1])
        self.store = self.live.room.engine.in_app_purchase
        self.heard = hear(self.store)
        self.greeting = self.do("initialize")
        self.do("query_products", ["gems", "hat"])

    def do(self, method, *args):
        self.server.call(getattr(self.store, method), *args)
        return self.listen()

    def report(self, outcome):
        cues = [
            cue for cue in self.live.room.players[1].__core__.cues if cue.topic == "services.task"
        ]
        note = Note("services.report", {"task": cues[-1].body["task"], "outcome": outcome})
        self.server.call(self.live.receive, 1, note)
        return self.listen()

    def listen(self, until_told=False):
        async def run():
            async with asyncio.timeout(20):
                for frame in itertools.count():
                    await self.host.settled()
                    self.live.step(0)
                    if frame >= 2 and (self.heard or not until_told):
                        return
                    await asyncio.sleep(0.01 * until_told)

        self.server.run(run())
        return take(self.heard)


class World:
    def __init__(self, stripe, folder, stack):
        self.stripe, self.folder, self.stack = stripe, folder, stack

    def start(self, game=GAME):
        return self.stack.enter_context(serve(game, data=self.folder, stepped=True, sandbox=False))

    def buyer(self, server, device="a"):
        socket = connect(f"ws://127.0.0.1:{server.port}/ws", proxy=None, max_queue=None)
        return Buyer(server, self.stack.enter_context(socket), device)

    def query(self, sql):
        with closing(sqlite3.connect(self.folder / "tickwire.sqlite3")) as database, database:
            return database.execute(sql).fetchall()

    @property
    def stages(self):
        return [row[0] for row in self.query("select stage from tickwire_orders order by session")]


@pytest.fixture
def stripe(monkeypatch):
    with stand_in(monkeypatch) as stripe:
        yield stripe


@pytest.fixture
def world(stripe, tmp_path):
    with ExitStack() as stack:
        yield World(stripe, tmp_path, stack)


@pytest.fixture
def server(world):
    return world.start()


@pytest.fixture
def buyer(world, server):
    """Is at the checkout for gems."""
    buyer = world.buyer(server)
    assert buyer.do("purchase", "gems") == []
    return buyer


def states(heard):
    return [entry[1].state for entry in heard if entry[0] == "purchase_updated"]


def test_a_repeated_webhook_gives_one_entry_one_event_and_one_consumption(
    world, stripe, server, buyer
):
    form = stripe.forms[stripe.last]
    price = "line_items[0][price_data]"
    assert (form[f"{price}[unit_amount]"], form[f"{price}[currency]"]) == ("199", "usd")
    paid = stripe.complete(stripe.last)
    assert [deliver(server.url, paid) for _ in range(3)] == [200] * 3
    [(_, purchase)] = buyer.listen()
    assert (purchase.state, purchase.order_id) == (PURCHASED, "pi_cs_0")
    token = purchase.purchase_token
    assert buyer.do("purchase", "gems")[0][2] is Response.ITEM_ALREADY_OWNED
    assert world.buyer(server, "b").do("consume_purchase", token)[0][2] is Response.ITEM_NOT_OWNED
    assert buyer.do("consume_purchase", token)[0][2] is Response.OK

    deliver(server.url, paid)
    assert buyer.do("consume_purchase", token)[0][2] is Response.ITEM_NOT_OWNED
    assert states(world.buyer(server).greeting) == []
    assert world.stages == ["paid"]


@pytest.mark.parametrize(
    ("price", "currency", "amount"),
    [
        (19.99, "USD", 1999),
        ("300", "JPY", 300),
        ("5000", "MGA", 5000),
        ("500", "ISK", 50000),
        ("175.45", "HUF", 17545),
        ("80", "TWD", 8000),
        ("1.23", "KWD", 1230),
    ],
)
def test_stripe_and_the_ledger_get_the_price_in_stripes_units(
    world, stripe, price, currency, amount
):
    server = world.start(quiet(products=[Product("gems", "Gems", price, currency)]))
    world.buyer(server).do("purchase", "gems")
    assert stripe.forms[stripe.last]["line_items[0][price_data][unit_amount]"] == str(amount)
    assert world.query("select amount, currency from tickwire_orders") == [(amount, currency)]


def test_an_account_that_defaults_to_managed_payments_can_sell(world, stripe, server):
    stripe.managed_by_default = True
    buyer = world.buyer(server)
    assert buyer.do("purchase", "gems") == []
    deliver(server.url, stripe.complete(stripe.last))
    assert states(buyer.listen()) == [PURCHASED]


def test_a_forged_stale_or_foreign_webhook_changes_nothing(world, stripe, server, buyer):
    paid = {"status": "complete", "payment_status": "paid"}
    forged = stripe.event("completed", stripe.last, **paid)
    for options in (
        {"secret": "whsec_guess"},
        {"age": 301},
        {"headers": {}},
        {"headers": {"stripe-signature": b"t=1,v1=\xe9"}},
        {"headers": {"stripe-signature": "t"}},
    ):
        assert deliver(server.url, forged, **options) == 400
    assert deliver(server.url, b"\xff not json") == 400
    assert deliver(server.url, b" " * (512 * 1024 + 1)) == 413
    assert deliver(server.url, forged.replace(b'"cs_0"', b'"cs_of_another_shop"')) == 200
    assert deliver(server.url, forged.replace(b"checkout.session.completed", b"payout.paid")) == 200
    assert buyer.listen() == []
    assert world.stages == ["open"]


def test_every_order_of_a_slow_payments_webhooks_ends_the_same(world, stripe, server):
    cases = itertools.product((True, False), (1, -1))
    for device, (paid, direction) in zip("abcd", cases, strict=True):
        buyer, heard = world.buyer(server, device), []
        buyer.do("purchase", "gems")
        events = [stripe.complete(stripe.last, "unpaid"), stripe.conclude(stripe.last, paid=paid)]
        for event in events[::direction] * 2:
            deliver(server.url, event)
            heard += buyer.listen()
        assert states(heard) == [PENDING] * (direction == 1) + [PURCHASED] * paid
        assert [entry[0] for entry in heard].count("purchase_failed") == (not paid)
    assert world.stages == ["paid", "paid", "declined", "declined"]


def test_a_page_that_claims_to_have_paid_only_cancels(world, stripe, buyer):
    assert [entry[:3] for entry in buyer.report("pay")] == [
        ("purchase_failed", "gems", Response.USER_CANCELED)
    ]
    assert stripe.sessions[stripe.last]["status"] == "expired"
    assert "not confirmed" not in fetch("GET", stripe.forms[stripe.last]["success_url"]).text
    assert world.stages == ["cancelled"]


def test_visiting_the_success_page_proves_nothing_but_a_payment_does(stripe, server, buyer):
    landing = stripe.forms[stripe.last]["success_url"]
    assert "not confirmed" in fetch("GET", landing).text
    assert buyer.listen() == []
    stripe.complete(stripe.last)
    assert "Thank you" in fetch("GET", landing).text
    assert states(buyer.listen()) == [PURCHASED]
    assert fetch("GET", f"{server.url}store/return?order=%00<b>").status_code == 404


def test_leaving_stripes_page_closes_the_checkout(stripe, buyer):
    assert "Nothing was charged" in fetch("GET", stripe.forms[stripe.last]["cancel_url"]).text
    assert buyer.listen()[0][2] is Response.USER_CANCELED


def test_cancelling_just_after_paying_delivers_the_purchase(stripe, buyer):
    stripe.complete(stripe.last)
    [(_, purchase)] = buyer.report("cancel")
    assert purchase.state is PURCHASED


def test_a_buyer_who_left_gets_the_purchase_on_each_visit_until_it_is_settled(
    world, stripe, server, buyer
):
    server.call(server.app.state.lobby.reload, GAME)
    deliver(server.url, stripe.complete(stripe.last))
    stripe.down = True
    assert states(world.buyer(server).greeting) == [PURCHASED]
    again = world.buyer(server)
    again.do("acknowledge_purchase", again.greeting[1][1].purchase_token)
    last = world.buyer(server)
    assert states(last.greeting) == []
    assert states(last.do("query_purchases")) == [PURCHASED]
    assert states(world.buyer(server, "b").do("query_purchases")) == []


def test_a_full_refund_takes_a_purchase_back_even_if_it_overtakes_the_payment(
    world, stripe, server, buyer
):
    deliver(server.url, stripe.complete(stripe.last))
    deliver(server.url, stripe.refund(stripe.last, fully=False))
    buyer.do("query_purchases")
    assert buyer.store.is_purchased("gems")
    deliver(server.url, stripe.refund(stripe.last, fully=True))
    buyer.do("query_purchases")
    assert not buyer.store.is_purchased("gems")

    buyer.do("purchase", "gems")
    paid = stripe.complete(stripe.last)
    for event in (stripe.refund(stripe.last, fully=True), paid):
        deliver(server.url, event)
    assert states(buyer.listen()) == []
    assert world.stages == ["refunded", "refunded"]


def test_of_two_processes_that_consume_at_once_one_succeeds(world, stripe, server, buyer):
    deliver(server.url, stripe.complete(stripe.last))
    token = buyer.listen()[0][1].purchase_token
    tabs = [buyer, world.buyer(world.start())]
    with ThreadPoolExecutor() as threads:
        heard = threads.map(lambda tab: tab.do("consume_purchase", token)[0][2], tabs)
    assert sorted(heard) == [Response.OK, Response.ITEM_NOT_OWNED]


def test_a_second_tab_closes_the_first_tabs_checkout(world, stripe, server, buyer):
    world.buyer(server).do("purchase", "gems")
    assert [session["status"] for session in stripe.sessions.values()] == ["expired", "open"]


def test_a_missed_decline_or_a_session_of_another_key_never_blocks_buying(
    world, stripe, server, buyer
):
    deliver(server.url, stripe.complete(stripe.last, "unpaid"))
    stripe.conclude(stripe.last, paid=False)
    assert world.buyer(server).do("purchase", "gems") == []
    del stripe.sessions[stripe.last]
    assert world.buyer(server).do("purchase", "gems") == []
    assert world.stages == ["declined", "cancelled", "open"]


def test_a_webhook_to_another_process_reaches_the_player(world, stripe, buyer):
    deliver(world.start().url, stripe.complete(stripe.last))
    assert states(buyer.listen(until_told=True)) == [PURCHASED]


def test_a_grant_is_stored_before_its_purchase_is_consumed(world, stripe, server, buyer):
    deliver(server.url, stripe.complete(stripe.last))
    [(_, purchase)] = buyer.listen()
    server.call(buyer.live.room.engine.settings.update, {"gems": 100})
    buyer.do("consume_purchase", purchase.purchase_token)
    assert world.query("select value from tickwire_settings") == [("100",)]


def test_when_stripe_is_down_buying_fails_and_can_be_tried_again(world, stripe, server, caplog):
    buyer = world.buyer(server)
    stripe.down = True
    assert buyer.do("purchase", "hat")[0][2] is Response.SERVICE_UNAVAILABLE
    assert "Something went wrong" in caplog.text
    stripe.down = False
    assert buyer.do("purchase", "hat") == []
    assert stripe.forms[stripe.last]["line_items[0][price_data][unit_amount]"] == "300"


def test_a_webhook_that_cannot_be_stored_is_refused_so_that_stripe_repeats_it(
    world, stripe, server, buyer
):
    paid = stripe.complete(stripe.last)
    world.query("alter table tickwire_orders rename to away")
    assert deliver(server.url, paid) == 503
    world.query("alter table away rename to tickwire_orders")
    assert deliver(server.url, paid) == 200
    assert states(buyer.listen()) == [PURCHASED]


def test_one_seat_cannot_open_checkouts_without_end(stripe, buyer):
    for _ in range(20):
        buyer.report("cancel")
        if refused := buyer.do("purchase", "gems"):
            break
    assert "Too many tries" in refused[0][3]


EAGER_BUYER = """
from tickwire import Game, Product

def setup(engine):
    store = engine.in_app_purchase
    store.on_initialized.add("query", lambda *_: store.query_products(["gems"]))
    store.on_products_queried.add("buy", lambda *_: store.purchase("gems"))
    engine.on_pause.add("say", lambda: print("at the checkout"))
    store.initialize()

game = Game(setup, name="quiet", products=[Product("gems", "100 gems", "1.99")])
"""


def test_a_payment_made_while_the_server_lay_killed_is_delivered_once(world, stripe, tmp_path):
    (tmp_path / "game.py").write_text(EAGER_BUYER)
    command = [sys.executable, "-m", "tickwire", "serve", tmp_path, "--port", "0"]
    command += ["--data", tmp_path, "--silence-seconds", "60"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, errors="replace") as process:
        try:
            ports = (re.search(r"//[\w.]+:(\d+)", line) for line in process.stdout)
            with connect(f"ws://127.0.0.1:{next(filter(None, ports))[1]}/ws", proxy=None) as socket:
                socket.send(hello("a"))
                assert "at the checkout\n" in process.stdout
                process.kill()
        finally:
            process.kill()
    paid = stripe.complete(stripe.last)
    server = world.start()
    buyer = world.buyer(server)
    assert states(buyer.greeting) == [PURCHASED]
    deliver(server.url, paid)
    assert buyer.listen() == []
    assert world.stages == ["paid"]


def test_with_no_key_the_store_is_unavailable(world, monkeypatch, caplog):
    monkeypatch.delenv("TICKWIRE_STRIPE_KEY")
    buyer = world.buyer(world.start())
    assert buyer.greeting[0][1] is Response.BILLING_UNAVAILABLE
    assert buyer.do("purchase", "gems")[0][2] is Response.BILLING_UNAVAILABLE
    assert "until TICKWIRE_STRIPE_KEY is set" in caplog.text


@pytest.mark.parametrize(("name", "value"), [("KEY", "pk_test_public"), ("WEBHOOK_SECRET", "")])
def test_a_wrong_secret_stops_the_server_starting(stripe, monkeypatch, tmp_path, name, value):
    monkeypatch.setenv(f"TICKWIRE_STRIPE_{name}", value)
    with pytest.raises(TickwireError, match=name):
        create_app(GAME, data=tmp_path)
    create_app(GAME, data=tmp_path, sandbox=True)


def sell_gems(engine):
    store = engine.in_app_purchase

    def grant(purchase):
        engine.settings.add("gems", 100)
        store.consume_purchase(purchase.purchase_token)

    store.on_purchase_updated.add("grant", grant)


def test_gems_bought_in_one_tab_are_granted_once_and_spent_in_another(world, stripe):
    game = Game(sell_gems, products=PRODUCTS, name="gems")
    here, there = world.start(game), world.start(game)
    buying, spending = world.buyer(here), world.buyer(there)
    buying.do("purchase", "gems")
    deliver(here.url, stripe.complete(stripe.last))
    here.run(buying.host.settled())
    # The second tab asks for unsettled purchases before the first has run a frame to grant it.
    there.call(spending.store.initialize)
    there.call(spending.live.step, 0)
    buying.listen()
    assert states(spending.listen()) == []
    assert there.call(spending.live.room.engine.settings.add, "gems", -1) == 99
    spending.listen()
    until(lambda: world.query("select value from tickwire_settings") == [("99",)])
    until(lambda: buying.listen() == [] and buying.live.room.engine.settings["gems"] == 99)
