"""The room that both fixtures run: one with a wire, which a test can slow, to each seat."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any

import msgspec

from tickwire.engine import Player
from tickwire.events.guard import FAILURES
from tickwire.game import Game
from tickwire.protocol import client, server
from tickwire.protocol.driver import Drop, Hangup, Join, Leave, Output, RoomMessage, Send
from tickwire.replay import RecordingRoom
from tickwire.testing.sight import Sight

# Sixtieths of a second do not add up exactly.
_ROUNDING = 1e-9
_PRESSES = (client.TouchStart, client.MouseDown, client.KeyDown)

_decoder: msgspec.msgpack.Decoder[server.ServerMessage] = msgspec.msgpack.Decoder(
    server.ServerMessage
)


@dataclass
class Wire:
    """What has passed between a room and one seat's page, and what is on its way."""

    player: Player = field(init=False, repr=False)
    latency: float = 0.0
    jitter: float = 0.0
    bandwidth: float = 0.0
    """Bits a second toward the page, or 0 for no limit."""
    busy_until: float = 0.0
    seen: int = 0
    """The time of the last frame that this wire gave to the page."""
    sight: Sight | None = None
    """Where that frame had everything. It is noted only while frames arrive late."""
    stalled: bool = False
    by_hand: bool = False
    """Whether a person is making the input, which then waits for a step, so as to race no test."""
    cues: list[server.Cue] = field(default_factory=list)
    last_cue: int = 0
    connected: bool = False
    seq: int = 0
    """The last input that the page put on this wire."""
    frame: int = 0
    """The last frame that this wire gave to the page."""
    acknowledged: int = 0
    inbound: deque[tuple[float, RoomMessage]] = field(default_factory=deque)
    outbound: deque[tuple[float, Send, Sight | None]] = field(default_factory=deque)

    @property
    def slow(self) -> bool:
        return bool(self.latency or self.jitter or self.bandwidth)

    def slow_down(self, latency: float, jitter: float, bandwidth: float) -> None:
        if not self.slow and not self.outbound:
            self.sight = Sight(self.player)
        self.latency, self.jitter, self.bandwidth = latency, jitter, bandwidth

    def reset(self, *, connected: bool) -> None:
        self.connected = connected
        self.seq = self.frame = self.acknowledged = 0
        self.inbound.clear()
        self.outbound.clear()


class WiredRoom(RecordingRoom):
    """Delays messages by game time, so that lag is exact, and the same with or without a browser.

    It also gives the heartbeats that a page would, were its clock moved along with the room's.
    """

    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(game, **options)
        self.wires: defaultdict[int, Wire] = defaultdict(Wire)
        self.crash: BaseException | None = None
        """What escaped from the room, such as an error in `setup`."""
        self.heartbeats = True
        self._chance = Random(0)

    def receive(self, seat: int, message: RoomMessage) -> None:
        wire = self.wires[seat]
        if isinstance(message, client.Ack | client.Input):
            due = self._due(wire)
            if isinstance(message, client.Ack):
                wire.acknowledged = message.frame
            else:
                wire.seq = max(wire.seq, message.seq)
                # With no lag a test acts on the present, even if it has only just changed that.
                if self.heartbeats and message.seq:
                    seen = wire.seen if wire.slow else None
                    message = msgspec.structs.replace(message, seen=seen)
            if due > self.time or wire.inbound or wire.by_hand:
                wire.inbound.append((due, message))
                return
        elif isinstance(message, Join | Drop | Leave):
            self._deliver(seat, self.time)
            wire.reset(connected=isinstance(message, Join))
        with self._noting_crash():
            super().receive(seat, message)
        if isinstance(message, Join) and seat in self.players:
            wire.player = self.players[seat]

    def step(self, dt: float) -> None:
        with self._noting_crash():
            for seat, wire in self.wires.items():
                self._deliver(seat, self.time + dt, one_press=wire.by_hand)
                if self.heartbeats and not wire.stalled and self._going_quiet(seat, dt):
                    super().receive(seat, client.Ack(0))
            super().step(dt)

    def drain(self) -> list[Output]:
        outputs: list[Output] = []
        with self._noting_crash():
            drained = super().drain()
        for output in drained:
            wire = self.wires[output.seat]
            if isinstance(output, Send):
                due = self._due(wire) + self._carry(wire, output)
                late = wire.slow or wire.outbound
                wire.outbound.append((due, output, Sight(wire.player) if late else None))
                outputs += self._arrivals(wire)
            else:
                outputs.append(output)
                if isinstance(output, Hangup):
                    wire.reset(connected=False)
        for wire in self.wires.values():
            outputs += self._arrivals(wire)
        return outputs

    def stall(self, seat: int) -> None:
        """Stop a seat's heartbeats. Its silence counts from now."""
        if not self.wires[seat].stalled:
            self.wires[seat].stalled = True
            super().receive(seat, client.Ack(0))

    def end_hand_play(self) -> None:
        """Take input as it comes again, starting with what a person made since the last step."""
        for seat, wire in self.wires.items():
            if wire.by_hand:
                wire.by_hand = False
                self._deliver(seat, self.time)

    def _deliver(self, seat: int, time: float, *, one_press: bool = False) -> None:
        """Give the room what is due by then. `one_press` leaves even a quick tap a frame down."""
        inbound = self.wires[seat].inbound
        while inbound and inbound[0][0] <= time + _ROUNDING:
            message = inbound.popleft()[1]
            with self._noting_crash():
                super().receive(seat, message)
            if one_press and isinstance(message, _PRESSES):
                return

    def _going_quiet(self, seat: int, dt: float) -> bool:
        silence = self.silence(seat)
        return silence is not None and silence + dt >= self.limits.silence_seconds / 2

    def _due(self, wire: Wire) -> float:
        # A connection opens with no lag, since no time passes while a test waits for it.
        if not wire.acknowledged:
            return self.time
        return self.time + (wire.latency + self._chance.uniform(0, wire.jitter)) / 2

    def _carry(self, wire: Wire, send: Send) -> float:
        """The seconds until a frame's last byte has left, behind those before it."""
        if not wire.bandwidth or not wire.acknowledged:
            return 0.0
        wire.busy_until = max(self.time, wire.busy_until) + 8 * len(send.data) / wire.bandwidth
        return wire.busy_until - self.time

    def _arrivals(self, wire: Wire) -> Iterator[Send]:
        while wire.outbound and wire.outbound[0][0] <= self.time + _ROUNDING:
            _, send, wire.sight = wire.outbound.popleft()
            if isinstance(frame := _decoder.decode(send.data), server.Frame):
                for cue in frame.cues:
                    # A numbered cue may come again after a drop; one numbered 0 never does.
                    if not 0 < cue.number <= wire.last_cue:
                        wire.cues.append(cue)
                        wire.last_cue = max(wire.last_cue, cue.number)
                wire.frame, wire.seen = frame.number, frame.time
            yield send

    @contextmanager
    def _noting_crash(self) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            self.crash = self.crash or error
            raise
