"""The kit as someone else's pytest run meets it."""

import pytest

from tickwire import Game
from tickwire.testing import HandlerFailed

GAME = """
from tickwire import Game, Text

def setup(engine):
    label = Text(engine.scene, "Ready", name="status")
    held = set()

    def cancel(pointer, x, y):
        {on_cancel}
        label.text = "Cancelled"

    engine.on_touch_cancel.add("cancel", cancel)

game = Game(setup)
"""
FAULTY, MENDED = (GAME.format(on_cancel=f"held.{verb}(pointer)") for verb in ("remove", "discard"))


@pytest.fixture
def run(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    return lambda *args: pytester.runpytest_subprocess("-p", "tickwire.testing.plugin", *args)


def test_a_failed_test_leaves_evidence_that_becomes_a_regression_test(pytester, run):
    pytester.makepyfile(
        game=FAULTY,
        test_game="""
        import asyncio
        from playwright.sync_api import sync_playwright

        def test_cancel(phone):
            phone("game.py").press(at=(5, 5)).cancel()

        def test_the_thread_is_free_for_other_loops():
            asyncio.run(asyncio.sleep(0))
            with sync_playwright() as playwright:
                assert playwright.chromium.name == "chromium"

        def test_the_browser_still_works(phone):
            phone("game.py").tap(at=(5, 5))
        """,
    )
    result = run()
    result.assert_outcomes(failed=1, passed=2)
    result.stdout.fnmatch_lines(
        ["*held.remove(pointer)", "*KeyError: 0", "Screenshot: *page-1.png"]
    )
    (folder,) = (pytester.path / "test-results" / "tickwire").iterdir()
    assert (folder / "page-1.png").read_bytes().startswith(b"\x89PNG")

    recording = (folder / "room-1.tickwire").rename(
        pytester.mkdir("tests") / "test_cancel.tickwire"
    )
    result = run(recording)
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["*held.remove(pointer)"])
    pytester.makepyfile(game=MENDED)
    run(recording).assert_outcomes(passed=1)


def test_without_playwright_only_browser_tests_fail(pytester, run):
    pytester.makepyfile(
        playwright="raise ImportError('not installed')",
        game=MENDED,
        test_game="""
        import sys
        from tickwire import Event

        def test_plain():
            assert not {"fastapi", "uvicorn", "sqlalchemy", "lupa"} & set(sys.modules)

        def test_play(play):
            assert play("game.py").find("status").text == "Ready"

        def test_bare_event(play):
            event = Event()
            event.add("mine", lambda: 1 / 0)
            event.call()

        def test_phone(phone):
            pass
        """,
    )
    result = run()
    result.assert_outcomes(passed=2, failed=1, errors=1)
    result.stdout.fnmatch_lines(['*pip install "playwright>=1.60"', "*The handler 'mine' failed*"])


def test_another_plugins_playwright_is_shared(pytester, run):
    pytester.makepyfile(
        game=MENDED,
        conftest="""
        import pytest
        from playwright.sync_api import sync_playwright

        @pytest.fixture(scope="session")
        def playwright():
            with sync_playwright() as playwright:
                yield playwright
        """,
        test_game="""
        def test_theirs_first(playwright):
            pass

        def test_ours(phone, playwright):
            assert phone("game.py").page.context.browser.browser_type is playwright.chromium
        """,
    )
    run().assert_outcomes(passed=2)


def test_a_replay_hands_over_a_player_to_question_and_go_on_with(play, tmp_path):
    (game := tmp_path / "game.py").write_text(MENDED)
    recorded = play(game)
    recorded.step(3)
    recorded.press(at=(5, 5)).cancel()
    recorded.step(3)
    recorded.room.close()
    file = recorded.room.save(tmp_path / "cancel.tickwire")

    assert play.replay(game, file).find("status").text == "Cancelled"
    early = play.replay(game, file, frame=2)
    assert early.find("status").text == "Ready"
    early.press(at=(5, 5)).cancel()
    assert early.find("status").text == "Cancelled"

    game.write_text(MENDED.replace("Cancelled", "Stopped"))
    with pytest.raises(Exception, match="Frame 3 differs"):
        play.replay(game, file)
    assert play.replay(game, file, exact=False).find("status").text == "Stopped"


def test_an_expected_failure_must_happen_and_excuses_no_other(play):
    player = play(Game(lambda engine: None))
    player.engine.on_update.add("divide", lambda: 1 / 0)
    with play.expect_failure("ZeroDivision") as reports:
        player.step()
    assert len(reports) == 1
    with pytest.raises(AssertionError, match="nothing failed"), play.expect_failure():
        player.step()
    player.engine.on_update.add("index", lambda: [][0])
    with pytest.raises(HandlerFailed, match="IndexError"), play.expect_failure("ZeroDivision"):
        player.step()
