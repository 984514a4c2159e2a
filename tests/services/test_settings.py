"""One device's settings in several tabs, and the game's in several rooms."""

import pytest

from tickwire import Engine, Game, Text


def setup(engine):
    label = Text(engine.scene, name="heard")
    engine.on_touch_start.add("earn", lambda *_: engine.settings.add("gems", 100))
    engine.on_key_down.add("count", lambda *_: engine.game_settings.add("keys"))
    for event, settings in [
        (engine.on_setting_changed, engine.settings),
        (engine.on_game_setting_changed, engine.game_settings),
    ]:
        event.add(
            "show", lambda key, held=settings: setattr(label, "text", f"{key} {held.get(key)}")
        )


GAME = Game(setup, name="tabs")


def test_a_write_reaches_the_devices_other_tab_and_no_other_device(play_and_phone):
    first = play_and_phone(GAME, settings={"gems": 1, "old": True})
    second, other = first.new_tab(), first.stranger()
    first.tap(at=(5, 5))
    second.step()
    assert (second.find("heard").text, first.find("heard").text) == ("gems 101", "")
    del second.engine.settings["old"]
    second.step()
    for visitor in (first, other):
        visitor.step()
    assert (dict(first.engine.settings), dict(other.engine.settings)) == ({"gems": 101}, {})


def test_additions_that_cross_are_both_kept(play):
    first = play(GAME)
    second = first.new_tab()
    first.engine.settings.add("gems", 100)
    second.engine.settings.add("gems", -1)
    for visitor in (first, second, first):
        visitor.step()
    assert first.engine.settings["gems"] == second.engine.settings["gems"] == 99


def test_a_hidden_tab_has_caught_up_before_it_resumes(play_and_phone):
    old, seen = play_and_phone(GAME), []
    old.engine.on_resume.add("look", lambda: seen.append(old.engine.settings.get("gems")))
    old.background()
    old.new_tab().tap(at=(5, 5))
    old.foreground()
    assert seen == [100]


def test_changes_from_outside_are_in_the_recording(play, tmp_path):
    player = play(GAME)
    player.new_tab().tap(at=(5, 5))
    other = player.stranger()
    other.key("a")
    other.engine.leaderboard("best").submit(other.player, 3)
    other.step()
    player.step()
    engine = play.replay(GAME, player.room.save(tmp_path / "tabs.tickwire")).engine
    assert (dict(engine.settings), dict(engine.game_settings)) == ({"gems": 100}, {"keys": 1})
    assert [entry.score for entry in engine.leaderboard("best").top()] == [3]


def test_only_a_number_can_be_added_to():
    settings = Engine().settings
    settings["name"] = "Zoë"
    with pytest.raises(TypeError, match="'name' holds 'Zoë'"):
        settings.add("name", 1)
    assert (settings.add("n", 2), settings.add("n", 0.5)) == (2, 2.5)
