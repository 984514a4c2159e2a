"""Where the compiled module belongs. The build runs this file too, so it imports no Tickwire."""

import hashlib
from pathlib import Path

FOLDER = Path(__file__).parent
SOURCES = (FOLDER / "motion.py", FOLDER / "motion.pxd")


def binary_folder() -> Path:
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in SOURCES)).hexdigest()
    return FOLDER / "built" / digest[:16]
