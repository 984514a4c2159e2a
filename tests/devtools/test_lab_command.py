import re
import subprocess
import sys
from itertools import takewhile

import httpx
import pytest
from websockets.sync.client import connect


@pytest.mark.skipif(sys.platform == "win32", reason="there, terminate() allows no clean exit")
def test_the_lab_serves_each_link_that_it_prints_and_stops_with_an_inspector_open(tmp_path):
    command = [sys.executable, "-m", "tickwire", "lab", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as lab:
        try:
            printed = "".join(takewhile(lambda line: "--lan" not in line, lab.stdout))
            phone, reports, inspector = re.findall(r"http://127\.0\.0\.1:\S+", printed)
            for link, words in (
                (phone, "<canvas"),
                (reports, "No reports"),
                (inspector, "inspector"),
            ):
                assert words in httpx.get(link, trust_env=False).raise_for_status().text
            with connect(
                inspector.replace("http", "ws", 1).replace("/?", "/ws?"), proxy=None
            ) as page:
                assert "Touch Lab" in page.recv(10)
                lab.terminate()
                assert (lab.communicate(timeout=20)[1], lab.returncode) == ("", 0)
        finally:
            lab.kill()
