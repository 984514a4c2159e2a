"""Scripts written in Python, and what they share with those in Lua."""

from tickwire.script.properties import Reference
from tickwire.script.python import Script

# fmt: off
__all__ = [
    "Reference", "Script",
]
# fmt: on
