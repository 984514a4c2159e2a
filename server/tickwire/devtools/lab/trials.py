"""The trials, and the verdict on a trace of one."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct

from tickwire.devtools.lab.contacts import CAUSES, Contact, read_contacts
from tickwire.devtools.lab.faults import find_faults
from tickwire.devtools.lab.gesture import Gesture
from tickwire.devtools.lab.trace import MAX_EVENTS, Trace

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
_RELOADED = "The page was reloaded, which is not what this trial tests. Try it again."
_AWAY = ("hidden", "pagehide", "load")

COMPLETED: tuple[Outcome, ...] = ("pass", "fail", "not_cancelled")
"""The outcomes that say something about the device."""


class Verdict(Struct, frozen=True, forbid_unknown_fields=True):
    outcome: Outcome
    reason: str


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
    verdict = _in_place(gesture)
    return Verdict(verdict.outcome, f"The page saw {gesture.peak} at once. {verdict.reason}")


def _interruption(gesture: Gesture, *also: str) -> Verdict:
    if cancelled := gesture.ended_by(*_INTERRUPTIONS, *also):
        return Verdict("pass", " ".join([*_tell_cancels(cancelled), "Nothing stuck or clicked."]))
    if gesture.ended_by("offline"):
        return _incomplete("The connection dropped before the device could cancel anything.")
    return Verdict("not_cancelled", "Every finger ended as a normal lift, and none stuck.")


def _in_place(gesture: Gesture) -> Verdict:
    """For a gesture that does not leave the page, so that a reload is no sign of it."""
    rest = gesture.without_reloads()
    if len(rest.contacts) < len(gesture.contacts) and not rest.ended_by(*_INTERRUPTIONS):
        return _incomplete(_RELOADED)
    return _interruption(rest)


def _leaving(gesture: Gesture) -> Verdict:
    rest = gesture.without_reloads()
    if rest.saw(*_AWAY):
        # Leaving closes the socket, and the page may hear of that first.
        verdict = _interruption(rest, "offline")
        return _if_held(verdict, rest.lifted_by("blur", *_AWAY), "the page left the screen")
    if gesture.saw("load"):
        return _incomplete(_RELOADED)
    if not gesture.ended_by(*_INTERRUPTIONS):
        return _incomplete("The page never left the screen.")
    return _interruption(gesture)


def _rotation(gesture: Gesture) -> Verdict:
    if not gesture.saw("rotate"):
        return _incomplete("The screen did not turn. Is rotation locked?")
    return _if_held(_in_place(gesture), gesture.lifted_by("rotate"), "the screen turned")


def _if_held(verdict: Verdict, held: bool, moment: str) -> Verdict:
    """A device is not said to have missed a cancel when it had no finger to cancel."""
    if verdict.outcome != "not_cancelled" or held:
        return verdict
    return _incomplete(f"No finger was down when {moment}. Try again, and keep holding until then.")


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
    alike: dict[tuple[str, bool], list[Contact]] = {}
    for contact in contacts:
        alike.setdefault((contact.cause, contact.cancelled_after is None), []).append(contact)
    return [_tell_cancel(group[0], _fingers(len(group))) for group in alike.values()]


def _tell_cancel(contact: Contact, fingers: str) -> str:
    if contact.cause == "cancel":
        return f"The browser cancelled {fingers}, and so did the engine."
    ours = f"Tickwire cancelled {fingers} when {CAUSES[contact.cause]}"
    if (delay := contact.cancelled_after) is None:
        return f"The browser sent no cancel, so {ours}."
    later = f"{delay:.0f} ms" if delay < 1000 else f"{delay / 1000:.1f} s"
    return f"{ours}. The browser cancelled {fingers} {later} later, and the game heard it once."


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
        _in_place,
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
    "palm": Trial("Palm", "Hold a finger here, then rest your whole palm beside it.", _in_place),
    "long_press": Trial(
        "Long press", "Hold one finger still until it counts 3 s, then lift it.", _long_press
    ),
    "injected": Trial(
        "Injected cancel",
        "Hold two fingers. With a third, tap the button to cancel the first. Then lift them.",
        _injected,
    ),
}
