import pytest

from tests.ui.blank import blank


@pytest.fixture
def player(play):
    return play(blank())


@pytest.fixture
def scene(player):
    return player.engine.scene
