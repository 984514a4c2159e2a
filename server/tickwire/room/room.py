"""The room: messages in, time in, outputs out."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVarTuple

from tickwire.engine import Engine, Player, RoomInfo
from tickwire.engine.clock import add_up
from tickwire.errors import headline
from tickwire.events import Failure
from tickwire.limits import Limits
from tickwire.model import PlayerCore
from tickwire.model.history import MOST_REWIND_MS
from tickwire.protocol import client
from tickwire.protocol.driver import (
    ROOM,
    Answer,
    BoardsChanged,
    Control,
    Drop,
    Hangup,
    Join,
    Leave,
    Output,
    RoomMessage,
    Send,
    SettingsChanged,
    Slow,
)
from tickwire.protocol.server import Goodbye, Problem, encode
from tickwire.room.broadcast import Broadcast
from tickwire.room.gate import Sender, admit
from tickwire.room.link import Link
from tickwire.room.seats import Seats
from tickwire.room.sleep import Sleep, plan_sleep

if TYPE_CHECKING:
    from tickwire.game import Game

Args = TypeVarTuple("Args")

# A longer step means that the server stalled, which is not the client's silence.
_LONGEST_SILENT_STEP = 0.1
_SILENCES_BEFORE_HANGUP = 3
_ROUNDING = 1e-9
_OLD_PAGE = Goodbye(
    "version", "This copy of the page is too old for the game. Its owner must export it again."
)


class Room:
    """One running copy of a game. The same calls with the same seed give the same outputs.

    The first `Join` runs `setup`, and raises whatever that does. When the last seat is vacated,
    the engine shuts down and the room is `closed`.
    """

    def __init__(
        self,
        game: Game,
        *,
        seed: int | None = None,
        code: str = "",
        join_link: str = "",
        display_link: str = "",
        development: bool = False,
        limits: Limits | None = None,
    ) -> None:
        self.game = game
        self.limits = limits or Limits()
        self.time = 0.0
        self.frozen = False
        """Whether the inspector has stopped the frames. Input and connections go on."""
        max_players = min(game.max_players, self.limits.players_per_room)
        self.engine = Engine(
            canvas=game.canvas,
            scaling=game.scaling,
            seed=seed,
            assets=game.__core__.assets,
            development=development,
            limits=self.limits,
            room=RoomInfo(max_players, code, join_link, display_link),
            display_canvas=game.display_canvas,
        )
        self._core = self.engine.__core__
        self._outbox: list[Output] = []
        self._interval = 1 / game.send_rate if game.send_rate else 0.0
        self._stepped = self._slept_paused = False
        self._seats = Seats(game, self.engine, self._outbox)
        self._broadcast = Broadcast(self._core, self._seats.links, self._outbox)
        saves, requests = self._core.services.saves, self._core.context.channels.requests
        self._for_the_driver = saves.written, saves.boards.outputs, requests
        self._answers = self._core.services.background.answers
        self._problem = b""
        self._failed_before = False
        self._in_call = False
        self._core.roster.kick = self._kick
        if development:
            self._core.guard.listeners.append(self._show_failure)
            self._core.advice.show = self._show

    @property
    def players(self) -> dict[int, Player]:
        """Every seat's player, displays too."""
        return {seat: player.handle for seat, player in self._seats.players.items()}

    @property
    def closed(self) -> bool:
        return self._core.shut_down

    @property
    def idle(self) -> bool:
        """Whether steps only count down the kept seats, so that a rare, long one will do."""
        return not self._seats.links and not self.game.run_unattended

    @property
    def outputs_waiting(self) -> tuple[Output, ...]:
        """What is already known of the next `drain`."""
        return tuple(self._outbox)

    def has_space(self, *, display: bool = False) -> bool:
        """Whether a new seat may join. Displays count only toward the server's own limit."""
        engine = self.engine
        if self.closed or engine.room.locked:
            return False
        if len(self._seats.players) >= self.limits.players_per_room:
            return False
        return display or len(engine.players) < engine.room.max_players

    def silence(self, seat: int) -> float | None:
        """How long a seat's connection has said nothing, or None if it has no connection."""
        return link.silence if (link := self._seats.links.get(seat)) else None

    def is_present(self, seat: int) -> bool:
        """Whether a seat is connected, and its player is not away."""
        link = self._seats.links.get(seat)
        return link is not None and not link.player.away

    def frees_seat_within(self, seconds: float) -> bool:
        """Whether a dropped seat will expire in a step of this length."""
        waited = max(self._seats.absence.values(), default=-math.inf)
        return waited + seconds >= self.limits.seat_seconds

    def receive(self, seat: int, message: RoomMessage) -> None:
        """Act on a message at once. One for an unknown or dropped seat is ignored."""
        link = self._seats.links.get(seat)
        if type(message) is client.Ack and link is not None and not link.player.away:
            link.silence = 0.0
            link.confirm(message.frame, message.gap)
        else:
            self._core.context.stir()
            self._call(self._receive, seat, message)

    def step(self, dt: float) -> None:
        """Let `dt` seconds pass, and run one frame unless the room is idle."""
        for answer in self._core.services.arrivals() if self._answers else ():
            self.receive(self.engine.current_player.id, answer)
        self._call(self._step, dt)

    def drain(self) -> list[Output]:
        """Everything that the driver must now do, in order."""
        seats, outbox = self._seats, self._outbox
        if any(self._for_the_driver):
            self._core.services.saves.written.clear()
            seats.collect(ROOM, *seats.players)
        if seats.links and (not self._interval or self._frame_is_due()):
            for seat in self._broadcast.send(self.time):
                self._hang_up(seat, _OLD_PAGE)
        outputs = outbox.copy()
        outbox.clear()
        return outputs

    def may_sleep(self) -> Sleep | None:
        """After a step and its drain: for how long more steps would change only the clocks.

        A driver may then put those steps off, and must `skip` them before any other call.
        """
        if self.frozen or self.idle or self._outbox:
            return None
        self._slept_paused = self._core.pause.paused
        return plan_sleep(self._core, self._seats, self.time)

    def skip(self, steps: int, dt: float) -> None:
        """Make up for steps that `may_sleep` let the driver put off, with exactly their result."""
        if steps < 1:
            return
        self._core.clock.room_time = self.time = add_up(self.time, dt, steps)
        for link in self._seats.links.values():
            link.silence = add_up(link.silence, min(dt, _LONGEST_SILENT_STEP), steps)
        for seat, waited in self._seats.absence.items():
            self._seats.absence[seat] = add_up(waited, dt, steps)
        self._core.skip(steps, dt, paused=self._slept_paused)

    def close(self) -> None:
        """Shut the engine down. Drain once more for the last saves."""
        if self._seats.opened:
            self._call(self.engine.system_shutdown)
        self._core.shut_down = True
        self._seats.links.clear()
        self._seats.absence.clear()

    def _frame_is_due(self) -> bool:
        """Only the drain that follows a step can be too early. One after input never is."""
        stepped, self._stepped = self._stepped, False
        return not stepped or self.time - self._broadcast.now >= self._interval - _ROUNDING

    def _call(self, action: Callable[[*Args], object], *args: *Args) -> None:
        """Run something that may run handlers, and then see off the players that they kicked."""
        self._in_call = True
        try:
            action(*args)
            if self._seats.kicked:
                self._seats.finish_kicks()
        finally:
            self._in_call = False

    def _kick(self, player: PlayerCore, reason: str) -> None:
        if self._in_call:
            self._seats.kick(player, reason)
        else:
            self._call(self._seats.kick, player, reason)

    def _receive(self, seat: int, message: RoomMessage) -> None:
        seats = self._seats
        link = seats.links.get(seat)
        if isinstance(message, (client.Ack, client.Input)):
            if link is not None:
                link.silence = 0.0
                if isinstance(message, client.Ack):
                    link.confirm(message.frame, message.gap)
                    seats.check_presence(link.player)
                else:
                    self._take_input(link, message)
            return
        if self.closed:
            return
        if isinstance(message, Join):
            problem = self._problem
            (seats.resume if seat in seats.players else seats.join)(seat, message)
            # A handler that hung may have cost the page its link, and with it the news.
            if problem:
                self._outbox.append(Send(seat, problem))
        elif seat == ROOM and isinstance(message, (SettingsChanged, BoardsChanged)):
            self._catch_up(message)
        elif isinstance(message, Slow):
            self._core.clock.slowed_to = message.longest_frame
        elif seat in seats.players:
            self._obey(seats.players[seat], message)
        self._core.stack.settle()

    def _step(self, dt: float) -> None:
        self.time += dt
        self._stepped = True
        seats, quiet = self._seats, dt if dt < _LONGEST_SILENT_STEP else _LONGEST_SILENT_STEP
        limit = self.limits.silence_seconds
        for link in [*seats.links.values()]:
            before = link.silence
            link.silence = before + quiet
            if link.silence >= limit:
                self._notice_silence(link, fresh=before < limit)
        if seats.absence:
            self._expire_seats(dt)
        self._core.clock.room_time = self.time
        if self.frozen:
            self._core.stack.settle()  # What pages animate by themselves must learn of it.
        elif (
            (seats.links or self.game.run_unattended) and seats.opened and not self._core.shut_down
        ):
            self._core.frame(dt, seats.watched)

    def _catch_up(self, message: SettingsChanged | BoardsChanged) -> None:
        """Take what other rooms have stored for the whole game."""
        saves = self._core.services.saves
        match message:
            case SettingsChanged(changes):
                for key in saves.settings[ROOM].merge(changes):
                    self.engine.on_game_setting_changed.call(key)
            case BoardsChanged(boards):
                for news in boards:
                    saves.boards.hear(news)

    def _take_input(self, link: Link, message: client.Input) -> None:
        if 0 < message.seq <= link.input:
            return
        link.input = message.seq or link.input
        if message.seen is not None:
            link.player.seen = max(message.seen, int(self.time * 1000) - MOST_REWIND_MS)
        try:
            admit(Sender(link.player, link, self._core.routers, self._seats), message)
        except client.ProtocolError as error:
            self._hang_up(link.player.id, Goodbye("malformed", str(error)))
        finally:
            link.player.seen = None

    def _obey(self, player: PlayerCore, message: RoomMessage) -> None:
        engine = self.engine
        match message:
            case Drop():
                self._seats.drop(player.id)
            case Leave():
                self._seats.leave(player.id)
            case Answer():
                with self._core.roster.acting(player):
                    self._core.context.channels.receive(player, message)
            case SettingsChanged(changes):
                with self._core.roster.acting(player):
                    for key in self._core.services.saves.settings[player.id].merge(changes):
                        engine.on_setting_changed.call(key)
            case Control("cancel", pointer):
                with self._core.roster.acting(player):
                    engine.system_touch_cancel(pointer)
            case Control("advance"):
                engine.system_draw(engine.update_time)
            case Control(action):
                self.frozen = action == "freeze"
            case client.Hello():
                self._hang_up(player.id, Goodbye("malformed", "A connection says hello once."))

    def _notice_silence(self, link: Link, *, fresh: bool) -> None:
        if fresh:
            link.fall_behind()
            link.player.release_input()
            self._seats.check_presence(link.player)
        elif link.silence >= self.limits.silence_seconds * _SILENCES_BEFORE_HANGUP:
            self._hang_up(link.player.id, Goodbye("silent", "The link went quiet.", "reconnect"))

    def _expire_seats(self, dt: float) -> None:
        absence = self._seats.absence
        for seat in list(absence):
            absence[seat] += dt
            if absence[seat] >= self.limits.seat_seconds:
                self._seats.leave(seat)

    def _hang_up(self, seat: int, goodbye: Goodbye) -> None:
        self._seats.drop(seat)
        self._outbox.append(Hangup(seat, goodbye))

    def _show_failure(self, failure: Failure) -> None:
        title = f"{failure.tag!r} failed in {failure.event} and was retired"
        self._show(f"{title}: {headline(failure.error)}", failure.where, failure.trace)
        self._failed_before = True

    def _show(self, title: str, where: str, trace: str) -> None:
        # What goes wrong after a handler is retired is often only a result of that.
        if not self._failed_before:
            self._problem = encode(Problem(title, where, trace))
        self._outbox += [Send(seat, self._problem) for seat in self._seats.links]
