"""A trace at a glance: how each finger ended, for the browser and for the game."""

from tickwire.devtools.lab.contacts import read_contacts, read_pointers
from tickwire.devtools.lab.faults import pair
from tickwire.devtools.lab.trace import Trace

_ENDINGS = {
    "": "still down",
    "up": "lifted",
    "cancel": "cancelled",
    "injected": "injected cancel",
    "empty": "lost its end",
    "blur": "lost focus",
    "hidden": "page hidden",
    "pagehide": "page left",
    "load": "page reloaded",
    "rotate": "screen turned",
    "offline": "link dropped",
}


def ledger(trace: Trace) -> list[dict[str, str]]:
    """A row for each finger. `tone` is the class that colours the game's half."""
    pairs, _ = pair(read_contacts(trace.browser), read_pointers(trace.engine)[0])
    rows = []
    for contact, pointer in pairs:
        if pointer is None:
            heard, tone = "nothing", "muted"
        elif pointer.ending is None:
            heard, tone = f"#{pointer.start.pointer} held", "fail" if contact.ending else "start"
        else:
            heard, tone = f"#{pointer.start.pointer} {pointer.ending.kind}", pointer.ending.kind
        browser = _ENDINGS[contact.cause]
        if contact.late is not None:
            browser += f", then {_ENDINGS[contact.late.kind]}"
        rows.append(
            {"finger": str(contact.number), "browser": browser, "game": heard, "tone": tone}
        )
    return rows
