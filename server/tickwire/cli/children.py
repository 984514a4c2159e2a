"""Starts the programs that a cluster is made of."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from typing import Any

from tickwire.errors import TickwireError

START_SECONDS = 60


def start(command: list[str], **options: Any) -> subprocess.Popen[bytes]:
    # In a session of its own, Ctrl+C does not reach it out of turn.
    return subprocess.Popen(command, start_new_session=True, **options)


def start_within(stack: ExitStack, command: list[str], **options: Any) -> subprocess.Popen[bytes]:
    """Start a program that `stack` stops."""
    child = start(command, **options)
    stack.callback(child.wait)
    stack.callback(child.terminate)
    return child


def find(program: str, package: str, folders: list[str]) -> str:
    if found := shutil.which(program, path=os.pathsep.join([*os.get_exec_path(), *folders])):
        return found
    raise TickwireError(f"{program} was not found. Install it, as with: apt install {package}")
