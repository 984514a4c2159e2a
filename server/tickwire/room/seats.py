"""A seat's life: joined, dropped, resumed, left."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tickwire.engine import Engine, Player
from tickwire.model import PlayerCore
from tickwire.protocol import VERSION
from tickwire.protocol.client import Screen
from tickwire.protocol.driver import ROOM, Hangup, Join, Output, Vacated
from tickwire.protocol.server import Goodbye
from tickwire.room.link import Link

if TYPE_CHECKING:
    from tickwire.game import Game

_KICKED = "You were removed from the game."
_LONGEST_REASON = 500
# A canvas that follows the screen grows with these, and so does whatever a game fills it with.
_LONGEST_SIDE, _MOST_ELONGATION = 8192, 10


class Seats:
    """A room's players, and the links of those who are connected."""

    def __init__(self, game: Game, engine: Engine, outbox: list[Output]) -> None:
        self.players: dict[int, PlayerCore] = {}
        self.links: dict[int, Link] = {}
        self.absence: dict[int, float] = {}
        """How long each dropped seat has been waiting."""
        self.watched = True
        """Whether any page is connected and visible."""
        self.opened = False
        self.kicked: dict[int, Goodbye] = {}
        """The seats that the game has freed, and whose leaving is yet to be announced."""
        self._joins_to_come = 0
        self._game = game
        self._engine, self._core = engine, engine.__core__
        self._outbox = outbox

    def join(self, seat: int, join: Join) -> None:
        engine, join = self._engine, replace(join, screen=_plausible(join.screen))
        taken = {p.handle.index for p in self.players.values() if p.is_display == join.display}
        index = next(n for n in count(join.index or 0) if n not in taken)
        player = self.players[seat] = Player(engine, seat, index, join).__core__
        self.links[seat] = Link(player)
        self._joins_to_come = (join.restored.seats if join.restored else self._joins_to_come) - 1
        self._reseat()
        with self._core.roster.acting(player):
            if not self.opened:
                self.opened = True
                self._core.clock.opened_at, self._core.folder = (
                    join.unix_time,
                    self._game.__core__.folder,
                )
                self._core.services.open(self._game.__core__.vendors, sandbox=join.sandbox)
                if join.restored is not None:
                    engine.room.restored, engine.room.locked = True, join.restored.locked
                    self._core.services.saves.room.merge(dict(join.restored.settings))
                with self._core.startup.together():
                    self._game.setup(engine)
                engine.system_init()
            self.check_attendance()
            (engine.on_display_joined if join.display else engine.on_player_joined).call(
                player.handle
            )
        self.check_presence(player)

    def resume(self, seat: int, join: Join) -> None:
        # The old connection may be half open, with the server the last to know.
        self.drop(seat, replaced=True)
        engine, player = self._engine, self.players[seat]
        del self.absence[seat]
        self.links[seat] = Link(player)
        player.connected, player.hidden, player.screen = True, join.hidden, _plausible(join.screen)
        player.version = join.version or VERSION
        self._core.canvas.refit()
        self._core.services.resume(player)
        self.check_attendance()
        if not player.is_display:
            with self._core.roster.acting(player):
                engine.on_player_resumed.call(player.handle)
        self.check_presence(player)

    def drop(self, seat: int, *, replaced: bool = False, leaving: bool = False) -> None:
        if self.links.pop(seat, None) is None:
            return
        engine, player = self._engine, self.players[seat]
        player.connected = False
        player.flashes.clear()
        self._core.roster.audience += 1
        self.absence[seat] = 0.0
        self._core.routers.release(player)
        self._core.routers.mouse.cross(player, False)
        for pad in list(player.held.gamepads):
            self._core.routers.pads.disconnect(player, pad)
        self._core.dispatch.flush()
        if not player.is_display and not leaving:
            with self._core.roster.acting(player):
                engine.on_player_dropped.call(player.handle)
        if not replaced and not leaving:
            self.check_presence(player)
        if not replaced:
            self.check_attendance()

    def kick(self, player: PlayerCore, reason: str) -> None:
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
        with self._core.roster.acting(player):
            (engine.on_display_left if player.is_display else engine.on_player_left).call(
                player.handle
            )
            if not self.players and self._joins_to_come <= 0:
                engine.system_shutdown()
        layers = player.handle.layers
        self._core.stack.set_private(player, ())
        for layer in layers:
            if not engine.is_scene_running(layer):
                layer.destroy()
        self.collect(ROOM, seat)
        self._core.services.forget(player)
        self._outbox.append(Vacated(seat))

    def collect(self, *seats: int) -> None:
        """Put what the game has asked of the driver, and saved for these seats, in the outbox."""
        requests, saves = self._core.context.channels.requests, self._core.services.saves
        if requests:
            self._outbox += requests
            requests.clear()
        for seat in seats:
            self._outbox += saves.take(seat)

    def resize(self, player: PlayerCore, screen: Screen) -> None:
        player.screen = _plausible(screen)
        self._core.canvas.refit()

    def set_hidden(self, player: PlayerCore, hidden: bool) -> None:
        player.hidden = hidden
        if hidden:
            player.release_input()
            self.check_presence(player)
        self.check_attendance()
        self.check_presence(player)

    def check_presence(self, player: PlayerCore) -> None:
        """Tell the game if a player has gone away, or come back."""
        engine, link = self._engine, self.links.get(player.id)
        away = link is None or link.behind or player.hidden
        if away != player.away and player.id not in self.kicked:
            player.away = away
            if not player.is_display:
                with self._core.roster.acting(player):
                    (engine.on_player_away if away else engine.on_player_back).call(player.handle)

    def check_attendance(self) -> None:
        """Pause the room while nobody is looking."""
        self.watched = any(not link.player.hidden for link in self.links.values())
        self._core.pause.set("away", not self.watched and not self._game.run_unattended)

    def _reseat(self) -> None:
        seated = (player for seat, player in self.players.items() if seat not in self.kicked)
        self._core.roster.seat(tuple(seated))


def _plausible(screen: Screen) -> Screen:
    """The nearest screen that is within the limits. A page stretches it to fit its own."""
    longer, shorter = max(screen.width, screen.height), min(screen.width, screen.height)
    if not shorter or longer <= min(_LONGEST_SIDE, shorter * _MOST_ELONGATION):
        return screen
    longest = min(longer, _LONGEST_SIDE)
    sides = (
        max(side * longest // longer, longest // _MOST_ELONGATION)
        for side in (screen.width, screen.height)
    )
    return Screen(next(sides), next(sides), screen.ratio, screen.insets)
