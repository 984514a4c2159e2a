"""Each player's focused widget, and the keys that work it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tickwire.geometry import Vector2
from tickwire.input import Key, Modifier
from tickwire.model import PlayerCore
from tickwire.ui.control import Control, Gesture
from tickwire.ui.picking import face_to_canvas

if TYPE_CHECKING:
    from tickwire.ui.component import UIComponent
    from tickwire.ui.scrolling import Scroller
    from tickwire.ui.system import UISystem


class _Focused(NamedTuple):
    target: UIComponent
    by_pointer: bool
    was_disabled: bool


class _KeyHold(NamedTuple):
    """A key that is standing in for a pointer on the focused widget."""

    key: int
    gesture: Gesture


class Focus:
    """One scene's share of the focus. A player has it in one scene at most.

    A widget that a pointer focused takes no keys, unless it is for text. Otherwise the space bar
    would press Start again in every game that jumps with it.
    """

    def __init__(self, system: UISystem) -> None:
        self._system = system
        self._context = system.scene.context
        self._focused: dict[PlayerCore, _Focused] = {}
        self._key_holds: dict[PlayerCore, _KeyHold] = {}
        self._promised: dict[PlayerCore, UIComponent] = {}

    def of(self, player: PlayerCore) -> UIComponent | None:
        focused = self._focused.get(player)
        return focused.target if focused else None

    def give(self, player: PlayerCore, target: UIComponent, *, by_pointer: bool = False) -> None:
        self.leave_for(player, target)
        if self._system.offers(target, player):
            had_it = self.of(player) is target
            self._focused[player] = _Focused(target, by_pointer, target._disabled)
            self._system.doubt()
            if not by_pointer:
                self._system.scroll_views.reveal(target._node)
            if not had_it:
                target.on_get_focus.call()

    def leave_for(self, player: PlayerCore, target: UIComponent | None) -> None:
        """Take the player's focus from anything, in any scene, but `target`."""
        for system in self._system.peers(player.scenes()):
            if system.focus.of(player) is not target:
                system.focus.clear(player)

    def clear(self, player: PlayerCore) -> None:
        self.cancel_key(player)
        if focused := self._focused.pop(player, None):
            focused.target.on_lost_focus.call()

    def request(self, target: UIComponent, focused: bool) -> None:
        """Move the current player's focus as the game asks, and have their browser follow.

        In a scene that is not running yet, it moves when the scene starts. A widget that the
        player cannot see by then does not get it.
        """
        player = self._context.roster.current
        if self._system.scene not in self._context.stack.running:
            if focused:
                self._promised[player] = target
            elif self._promised.get(player) is target:
                del self._promised[player]
            return
        action = self._steer if focused else self._revoke
        self._context.dispatch.soon(player, None, partial(action, player, target))

    def review(self) -> None:
        """Take the focus from the widgets that have gone out of reach or been disabled."""
        for player, (target, _, was_disabled) in list(self._focused.items()):
            if not self._system.offers(target, player) or (target._disabled and not was_disabled):
                self._context.dispatch.soon(player, None, partial(self._revoke, player, target))
        promised, self._promised = self._promised, {}
        for player, target in promised.items():
            self._context.dispatch.soon(player, None, partial(self._steer, player, target))

    def forget(self, target: UIComponent) -> None:
        for player in [player for player in self._focused if self.of(player) is target]:
            with self._context.roster.acting(player):
                self.clear(player)

    # Keys

    def wants_key(self, player: PlayerCore, key: int | None) -> bool:
        if key == Key.TAB and any(map(is_tab_stop, self._system.targets.in_order())):
            return True
        if key is not None and self._scrolled_by(player, key):
            return True
        control = self._keyed_control(player)
        if control is None:
            return False
        if key is None:
            return control._takes_text
        return key == Key.ESCAPE or control._uses_key(key)

    def key_down(self, player: PlayerCore, key: int, mods: int, *, repeat: bool) -> None:
        control, target = self._keyed_control(player), self.of(player)
        if key == Key.TAB:
            self._tab(player, backward=bool(mods & Modifier.SHIFT))
        elif found := self._scrolled_by(player, key):
            scroller, distance = found
            scroller.jump(scroller.node.offset + distance)
        elif control is None or target is None:
            return
        elif key == Key.ESCAPE:
            self._revoke(player, target)
        elif (gesture := control._key_gesture(key)) is None:
            control._key(player, key, mods)
        elif not repeat and player not in self._key_holds:
            self._key_holds[player] = _KeyHold(key, gesture)
            gesture.begin(Vector2())

    def key_up(self, player: PlayerCore, key: int) -> None:
        held, target = self._key_holds.get(player), self.of(player)
        if held is None or held.key != key or target is None:
            return
        if self._keyed_control(player) is None:
            self.cancel_key(player)
            return
        del self._key_holds[player]
        held.gesture.end()
        if target._node.alive:
            middle = face_to_canvas(player, target._node, 0.5, 0.5)
            target._fire(target.on_click, player, middle)

    def cancel_key(self, player: PlayerCore, key: int | None = None) -> None:
        held = self._key_holds.get(player)
        if held is not None and key in (None, held.key):
            del self._key_holds[player]
            held.gesture.cancel()

    def char(self, player: PlayerCore, codepoint: int) -> None:
        control, target = self._keyed_control(player), self.of(player)
        if control is not None and target is not None:
            if chr(codepoint) == "\x1b":
                self._revoke(player, target)
            else:
                control._char(player, chr(codepoint))

    def _keyed_control(self, player: PlayerCore) -> Control | None:
        focused = self._focused.get(player)
        control = focused.target._control if focused else None
        if focused is None or control is None or not is_tab_stop(focused.target):
            return None
        listening = control._takes_text or not focused.by_pointer
        return control if listening and self._system.reaches(focused.target, player) else None

    def _scrolled_by(self, player: PlayerCore, key: int) -> tuple[Scroller, float] | None:
        """The scroll view around the focus that takes a key which the focused widget does not."""
        target, system = self.of(player), self._system
        found = system.scroll_views.for_key(target._node, key) if target else None
        if target is None or found is None or not system.reaches(target, player):
            return None
        control = self._keyed_control(player)
        return None if control is not None and control._uses_key(key) else found

    def _tab(self, player: PlayerCore, *, backward: bool) -> None:
        systems = self._system.peers(player.scenes())
        ring = [target for system in systems for target in system.targets.in_order()]
        if backward:
            ring.reverse()
        now = next(filter(None, (system.focus.of(player) for system in systems)), None)
        start = ring.index(now) + 1 if now else 0
        for target in ring[start:] + ring[:start]:
            if is_tab_stop(target) and target._system.reaches(target, player):
                target._system.focus._steer(player, target)
                return

    def _steer(self, player: PlayerCore, target: UIComponent) -> None:
        if self._system.offers(target, player):
            player.cue("ui.focus", [target._node.id, True])
            self.give(player, target)

    def _revoke(self, player: PlayerCore, target: UIComponent) -> None:
        if self.of(player) is target:
            player.cue("ui.focus", [target._node.id, False])
            self.clear(player)


def is_tab_stop(target: UIComponent) -> bool:
    control = target._control
    return control is not None and control._focusable and not control._disabled and target._present
