"""Install Tickwire if need be, and serve the demos. Flags go to `tickwire demo`.

python scripts/play.py --lan
"""

import sys

from environment import hand_over, prepare

if __name__ == "__main__":
    prepare()
    hand_over("-m", "tickwire", "demo", *sys.argv[1:])
