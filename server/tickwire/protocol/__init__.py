"""Everything that crosses a boundary, as typed messages.

- `client`: from the browser, as JSON text. Not trusted.
- `server`: to the browser, as MessagePack.
- `driver`: between a room and whatever runs it: the host, the test kit or a replay.
- `saves`: the settings and leaderboards inside the driver's messages.
"""

VERSION = 1
"""A page that says hello with another version is told to reload."""
