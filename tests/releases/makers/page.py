"""Exports the page. The test that plays it puts its own server's address in."""

from typer.testing import CliRunner

from tickwire.cli import app


def make_page(release):
    arguments = ["export", "http://pinned.invalid", str(release / "page.zip")]
    assert CliRunner().invoke(app, arguments).exit_code == 0
