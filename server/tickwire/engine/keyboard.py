"""Routes keys and characters. Whoever takes a key's press also gets its release."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tickwire.engine.dispatch import Origin
from tickwire.scene import InputSystem

if TYPE_CHECKING:
    from tickwire.engine.core import Engine
    from tickwire.player import Player


class _Route(NamedTuple):
    origin: Origin
    widgets: InputSystem | None
    gameplay: bool


class KeyRouter:
    """Tracks each player's held keys."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._dispatch = engine._dispatch
        self._held: dict[tuple[Player, int], _Route] = {}

    def down(self, player: Player, key: int, repeat: bool, mods: int) -> None:
        player.input._mods = mods
        route = self._held.get((player, key))
        if route is None:
            route = self._held[player, key] = self._route(player, key)
            player.input._keys.add(key)
            player.input._mark("key down", key)
        else:
            repeat = True
        if route.widgets is not None:
            self._dispatch.run(route.origin, route.widgets._key, player, key, True, mods)
        if route.gameplay:
            self._dispatch.tell(route.origin, self._engine.on_key_down, key, repeat, mods)

    def up(self, player: Player, key: int, mods: int, *, cancel: bool = False) -> None:
        player.input._mods = mods
        route = self._held.pop((player, key), None)
        if route is None:
            return
        player.input._keys.discard(key)
        player.input._mark("key up", key)
        if route.widgets is not None and cancel:
            self._dispatch.run(route.origin, route.widgets._cancel_key, player, key)
        elif route.widgets is not None:
            self._dispatch.run(route.origin, route.widgets._key, player, key, False, mods)
        if route.gameplay:
            self._dispatch.tell_release(route.origin, self._engine.on_key_up, key, False, mods)

    def char(self, player: Player, codepoint: int) -> None:
        if 0xD800 <= codepoint <= 0xDFFF:  # Half of a surrogate pair is not a character.
            return
        route = self._route(player, None)
        if route.widgets is not None:
            self._dispatch.run(route.origin, route.widgets._char, player, codepoint)
        if route.gameplay:
            self._dispatch.tell(route.origin, self._engine.on_char_input, codepoint)

    def cancel_all(self, player: Player) -> None:
        for key in sorted(player.input._keys):
            self.up(player, key, 0, cancel=True)
        player.input._mods = 0

    def _route(self, player: Player, key: int | None) -> _Route:
        for system in player._input_systems():
            if system._wants_key(player, key):
                shared = not self._engine.ignore_events_handled_by_ui
                return _Route(Origin(player, taken_by_ui=True), system, shared)
        return _Route(Origin(player), None, True)
