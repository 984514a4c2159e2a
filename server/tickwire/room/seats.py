"""A seat's life: joined, dropped, resumed, left."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

from tickwire.engine import Engine
from tickwire.player import Player
from tickwire.protocol.driver import Join, Output, Save, Vacated
from tickwire.room.link import Link

if TYPE_CHECKING:
    from tickwire.game import Game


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
        self._game = game
        self._engine = engine
        self._outbox = outbox

    def join(self, seat: int, join: Join) -> None:
        engine = self._engine
        taken = {p.index for p in self.players.values() if p.is_display == join.display}
        index = next(n for n in count() if n not in taken)
        player = self.players[seat] = Player(engine, seat, index, join)
        self.links[seat] = Link(player)
        engine._set_seated(tuple(self.players.values()))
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
        if not replaced:
            self.check_attendance()

    def leave(self, seat: int) -> None:
        """Free a seat. The last one to go shuts the engine down, while it can still save."""
        self.drop(seat, leaving=True)
        engine, player = self._engine, self.players.pop(seat)
        del self.absence[seat]
        engine._set_seated(tuple(self.players.values()))
        with engine._acting(player):
            (engine.on_display_left if player.is_display else engine.on_player_left).call(player)
            if not self.players:
                engine.system_shutdown()
        layers, player._layers = player._layers, ()
        engine._restack(*layers)
        for layer in layers:
            if not engine.is_scene_running(layer):
                layer.destroy()
        engine._services.forget(player)
        self.collect(player)
        self._outbox.append(Vacated(seat))

    def collect(self, player: Player) -> None:
        """Put what the game asked of the driver into the outbox."""
        requests, settings = self._engine._channels.requests, player.settings
        if requests:
            self._outbox += requests
            requests.clear()
        if settings._unsaved:
            self._outbox.append(Save(player.id, settings._unsaved))
            settings._unsaved = {}

    def check_attendance(self) -> None:
        """Pause the room while nobody is looking."""
        self.watched = any(not link.player._hidden for link in self.links.values())
        self._engine._set_paused("away", not self.watched and not self._game.run_unattended)
