"""Measure Tickwire beside Colyseus, on loopback, and print medians, spread and ratios.

python scripts/bench.py [--quick] [--json] [GROUP ...]
python scripts/bench.py soak [--help]
"""

import sys
from pathlib import Path

from environment import VENV, hand_over, prepare

if __name__ == "__main__":
    if Path(sys.prefix).resolve() != VENV.resolve():
        prepare("dev")
        hand_over(__file__, *sys.argv[1:])
    if sys.argv[1:2] == ["soak"]:
        from benchmarks import soak

        sys.exit(soak.main(sys.argv[2:]))
    from benchmarks import report

    report.main(sys.argv[1:])
