"""A process's copies of what its rooms save. There is no I/O here.

A replica is what the database held when it was last read, with this process's unconfirmed
writes on top. Rooms write to the replicas and are sent their changes, so no room waits for the
database. The test kit uses the same replicas with no database behind them.
"""

from tickwire.replicas.follower import Follower
from tickwire.replicas.store import Replicas

__all__ = ["Follower", "Replicas"]
