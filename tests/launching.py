"""Runs the `tickwire` command as a user does."""

import os
import re
import signal
import subprocess
import sys
import threading

from tests.calling import PATIENCE, until

TICKWIRE = (sys.executable, "-m", "tickwire")


def command(*arguments, **options):
    return subprocess.run(
        [*TICKWIRE, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options
    )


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
