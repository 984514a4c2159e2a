"""Runs the `tickwire` command as a user does."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

from tests.calling import PATIENCE, until

TICKWIRE = (sys.executable, "-m", "tickwire")


def command(*arguments, **options):
    return subprocess.run(
        [*TICKWIRE, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options
    )


@contextmanager
def postgres():
    """Run a private PostgreSQL on a socket file, and give its URL."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)
    pg_ctl = programs / "pg_ctl" if programs else "pg_ctl"
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:

        def control(*arguments):
            words = [pg_ctl, "-D", f"{folder}/data", "-s", *arguments]
            subprocess.run(words, check=True, user=user, cwd=folder)

        if user:
            shutil.chown(folder, user)
        control("init", "-o", "--username=tickwire --auth=trust --encoding=UTF8")
        control("start", "-l", f"{folder}/log", "-o", f"-k {folder} -h ''")
        try:
            yield f"postgresql://tickwire@/postgres?host={folder}"
        finally:
            control("stop", "-m", "immediate")


class Launched:
    """A server in a process of its own. `output` is all that it has printed so far."""

    def __init__(self, *arguments, program=TICKWIRE, env=None, cwd=None):
        self.output = ""
        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | (env or {}),
            cwd=cwd,
        )
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    @property
    def url(self):
        return self.says(r"On this computer: (\S+)")[1]

    def says(self, pattern):
        def found():
            ended = not self._reader.is_alive()
            match = re.search(pattern, self.output)
            assert match or not ended, self.output
            return match

        return until(found)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        status = self.process.wait(PATIENCE)
        self._reader.join()
        return status

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.output += line
