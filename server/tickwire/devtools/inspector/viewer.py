"""One open inspector page: what it has chosen to watch, and what it has been told."""

from dataclasses import dataclass
from time import monotonic
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tickwire.devtools.agents import name_device
from tickwire.devtools.inspector import views
from tickwire.devtools.inspector.inspector import Inspector
from tickwire.devtools.inspector.mirror import Mirror
from tickwire.devtools.inspector.probe import Probe, Settings, Tab
from tickwire.host.live import Seat
from tickwire.protocol.driver import Control

# A longer delay would reach the link's window, and cut the frame rate as well.
MAX_LATENCY_MS = 350
PATIENCE_SECONDS = 10.0
"""How long after another player has come the page still waits for its own."""


class Order(Struct, forbid_unknown_fields=True):
    """A message from the page. Unless it names a room or the crash, it is for the watched seat."""

    action: Literal[
        "watch",
        "freeze",
        "thaw",
        "advance",
        "cancel",
        "latency",
        "frame_events",
        "save",
        "save_crash",
        "forget_crash",
    ]
    room: int = 0
    seat: int = 0
    pointer: Annotated[int, Meta(ge=0, le=2**31)] | None = None
    milliseconds: Annotated[int, Meta(ge=0, le=MAX_LATENCY_MS)] = 0
    on: bool = False


@dataclass(slots=True)
class _Awaited:
    """A player whose seat has gone, as all do when the game's file is saved."""

    tab: Tab
    device: str
    settings: Settings
    chosen: bool
    others_since: float | None = None


class Viewer:
    """Until a player is chosen or acted on, it moves from one that drops to one that is live.

    When its player's seat ends, it takes that player up again in their next, with its settings.
    """

    def __init__(self, inspector: Inspector) -> None:
        self._inspector = inspector
        self._probe: Probe | None = None
        self._mirror: Mirror | None = None
        self._seat: Seat | None = None
        self._awaited: _Awaited | None = None
        self._chosen = False
        self._calls_sent = 0
        self._owners: views.Owners = {}
        self._told: views.Data = {}
        self._notices: list[str] = []
        # At once, so that a paused game runs no frame between its player's return and the pause.
        inspector.lobby.on_seated.append(self._note_seated)

    def close(self) -> None:
        self._inspector.lobby.on_seated.remove(self._note_seated)
        self._watch(0, 0)

    def obey(self, order: Order) -> None:
        crashes = self._inspector.crashes
        match order.action:
            case "watch":
                self._watch(order.room, order.seat)
                self._chosen, self._awaited = True, None
            case "save_crash" if crashes.last is not None:
                self._notices.append(self._inspector.save_recording(crashes.last.live))
            case "forget_crash" if crashes.last is not None and crashes.last.live.id == order.room:
                crashes.last = None
            case _ if self._probe is not None and self._seat is not None:
                self._control(self._probe, self._seat.number, order)

    def _control(self, probe: Probe, seat: int, order: Order) -> None:
        self._chosen, self._awaited = True, None
        match order.action:
            case "latency":
                probe.set_latency(seat, order.milliseconds)
            case "frame_events":
                probe.tracer.frame_events = order.on
            case "save":
                self._notices.append(self._inspector.save_recording(probe.live))
            case "freeze" | "thaw" | "advance" | "cancel" as action:
                probe.live.receive(seat, Control(action, order.pointer))

    def news(self, *, thorough: bool) -> views.Data:
        """The parts of the state that have changed. The slower ones only if `thorough`."""
        self._follow()
        lobby = self._inspector.lobby
        state: views.Data = {"watching": None, "awaited": self._awaited and self._awaited.device}
        if thorough:
            state["rooms"] = [views.describe_room(live) for live in lobby.rooms]
            state["game"] = {"title": lobby.game.title, "assets": lobby.asset_versions}
            crash = self._inspector.crashes.last
            state["crash"] = crash and {"room": crash.live.id, "errors": crash.errors}
        calls = []
        if self._probe is not None and self._mirror is not None:
            probe, player = self._probe, self._mirror.player
            room, tracer = probe.live.room, probe.tracer
            state["watching"] = {"room": probe.live.id, "seat": player.id}
            state["fingers"] = views.describe_fingers(player)
            state["controls"] = {
                "frozen": room.frozen,
                "latency": probe.latency(player.id),
                "maxLatency": MAX_LATENCY_MS,
                "frameEvents": tracer.frame_events,
            }
            fresh, self._calls_sent = tracer.since(self._calls_sent), tracer.count
            if thorough:
                self._owners = views.find_events(room.engine)
                state["clock"] = {"frame": room.engine.frame_count, "paused": room.engine.paused}
                state["subscribers"] = views.describe_subscribers(self._owners, tracer)
                state["retired"] = self._inspector.crashes.retired(room)
            elif any(call.event not in self._owners for call in fresh):
                self._owners |= views.find_events(room.engine)
            calls = [views.describe_call(call, self._owners) for call in fresh]

        news = {key: part for key, part in state.items() if self._told.get(key, ...) != part}
        self._told |= news
        notices, self._notices = self._notices, []
        return news | {key: part for key, part in (("calls", calls), ("notices", notices)) if part}

    def frame(self) -> bytes | None:
        return self._mirror.frame() if self._mirror else None

    def _note_seated(self, seat: Seat) -> None:
        self._notice_loss()
        if (awaited := self._awaited) is not None and Tab.of(seat) == awaited.tab:
            self._watch(seat.live.id, seat.number)
            self._chosen, self._awaited = awaited.chosen, None
            if self._probe is not None:
                self._probe.adopt(awaited.settings)
        elif self._probe is not None:
            self._probe.greet(seat)

    def _notice_loss(self) -> None:
        probe, seat = self._probe, self._seat
        if probe is None or seat is None or not seat.vacated:
            return
        device = name_device(seat.agent)
        self._awaited = _Awaited(Tab.of(seat), device, probe.settings, self._chosen)
        self._chosen = False
        self._watch(0, 0)

    def _follow(self) -> None:
        self._notice_loss()
        watched = self._seat
        if watched is not None and (self._chosen or watched.outlet is not None):
            return
        seats = [seat for live in self._inspector.lobby.rooms for seat in live.seats.values()]
        best = max(
            seats, key=lambda s: (s.outlet is not None, not s.display, s.live.id), default=None
        )
        if watched is None and self._awaited is not None:
            if best is None or self._awaited.others_since is None:
                self._awaited.others_since = monotonic() if best else None
                return
            if monotonic() - self._awaited.others_since < PATIENCE_SECONDS:
                return
        if best is not None and (watched is None or best.outlet is not None):
            self._watch(best.live.id, best.number)

    def _watch(self, room: int, seat: int) -> None:
        live = next((live for live in self._inspector.lobby.rooms if live.id == room), None)
        player = live.room.players.get(seat) if live else None
        before = self._probe
        self._probe = self._inspector.attach(live) if live and player else None
        self._mirror = Mirror(player) if player else None
        self._seat = live.seats.get(seat) if live and player else None
        if before is not None:
            self._inspector.detach(before)
        # The page starts afresh with each player, so it is told everything again.
        kept = ("rooms", "game", "crash")
        self._told = {key: part for key, part in self._told.items() if key in kept}
        if self._probe is not before:
            self._calls_sent, self._owners = 0, {}
