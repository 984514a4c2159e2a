"""Compiles the accelerator while Tickwire is built, and goes on without it if that fails."""

import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SERVER = Path(__file__).parent / "server"
_MODULE = "tickwire.model.accelerated.motion"
_SETUP = f"""
import sys
from Cython.Build import cythonize
from setuptools import Extension, setup

# A fused multiply and add would round differently from Python.
flags = [] if sys.platform == "win32" else ["-ffp-contract=off", "-g0"]
module = Extension("{_MODULE}", ["{_MODULE.replace(".", "/")}.py"], extra_compile_args=flags)
setup(name="accelerator", packages=[], ext_modules=cythonize(module, language_level=3))
"""


def compile_accelerator(scratch: Path) -> tuple[Path, Path]:
    """Return the new binary, and the folder that it belongs in. Raises CalledProcessError."""
    package = Path(*_MODULE.split(".")[:-1])
    location = runpy.run_path(str(SERVER / package / "location.py"))
    (scratch / package).mkdir(parents=True)
    for folder in (package, *package.parents[:-1]):
        (scratch / folder / "__init__.py").touch()
    for source in location["SOURCES"]:
        shutil.copy(source, scratch / package)
    command = [sys.executable, "-c", _SETUP, "build_ext", "--build-lib", "out"]
    subprocess.run(command, cwd=scratch, check=True, capture_output=True, text=True)
    [binary] = (scratch / "out" / package).iterdir()
    return binary, location["binary_folder"]()


class AcceleratorHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        try:
            binary, folder = compile_accelerator(Path(self._scratch.name))
        except subprocess.CalledProcessError as error:
            reason = error.stderr.strip().rpartition("\n")[2]
            self.app.display_warning(f"Tickwire will run without its accelerator: {reason}")
            return
        if version == "editable":
            folder.mkdir(parents=True, exist_ok=True)
            # A running server may have the old file mapped, so it is replaced, not written over.
            Path(shutil.copy(binary, folder / "new")).replace(folder / binary.name)
        else:
            build_data["force_include"][str(binary)] = str(folder.relative_to(SERVER) / binary.name)
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
