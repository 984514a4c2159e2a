import pytest

from tests.listening import words
from tests.services.watching import PRODUCTS, hear, quiet, take
from tickwire import BillingResponse as Response
from tickwire import Engine, GoogleAds, Product, ProductDetails, ProductType, PurchaseState
from tickwire.protocol.driver import Answer

GAME = quiet(products=PRODUCTS)


def open_shop(player):
    store = player.engine.in_app_purchase
    heard = hear(store)
    store.initialize()
    player.step()
    store.query_products(["gems", "hat", "unknown"])
    player.step()
    heard[:] = [entry for entry in heard if entry[0].startswith("purchase")]
    return store, heard


def buy(player, product, choice="pay", **options):
    player.engine.in_app_purchase.purchase(product)
    player.step()
    getattr(player.sandbox, choice)(**options)
    player.step(2)


def test_a_query_finds_declared_products_with_their_prices(play):
    store, _ = open_shop(play(GAME))
    assert [(p.product_id, p.price, p.price_micros, p.currency_code) for p in store.products] == [
        ("gems", "$1.99", 1_990_000, "USD"),
        ("hat", "¥300", 300_000_000, "JPY"),
    ]
    assert store.get_product("unknown") == ProductDetails()


def test_a_product_is_sold_again_only_once_consumed(play_and_phone):
    player = play_and_phone(GAME)
    store, heard = open_shop(player)
    store.set_obfuscated_account_id("abc")
    buy(player, "gems")
    [(_, purchase)] = take(heard)
    assert (purchase.state, purchase.obfuscated_account_id) == (PurchaseState.PURCHASED, "abc")
    assert store.is_purchased("gems")
    assert not player.engine.paused

    store.purchase("gems")
    store.consume_purchase(purchase.purchase_token)
    store.consume_purchase(purchase.purchase_token)
    player.step()
    assert [entry[2] for entry in take(heard)] == [
        Response.ITEM_ALREADY_OWNED,
        Response.OK,
        Response.ITEM_NOT_OWNED,
    ]
    assert not store.is_purchased("gems")
    buy(player, "gems")
    assert heard[0][1].purchase_token != purchase.purchase_token


def test_a_purchase_comes_on_every_visit_until_settled_and_then_only_by_query(play):
    player = play(GAME)
    open_shop(player)
    buy(player, "hat")
    player = player.revisit()
    store, [(_, purchase)] = open_shop(player)
    store.acknowledge_purchase(purchase.purchase_token)
    player.step()
    assert store.purchases[0].acknowledged

    player = player.revisit()
    store, heard = open_shop(player)
    assert heard == []
    store.restore_purchases()
    player.step()
    assert (heard[0][1].restored, heard[0][1].acknowledged) == (True, True)
    assert heard[1:] == [("purchases_queried", type, Response.OK, "") for type in ProductType]
    assert store.is_purchased("hat")


def test_a_checkout_that_is_cancelled_or_declined_fails_once(play_and_phone):
    player = play_and_phone(GAME)
    store, heard = open_shop(player)
    buy(player, "gems", "cancel_checkout")
    buy(player, "gems", "decline")
    assert [entry[:3] for entry in heard] == [
        ("purchase_failed", "gems", Response.USER_CANCELED),
        ("purchase_failed", "gems", Response.BILLING_UNAVAILABLE),
    ]
    assert store.purchases == []
    assert not player.engine.paused


def test_a_pending_purchase_cannot_be_settled_and_clears_on_a_later_visit(play):
    player = play(GAME)
    store, heard = open_shop(player)
    buy(player, "gems", slowly=True)
    assert heard[0][1].state is PurchaseState.PENDING
    assert not store.is_purchased("gems")
    store.consume_purchase(heard[0][1].purchase_token)
    player.step()
    assert heard[1][2] is Response.ITEM_NOT_OWNED

    player = player.revisit()
    store, heard = open_shop(player)
    player.step(10, dt=1)
    assert [p.state for _, p in heard] == [PurchaseState.PENDING, PurchaseState.PURCHASED]


def test_a_pending_purchase_that_is_declined_is_taken_back(play):
    player = play(GAME)
    store, heard = open_shop(player)
    buy(player, "gems", "decline", slowly=True)
    player.step(10, dt=1)
    assert words(heard) == ["purchase_updated", "purchase_failed"]
    assert store.purchases == []


def test_the_checkout_comes_back_after_a_reload(play_and_phone):
    player = play_and_phone(GAME)
    store, _ = open_shop(player)
    store.purchase("gems")
    player.step()
    player.reload()
    player.step()
    player.sandbox.pay()
    player.step(2)
    assert store.is_purchased("gems")


def test_mistaken_calls_each_get_their_response(play):
    player = play(GAME)
    store = player.engine.in_app_purchase
    heard = hear(store)
    store.purchase("gems")
    store.initialize()
    player.step()
    store.query_products([])
    store.query_products(["gems"], ProductType.SUBS)
    store.change_subscription("gems", "", "")
    store.purchase("gems")
    store.query_products(["gems"])
    player.step()
    store.purchase("gems")
    store.purchase("gems")
    player.step()
    assert [entry[-2].name for entry in heard] == [
        "SERVICE_DISCONNECTED",
        "OK",
        "DEVELOPER_ERROR",
        "FEATURE_NOT_SUPPORTED",
        "FEATURE_NOT_SUPPORTED",
        "ITEM_UNAVAILABLE",
        "OK",
        "DEVELOPER_ERROR",
    ]
    assert player.sandbox.showing == "checkout"
    with pytest.raises(TypeError, match=r"\['gems'\]"):
        store.query_products("gems")


def test_with_no_products_every_call_reports_billing_unavailable():
    engine = Engine()
    store = engine.in_app_purchase
    heard = hear(store)
    store.initialize()
    store.query_products(["gems"])
    store.purchase("gems")
    store.acknowledge_purchase("token")
    store.consume_purchase("token")
    store.query_purchases()
    engine.system_draw(0.016)
    assert [entry[-2] for entry in heard] == [Response.BILLING_UNAVAILABLE] * 6


def test_a_silent_store_times_out_and_its_late_reply_is_dropped(play):
    player = play(GAME, sandbox=False)
    heard = hear(player.engine.in_app_purchase)
    player.engine.in_app_purchase.initialize()
    player.step(30, dt=1)
    player.room.receive(1, Answer("store.reply", {"number": 1}))
    player.step()
    assert [entry[:2] for entry in heard] == [("initialized", Response.SERVICE_TIMEOUT)]


def test_players_of_one_room_own_different_things(play):
    first = play(quiet(products=PRODUCTS, max_players=2))
    second, engine = first.invite(), first.engine
    store, _ = open_shop(first)
    buyers, owns = [], []
    store.on_purchase_updated.add("who", lambda _: buyers.append(engine.current_player))
    buy(first, "hat")
    engine.on_touch_start.add("ask", lambda *_: owns.append(store.is_purchased("hat")))
    first.tap(at=(5, 5))
    second.tap(at=(5, 5))
    assert (buyers, owns) == ([first.player], [True, False])


@pytest.mark.parametrize(
    ("declare", "cause"),
    [
        (lambda: Product("a b", "A", 1), "letters, digits"),
        (lambda: Product("a", " ", 1), "title"),
        (lambda: Product("a", "A", "1,99"), "'1,99'"),
        (lambda: Product("a", "A", 0.999), "at most 2 decimal places"),
        (lambda: Product("a", "A", "1.5", "JPY"), "at most 0 decimal places"),
        (lambda: Product("a", "A", "nan"), "above 0"),
        (lambda: Product("a", "A", float("inf")), "above 0"),
        (lambda: Product("a", "A", 1, "$"), "such as 'USD'"),
        (lambda: Product("a", "A", 1, "ugx"), "UGX"),
        (lambda: quiet(products=[Product("a", "A", 1), Product("a", "B", 2)]), "Two products"),
        (lambda: quiet(products=["gems"]), "a list of Product"),
        (lambda: quiet(portal="pokey"), "Did you mean 'poki'"),
        (lambda: quiet(ads="ca-pub-1"), "GoogleAds"),
        (lambda: GoogleAds("ca-app-pub-1~2"), "AdSense publisher id"),
    ],
)
def test_a_bad_declaration_names_its_cause(declare, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        declare()
