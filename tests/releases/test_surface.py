"""A program that was written against a release finds every name, and can make every call."""

import pytest

from tests.releases.python_surface import describe
from tests.releases.superset import broken_promises
from tests.releases.surface import surface
from tickwire import Game, Limits, create_app

RAISED_LIMITS = {" rooms=200,": " rooms=500,", "--max-rooms = 200": "--max-rooms = 500"}
"""A default limit may rise, since whatever fitted before still fits."""


def test_all_that_a_release_made_public_is_still_offered(release):
    promised = (release / "surface.txt").read_text("utf-8")
    for before, now in RAISED_LIMITS.items():
        promised = promised.replace(before, now)
    promised = promised.splitlines()
    broken = list(broken_promises(promised, surface()))
    assert not broken, "\n".join(["A program written against this release would break:", *broken])


def test_create_app_takes_the_options_that_its_signature_does_not_show(tmp_path):
    options = {
        "data": tmp_path,
        "database": f"sqlite:///{tmp_path / 'saves.sqlite3'}",
        "limits": Limits(rooms=50),
        "public_url": "http://pinned.invalid/",
        "origins": ["http://pinned.invalid"],
        "node": "A",
        "sandbox": True,
        "development": True,
    }
    create_app(Game(print), **options)
    with pytest.raises(TypeError, match="unheard_of"):
        create_app(Game(print), **options, unheard_of=True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("f(a)", "f(a, b=1, *, c=2)"),
        ("f(a)", "f(a=1)"),
        ("f(a, /)", "f(b)"),
        ("f(a, *, b=1)", "f(a, c=2, b=1)"),
        ("f(*, a=...)", "f(*, a=(0,0))"),
        ("A.x", "A.x [settable]"),
        ("A.x [settable]", "A.x"),
        ("A.x [read-only]", "A.x [settable]"),
    ],
)
def test_the_surface_may_grow(old, new):
    assert list(broken_promises([old], [new, "g()"])) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("A.x", "A.y"),
        ("A.X = 1", "A.X = 2"),
        ("A.x [settable]", "A.x [read-only]"),
        ("A.x [read-only]", "A.x()"),
        ("A.x()", "A.x [read-only]"),
        ("f(a)", "f(b)"),
        ("f(a)", "f(a, b)"),
        ("f(a)", "f(a, *, b)"),
        ("f(a)", "f(a, /)"),
        ("f(a, b)", "f(b, a)"),
        ("f(a, b=1)", "f(a, c=1, b=1)"),
        ("f(a, b=1)", "f(a, *, b=1)"),
        ("f(a=1)", "f(a=2)"),
        ("f(a=1)", "f(a=...)"),
        ("f(a=...)", "f(a)"),
        ("f(*, a=1)", "f(**options)"),
        ("f(*args)", "f(a=1, *args)"),
        ("f(**options)", "f()"),
        ("command: tickwire run --port = 8000", "command: tickwire run --port = 80"),
    ],
)
def test_a_change_that_breaks_a_program_is_named(old, new):
    [complaint] = broken_promises([old], [new])
    assert complaint.startswith(f"{old} is ")


def test_a_class_is_described_alike_wherever_its_members_come_from():
    class Mixin:
        def move(self, x, y=0.0): ...

        size = property(print, print)

    class Mixed(Mixin):
        def __init__(self, name=""): ...

    class Flat:
        def __init__(self, name=""): ...

        def move(self, x, y=0): ...

        size = property(print, print)

    Mixin.move.__module__ = Flat.move.__module__ = "tickwire.private"
    expected = {"A", "A(name='')", "A.move(x, y=0)", "A.size [settable]"}
    assert set(describe("A", Mixed)) == set(describe("A", Flat)) == expected
