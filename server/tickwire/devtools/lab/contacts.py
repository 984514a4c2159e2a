"""Reads each side's log as the lives of fingers."""

from dataclasses import dataclass

from tickwire.devtools.lab.trace import BrowserEvent, EngineEvent

CAUSES = {
    "up": "it was lifted",
    "cancel": "the browser cancelled it",
    "injected": "a cancel was injected",
    "empty": "a later touch showed that the browser had lost its end",
    "blur": "the page lost focus",
    "hidden": "the page was hidden",
    "pagehide": "the page was left",
    "load": "the page was reloaded",
    "rotate": "the screen turned",
    "offline": "the connection dropped",
}
"""Why a contact can be over. All but the first must reach the game as a cancel."""


@dataclass(eq=False)
class Contact:
    """One finger, as the browser reported it. `number` counts from 1, in order of landing."""

    number: int
    down: BrowserEvent
    last: BrowserEvent
    """Its last move, or else its landing."""
    company: int
    """How many others were down when it landed."""
    ending: BrowserEvent | None = None
    survivors: tuple["Contact", ...] = ()
    """Those that were still down after its ending."""
    late: BrowserEvent | None = None
    """The browser's own `up` or `cancel`, if that came when the page had already let go."""

    @property
    def cause(self) -> str:
        """A key of `CAUSES`, or "" while it is down."""
        if self.ending is None:
            return ""
        injected = self.ending.kind == "cancel" and self.ending.synthetic
        return "injected" if injected else self.ending.kind

    @property
    def cancelled_after(self) -> float | None:
        """How many milliseconds after the page had let go the browser cancelled it, if it did."""
        late = self.late
        if self.ending is None or late is None or late.kind != "cancel":
            return None
        return max(0.0, late.time - self.ending.time)

    @property
    def duration(self) -> float:
        return (self.ending or self.last).time - self.down.time


@dataclass(eq=False)
class Pointer:
    """One finger, as the game heard it. The indices are into the engine's log."""

    start: EngineEvent
    last: EngineEvent
    started: int
    ending: EngineEvent | None = None
    ended: int = 0


def read_contacts(log: list[BrowserEvent]) -> list[Contact]:
    """A finger is over at its first ending, as it must be for the game."""
    contacts: list[Contact] = []
    held: dict[int, Contact] = {}
    released: dict[int, Contact] = {}

    def end(ids: list[int], event: BrowserEvent) -> None:
        for contact in [held.pop(id) for id in ids if id in held]:
            contact.ending, contact.survivors = event, tuple(held.values())
            if event.kind not in ("up", "cancel"):
                released[contact.down.id] = contact

    for event in log:
        if event.kind == "down":
            end([event.id], BrowserEvent("empty", event.time, arrived=event.arrived))
            released.pop(event.id, None)
            held[event.id] = Contact(len(contacts) + 1, event, event, len(held))
            contacts.append(held[event.id])
        elif event.kind == "move":
            if event.id in held:
                held[event.id].last = event
        elif event.kind in ("up", "cancel") and event.id in released:
            released.pop(event.id).late = event
        else:
            end([event.id] if event.kind in ("up", "cancel") else list(held), event)
    return contacts


def read_pointers(log: list[EngineEvent]) -> tuple[list[Pointer], list[str]]:
    """The engine's fingers, and every way in which its log contradicts itself."""
    pointers: list[Pointer] = []
    held: dict[int, Pointer] = {}
    faults = []
    for index, event in enumerate(log):
        id = event.pointer
        if event.kind == "start":
            if id in held:
                faults.append(f"The game heard pointer {id} start while it was already down.")
            held[id] = Pointer(event, event, index)
            pointers.append(held[id])
        elif event.kind == "quiet":
            continue
        elif id not in held:
            faults.append(
                f"The game heard a stray {event.kind} of pointer {id}, which was not down."
            )
            continue
        elif event.kind == "move":
            held[id].last = event
            continue
        else:
            pointer = held.pop(id)
            pointer.ending, pointer.ended = event, index
        if event.touches != len(held) and not _in_full_cancel(log, index, len(held)):
            faults.append(
                f"num_touches() was {event.touches} in the {event.kind} of pointer {id}, "
                f"but {len(held)} were down."
            )
    return pointers, faults


def _in_full_cancel(log: list[EngineEvent], index: int, others: int) -> bool:
    """Whether this is a cancel that emptied `Input` first, with the others' still to come."""
    run = [event for event in log[index:] if event.kind != "move"][: others + 1]
    return len(run) > others and all(e.kind == "cancel" and e.touches == 0 for e in run)
