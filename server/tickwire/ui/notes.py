"""What the browser's own elements report: a focus, a field's text, a screen reader's click.

A client may name any entity, so each note works only on a widget that its player could touch.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta

from tickwire.input import Key
from tickwire.model import Channels, PlayerCore
from tickwire.ui.focus import is_tab_stop

if TYPE_CHECKING:
    from tickwire.ui.component import UIComponent

_Finite = Annotated[float, Meta(ge=-1e12, le=1e12)]


def listen(channels: Channels) -> None:
    channels.on_note("ui.focus", tuple[int], partial(_deliver, _focus), acts=True)
    channels.on_note("ui.blur", tuple[int], partial(_deliver, _blur), acts=False)
    channels.on_note("ui.activate", tuple[int], partial(_deliver, _activate), acts=True)
    channels.on_note("ui.edit", tuple[int, str], partial(_deliver, _edit), acts=True)
    channels.on_note("ui.scroll", tuple[int, _Finite], partial(_deliver, _scroll), acts=True)


def _deliver(action: Callable[..., object], player: PlayerCore, body: tuple[Any, ...]) -> None:
    entity, *rest = body
    for scene in player.scenes():
        owner = scene.nodes.get(entity)
        target = owner.find(player.context.classes["ui"]) if owner else None
        if target is not None:
            player.context.dispatch.soon(player, None, partial(action, player, target, *rest))


def _focus(player: PlayerCore, target: UIComponent) -> bool:
    """Focus a widget, and return whether it has the focus after its handlers have run."""
    system = target._system
    if not (is_tab_stop(target) and system.reaches(target, player)):
        player.cue("ui.focus", [target._node.id, False])
        return False
    system.focus.give(player, target)
    return system.focus.of(player) is target


def _blur(player: PlayerCore, target: UIComponent) -> None:
    if target._system.focus.of(player) is target:
        target._system.focus.clear(player)


def _activate(player: PlayerCore, target: UIComponent) -> None:
    """Do what the Enter key does."""
    if _focus(player, target):
        target._system.focus.key_down(player, Key.ENTER, 0, repeat=False)
        target._system.focus.key_up(player, Key.ENTER)


def _scroll(player: PlayerCore, target: UIComponent, value: float) -> None:
    if scroller := target._system.scroll_views.scrollers.get(target._node):
        scroller.refine(player, value)


def _edit(player: PlayerCore, target: UIComponent, text: str) -> None:
    if _focus(player, target) and target._control is not None:
        target._control._fill(text)
