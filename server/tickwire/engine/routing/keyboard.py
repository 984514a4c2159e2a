"""Routes keys and characters. Whoever takes a key's press also gets its release."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tickwire.engine.dispatch import Origin
from tickwire.model import InputSystem, PlayerCore

if TYPE_CHECKING:
    from tickwire.engine.routing import Routers


class _Route(NamedTuple):
    origin: Origin
    widgets: InputSystem | None
    gameplay: bool


class KeyRouter:
    """Tracks each player's held keys."""

    def __init__(self, routers: Routers) -> None:
        self._routers = routers
        self._dispatch = routers.dispatch
        self._held: dict[tuple[PlayerCore, int], _Route] = {}

    def down(self, player: PlayerCore, key: int, repeat: bool, mods: int) -> None:
        player.held.mods = mods
        route = self._held.get((player, key))
        if route is None:
            route = self._held[player, key] = self._route(player, key)
            player.held.keys.add(key)
            player.held.mark("key down", key)
        else:
            repeat = True
        if route.widgets is not None:
            self._dispatch.run(route.origin, route.widgets.key, player, key, True, mods)
        if route.gameplay:
            self._dispatch.tell(route.origin, self._routers.events.on_key_down, key, repeat, mods)

    def up(self, player: PlayerCore, key: int, mods: int, *, cancel: bool = False) -> None:
        player.held.mods = mods
        route = self._held.pop((player, key), None)
        if route is None:
            return
        player.held.keys.discard(key)
        player.held.mark("key up", key)
        if route.widgets is not None and cancel:
            self._dispatch.run(route.origin, route.widgets.cancel_key, player, key)
        elif route.widgets is not None:
            self._dispatch.run(route.origin, route.widgets.key, player, key, False, mods)
        if route.gameplay:
            self._dispatch.tell_release(
                route.origin, self._routers.events.on_key_up, key, False, mods
            )

    def char(self, player: PlayerCore, codepoint: int) -> None:
        if 0xD800 <= codepoint <= 0xDFFF:  # Half of a surrogate pair is not a character.
            return
        route = self._route(player, None)
        if route.widgets is not None:
            self._dispatch.run(route.origin, route.widgets.char, player, codepoint)
        if route.gameplay:
            self._dispatch.tell(route.origin, self._routers.events.on_char_input, codepoint)

    def cancel_all(self, player: PlayerCore) -> None:
        for key in sorted(player.held.keys):
            self.up(player, key, 0, cancel=True)
        player.held.mods = 0

    def _route(self, player: PlayerCore, key: int | None) -> _Route:
        for system in player.input_systems():
            if system.wants_key(player, key):
                shared = not self._routers.ignore_events_handled_by_ui
                return _Route(Origin(player, taken_by_ui=True), system, shared)
        return _Route(Origin(player), None, True)
