from playwright.sync_api import expect

from tests.services.stripe_stand_in import stand_in
from tests.services.watching import hear
from tickwire import BillingResponse, Game, Product
from tickwire.replay import Recording, RecordingRoom, Replay

TITLE = '<img src=x onerror="boom()"> & Zoë'


def buy_at_once(engine):
    store = engine.in_app_purchase
    store.on_initialized.add("query", lambda *_: store.query_products(["gems"]))
    store.on_products_queried.add("buy", lambda *_: store.purchase("gems"))
    store.initialize()


GAME = Game(buy_at_once, products=[Product("gems", TITLE, "1.99")])


def reach_checkout(player):
    player.wait_until(lambda: player.engine.paused)
    return player.engine.in_app_purchase


def test_a_buyer_pays_in_a_new_tab_and_finds_the_purchase_in_the_game(phone, monkeypatch, tmp_path):
    with stand_in(monkeypatch) as stripe:
        player = phone(GAME, sandbox=False)
        store, page = reach_checkout(player), player.page
        expect(page.get_by_role("dialog").get_by_role("heading")).to_have_text(TITLE)
        with page.context.expect_page() as opened:
            page.get_by_role("link", name="Continue to payment").click()
        stripe.complete(stripe.last)
        opened.value.get_by_role("link", name="Back").click()
        expect(opened.value.get_by_role("heading")).to_have_text("Thank you for your purchase")
        opened.value.close()
        player.wait_until(lambda: store.is_purchased("gems"))
        assert page.get_by_role("dialog").count() == 0
        assert not player.engine.paused

    recording = Recording.load(path := player.room.save(tmp_path / "purchase.tickwire"))
    replayed = RecordingRoom(GAME, **recording.options)
    Replay(recording, replayed).run()
    assert replayed.engine.in_app_purchase.is_purchased("gems")
    assert stripe.url not in path.read_text("utf-8")


def test_the_test_checkout_is_labelled_ignores_game_keys_and_closes_on_escape(phone):
    player = phone(GAME)
    heard = hear(reach_checkout(player))
    expect(player.page.get_by_role("dialog", name="Test checkout")).to_contain_text("No money")
    player.key("space")
    player.key("enter")
    player.step(2)
    assert heard == []
    player.key("escape")
    player.step(2)
    assert heard[0][2] is BillingResponse.USER_CANCELED
