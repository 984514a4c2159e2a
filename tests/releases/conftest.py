from pathlib import Path

import pytest

RELEASES = sorted(games.parent for games in Path(__file__).parent.glob("*/games"))
assert RELEASES


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    """The folder of each pinned release in turn. Nothing may write to it."""
    return request.param
