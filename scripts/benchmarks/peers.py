"""Installs what Tickwire is compared with into a temporary folder, once."""

import getpass
import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# An unpinned install gives a mix that does not run, and 0.17 is far slower, which would flatter us.
COLYSEUS = (
    "@colyseus/core@0.18.17",
    "@colyseus/ws-transport@0.18.4",
    "@colyseus/schema@5.0.34",
    "@colyseus/sdk@0.18.4",
    "@colyseus/better-call@1.3.3",
    "express@5.3.0",
    "ws@8.23.4",
    "zod@4.6.7",
)
DELEGATES = ("pyee==13.0.1", "blinker==1.9.0")


def colyseus() -> Path:
    """A folder that holds Colyseus, and this checkout's Node scripts beside it."""
    npm = shutil.which("npm")
    if npm is None:
        sys.exit("The comparison with Colyseus needs Node 20 or later, and npm was not found.")
    folder = _install(COLYSEUS, [npm, "install", "--silent", "--no-audit", "--prefix", "."])
    shutil.copytree(Path(__file__).parent / "node", folder, dirs_exist_ok=True)
    return folder


def delegates() -> Path:
    """A folder from which pyee and blinker can be imported."""
    return _install(DELEGATES, [sys.executable, "-m", "pip", "install", "-q", "--target", "."])


def _install(packages: tuple[str, ...], command: list[str]) -> Path:
    name = hashlib.sha256(" ".join(packages).encode()).hexdigest()[:12]
    folder = Path(tempfile.gettempdir(), f"tickwire-bench-{getpass.getuser()}-{name}")
    if not (folder / "installed").exists():
        print(f"Installing {packages[0]} and others into {folder}", file=sys.stderr)
        folder.mkdir(0o700, exist_ok=True)
        subprocess.run([*command, *packages], cwd=folder, check=True, stdout=sys.stderr)
        (folder / "installed").touch()
    return folder
