"""A browser stays the same device, whichever of its stores it loses."""

import pytest
from fastapi import FastAPI
from playwright.sync_api import expect
from starlette.staticfiles import StaticFiles

from tests.host import tally
from tests.launching import command
from tickwire import create_app

CLEAR = "localStorage.clear(); sessionStorage.clear()"


def shows(page, text):
    expect(page.get_by_text(text)).to_be_attached(timeout=30_000)


def save_a_tap(page):
    page.wait_for_selector("html[data-tickwire=live]")
    page.touchscreen.tap(100, 100)
    shows(page, "starts=1; ends=1;")


def first_visit(page, url):
    with page.expect_response("**/device"):
        page.goto(url)
    save_a_tap(page)


@pytest.mark.parametrize("prefix", ["", "/games/tally"])
def test_saves_survive_the_loss_of_script_storage(site, tickwire_page, tmp_path, prefix):
    outer, inner = FastAPI(), create_app(tally.game, data=tmp_path)
    outer.mount(prefix, inner)
    server, page = site(outer), tickwire_page()
    first_visit(page, f"{server.url[:-1]}{prefix}/")
    assert page.evaluate("document.cookie") == ""
    page.evaluate(CLEAR)
    page.reload()
    shows(page, "saved=1;")
    server.run(inner.state.host.close())


def test_a_token_from_before_the_cookie_is_carried_over(site, tickwire_page):
    server, page = site(tally.game), tickwire_page()
    first_visit(page, server.url)
    page.context.clear_cookies()
    with page.expect_response("**/device"):
        page.reload()
    page.evaluate(CLEAR)
    page.reload()
    shows(page, "saved=1;")


def test_two_servers_on_one_host_keep_a_cookie_each(site, tickwire_page):
    servers, page = [site(tally.game), site(tally.game)], tickwire_page()
    for server in servers:
        first_visit(page, server.url)
        page.evaluate(CLEAR)
    for server in servers:
        page.goto(server.url)
        shows(page, "saved=1;")


def test_a_page_on_a_portal_keeps_its_saves_and_invites_with_no_cookie(
    site, tickwire_page, tmp_path
):
    portal = f"http://localhost:{site(StaticFiles(directory=tmp_path, html=True)).port}"
    server, page, trouble = site(tally.game, origins=[portal]), tickwire_page(), []
    command("export", server.url, tmp_path)
    page.on("requestfailed", trouble.append)
    page.on("request", lambda request: request.method == "GET" or trouble.append(request))
    page.on("response", lambda response: response.status < 400 or trouble.append(response))
    page.goto(portal)
    save_a_tap(page)
    page.get_by_role("button", name="Invite friends").tap()
    page.get_by_alt_text("QR code").evaluate("(picture) => picture.decode()")
    expect(page.get_by_role("dialog")).to_contain_text(f"{server.url}?room=")
    page.evaluate("sessionStorage.clear()")
    page.reload()
    shows(page, "saved=1;")
    assert (trouble, page.context.cookies()) == ([], [])
