from tickwire.examples.shop.game import game


def test_coins_from_an_ad_and_a_bag_and_a_crown_last_and_replay(play, tmp_path):
    player = play(game)
    player.step(3)
    for name, choose in [("ad", "finish_ad"), ("ad", "skip_ad"), ("bag", "pay"), ("crown", "pay")]:
        player.tap(name)
        player.step()
        getattr(player.sandbox, choose)()
        player.step(3)
    player.tap("snack")
    player.step(30)
    assert player.find("coins").text == "100 coins"
    replayed = play.replay(game, player.room.save(tmp_path / "shop.tickwire"))
    assert replayed.find("coins").text == "100 coins"

    player = player.revisit()
    player.step(3)
    assert player.find("coins").text == "100 coins"
    assert player.find("worn crown").visible
    assert (player.find("bag").label, player.find("crown").label) == ("$0.99", "Owned")


def test_the_message_is_about_the_latest_action(play):
    player = play(game, settings={"coins": 10})
    player.step(3)
    player.tap("snack")
    player.tap("bag")
    assert player.find("news").text == "Checking out: Bag of 100 coins"
    player.step()
    player.sandbox.cancel_checkout()
    player.step(3)
    assert player.find("news").text == "Nothing was bought."
