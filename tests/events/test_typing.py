import re
import subprocess
import sys

PROGRAM = """
from tickwire import Engine, Event, Filter

def right(pointer: int, x: float, y: float) -> None: ...
def short(pointer: int) -> None: ...
def wrong(pointer: str, x: float, y: float) -> None: ...

event = Event[int, float, float]()
event.add("right", right)
event.add("short", short)  # rejected
event.add("wrong", wrong)  # rejected
event.call(1, 2.0, 3.0)
event.call(1)  # rejected
Filter[int]().add("silent", short)  # rejected
Engine().on_touch_cancel.add("right", right)
Engine().on_update.add("short", short)  # rejected
Engine().on_touch_end = right
Engine().on_touch_end = short  # rejected
"""


def test_mypy_rejects_exactly_the_handlers_of_the_wrong_shape(tmp_path, pytestconfig):
    program = tmp_path / "program.py"
    program.write_text(PROGRAM)
    # From the project's root it reuses the cache that the type check has just filled.
    command = [sys.executable, "-m", "mypy", str(program)]
    said = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True).stdout
    rejected = {n for n, line in enumerate(PROGRAM.splitlines(), 1) if "# rejected" in line}
    assert set(map(int, re.findall(r"program\.py:(\d+): error", said))) == rejected, said
