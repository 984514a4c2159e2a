"""The manual's systemd unit and nginx configuration. It needs both programs, and `-m optin`."""

import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.calling import PATIENCE, until
from tests.host import board
from tests.launching import Launched

pytestmark = pytest.mark.optin

MANUAL = (Path(__file__).parents[2] / "docs/deployment.md").read_text(encoding="utf-8")


def block(language, replacements):
    [text] = re.findall(rf"(?ms)^```{language}\n(.*?)^```", MANUAL)
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def unit(tmp_path, port):
    places = {
        "/opt/mygame/venv/bin": Path(sys.executable).parent,
        "/opt/mygame/game": board.__file__,
        "/var/lib/mygame": tmp_path / "data",
        "8000": port,
    }
    (tmp_path / "mygame.service").write_text(block("ini", places))
    return tmp_path / "mygame.service"


@pytest.fixture
def front(tmp_path, port, cleanup):
    """nginx's address, and a client's context that trusts its certificate."""
    certificate, key, outer = tmp_path / "fullchain.pem", tmp_path / "privkey.pem", free_port()
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run([shutil.which("openssl"), *request.split(), *names], check=True)
    site = block(
        "nginx", {"443": f"127.0.0.1:{outer}", ":8000": f":{port}", "/etc/mygame": tmp_path}
    )
    whole = f"daemon off; pid {tmp_path}/pid; events {{}} http {{ access_log off; {site} }}"
    (tmp_path / "nginx.conf").write_text(whole)
    nginx = Launched("-e", "stderr", "-c", tmp_path / "nginx.conf", program=["/usr/sbin/nginx"])
    cleanup.callback(nginx.stop)
    until(lambda: listening(outer))
    return f"https://127.0.0.1:{outer}/", ssl.create_default_context(cafile=certificate)


def test_systemd_accepts_the_unit(unit):
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (checked.returncode, checked.stderr) == (0, "")


def test_a_game_is_played_through_the_proxy_and_across_a_reload(unit, front, call, cleanup):
    url, trust = front
    commands = dict(re.findall(r"(?m)^(Exec\w+)=(.*)", unit.read_text().replace("\\\n", "")))

    def start():
        server = Launched(program=shlex.split(commands["ExecStart"]))
        cleanup.callback(server.stop)
        assert server.url
        return server

    def connect(**hello):
        caller = call(url, ssl=trust, origin=url.rstrip("/"))
        caller.hello(**hello)
        return caller

    server, first = start(), connect()
    first.see(f"{url}?room={first.welcome.room}")
    first.touch()
    first.see("moves=1;")
    with httpx.Client(verify=trust, base_url=url, headers={"origin": url.rstrip("/")}) as web:
        assert "<canvas" in web.get("/").text
        assert web.get("/metrics").status_code == 404
        assert "Secure" in web.post("/device", content=first.welcome.device).headers["set-cookie"]
        reload = commands["ExecReload"].replace("$MAINPID", str(server.process.pid))
        subprocess.run(shlex.split(reload), check=True)
        until(lambda: web.get("/healthz").json()["status"] == "draining")
    first.close()
    assert server.process.wait(PATIENCE) == 0
    start()
    connect(device=first.welcome.device, seat=first.welcome.seat).see("restored=True; opened at 1;")
