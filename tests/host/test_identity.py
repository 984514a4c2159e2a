"""The cookie that keeps a device, and the pages for which it counts."""

import httpx
import pytest

from tests.host.tally import game

TOKEN, OTHER = "t" * 24, "o" * 24
PORTAL = "https://portal.example"


def own(server):
    return server.url.rstrip("/")


def post(server, body=TOKEN, **headers):
    return httpx.post(server.url + "device", content=body, headers=headers)


@pytest.fixture
def device_of(call):
    """The device that the server takes a websocket with the cookie `TOKEN` for."""

    def device_of(server, origin, name="", cookie=TOKEN, **hello):
        name = name or f"tickwire-device-{server.port}"
        headers = {"cookie": f"theme=dark; {name}={cookie}"}
        return call(server.url, origin=origin, additional_headers=headers).hello(**hello).device

    return device_of


def test_the_cookie_lasts_400_days_and_no_script_reads_it(site):
    server = site(game)
    assert set(post(server, origin=own(server)).headers["set-cookie"].split("; ")) == {
        f"tickwire-device-{server.port}={TOKEN}",
        "HttpOnly",
        "Max-Age=34560000",
        "Path=/",
        "SameSite=lax",
    }


def test_behind_a_tls_proxy_the_cookie_is_secure_and_bound_to_its_host(site, device_of):
    origin, name = "https://games.example", "__Host-tickwire-device-443"
    server = site(game, public_url=f"{origin}/play")
    parts = post(server, origin=origin).headers["set-cookie"].split("; ")
    assert {f"{name}={TOKEN}", "Secure", "Path=/"} <= set(parts)
    assert device_of(server, origin, name) == TOKEN
    assert device_of(server, origin, "tickwire-device-443") != TOKEN
    assert device_of(server, "http://games.example", name) != TOKEN


def test_the_cookie_names_the_device_unless_hello_does(site, device_of):
    server = site(game)
    assert device_of(server, own(server)) == TOKEN
    assert device_of(server, own(server), device=OTHER) == OTHER
    assert device_of(server, own(server), device="damaged") == TOKEN


@pytest.mark.parametrize("allowed", [PORTAL, "*"])
@pytest.mark.parametrize("origin", [PORTAL, None])
def test_an_allowed_site_can_neither_use_nor_set_the_cookie(site, device_of, allowed, origin):
    server = site(game, origins=[allowed])
    for name in ("", "__Host-tickwire-device-443"):
        assert device_of(server, origin, name) != TOKEN
    answer = post(server, **({"origin": origin} if origin else {}))
    assert (answer.status_code, "set-cookie" in answer.headers) == (403, False)


def test_another_port_of_the_host_is_another_site(site, device_of):
    server = site(game, origins=["*"])
    assert device_of(server, own(server), "tickwire-device-1") != TOKEN
    assert device_of(server, "http://127.0.0.1:1", "tickwire-device-1") != TOKEN


@pytest.mark.parametrize("cookie", ["", "1", "t" * 129, '"' + "t" * 24])
def test_a_damaged_cookie_gives_a_new_device(site, device_of, cookie):
    server = site(game)
    device = device_of(server, own(server), cookie=cookie)
    assert len(device) == 24
    assert device != TOKEN


def test_only_a_token_is_put_in_the_cookie(site):
    server = site(game)
    for body in ("", "short", f"{TOKEN}; Domain=example", f"{TOKEN}\n", "é" * 24, "t" * 10_000):
        answer = post(server, body, origin=own(server))
        assert (answer.status_code, "set-cookie" in answer.headers) == (400, False)
