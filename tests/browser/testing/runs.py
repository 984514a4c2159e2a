"""Someone else's pytest run, and the browsers that stand in for their phone."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tickwire.testing.browsers.programs import Program
from tickwire.testing.chromium import chromium_path

ROOT = Path(__file__).parents[3]


class Run:
    def __init__(self, process):
        self._process = process
        self.output = ""

    def await_line(self, pattern):
        for line in self._process.stdout:
            self.output += line
            if found := re.search(pattern, line):
                return found[0]
        raise AssertionError(f"pytest never printed {pattern}:\n{self.output}")

    def finish(self):
        """Its exit status."""
        self.output += self._process.stdout.read()
        return self._process.wait()


@contextmanager
def run_pytest(folder, *arguments):
    options = ["-q", "-p", "tickwire.testing.plugin", "--tickwire-listen", "127.0.0.1"]
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    with subprocess.Popen(
        [sys.executable, "-m", "pytest", *options, *arguments],
        cwd=folder,
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        try:
            yield Run(process)
        finally:
            process.terminate()


@contextmanager
def chrome_with_devtools(playwright, profile):
    """Yields its DevTools address. Like a phone's, its screen is not the test's to choose."""
    command = [
        chromium_path(playwright),
        *("--headless", "--no-sandbox", "--remote-debugging-port=0", f"--user-data-dir={profile}"),
        *("--window-size=500,900", "--force-device-scale-factor=2", "--no-proxy-server"),
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "about:blank",
    ]
    with Program(command) as program:
        yield "http://" + program.await_line(r"DevTools listening on ws://([^/]+)\S+")
