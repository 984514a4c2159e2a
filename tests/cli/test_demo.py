"""`tickwire demo`, from the checkout and as it is installed."""

import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.launching import command
from tickwire.examples import catalogue

ROOT = Path(__file__).parents[2]
LIVE = "html[data-tickwire=live]"


def test_the_front_page_plays_at_once_and_its_menu_opens_every_demo(launch, tickwire_page):
    server, page = launch("demo"), tickwire_page()
    page.goto(server.url)
    page.wait_for_selector(LIVE)
    page.get_by_role("button", name="More demos").tap()
    links = page.locator("#menu a")
    expect(links).to_have_count(len(catalogue()) + 1)
    addresses = links.evaluate_all("(links) => links.map((link) => link.href)")
    links.first.tap()
    page.wait_for_url(server.url + "doodle/")
    for address in addresses:
        page.goto(address)
        page.wait_for_selector(LIVE)
        expect(page.get_by_role("button", name="More demos")).to_be_visible()
    assert "Traceback" not in server.output


def test_the_menu_pauses_the_game_closes_on_a_tap_outside_and_gives_the_keys_back(
    launch, tickwire_page
):
    server, page = launch("demo"), tickwire_page()
    page.goto(server.url + "flap/")
    page.wait_for_selector(LIVE)
    page.evaluate("""() => {
        tickwire.outbox.send("KeyDown", { key: 32 });
        document.getElementById("open-menu").focus();
        document.getElementById("open-menu").click();
    }""")
    expect(page.get_by_text("Paused")).to_be_attached()
    page.wait_for_function("document.querySelector('#menu img').naturalWidth > 0")
    page.touchscreen.tap(4, 300)
    expect(page.locator("#menu")).to_be_hidden()
    page.keyboard.press("Space")
    expect(page.get_by_text("Paused")).not_to_be_attached()
    expect(page.locator("#menu")).to_be_hidden()


def test_the_menu_leads_to_a_field_that_finds_a_room_in_any_demo(launch, seated, tickwire_page):
    server, page = launch("demo"), tickwire_page()
    code = seated(server.url + "hockey/").welcome.room
    page.goto(server.url)
    page.get_by_role("button", name="More demos").tap()
    page.get_by_role("button", name="Join a friend").tap()
    page.get_by_label("Room code").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("No room has that code.")
    page.get_by_label("Room code").fill(code.lower())
    page.get_by_role("button", name="Watch").tap()
    page.wait_for_selector(LIVE)
    assert page.url == f"{server.url}hockey/?room={code}&display=1"
    assert httpx.get(f"{server.url}?room={code}").headers["location"] == f"hockey/?room={code}"


def test_lan_prints_a_code_for_the_address_that_it_listens_on(launch):
    server = launch("demo", "Hockey", "--lan", "--host", "127.0.0.1")
    server.says("Scan it")
    assert f"On this network:  {server.url}" in server.output
    assert "█▄▄▄█" in server.output


def test_an_unknown_demo_gets_the_nearest_name():
    assert "Did you mean 'hockey'?" in command("demo", "hokey").stderr


def run(*words, **options):
    subprocess.run(list(map(str, words)), check=True, **options)


def wheel(folder):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the files as they are now, committed or not."""
    git = ("git", "--git-dir", folder / ".git", "--work-tree", ROOT)
    run("git", "init", "--quiet", folder)
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "All")
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize(("source", "compiler"), [(wheel, "cc"), (git_url, "no-such-compiler")])
def test_an_installed_copy_serves_the_game(
    source, compiler, launch, tickwire_page, tmp_path, monkeypatch
):
    monkeypatch.setenv("CC", compiler)
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    python = home / "bin/python"
    # It borrows the dependencies. A folder named in a .pth file does not bring its own .pth
    # files, so the checkout stays out of reach.
    [packages] = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(site.getsitepackages()[0])
    flags = ("--no-deps", "--no-build-isolation", "--ignore-installed", "--no-index")
    alone = {"PYTHONPATH": ""}
    run(python, "-I", "-m", "pip", "install", *flags, source(tmp_path / "source"))
    assert (packages / "tickwire/_web/src/main.js").exists()
    version = subprocess.check_output([home / "bin/tickwire", "--version"], env=alone, text=True)
    assert ("with the accelerator" in version) == bool(shutil.which(compiler))

    server = launch("demo", program=[home / "bin/tickwire"], cwd=tmp_path, env=alone)
    page = tickwire_page()
    page.goto(server.url)
    page.wait_for_selector(LIVE)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert httpx.get(server.url + "healthz").json()["rooms"] == 1
