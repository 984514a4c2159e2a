"""Make the fixtures that pin a release, with that release's own code.

    .venv/bin/python scripts/pin_release.py COMMIT --games-of EARLIER_RELEASE

They go to `tests/releases/COMMIT/`. See `docs/compatibility.md`.
"""

import argparse
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parent.parent
RELEASES = Path("tests", "releases")
MAKERS = RELEASES / "makers"


def git(*arguments: str) -> bytes:
    done = subprocess.run(["git", *arguments], cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def unpack(commit: str, tree: Path) -> None:
    """Write the commit's files to `tree`, with today's makers among them."""
    with ZipFile(io.BytesIO(git("archive", "--format=zip", commit))) as archive:
        archive.extractall(tree)
    shutil.copytree(ROOT / RELEASES, tree / RELEASES, dirs_exist_ok=True)


def make(tree: Path, folder: Path, makers: list[str]) -> int:
    """Run the makers under pytest, whose fixtures they play with, and return its exit status."""
    environment = os.environ | {
        "PYTHONPATH": str(tree / "server"),
        "PYTHONDONTWRITEBYTECODE": "1",
        "PINNED_RELEASE": str(folder),
    }
    files = [str(MAKERS / f"{maker}.py") for maker in makers]
    command = [sys.executable, "-m", "pytest", "-q", "-o", "python_functions=make_*", *files]
    return subprocess.run(command, cwd=tree, env=environment, check=False).returncode


def main() -> int:
    makers = sorted(file.stem for file in (ROOT / MAKERS).glob("*.py") if file.stem != "conftest")
    parser = argparse.ArgumentParser(description="Make the fixtures that pin a release.")
    parser.add_argument("commit")
    parser.add_argument("--games-of", metavar="RELEASE", help="start from this release's games")
    parser.add_argument("--only", nargs="+", choices=makers, help="make just these fixtures")
    options = parser.parse_args()

    commit = git("rev-parse", "--verify", f"{options.commit}^{{commit}}").decode()[:7]
    folder = ROOT / RELEASES / commit
    if not (folder / "games").is_dir():
        games = ROOT / RELEASES / (options.games_of or commit) / "games"
        if not games.is_dir():
            parser.error(f"There is no {games}. Name a pinned release with --games-of.")
        shutil.copytree(games, folder / "games", ignore=shutil.ignore_patterns("__pycache__"))
    with TemporaryDirectory() as tree:
        unpack(commit, Path(tree))
        return make(Path(tree), folder, options.only or makers)


if __name__ == "__main__":
    sys.exit(main())
