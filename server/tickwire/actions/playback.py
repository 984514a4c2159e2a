"""What actions and sounds share: three states, and an event for entering each."""

from tickwire.events import EventField
from tickwire.scene import Component


class PlaybackComponent(Component):
    """The state has already changed when one of these events fires."""

    __slots__ = ()

    on_start = EventField[()]()
    """Also fires on resuming."""
    on_pause = EventField[()]()
    on_stop = EventField[()]()
    """Also fires on reaching the end."""
