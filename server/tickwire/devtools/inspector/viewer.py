"""One open inspector page: what it has chosen to watch, and what it has been told."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tickwire.devtools.inspector import views
from tickwire.devtools.inspector.inspector import Inspector
from tickwire.devtools.inspector.mirror import Mirror
from tickwire.devtools.inspector.probe import Probe
from tickwire.protocol.driver import Control

# A longer delay would reach the link's window, and cut the frame rate as well.
MAX_LATENCY_MS = 350


class Order(Struct, forbid_unknown_fields=True):
    """A message from the page. All but `watch` are about the watched seat."""

    action: Literal[
        "watch", "freeze", "thaw", "advance", "cancel", "latency", "frame_events", "save"
    ]
    room: int = 0
    seat: int = 0
    pointer: Annotated[int, Meta(ge=0, le=2**31)] | None = None
    milliseconds: Annotated[int, Meta(ge=0, le=MAX_LATENCY_MS)] = 0
    on: bool = False


class Viewer:
    """Until a player is chosen or acted on, it moves from one that drops to one that is live."""

    def __init__(self, inspector: Inspector) -> None:
        self._inspector = inspector
        self._probe: Probe | None = None
        self._mirror: Mirror | None = None
        self._chosen = False
        self._calls_sent = 0
        self._owners: views.Owners = {}
        self._told: views.Data = {}
        self._notices: list[str] = []

    def close(self) -> None:
        self._watch(0, 0)

    def obey(self, order: Order) -> None:
        if order.action == "watch":
            self._watch(order.room, order.seat)
            self._chosen = True
            return
        if self._probe is None or self._mirror is None:
            return
        probe, seat = self._probe, self._mirror.player.id
        self._chosen = True
        match order.action:
            case "latency":
                probe.set_latency(seat, order.milliseconds)
            case "frame_events":
                probe.tracer.frame_events = order.on
            case "save":
                self._notices.append(self._inspector.save_recording(probe.live))
            case action:
                probe.live.receive(seat, Control(action, order.pointer))

    def news(self, *, thorough: bool) -> views.Data:
        """The parts of the state that have changed. The slower ones only if `thorough`."""
        self._follow()
        lobby = self._inspector.lobby
        state: views.Data = {"watching": None}
        if thorough:
            state["rooms"] = [views.describe_room(live) for live in lobby.rooms]
            state["game"] = {"title": lobby.game.title, "assets": lobby.asset_versions}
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
                state["retired"] = list(self._inspector.retired.get(room, ()))
            elif any(call.event not in self._owners for call in fresh):
                self._owners |= views.find_events(room.engine)
            calls = [views.describe_call(call, self._owners) for call in fresh]

        news = {key: part for key, part in state.items() if self._told.get(key, ...) != part}
        self._told |= news
        notices, self._notices = self._notices, []
        return news | {key: part for key, part in (("calls", calls), ("notices", notices)) if part}

    def frame(self) -> bytes | None:
        return self._mirror.frame() if self._mirror else None

    def _follow(self) -> None:
        probe, mirror = self._probe, self._mirror
        seated = probe is not None and mirror is not None and mirror.player.id in probe.live.seats
        if seated and mirror is not None and (self._chosen or mirror.player.connected):
            return
        self._chosen = False
        seats = [seat for live in self._inspector.lobby.rooms for seat in live.seats.values()]
        best = max(
            seats, key=lambda s: (s.outlet is not None, not s.display, s.live.id), default=None
        )
        if best is None:
            if probe is not None:
                self._watch(0, 0)
        elif not seated or best.outlet is not None:
            self._watch(best.live.id, best.number)

    def _watch(self, room: int, seat: int) -> None:
        live = next((live for live in self._inspector.lobby.rooms if live.id == room), None)
        player = live.room.players.get(seat) if live else None
        before = self._probe
        self._probe = self._inspector.attach(live) if live and player else None
        self._mirror = Mirror(player) if player else None
        if before is not None:
            self._inspector.detach(before)
        # The page starts afresh with each player, so it is told everything again.
        self._told = {key: part for key, part in self._told.items() if key in ("rooms", "game")}
        if self._probe is not before:
            self._calls_sent, self._owners = 0, {}
