"""The trials, and the verdict on a trace of one."""

from collections import Counter
from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct

from tickwire.devtools.lab.contacts import CAUSES, Contact, read_contacts
from tickwire.devtools.lab.faults import find_faults
from tickwire.devtools.lab.trace import MAX_EVENTS, BrowserEvent, Trace

Outcome = Literal["pass", "fail", "not_cancelled", "incomplete", "skipped"]

LABELS: dict[Outcome, str] = {
    "pass": "Pass",
    "fail": "Fail",
    "not_cancelled": "This device did not cancel",
    "incomplete": "Not completed",
    "skipped": "Skipped",
}

# Longer than the silence after which a server lets go, which a still finger must not trigger.
_LONG_PRESS_MS = 2500
_MOST_REASONS = 3
_AWAY = ("hidden", "pagehide", "load")


class Verdict(Struct, frozen=True, forbid_unknown_fields=True):
    outcome: Outcome
    reason: str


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


class Trial(NamedTuple):
    title: str
    instruction: str
    assess: Callable[[Gesture], Verdict]
    """Says what the gesture shows, given that the game heard all of it rightly."""


def judge(trial: str, trace: Trace | None) -> Verdict:
    """The verdict on one attempt. It depends on nothing but the trace; None is a skipped trial."""
    if trace is None:
        return Verdict("skipped", "This trial was not tried.")
    if trace.overflowed:
        return _incomplete(f"The trial filled its {MAX_EVENTS} events. Use fewer touches.")
    contacts = read_contacts(trace.browser)
    faults = find_faults(trace, contacts)
    quiet = any(event.kind == "quiet" for event in trace.engine)
    if reasons := [fault.reason for fault in faults if not (quiet and fault.excusable)]:
        more = len(reasons) - _MOST_REASONS
        tail = f" There were {more} more." if more > 0 else ""
        return Verdict("fail", " ".join(reasons[:_MOST_REASONS]) + tail)
    if faults:
        return _incomplete("The connection went quiet, so the server let go of your fingers.")
    if not contacts:
        return _incomplete("No finger touched the screen.")
    if any(contact.ending is None for contact in contacts):
        return _incomplete("A finger was still down. Lift them all before you finish.")
    if any(contact.down.delayed for contact in contacts):
        return _incomplete("A finger landed while the connection was down.")
    return TRIALS[trial].assess(Gesture(contacts, trace.browser))


def _several(gesture: Gesture) -> Verdict:
    if gesture.peak < 3:
        return _incomplete(f"Only {_fingers(gesture.peak)} touched at once. Use three or more.")
    reason = f"The game followed {gesture.peak} fingers at once, and each was let go exactly once."
    return Verdict("pass", " ".join([reason, *_tell_cancels(gesture.ended_by(*_INTERRUPTIONS))]))


def _lift_one(gesture: Gesture) -> Verdict:
    for lifted in gesture.ended_by("up"):
        since = lifted.down.time + lifted.duration
        if any(other.last.time > since for other in lifted.survivors):
            return Verdict("pass", "One finger ended alone, and the game still followed the other.")
    return _incomplete("No finger moved after another was lifted.")


def _too_many(gesture: Gesture) -> Verdict:
    if gesture.peak < (3 if gesture.saw("cancel") else 5):
        return _incomplete(f"Only {_fingers(gesture.peak)} touched at once. Use six or more.")
    verdict = _interruption(gesture)
    return Verdict(verdict.outcome, f"The page saw {gesture.peak} at once. {verdict.reason}")


def _interruption(gesture: Gesture, *also: str) -> Verdict:
    if cancelled := gesture.ended_by(*_INTERRUPTIONS, *also):
        return Verdict("pass", " ".join([*_tell_cancels(cancelled), "Nothing stuck or clicked."]))
    if gesture.ended_by("offline"):
        return _incomplete("The connection dropped before the device could cancel anything.")
    return Verdict("not_cancelled", "Every finger ended as a normal lift, and none stuck.")


def _leaving(gesture: Gesture) -> Verdict:
    if not gesture.saw(*_AWAY) and not gesture.ended_by(*_INTERRUPTIONS):
        return _incomplete("The page never left the screen.")
    # Leaving closes the socket, and the page may hear of that first.
    return _interruption(gesture, "offline") if gesture.saw(*_AWAY) else _interruption(gesture)


def _rotation(gesture: Gesture) -> Verdict:
    if not gesture.saw("rotate"):
        return _incomplete("The screen did not turn. Is rotation locked?")
    return _interruption(gesture)


def _long_press(gesture: Gesture) -> Verdict:
    if taken := gesture.ended_by("cancel"):
        reason = f"The browser cancelled a resting finger after {taken[0].duration / 1000:.1f} s"
        return Verdict("fail", f"{reason}, so a held button would let go by itself.")
    longest = max((contact.duration for contact in gesture.ended_by("up")), default=0)
    if longest < _LONG_PRESS_MS:
        return _incomplete("No finger was held for three seconds and then lifted.")
    return Verdict("pass", f"A finger stayed down for {longest / 1000:.1f} s, and ended normally.")


def _injected(gesture: Gesture) -> Verdict:
    for cancelled in gesture.ended_by("injected"):
        if any(other.cause == "up" for other in cancelled.survivors):
            reason = "The injected cancel freed one finger, and the other stayed down until lifted."
            return Verdict("pass", f"{reason} The lab made this cancel, not the device.")
    return _incomplete("No cancel was injected while a second finger stayed down.")


def _tell_cancels(contacts: list[Contact]) -> list[str]:
    return [
        f"The browser cancelled {_fingers(count)}, and so did the engine."
        if cause == "cancel"
        else f"The browser sent no cancel, so Tickwire cancelled {_fingers(count)} when "
        f"{CAUSES[cause]}."
        for cause, count in Counter(contact.cause for contact in contacts).items()
    ]


def _fingers(count: int) -> str:
    return "1 finger" if count == 1 else f"{count} fingers"


def _incomplete(reason: str) -> Verdict:
    return Verdict("incomplete", reason)


_INTERRUPTIONS = ("cancel", "empty", "blur", "rotate", *_AWAY)

TRIALS = {
    "several": Trial(
        "Several fingers", "Put three fingers down, move them about, then lift them.", _several
    ),
    "lift_one": Trial(
        "Lift one", "Hold two fingers. Lift one, move the other, then lift that too.", _lift_one
    ),
    "too_many": Trial(
        "Too many fingers", "Add fingers one by one, until six or more are down.", _too_many
    ),
    "edge_swipe": Trial(
        "Edge swipe",
        "Swipe in from the very edge of the screen, as if going back. Try each side.",
        _interruption,
    ),
    "shade": Trial(
        "Notification shade",
        "Hold a finger here. With another, pull down the notifications, then close them.",
        _interruption,
    ),
    "switch_app": Trial(
        "Switch apps", "Hold a finger here while you go to another app. Then come back.", _leaving
    ),
    "rotate": Trial(
        "Rotate", "Hold a finger here, and turn the device until the page turns.", _rotation
    ),
    "lock": Trial(
        "Lock the screen", "Hold a finger here and press the lock button. Then unlock.", _leaving
    ),
    "palm": Trial(
        "Palm", "Hold a finger here, then rest your whole palm beside it.", _interruption
    ),
    "long_press": Trial(
        "Long press", "Hold one finger still until it counts 3 s, then lift it.", _long_press
    ),
    "injected": Trial(
        "Injected cancel",
        "Hold two fingers. With a third, tap the button to cancel the first. Then lift them.",
        _injected,
    ),
}
