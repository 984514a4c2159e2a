"""What a person did in one trial, as far as the browser's log shows it."""

from typing import NamedTuple

from tickwire.devtools.lab.contacts import Contact
from tickwire.devtools.lab.trace import BrowserEvent

# A system can take a finger as its animation starts, and tell the page only when that ends.
_ANIMATION_MS = 1000
# A page that comes back later than this was away, and the browser had discarded it.
_RELOAD_MS = 3000
_SAME_MOMENT_MS = 250


class Gesture(NamedTuple):
    """What the browser saw: at least one finger, and all of them over."""

    contacts: list[Contact]
    log: list[BrowserEvent]

    @property
    def peak(self) -> int:
        return 1 + max(contact.company for contact in self.contacts)

    def saw(self, *kinds: str) -> bool:
        return any(event.kind in kinds for event in self.log)

    def ended_by(self, *causes: str) -> list[Contact]:
        return [contact for contact in self.contacts if contact.cause in causes]

    def lifted_by(self, *kinds: str) -> bool:
        """Whether a finger lifted so soon before such an event that the system may have done it."""
        moments = [event.time for event in self.log if event.kind in kinds]
        return any(
            lifted.down.time <= moment <= lifted.down.time + lifted.duration + _ANIMATION_MS
            for lifted in self.ended_by("up")
            for moment in moments
        )

    def without_reloads(self) -> "Gesture":
        """The same, less each reload's events and the fingers that those ended."""
        reloads = {
            id(event)
            for index, load in enumerate(self.log)
            if load.kind == "load"
            for event in (load, *_parting(self.log[:index], load))
        }
        return Gesture(
            [contact for contact in self.contacts if id(contact.ending) not in reloads],
            [event for event in self.log if id(event) not in reloads],
        )


def _parting(before: list[BrowserEvent], load: BrowserEvent) -> list[BrowserEvent]:
    """The `hidden` and `pagehide` that a reload itself caused. Browsers differ in their order."""
    last = [event for event in before if event.kind in ("hidden", "pagehide")][-2:]
    if not last or load.time - last[-1].time > _RELOAD_MS:
        return []
    paired = last[0].kind != last[-1].kind and last[-1].time - last[0].time <= _SAME_MOMENT_MS
    return last if paired else last[-1:]
