"""What the browser's own elements report: a focus, a field's text, a screen reader's click.

A client may name any entity, so each note works only on a widget that its player could touch.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from tickwire.input import Key
from tickwire.ui.focus import is_tab_stop

if TYPE_CHECKING:
    from tickwire.engine import Engine
    from tickwire.player import Player
    from tickwire.ui.component import UIComponent


def listen(engine: Engine) -> None:
    channels = engine._channels
    channels.on_note("ui.focus", tuple[int], partial(_deliver, _focus))
    channels.on_note("ui.blur", tuple[int], partial(_deliver, _blur))
    channels.on_note("ui.activate", tuple[int], partial(_deliver, _activate))
    channels.on_note("ui.edit", tuple[int, str], partial(_deliver, _edit))


def _deliver(action: Callable[..., object], player: Player, body: tuple[Any, ...]) -> None:
    entity, *rest = body
    for scene in player._scenes():
        owner = scene._entities.get(entity)
        target = owner.find_component(player.engine._ui_component) if owner else None
        if target is not None and not player.is_display:
            player.engine._dispatch.soon(player, None, partial(action, player, target, *rest))


def _focus(player: Player, target: UIComponent) -> bool:
    """Focus a widget, and return whether it has the focus after its handlers have run."""
    system = target._system
    if not (is_tab_stop(target) and system.reaches(target, player)):
        player._cue("ui.focus", [target.object.entity, False])
        return False
    system.focus.give(player, target)
    return system.focus.of(player) is target


def _blur(player: Player, target: UIComponent) -> None:
    if target._system.focus.of(player) is target:
        target._system.focus.clear(player)


def _activate(player: Player, target: UIComponent) -> None:
    """Do what the Enter key does."""
    if _focus(player, target):
        target._system.focus.key_down(player, Key.ENTER, 0, repeat=False)
        target._system.focus.key_up(player, Key.ENTER)


def _edit(player: Player, target: UIComponent, text: str) -> None:
    if _focus(player, target) and target._control is not None:
        target._control._fill(text)
