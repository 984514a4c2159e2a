"""Tickwire is not on PyPI, so no message or page may tell anyone to install it by name."""

import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TEXTS = ("*.md", "docs/**/*.md", "server/**/*.py", "server/**/*.md", "server/**/*.lua")
TEXTS += ("scripts/*.py", "web/src/**/*.js", "web/src/**/*.html")
BY_NAME = re.compile(
    r"""(?ix) (?<![\w/-]) tickwire\[
    | \b (?:pip3?|pipx|uv|tool|poetry) \s+ (?:install|add) \s+ (?:-\S+\s+)* ["']? tickwire (?![\w/])
    """
)
QUOTED_REQUIREMENT = re.compile(r'pip install "([a-z][^"]*)"')


def find(pattern):
    """Yield `(file:line, match)` for every match in the messages and the manual."""
    for path in sorted({path for glob in TEXTS for path in ROOT.glob(glob)}):
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            for match in pattern.finditer(line):
                yield f"{path.relative_to(ROOT)}:{number}", match


def test_nothing_says_to_install_tickwire_by_name():
    assert [place for place, _ in find(BY_NAME)] == []


@pytest.mark.parametrize(
    ("hint", "by_name"),
    [
        ('Run: pip install "tickwire[stripe]"', True),
        ("It needs tickwire[{extra}].", True),
        ("pip install -U tickwire", True),
        ("uv add tickwire", True),
        ('pip install "PATH_TO_THE_TICKWIRE_CLONE[test]"', False),
        ('pip install "./tickwire[test]"', False),
    ],
)
def test_the_search_tells_the_name_from_the_path_of_a_clone(hint, by_name):
    assert bool(BY_NAME.search(hint)) is by_name


def test_each_hint_gives_a_requirement_as_pyproject_has_it():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {each for extra in project["optional-dependencies"].values() for each in extra}
    hints = {(place, match[1]) for place, match in find(QUOTED_REQUIREMENT)}
    assert hints
    assert {(place, hint) for place, hint in hints if hint not in declared} == set()
