"""Writes down what is public."""

from tests.releases.surface import write_surface


def make_surface(release):
    write_surface(release / "surface.txt")
