"""Each kind of finding leaves a browser test that fails until the game is mended."""

import pytest

from tests.shaker import zoo
from tickwire.testing import HandlerFailed, shake

GAME = "from tests.shaker import zoo\ngame = zoo.make(zoo.{}, mended={})\n"
RAISES = """\
from tickwire import Game
game = Game(lambda e: e.on_touch_cancel.add("forget", lambda n, x, y: {{}}.pop(n{})))
"""


def written_test(game, trials):
    [finding] = shake(game, trials=trials, out=game.parent / "found", check=False).findings
    names = {"__file__": str(finding.test)}
    exec(finding.test.read_text("utf-8"), names)
    return names[finding.test.stem]


@pytest.mark.optin
@pytest.mark.parametrize("setup", zoo.FAULTY, ids=lambda setup: setup.__name__)
def test_the_test_of_stuck_input(setup, tmp_path, phone):
    game = tmp_path / "game.py"
    game.write_text(GAME.format(setup.__name__, False))
    test = written_test(game, zoo.FAULTY[setup][2])
    with pytest.raises(AssertionError):
        test(phone)
    game.write_text(GAME.format(setup.__name__, True))
    test(phone)


def test_the_test_of_an_error(tmp_path, phone):
    game = tmp_path / "game.py"
    game.write_text(RAISES.format(""))
    test = written_test(game, 1)
    with pytest.raises(HandlerFailed, match="KeyError"):
        test(phone)
    game.write_text(RAISES.format(", None"))
    test(phone)
