"""Compares the two logs of a trace. These rules hold whatever the gesture was."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from tickwire.devtools.lab.contacts import CAUSES, Contact, Pointer, read_pointers
from tickwire.devtools.lab.trace import BrowserEvent, EngineEvent, Trace

_SAME_PLACE = 1.0


class Fault(NamedTuple):
    reason: str
    excusable: bool = False
    """Whether it is also what the engine rightly does when the link goes quiet."""


def find_faults(trace: Trace, contacts: list[Contact]) -> list[Fault]:
    """Every difference between what the browser reported and what the game heard."""
    pointers, contradictions = read_pointers(trace.engine)
    faults = [Fault(reason) for reason in contradictions]
    pairs, unmatched = pair(contacts, pointers)
    for contact, pointer in pairs:
        if pointer is not None:
            faults += _compare(contact, pointer)
        elif not contact.down.delayed and contact.company < trace.finger_limit:
            reason = f"Finger {contact.number} landed at {_at(contact.down)}"
            faults.append(Fault(f"{reason}, but the game heard no start there.", excusable=True))
    for pointer in unmatched:
        reason = f"The game heard a start at {_at(pointer.start)}, where no finger landed."
        faults.append(Fault(reason))
    return faults


def pair(
    contacts: list[Contact], pointers: list[Pointer]
) -> tuple[list[tuple[Contact, Pointer | None]], list[Pointer]]:
    """Each contact with the pointer that the game heard for it, and the pointers left over."""
    pairs, left = [], list(pointers)
    for contact in contacts:
        pointer = next((p for p in left if _is_same_finger(contact, p)), None)
        pairs.append((contact, pointer))
        if pointer is not None:
            left.remove(pointer)
    return pairs, left


def _is_same_finger(contact: Contact, pointer: Pointer) -> bool:
    return pointer.started < contact.down.arrived and _near(contact.down, pointer.start)


def _compare(contact: Contact, pointer: Pointer) -> Iterator[Fault]:
    finger, ending, heard = f"Finger {contact.number}", contact.ending, pointer.ending
    if ending is None:
        if heard is not None:
            reason = f"{finger} was still down, but the game heard its {heard.kind}."
            yield Fault(reason, excusable=heard.kind == "cancel")
        return
    cause = CAUSES[contact.cause]
    if heard is None:
        yield Fault(f"{finger} is stuck: {cause}, but the game heard no end or cancel.")
        return
    if pointer.ended >= ending.arrived:
        yield Fault(f"{finger} was stuck for a while: {cause}, but the game heard only later.")

    if contact.cause != "up" and heard.kind == "end":
        yield Fault(f"{finger} reached the game as an end, which can click, although {cause}.")
    elif heard.kind == "cancel" and not _near(heard, pointer.last):
        yield Fault(f"{finger} was last at {_at(pointer.last)}, but its cancel said {_at(heard)}.")
    elif ending.delayed or contact.last.delayed:
        return  # The link took an unknown part of this finger with it.
    elif contact.cause == "up" and heard.kind == "cancel":
        yield Fault(f"{finger} was lifted normally, but the game heard a cancel.", excusable=True)
    elif contact.cause == "up" and not _near(heard, ending):
        yield Fault(f"{finger} was lifted at {_at(ending)}, but its end said {_at(heard)}.")
    elif not _near(pointer.last, contact.last):
        reason = f"{finger} moved to {_at(contact.last)}, but the game last heard of it at"
        yield Fault(f"{reason} {_at(pointer.last)}.", excusable=True)
    elif heard.touches and _all_cancelled_together(contact):
        yield Fault(f"Every finger was cancelled at once, but num_touches() was {heard.touches}.")


def _all_cancelled_together(contact: Contact) -> bool:
    ending = contact.ending
    if ending is None or contact.cause in ("up", "injected", "empty"):
        return False
    return all(
        other.ending is not None
        and (other.ending.kind, other.ending.time) == (ending.kind, ending.time)
        for other in contact.survivors
    )


def _near(one: BrowserEvent | EngineEvent, other: BrowserEvent | EngineEvent) -> bool:
    return hypot(one.x - other.x, one.y - other.y) <= _SAME_PLACE


def _at(event: BrowserEvent | EngineEvent) -> str:
    return f"({event.x:.0f}, {event.y:.0f})"
