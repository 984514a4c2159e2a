import shutil
import signal
import socket
import sqlite3
import ssl
import subprocess
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.calling import until
from tests.launching import command
from tickwire.protocol.server import Goodbye

TALLY = Path(__file__).parents[1] / "host/tally.py"


def test_sigterm_tells_players_fires_shutdown_and_keeps_saves_and_recordings(
    launch, seated, tmp_path
):
    server = launch("serve", TALLY, "--record")
    caller = seated(server.url)
    caller.touch()
    caller.see("starts=1;")
    assert server.stop() == 0
    goodbye = caller.expect(Goodbye)
    assert (goodbye.reason, goodbye.then) == ("shutdown", "reconnect")
    assert "The game shut down." in server.output
    assert "Traceback" not in server.output

    [recording] = (tmp_path / "data/recordings").iterdir()
    assert "Identical" in command("replay", TALLY, recording).stdout
    seated(launch("serve", TALLY).url, device=caller.welcome.device).see("saved=101;")


def test_a_setting_survives_a_killed_server(launch, seated):
    server = launch("serve", TALLY)
    caller = seated(server.url)
    caller.touch()
    caller.see("starts=1;")
    until(lambda: "tickwire_unsaved_players 0.0" in httpx.get(server.url + "metrics").text)
    server.stop(signal.SIGKILL)
    seated(launch("serve", TALLY).url, device=caller.welcome.device).see("saved=1;")


def test_settings_come_from_flags_and_the_environment(launch, call):
    environment = {"TICKWIRE_MAX_ROOMS": "1", "TICKWIRE_PREFIX": "games/tally/"}
    server = launch("serve", TALLY, "--trust-proxy", "127.0.0.1", env=environment)
    assert server.url.endswith("/games/tally/")
    caller = call(server.url, additional_headers={"X-Forwarded-Proto": "https"})
    caller.hello()
    caller.see(server.url.replace("http", "https") + "?room=")
    assert call(server.url).hello().reason == "full"

    root = server.url.removesuffix("games/tally/")
    assert httpx.get(root + "healthz").json() == {"status": "ok", "rooms": 1}
    assert httpx.get(server.url.rstrip("/"), follow_redirects=True).url == server.url
    metrics = httpx.get(root + "metrics").text
    assert "tickwire_rooms 1.0" in metrics
    assert 'tickwire_goodbyes_total{reason="full"} 1.0' in metrics
    server.says("tally room 1 opened")


@pytest.fixture
def secure(launch, tmp_path):
    """A server with a certificate, and a client's context that trusts it."""
    certificate, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run([shutil.which("openssl"), *request.split(), *names], check=True)
    server = launch("serve", TALLY, "--tls-cert", certificate, "--tls-key", key, "--no-metrics")
    return server, ssl.create_default_context(cafile=certificate)


def test_ctrl_c_does_not_wait_for_a_browsers_idle_tls_connection(secure):
    server, trust = secure
    with httpx.Client(verify=trust) as browser:
        browser.get(server.url).raise_for_status()
        assert server.stop(signal.SIGINT) == 0
    assert "ERROR" not in server.output


def test_it_serves_tls_and_believes_no_proxy_unless_told_to(secure, call):
    server, trust = secure
    caller = call(server.url, ssl=trust, additional_headers={"X-Forwarded-Proto": "http"})
    caller.hello()
    caller.see("https://127.0.0.1:")
    assert httpx.get(server.url + "metrics", verify=trust).status_code == 404


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gmae.py"], "Did you mean 'game.py'?"),
        (["broken.py"], 'broken.py", line 2'),
        (["game.py", "--port", "BUSY"], "is already in use"),
        (["game.py", "--tls-cert", "game.py"], "not a PEM certificate"),
        (["game.py", "--max-rooms", "0"], "rooms must be above 0"),
        (["game.py", "--data", "game.py"], "data folder game.py is unusable"),
        (["game.py", "--data", "newer"], "is in format 2"),
    ],
    ids=["missing", "syntax", "port", "certificate", "limit", "data", "format"],
)
def test_a_bad_start_gets_a_short_message_with_its_cause(tmp_path, arguments, cause):
    shutil.copy(TALLY, tmp_path / "game.py")
    (tmp_path / "broken.py").write_text("import tickwire\ndef setup(:\n")
    (tmp_path / "newer").mkdir()
    with closing(sqlite3.connect(tmp_path / "newer/tickwire.sqlite3")) as database:
        database.executescript("CREATE TABLE tickwire_format AS SELECT 2 AS version")
    with socket.create_server(("127.0.0.1", 0)) as busy:
        arguments = [busy.getsockname()[1] if word == "BUSY" else word for word in arguments]
        result = command("serve", "--port", 0, *arguments, cwd=tmp_path)
    assert result.returncode == 1
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) <= 6
