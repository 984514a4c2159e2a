"""Finds stuck input in a game, with no test written.

`explorer` proposes a `trial`, `rig` plays its four futures, `symptoms` compares the `pictures`
taken in them, `shrinking` drops the steps that do not matter, and `findings` words the result.
"""

from tickwire.testing.shaker.findings import Finding, ShakeFailed, ShakeReport
from tickwire.testing.shaker.pictures import observe
from tickwire.testing.shaker.search import shake

__all__ = ["Finding", "ShakeFailed", "ShakeReport", "observe", "shake"]
