"""A phone's socket dies whenever it locks, and what the test was saying must not be lost."""

from concurrent.futures import ThreadPoolExecutor
from queue import Queue

import pytest

from tickwire.testing.browsers.agent import Line


def test_a_script_is_asked_for_again_on_a_new_socket_and_a_stale_answer_is_ignored():
    line, dead, live = Line(), Queue(), Queue()
    line.attach(dead.put, "page")
    with ThreadPoolExecutor() as pool:
        result = pool.submit(line.evaluate, "1 + 1", None, 30)
        asked = dead.get(timeout=30)
        line.attach(live.put, "page")
        assert live.get_nowait() == asked
        line.hear({"id": asked["id"] - 1, "value": 0})
        line.hear({"id": asked["id"], "value": 2})
        assert result.result() == 2


def test_a_page_that_missed_its_order_to_leave_is_told_again_and_the_next_page_is_not():
    line, heard = Line(), []
    line.attach(lambda message: None, "first")
    line.go("/game")
    line.attach(heard.append, "first")
    assert (heard, line.connected) == ([{"go": "/game"}], False)
    line.attach(heard.append, "second")
    assert (len(heard), line.connected) == (1, True)


def test_silence_is_an_error_that_says_what_to_do():
    with pytest.raises(TimeoutError, match="keep the screen on"):
        Line().evaluate("1", None, 0)
