"""The few lines that every moving object runs. They are compiled where there is a C compiler.

`motion.py` is plain Python, and `motion.pxd` gives Cython its types. The build puts the binary in
a folder named after those two files' contents, so a binary of other sources is never found.
"""

import os

from tickwire.model.accelerated.location import binary_folder

if os.environ.get("TICKWIRE_ACCELERATOR", "").lower() not in ("0", "off", "no", "false"):
    __path__.insert(0, str(binary_folder()))

from tickwire.model.accelerated.motion import COMPILED, Motion, Movable

__all__ = ["COMPILED", "Motion", "Movable"]
