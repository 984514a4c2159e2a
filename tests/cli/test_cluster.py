"""Several processes behind HAProxy, with PostgreSQL. Run it with `-m optin`.

As root on Debian, it installs what is missing.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil
import pytest
from playwright.sync_api import expect

from tests.calling import until
from tests.launching import Launched, command

pytestmark = pytest.mark.optin

BOARD = Path(__file__).parents[1] / "host/board.py"
PATIENCE = 120_000


@pytest.fixture
def game(tmp_path):
    return Path(shutil.copy(BOARD, tmp_path / "game.py"))


@pytest.fixture
def data(cleanup):
    folder = Path(cleanup.enter_context(TemporaryDirectory()))
    folder.chmod(0o755)  # As root, the database runs as its own user.
    return folder


@pytest.fixture
def cluster(cleanup, game, data):
    if not (shutil.which("haproxy") and any(Path("/usr/lib/postgresql").glob("*/bin/initdb"))):
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "haproxy", "postgresql"], check=True)
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "psycopg[binary]"], check=True)
    server = Launched("cluster", game, "--port", 0, "--data", data, "--drain-seconds", 3)
    cleanup.callback(lambda: print(server.output))
    cleanup.callback(server.stop)
    server.address = says(server, r"(?s)from 2 processes.*?On this computer: (\S+)")[1]
    return server


@pytest.fixture
def visit(tickwire_page):
    def open_page(url):
        page = tickwire_page()
        page.goto(url)
        page.wait_for_selector("html[data-tickwire=live]")
        return page

    return open_page


def says(cluster, pattern):
    """A cluster starts several programs in turn, so it gets longer than a single server does."""
    deadline = time.monotonic() + PATIENCE / 1000
    while not (match := re.search(pattern, cluster.output)):
        assert time.monotonic() < deadline
        with pytest.raises(subprocess.TimeoutExpired):
            cluster.process.wait(0.1)
    return match


def node(cluster, letter):
    pid, port = says(cluster, rf"Node {letter} is process (\d+), on port (\d+)").groups()
    return int(pid), f"http://127.0.0.1:{port}/"


def shows(page, text):
    expect(page.get_by_text(text)).to_be_attached(timeout=PATIENCE)


def link_of(page):
    return page.get_by_text("?room=").text_content()


def moves_of(page):
    return int(page.get_by_text("moves=").text_content().strip("moves=;"))


def test_friends_meet_a_new_node_moves_nobody_and_a_killed_ones_room_goes_on(cluster, visit, call):
    host = visit(cluster.address)
    link = link_of(host)
    home = link.partition("room=")[2][0]
    pages = [host, visit(link), visit(link.lower())]
    assert httpx.get(cluster.address + "metrics").status_code == 403

    cluster.process.send_signal(signal.SIGUSR1)
    node(cluster, "C")
    until(lambda: call(cluster.address).hello().room.startswith("C"))
    host.touchscreen.tap(100, 400)
    shows(pages[1], "moves=1;")
    host.reload()
    shows(host, "restored=False;")

    pid, direct = node(cluster, home)
    until(lambda: "tickwire_unsaved_players 0.0" in httpx.get(direct + "metrics").text)
    os.kill(pid, signal.SIGKILL)
    for page in pages:
        shows(page, "restored=True; opened at 1;")
    says(cluster, rf"(?s)Node {home} has ended.*Node {home} is process")
    pages.append(visit(link))
    pages[-1].touchscreen.tap(100, 400)
    for index, page in enumerate(pages):
        shows(page, "moves=2;")
        shows(page, f"index={index};")
        assert link_of(page) == link

    children = psutil.Process(cluster.process.pid).children(recursive=True)
    assert cluster.stop() == 0
    assert not psutil.wait_procs(children, 10)[1]


def test_a_rolling_upgrade_under_play_undoes_no_move_and_a_broken_one_stops_nothing(
    cluster, visit, game, data, tmp_path
):
    hosts = [visit(cluster.address) for _ in range(2)]
    rooms = [(host, visit(link_of(host))) for host in hosts]
    assert {link_of(host).partition("room=")[2][0] for host in hosts} == {"A", "B"}
    highest = dict.fromkeys(rooms, 0)

    def play_until(news):
        deadline = time.monotonic() + 2 * PATIENCE / 1000
        while news not in cluster.output:
            assert time.monotonic() < deadline
            for room in rooms:
                for page in room:
                    page.touchscreen.tap(100, 400)
                moves = moves_of(room[0])
                assert moves >= highest[room]
                highest[room] = moves

    release = game.read_text()
    game.write_text("def setup(:")
    cluster.process.send_signal(signal.SIGHUP)
    play_until("A new process did not start")
    assert "draining" not in cluster.output

    game.write_text(release.replace("restored=", "release 2; restored="))
    cluster.process.send_signal(signal.SIGHUP)
    play_until("Every process has been replaced")
    for room in rooms:
        for index, page in enumerate(room):
            shows(page, "release 2; restored=True;")
            shows(page, f"index={index};")
            page.wait_for_selector("html[data-tickwire=live]")
        assert highest[room] > 0
        before = moves_of(room[0])
        room[0].touchscreen.tap(100, 400)
        until(lambda room=room, before=before: moves_of(room[1]) > before)
    assert re.findall(r"has ended, with status (\S+)\.", cluster.output) == ["1", "0", "0"]
    assert command("backup", tmp_path / "copy", "--data", data).returncode == 0
