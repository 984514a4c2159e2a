"""Several processes behind HAProxy, with PostgreSQL. Run it with `-m optin`.

As root on Debian, it installs what is missing.
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil
import pytest
from playwright.sync_api import expect

from tests.calling import until
from tests.launching import Launched

pytestmark = pytest.mark.optin

TALLY = Path(__file__).parents[1] / "host/tally.py"
PATIENCE = 30_000


@pytest.fixture
def cluster(cleanup):
    if not (shutil.which("haproxy") and any(Path("/usr/lib/postgresql").glob("*/bin/initdb"))):
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "haproxy", "postgresql"], check=True)
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "psycopg[binary]"], check=True)
    data = Path(cleanup.enter_context(TemporaryDirectory()))
    data.chmod(0o755)  # As root, the database runs as its own user.
    server = Launched("cluster", TALLY, "--port", 0, "--data", data)
    cleanup.callback(server.stop)
    server.address = server.says(r"(?s)from 2 processes.*?On this computer: (\S+)")[1]
    return server


def node(cluster, letter):
    pid, port = cluster.says(rf"Node {letter} is process (\d+), on port (\d+)").groups()
    return int(pid), f"http://127.0.0.1:{port}/"


def shows(page, text):
    expect(page.get_by_text(text)).to_be_attached(timeout=PATIENCE)


def test_friends_meet_a_new_node_moves_nobody_and_a_killed_one_loses_no_save(
    cluster, tickwire_page, call
):
    def visit(url):
        page = tickwire_page()
        page.goto(url)
        page.wait_for_selector("html[data-tickwire=live]")
        return page

    def link_of(page):
        return page.get_by_text("?room=").text_content()

    host = visit(cluster.address)
    link = link_of(host)
    home = link.partition("room=")[2][0]
    friends = [visit(link), visit(link.lower())]
    shows(host, "joins=3;")
    assert httpx.get(cluster.address + "metrics").status_code == 403

    cluster.process.send_signal(signal.SIGUSR1)
    node(cluster, "C")
    until(lambda: call(cluster.address).hello().room.startswith("C"))
    host.touchscreen.tap(100, 400)
    shows(friends[0], "starts=1; ends=1; cancels=0; joins=3; drops=0;")
    friends.append(visit(link))
    for resumes in (1, 2, 3):
        host.reload()
        shows(host, f"resumes={resumes}; leaves=0;")
    assert link_of(host) == link

    pid, direct = node(cluster, home)
    until(lambda: "tickwire_unsaved_players 0.0" in httpx.get(direct + "metrics").text)
    os.kill(pid, signal.SIGKILL)
    for page in (host, *friends):
        shows(page, "Your earlier game has ended")
    shows(host, "saved=1;")
    assert f"room={home}" not in link_of(host)

    children = psutil.Process(cluster.process.pid).children(recursive=True)
    assert cluster.stop() == 0
    assert not psutil.wait_procs(children, 10)[1]
