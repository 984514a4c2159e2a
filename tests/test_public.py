"""What is public today is written down, which makes every change to it a decision.

`public.txt` lists each name, member, argument, default, Lua name, flag and route. To write it anew,
run `python -m tests.test_public`. `tests/releases/` holds what earlier releases promised.
"""

from pathlib import Path

from tests.releases.superset import broken_promises
from tests.releases.surface import surface, write_surface

PINNED = Path(__file__).with_name("public.txt")


def test_the_public_surface_is_the_pinned_one():
    pinned, now = PINNED.read_text(encoding="utf-8").splitlines(), surface()
    assert not list(broken_promises(pinned, now)), "A program that uses these would break."
    assert not set(pinned) ^ set(now), "If these are meant to be public for good, pin them."


if __name__ == "__main__":
    write_surface(PINNED)
