"""Makes the checkout's `.venv`, using nothing but the standard library."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
_COMPILED = "server/tickwire/model/accelerated/motion.*"


def prepare(extra: str = "") -> None:
    """Install the project with an extra, unless nothing that an install reads has changed."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this file may be run by any Python)
        sys.exit(f"Tickwire needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    inputs = [ROOT / "pyproject.toml", *sorted(ROOT.glob(_COMPILED))]
    wanted = hashlib.sha256(bytes(ROOT) + b"".join(map(Path.read_bytes, inputs))).hexdigest()
    stamp = VENV / f"installed-{extra or 'base'}-{wanted[:16]}"
    if stamp.exists():
        return
    print(f"Installing Tickwire into {VENV}. This takes about a minute, once.", flush=True)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    if not os.environ.get("PYTHONDONTWRITEBYTECODE"):
        install.insert(3, "--no-compile")  # Most of what is installed is never imported.
    if subprocess.call([str(PYTHON), *install, f".[{extra}]" if extra else "."], cwd=ROOT):
        sys.exit(f"The install failed; pip gave its reason above. To start afresh, delete {VENV}.")
    stamp.touch()


def hand_over(*arguments: str) -> None:
    """Become the environment's Python, so that Ctrl+C and signals reach it directly."""
    command = [str(PYTHON), *arguments]
    if os.name == "nt":  # Windows has no exec that keeps the console.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
