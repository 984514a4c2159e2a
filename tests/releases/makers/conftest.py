"""The makers of a release's fixtures. `scripts/pin_release.py` runs them in a copy of its tree."""

import os
from pathlib import Path

import pytest

import tickwire
from tickwire.host.files import WEB


@pytest.fixture
def release(pytestconfig):
    """The folder to fill, once it is certain that the code in use is the release's."""
    tree = pytestconfig.rootpath.resolve()
    assert not (tree / ".git").exists(), "Run scripts/pin_release.py."
    assert Path(tickwire.__file__).resolve().is_relative_to(tree)
    assert WEB.resolve().is_relative_to(tree)
    return Path(os.environ["PINNED_RELEASE"])
