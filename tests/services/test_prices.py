"""Prices that Stripe would refuse are found when the server starts."""

import time

import pytest

from tests.calling import until
from tests.launching import Launched, command
from tests.services.stripe_stand_in import fetch, stand_in
from tests.services.watching import quiet
from tickwire import Product, TickwireError
from tickwire.host import create_app

UNCHARGEABLE = [
    ("0.10", "USD", "the minimum is 0.50 USD. Raise the price"),
    ("0.29", "GBP", "the minimum is 0.30 GBP"),
    ("49", "JPY", "the minimum is 50 JPY"),
    ("174.99", "HUF", "the minimum is 175.00 HUF"),
    ("9.99", "ISK", "must be a whole number. Change the price to 9 or 10."),
    ("0.50", "ISK", "Change the price to 1."),
    ("1.234", "KWD", "must be 0. Change the price to 1.230 or 1.240."),
    ("5.001", "TND", "Change the price to 5.000 or 5.010."),
    ("10000000000", "USD", "the maximum is 9,999,999,999.99 USD. Lower the price"),
    ("1000000000000", "VND", "the maximum is 999,999,999,999 VND"),
    ("5", "RMB", "RMB is not one of its currencies"),
]
CHEAP_GAMES = {
    "game.py": "from tickwire import Game, Product\n"
    "game = Game(lambda engine: None, products=[Product('gems', 'Gems', '0.10')])\n",
    "main.lua": '--! product = { id = "gems", title = "Gems", price = "0.10" }\n',
}
TOO_CHEAP = "Stripe cannot charge 0.10 USD for the product 'gems'"


@pytest.fixture(autouse=True)
def stripe(monkeypatch):
    with stand_in(monkeypatch):
        yield


@pytest.fixture
def start(tmp_path):
    def start(price, currency, **options):
        game = quiet(products=[Product("gems", "Gems", price, currency)])
        create_app(game, data=tmp_path, **options)

    return start


@pytest.mark.parametrize(("price", "currency", "advice"), UNCHARGEABLE)
def test_an_unchargeable_price_stops_a_server_that_has_stripe(start, price, currency, advice):
    with pytest.raises(TickwireError) as refusal:
        start(price, currency)
    assert f"cannot charge {price} {currency} for the product 'gems'" in str(refusal.value)
    assert advice in str(refusal.value)


@pytest.mark.parametrize(("price", "currency", "advice"), UNCHARGEABLE)
def test_the_sandbox_only_warns_of_an_unchargeable_price(start, caplog, price, currency, advice):
    start(price, currency, sandbox=True)
    assert advice in caplog.text


def test_a_server_with_no_key_only_warns_of_an_unchargeable_price(start, caplog, monkeypatch):
    monkeypatch.delenv("TICKWIRE_STRIPE_KEY")
    start("0.10", "USD")
    assert TOO_CHEAP in caplog.text


@pytest.mark.parametrize(
    "price",
    [
        *("0.50 USD", "0.30 GBP", "50 JPY", "999999.99 USD", "9999999.99 INR", "9999999999.99 IDR"),
        *("175.45 HUF", "80.45 TWD", "500.00 ISK", "1.230 KWD"),
    ],
)
def test_a_chargeable_price_starts_with_no_warning(start, caplog, price):
    start(*price.split())
    assert caplog.text == ""


def test_a_price_that_only_some_cards_can_pay_starts_with_a_warning(start, caplog):
    start("1000000", "USD")
    assert "only some cards can pay more than 999,999.99 USD" in caplog.text


def test_one_refusal_names_every_unchargeable_product(tmp_path):
    prices = {"gems": "0.10", "hat": "5", "cape": "0.20"}
    game = quiet(products=[Product(id, "Title", price) for id, price in prices.items()])
    with pytest.raises(TickwireError) as refusal:
        create_app(game, data=tmp_path)
    assert [id for id in prices if repr(id) in str(refusal.value)] == ["gems", "cape"]


def test_a_minimum_is_only_a_warning_for_an_account_paid_in_another_currency(
    start, caplog, monkeypatch
):
    monkeypatch.setenv("TICKWIRE_STRIPE_SETTLEMENT_CURRENCY", "gbp")
    start("0.49", "USD")
    assert "converts to at least Stripe's minimum in GBP" in caplog.text
    with pytest.raises(TickwireError, match=r"the minimum is 0\.30 GBP"):
        start("0.29", "GBP")


def test_a_misspelt_settlement_currency_stops_the_server_starting(start, monkeypatch):
    monkeypatch.setenv("TICKWIRE_STRIPE_SETTLEMENT_CURRENCY", "pounds")
    with pytest.raises(TickwireError, match="a code such as GBP, not 'POUNDS'"):
        start("1.99", "USD")


@pytest.fixture(params=CHEAP_GAMES)
def entry(request, tmp_path):
    entry = tmp_path / request.param
    entry.write_text(CHEAP_GAMES[entry.name])
    return entry


def options(folder):
    return "--host", "127.0.0.1", "--port", "0", "--data", folder / "data"


def test_serve_exits_with_the_refusal_and_no_traceback(entry, tmp_path):
    done = command("serve", entry, *options(tmp_path))
    assert done.returncode == 1
    assert TOO_CHEAP in " ".join(done.stderr.split())
    assert "Traceback" not in done.stderr


def test_run_serves_even_with_a_key_and_warns_at_the_start_and_after_a_save(entry, tmp_path):
    server = Launched("run", entry, *options(tmp_path))

    def warns_of_the_new_price():
        # The watcher may start after the first save, so the save is repeated each second.
        if time.monotonic() - saves[-1] > 1:
            entry.write_text(CHEAP_GAMES[entry.name].replace("0.10", "0.20"))
            saves.append(time.monotonic())
        return "cannot charge 0.20 USD" in " ".join(server.output.split())

    saves = [float("-inf")]
    try:
        assert fetch("GET", server.url).status_code == 200
        assert TOO_CHEAP in " ".join(server.output.split())
        until(warns_of_the_new_price)
    finally:
        server.stop()
