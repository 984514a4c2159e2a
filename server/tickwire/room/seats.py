"""A seat's life: joined, dropped, resumed, left."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

from tickwire.engine import Engine
from tickwire.player import Player
from tickwire.protocol.driver import ROOM, Hangup, Join, Output, Vacated
from tickwire.protocol.server import Goodbye
from tickwire.room.link import Link

if TYPE_CHECKING:
    from tickwire.game import Game

_KICKED = "You were removed from the game."
_LONGEST_REASON = 500


class Seats:
    """A room's players, and the links of those who are connected."""

    def __init__(self, game: Game, engine: Engine, outbox: list[Output]) -> None:
        self.players: dict[int, Player] = {}
        self.links: dict[int, Link] = {}
        self.absence: dict[int, float] = {}
        """How long each dropped seat has been waiting."""
        self.watched = True
        """Whether any page is connected and visible."""
        self.opened = False
        self.kicked: dict[int, Goodbye] = {}
        """The seats that the game has freed, and whose leaving is yet to be announced."""
        self._game = game
        self._engine = engine
        self._outbox = outbox

    def join(self, seat: int, join: Join) -> None:
        engine = self._engine
        taken = {p.index for p in self.players.values() if p.is_display == join.display}
        index = next(n for n in count() if n not in taken)
        player = self.players[seat] = Player(engine, seat, index, join)
        self.links[seat] = Link(player)
        self._reseat()
        with engine._acting(player):
            if not self.opened:
                self.opened = True
                engine._opened_at, engine._folder = join.unix_time, self._game._folder
                engine._services.open(self._game._vendors, sandbox=join.sandbox)
                with engine.scene_manager._startup.together():
                    self._game.setup(engine)
                engine.system_init()
            self.check_attendance()
            (engine.on_display_joined if join.display else engine.on_player_joined).call(player)
        self.check_presence(player)

    def resume(self, seat: int, join: Join) -> None:
        # The old connection may be half open, with the server the last to know.
        self.drop(seat, replaced=True)
        engine, player = self._engine, self.players[seat]
        del self.absence[seat]
        self.links[seat] = Link(player)
        player._connected, player._hidden, player._screen = True, join.hidden, join.screen
        engine._refit()
        engine._services.resume(player)
        self.check_attendance()
        if not player.is_display:
            with engine._acting(player):
                engine.on_player_resumed.call(player)
        self.check_presence(player)

    def drop(self, seat: int, *, replaced: bool = False, leaving: bool = False) -> None:
        if self.links.pop(seat, None) is None:
            return
        engine, player = self._engine, self.players[seat]
        player._connected = False
        player._flashes.clear()
        engine._audience += 1
        self.absence[seat] = 0.0
        engine._release(player)
        engine._mouse.cross(player, False)
        for pad in list(player.input._gamepads):
            engine._pads.disconnect(player, pad)
        engine._dispatch.flush()
        if not player.is_display and not leaving:
            with engine._acting(player):
                engine.on_player_dropped.call(player)
        if not replaced and not leaving:
            self.check_presence(player)
        if not replaced:
            self.check_attendance()

    def kick(self, player: Player, reason: str) -> None:
        """Unseat a player now. `finish_kicks` does the rest, once no handler is running."""
        if self.players.get(player.id) is player and player.id not in self.kicked:
            text = reason[:_LONGEST_REASON].encode(errors="replace").decode()
            self.kicked[player.id] = Goodbye("kicked", text or _KICKED)
            player.release_input()
            self._reseat()

    def finish_kicks(self) -> None:
        while self.kicked:
            seat, goodbye = next(iter(self.kicked.items()))
            self._outbox.append(Hangup(seat, goodbye))
            self.leave(seat)

    def leave(self, seat: int) -> None:
        """Free a seat. The last one to go shuts the engine down, while it can still save."""
        self.drop(seat, leaving=True)
        engine, player = self._engine, self.players.pop(seat)
        del self.absence[seat]
        self.kicked.pop(seat, None)
        self._reseat()
        with engine._acting(player):
            (engine.on_display_left if player.is_display else engine.on_player_left).call(player)
            if not self.players:
                engine.system_shutdown()
        layers, player._layers = player._layers, ()
        engine._restack(*layers)
        for layer in layers:
            if not engine.is_scene_running(layer):
                layer.destroy()
        self.collect(ROOM, seat)
        engine._services.forget(player)
        self._outbox.append(Vacated(seat))

    def collect(self, *seats: int) -> None:
        """Put what the game has asked of the driver, and saved for these seats, in the outbox."""
        requests, saves = self._engine._channels.requests, self._engine._services.saves
        if requests:
            self._outbox += requests
            requests.clear()
        for seat in seats:
            self._outbox += saves.take(seat)

    def check_presence(self, player: Player) -> None:
        """Tell the game if a player has gone away, or come back."""
        engine, link = self._engine, self.links.get(player.id)
        away = link is None or link.behind or player._hidden
        if away != player._away and player.id not in self.kicked:
            player._away = away
            if not player.is_display:
                with engine._acting(player):
                    (engine.on_player_away if away else engine.on_player_back).call(player)

    def check_attendance(self) -> None:
        """Pause the room while nobody is looking."""
        self.watched = any(not link.player._hidden for link in self.links.values())
        self._engine._set_paused("away", not self.watched and not self._game.run_unattended)

    def _reseat(self) -> None:
        seated = (player for seat, player in self.players.items() if seat not in self.kicked)
        self._engine._set_seated(tuple(seated))
