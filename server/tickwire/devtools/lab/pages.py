"""The readable report, and the desktop's list of them."""

from collections.abc import Iterable

import segno

from tickwire.devtools.lab.report import Attempt, Report, RoundTrip
from tickwire.devtools.lab.trace import BrowserEvent, EngineEvent, Trace
from tickwire.devtools.lab.trials import LABELS, TRIALS, Outcome
from tickwire.devtools.markup import Markup, document, join, tag
from tickwire.host.files import WEB

_COUNTED: dict[Outcome, str] = {
    "fail": "failed",
    "pass": "passed",
    "not_cancelled": "did not cancel",
    "incomplete": "not completed",
    "skipped": "skipped",
}


def summarise(report: Report) -> list[tuple[str, str]]:
    """Each outcome that occurs, the worst first, with words such as "3 passed"."""
    tally = report.tally()
    parts: list[tuple[str, str]] = [
        (outcome, f"{tally[outcome]} {words}")
        for outcome, words in _COUNTED.items()
        if tally[outcome]
    ]
    if left := len(TRIALS.keys() - {attempt.trial for attempt in report.attempts}):
        parts.append(("skipped", f"{left} not reached"))
    return parts


def describe_round_trip(trip: RoundTrip) -> str:
    if not trip.samples:
        return "not measured"
    return (
        f"median {trip.median:.0f} ms, 95th percentile {trip.p95:.0f} ms, "
        f"worst {trip.worst:.0f} ms ({trip.samples} samples)"
    )


def report_page(report: Report) -> str:
    """One file that needs nothing else, so that it can be attached to a bug report."""
    device, outcomes = report.device, report.outcomes()
    facts = {
        "Saved": report.saved,
        "Round trip": describe_round_trip(report.round_trip),
        "Screen": f"{device.width} by {device.height} at pixel ratio {device.ratio:g}",
        "Touch points": f"{device.touch_points}, by the browser's own account",
        "Secure context": "yes" if device.secure else "no",
        "Browser": device.agent,
    }
    content = tag(
        "main",
        tag("p.eyebrow", "Touch Lab report"),
        tag("h1", device.name),
        _chips(report),
        tag("dl.card", *(join((tag("dt", key), tag("dd", text))) for key, text in facts.items())),
        *(_trial(outcomes[trial], attempts) for trial, attempts in report.by_trial().items()),
    )
    return document(f"Touch Lab: {device.name}", [_style()], content)


def with_actions(page: str, id: str) -> str:
    """A report's page as it is served: under the buttons that save and share it."""
    actions = tag(
        "nav.keep",
        tag("a.button.primary", "Save report", href=f"{id}.html?download", download=""),
        tag("a.button", "Save JSON", href=f"{id}.json", download=""),
        tag("link", rel="stylesheet", href="../src/lab/keep.css"),
        tag("script", type="module", src="../src/lab/keep.js"),
    )
    return page.replace("<main>", f"<main>{actions}", 1)


def list_page(address: str, reports: Iterable[tuple[str, Report | str]]) -> str:
    """The code to scan, and each stored report by its id, or the reason that it is unreadable."""
    code = segno.make_qr(address).svg_data_uri(border=3, light="white")
    invitation = tag(
        "section.card.invitation",
        tag("img", src=code, alt=f"QR code of {address}", width="160", height="160"),
        tag(
            "div",
            tag("h2", "Scan this with a phone"),
            tag("p", tag("a", address, href=address)),
            tag("p.muted", "The phone must be on the same network, and the server needs --lan."),
        ),
    )
    rows = [_row(id, report) for id, report in reports] or [tag("p.muted", "No reports yet.")]
    head = _style(), tag("script", type="module", src="../src/lab/list.js")
    content = tag("main", tag("h1", "Touch Lab reports"), invitation, tag("div", *rows, id="list"))
    return document("Touch Lab reports", head, content)


def _row(id: str, report: Report | str) -> Markup:
    if isinstance(report, str):
        return tag("article.card.fail", tag("h2", "Unreadable report"), tag("p", report))
    return tag(
        "article.card",
        tag(
            "header",
            tag("h2", tag("a", report.device.name, href=f"{id}.html")),
            tag("a", "JSON", href=f"{id}.json"),
        ),
        _chips(report),
        tag("p.muted", f"{report.saved} · round trip {describe_round_trip(report.round_trip)}"),
    )


def _chips(report: Report) -> Markup:
    return tag("p.chips", *(tag(f"span.chip.{kind}", words) for kind, words in summarise(report)))


def _trial(outcome: Outcome, attempts: list[Attempt]) -> Markup:
    titles = tag("h2", TRIALS[attempts[0].trial].title), tag("h3", "Tried again")
    parts = (_attempt(titles[index > 0], attempt) for index, attempt in enumerate(attempts))
    return tag(f"article.card.{outcome}", *parts)


def _attempt(title: Markup, attempt: Attempt) -> Markup:
    outcome = attempt.verdict.outcome
    heading = tag("header", title, tag(f"span.chip.{outcome}", LABELS[outcome]))
    evidence = _evidence(attempt.trace) if attempt.trace else ""
    return join((heading, tag("p", attempt.verdict.reason), evidence))


def _evidence(trace: Trace) -> Markup:
    logs = {
        "The browser reported": map(_browser_row, trace.browser),
        "The game heard": map(_engine_row, trace.engine),
    }
    tables = (tag("table", tag("caption", title), *rows) for title, rows in logs.items())
    return tag("details", tag("summary", "Events"), tag("div.logs", *tables))


def _browser_row(event: BrowserEvent) -> Markup:
    what = f"#{event.id}" if event.kind in ("down", "move", "up", "cancel") else ""
    if event.kind in ("down", "move", "up"):
        what += f" at {event.x:.0f}, {event.y:.0f}"
    marks = ["synthetic"] * event.synthetic + ["delayed"] * event.delayed
    return _event_row(event, what, ", ".join(marks))


def _engine_row(event: EngineEvent) -> Markup:
    if event.kind == "quiet":
        return _event_row(event, "nothing was arriving", "")
    what = f"#{event.pointer} at {event.x:.0f}, {event.y:.0f}"
    return _event_row(event, what, f"{event.touches} down")


def _event_row(event: BrowserEvent | EngineEvent, what: str, remark: str) -> Markup:
    time, kind = tag("td.muted", f"{event.time / 1000:.2f} s"), tag(f"td.{event.kind}", event.kind)
    return tag("tr", time, kind, tag("td", what), tag("td.muted", remark))


def _style() -> Markup:
    sheets = (WEB / "src" / name for name in ("devtools/theme.css", "lab/report.css"))
    return tag("style", *(Markup(sheet.read_text(encoding="utf-8")) for sheet in sheets))
