import re

import pytest

from tickwire import TickwireError
from tickwire.host.loading import load_game
from tickwire.lua import eval_lua
from tickwire.lua.binding import classes
from tickwire.lua.rows import Method, Property

MAIN = """
--! product = { id = "gems", title = "100 gems", price = "1.99" }
--! product = { id = "hat", title = "Hat", price = 3, currency = "EUR" }
--! ads = { client = "ca-pub-1", reward_type = "coins", reward_amount = 5 }
--! portal = "Poki"
said = {}
Shop = {}
function Shop:onUserEarnedReward(format, rewardType, amount)
  said[#said + 1] = { format == AdMobFormat.REWARDED, rewardType, amount }
end
function Shop:onPurchaseUpdated(purchase)
  said[#said + 1] = { purchase.state == PurchaseState.PURCHASED, purchase.productIds[1] }
  InAppPurchase.consumePurchase(purchase.purchaseToken)
end
RegisterEvent(Shop, AdMob.onUserEarnedReward, "onUserEarnedReward")
RegisterEvent(Shop, InAppPurchase.onPurchaseUpdated, "onPurchaseUpdated")
AdMob.onInitialized = function() AdMob.loadRewardedAd("unit") end
InAppPurchase.onInitialized = function(response)
  assert(response == BillingResponse.OK)
  InAppPurchase.queryProducts({ "gems", "hat" }, ProductType.INAPP)
end
WebPortal.onDataLoaded = function(data) WebPortal.saveData(data .. "é") end
AdMob.initialize()
InAppPurchase.initialize()
WebPortal.initialize()
WebPortal.loadData()
"""


@pytest.fixture
def player(play, tmp_path):
    (tmp_path / "main.lua").write_text(MAIN, encoding="utf-8")
    player = play(tmp_path)
    player.step(2)
    return player


def test_a_lua_game_declares_and_uses_all_three_services(player):
    def lua(source):
        result = eval_lua(player.engine, source)
        player.step(2)
        return result

    lua("AdMob.showRewardedAd()")
    player.sandbox.finish_ad()
    lua("InAppPurchase.purchase('hat')")
    player.sandbox.pay()
    player.step(3)
    assert lua("return said") == [[True, "coins", 5], [True, "hat"]]
    assert lua("return #InAppPurchase.getPurchases()") == 0
    assert lua("return InAppPurchase.getProducts()[2].price") == "€3.00"
    assert lua("return WebPortal.getPortal() == WebPortalType.POKI")
    assert player.engine.settings["tickwire.portal"] == "é"


def test_bytes_that_are_not_text_fail_the_save(player):
    eval_lua(player.engine, "WebPortal.onDataSaveFailed = function(why) said = why end")
    eval_lua(player.engine, r"WebPortal.saveData('\xff')")
    player.step()
    assert "UTF-8" in eval_lua(player.engine, "return said")
    assert player.engine.settings["tickwire.portal"] == "é"


@pytest.mark.parametrize("service", ["AdMob", "InAppPurchase", "WebPortal"])
def test_every_name_reaches_python(player, service):
    samples = {"string": "'gems'", "string[]": "{'gems'}", "boolean": "true"}
    for row in classes()[service].rows:
        source = f"return {service}.{row.name} ~= nil"
        if isinstance(row, Method):
            given = ", ".join(samples.get(p.type.rstrip("?"), "1") for p in row.parameters)
            source = (
                f"return ({service}.{row.name}({given}) ~= nil) == {str(bool(row.result)).lower()}"
            )
        elif isinstance(row, Property) and row.set:
            source = f"{service}.{row.name} = {service}.{row.name} {source}"
        assert eval_lua(player.engine, source), source
    player.step(2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('product = { id = "gems", title = "Again", price = 1 }', "Two products"),
        ('product = { id = "x", title = "X", price = "free" }', "above 0"),
        ('product = { id = "x", cost = 1 }', "write this option as in --! product ="),
        ('portal = "yandex"', "'crazygames' and 'poki'"),
    ],
)
def test_a_bad_declaration_names_its_line_and_cause(tmp_path, line, cause):
    (tmp_path / "main.lua").write_text(f"{MAIN}--! {line}", encoding="utf-8")
    with pytest.raises(TickwireError, match=re.escape(cause)) as raised:
        load_game(tmp_path)
    assert raised.value.where.endswith(f"main.lua:{MAIN.count(chr(10)) + 1}")
