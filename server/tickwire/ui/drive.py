"""Objects that a widget moves. The client predicts the same arithmetic."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Sized
from typing import NamedTuple

from tickwire.geometry import Rect, Vector2, checks
from tickwire.input import GamepadAxis, Key
from tickwire.model import Field, PlayerCore, SceneCore, System, flag_field
from tickwire.scene import Node2D, Object
from tickwire.ui.drag import within
from tickwire.ui.image import Image, WidgetNode
from tickwire.ui.motion import chase
from tickwire.ui.picking import to_parent, to_scene
from tickwire.ui.system import UISystem

_KEYS = {
    (-1, 0): {Key.A, Key.LEFT},
    (1, 0): {Key.D, Key.RIGHT},
    (0, -1): {Key.W, Key.UP},
    (0, 1): {Key.S, Key.DOWN},
}
_GAMEPAD_DEAD_ZONE = 0.25
_ROUNDING = 1e-9


class _Order(NamedTuple):
    target: Node2D
    speed: float
    bounds: Rect | None
    keys: bool

    def wire(self) -> object:
        return self.target.scene.id, self.target.id, *self[1:]


class DriverNode(WidgetNode):
    """A widget that can move an object. Its fields hold all that a page needs to do the same."""

    handle: Driver

    behaviour = Field("", checks.text)
    drives: Field[_Order | None, _Order | None] = Field(None, lambda order: order, _Order.wire)
    halted = flag_field(False)
    keyed = Field(Vector2(), checks.point)
    """The tilt that keys and gamepads give."""

    holder: PlayerCore | None = None
    velocity = Vector2()

    @property
    def tilt(self) -> Vector2:
        """The tilt that its pointer gives."""
        return Vector2()

    @property
    def goal(self) -> Vector2 | None:
        """The canvas point that its pointer leads to."""
        return None

    @property
    def at_rest(self) -> bool:
        """Whether frames would change nothing until a player steers."""
        order = self.drives
        if not self.alive or order is None or not order.target.alive:
            return False
        return not (self.in_use or any((*self.velocity, *self.keyed)) or self._keys(order)[0])

    def advance(self, seconds: float) -> None:
        order, self.velocity = self.drives, Vector2()
        if order is None or not order.target.alive:
            self.handle.drive(None)
            return
        target, (player, self.keyed) = order.target, self._keys(order)
        player = self.holder if self.in_use else player
        if player is None or target.scene not in player.scenes():
            return
        before, reach = target.handle.position, order.speed * seconds
        heading = self.handle.heading
        if self.goal is not None and (goal := _in_parent(player, target, self.goal)) is not None:
            after = chase(before, within(target, goal, order.bounds), reach)
        elif heading.length():
            start, end = (_in_parent(player, target, p) for p in (Vector2(), heading))
            way = (end - start).normalized() if start and end else Vector2()
            after = within(target, before + way * (heading.length() * reach), order.bounds)
        else:
            return
        if after != before:
            target.handle.position, self.velocity = after, (after - before) / seconds
            target.scene.shown_ahead(target.pose, player)

    def _keys(self, order: _Order) -> tuple[PlayerCore | None, Vector2]:
        """The first player who sees this widget and is steering with keys, and their tilt."""
        for player in self.scene.context.roster.seated if order.keys else ():
            able = (player.held.keys or player.held.gamepads) and not self.handle.disabled
            if able and self.scene in player.scenes() and any(tilt := _tilt_of(player)):
                return player, tilt
        return None, Vector2()


class Driver(Image, node=DriverNode):
    """What the widgets that can move an object share."""

    __slots__ = ()
    __core__: DriverNode

    disabled = flag_field(False)
    """Whether it takes no input. Disabling a held one cancels the hold."""

    def drive(
        self,
        obj: Object | None,
        speed: float = 200.0,
        *,
        bounds: Iterable[float] | None = None,
        keys: bool = True,
    ) -> None:
        """Move `obj` with this widget, at once on its player's device. None ends that.

        `speed` is the top speed, in units of the object's parent a second. `bounds` is a box in the
        parent's coordinates that all of the object stays inside. With `keys`, the arrows, WASD and
        a gamepad's left stick steer too, even while this widget is hidden.
        """
        node = self.__core__
        if obj is None:
            node.drives, node.keyed, node.velocity = None, Vector2(), Vector2()
            return
        if not isinstance(obj, Object):
            raise TypeError(f"{self!r} drives a 2D object, such as a Sprite, not {obj!r}.")
        obj.__core__.require_alive()
        speed = checks.checked(f"speed for {self!r}", checks.not_negative, speed)
        area = checks.checked(f"bounds for {self!r}", checks.optional(checks.rect), bounds)
        node.drives = _Order(obj.__core__, speed, area, bool(keys))
        node.behaviour, node.halted = "drive", node.scene.context.pause.paused
        obj.__core__.scene.get(DriveSystem).drivers[node] = None

    @property
    def heading(self) -> Vector2:
        """Where it is being steered on the screen, by a tilt or by keys. Its length is 0 to 1."""
        return (self.__core__.tilt + self.__core__.keyed).limited(1.0)

    @property
    def velocity(self) -> Vector2:
        """How fast it is moving its object, in the parent's units a second."""
        return self.__core__.velocity

    @property
    def pressed(self) -> bool:
        """Whether a pointer is holding it."""
        return self.__core__.in_use


class DriveSystem(System):
    """Moves a scene's objects by each frame's exact time, in pieces if it has fixed steps.

    It runs before the scene's physics, which then takes each move as a write of the game's.
    """

    priority = 21

    def __init__(self, scene: SceneCore) -> None:
        super().__init__(scene)
        self.drivers: dict[DriverNode, None] = {}
        self._clock = scene.context.clock
        self._time = self._clock.time

    def before_fixed_update(self, step: float) -> None:
        self._advance(step)

    def interpolate(self, alpha: float) -> None:
        self._advance(self._clock.elapsed)
        self._time = self._clock.time

    def work(self) -> Sequence[Sized]:
        return [[driver for driver in self.drivers if not driver.at_rest]]

    def rested(self, updates: int) -> None:
        self._time = self._clock.time

    def pause(self, paused: bool) -> None:
        for driver in self.drivers:
            if driver.alive:
                driver.halted = paused

    def withdraw(self) -> None:
        for driver in self.drivers:
            driver.velocity = Vector2()

    def close(self) -> None:
        for driver in self.drivers:
            if driver.alive and driver.drives and not driver.drives.target.alive:
                driver.handle.drive(None)

    def _advance(self, most: float) -> None:
        self._time = max(self._time, self._clock.time - self._clock.elapsed)
        seconds = min(most, self._clock.time - self._time)
        if seconds > _ROUNDING:
            self._time += seconds
            for driver in tuple(self.drivers):
                if driver.alive and driver.drives and driver.drives.target.scene is self.scene:
                    driver.advance(seconds)
                else:
                    del self.drivers[driver]


def _in_parent(player: PlayerCore, target: Node2D, point: Vector2) -> Vector2 | None:
    inside = to_scene(player, target.scene, point)
    return inside and to_parent(target, inside)


def _tilt_of(player: PlayerCore) -> Vector2:
    systems, input = UISystem.peers(player.scenes()), player.input
    free = {key for key in player.held.keys if not any((player, key) in s.keys for s in systems)}
    axes = (GamepadAxis.LEFT_X, GamepadAxis.LEFT_Y)
    stick = Vector2(*(input.get_gamepad_axis(input.get_gamepad_id(0), axis) for axis in axes))
    tilt = stick if stick.length() > _GAMEPAD_DEAD_ZONE else Vector2()
    return sum((Vector2(*way) for way, keys in _KEYS.items() if keys & free), tilt).limited(1.0)
