"""Install what is needed, then run lint, types and every test. With arguments, only pytest.

python scripts/test.py
python scripts/test.py tests/engine -k cancel
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from environment import BIN, PYTHON, ROOT, prepare

_CORE_TESTS = """
tests/actions tests/engine tests/room tests/scene tests/lua/test_objects.py
tests/physics/test_moving.py tests/releases/test_recordings.py
"""
_HAS_OWN_CHROMIUM = """
import os, sys
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    found = os.path.exists(playwright.chromium.executable_path)
sys.exit(not found)
"""


def run(*command: str | Path, cwd: Path = ROOT) -> bool:
    return subprocess.call([str(word) for word in command], cwd=cwd) == 0


def get_chromium() -> None:
    if any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        return
    if run(PYTHON, "-c", _HAS_OWN_CHROMIUM):
        return
    print("Getting Chromium for the browser tests.", flush=True)
    # As root on Debian, as in CI, the system's package also brings the libraries that it needs.
    if sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get"):
        install = ("apt-get", "install", "-y", "-qq", "--no-install-recommends", "chromium")
        if run("apt-get", "update", "-qq") and run(*install, "fonts-dejavu-core"):
            return
    if not run(PYTHON, "-m", "playwright", "install", "chromium"):
        sys.exit("Could not get Chromium. Install it so that `chromium` is on PATH, and try again.")


def check_javascript() -> bool:
    npm = shutil.which("npm")
    if npm is None:
        print("npm was not found, so the client is tested but not linted or type-checked.")
        return not os.environ.get("CI")
    web = ROOT / "web"
    installed = run(npm, "install", "--silent", "--no-audit", "--no-fund", cwd=web)
    return installed and run(npm, "run", "--silent", "check", cwd=web)


def test_core_uncompiled() -> bool:
    command = [str(PYTHON), "-m", "pytest", "-q", "-n", "logical", *_CORE_TESTS.split()]
    environment = os.environ | {"TICKWIRE_ACCELERATOR": "0"}
    return subprocess.call(command, cwd=ROOT, env=environment) == 0


def main(arguments: list[str]) -> None:
    # The tests start Python over a hundred times, and each start would compile all of Tickwire.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    prepare("dev")
    get_chromium()
    if arguments:
        sys.exit(not run(PYTHON, "-m", "pytest", *arguments))
    results = {
        "format": run(BIN / "ruff", "format", "--check", "--quiet"),
        "lint": run(BIN / "ruff", "check"),
        "types": run(BIN / "mypy"),
        "layers": run(BIN / "lint-imports", "--no-logo"),
        "JavaScript": check_javascript(),
        "tests": run(PYTHON, "-m", "pytest", "-q", "-n", "logical", "--dist", "worksteal"),
        "tests with no accelerator": test_core_uncompiled(),
    }
    if failed := [name for name, passed in results.items() if not passed]:
        sys.exit(f"Failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
