import pytest

from tests.ui.blank import blank


@pytest.fixture
def player(phone):
    return phone(blank())


@pytest.fixture
def scene(player):
    return player.engine.scene
