import pytest
from playwright.sync_api import expect

from tests.browser.devtools.visit import Visit
from tickwire.devtools import create_lab_app
from tickwire.host import Host
from tickwire.host.app import create_site
from tickwire.testing import Proxy, serve

expect.set_options(timeout=20_000)


@pytest.fixture
def visit(tickwire_page, tmp_path):
    host = Host(data=tmp_path, stepped=True)
    site, lab = create_site(host), create_lab_app(host, reports=tmp_path / "reports")
    site.mount("/lab", lab)
    with serve(site) as server, Proxy(server.port) as proxy:
        listing = f"{server.url}lab/{lab.state.reports_path}"
        yield Visit(tickwire_page(), proxy, listing, tmp_path / "reports")
