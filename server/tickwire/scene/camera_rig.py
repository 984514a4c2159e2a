"""Cameras that follow an object, or the fingers. The client predicts the same arithmetic."""

from __future__ import annotations

import math
from collections.abc import Sequence, Sized
from typing import TYPE_CHECKING

from tickwire.geometry import Vector2
from tickwire.input import MouseButton
from tickwire.model import PlayerCore, SceneCore, System
from tickwire.scene import framing

if TYPE_CHECKING:
    from tickwire.scene.camera import CameraNode

_ZOOM_PER_NOTCH = 1.2
_MOST_NOTCHES = 50


class CameraRigs(System):
    """Steers one scene's cameras. It polls the pointers that it follows, so none can stick."""

    priority = 18
    animates_while_paused = True

    def __init__(self, scene: SceneCore) -> None:
        super().__init__(scene)
        self.cameras: dict[CameraNode, None] = {}
        self._hands: dict[PlayerCore, dict[int | None, Vector2]] = {}
        """Where each player's steering pointers last were. The mouse is None."""
        self._clock = scene.context.clock
        self._frame = self._clock.real_time, self._clock.time

    def free_press(self, player: PlayerCore, pointer: int) -> None:
        if self._steered_by(player) is None:
            return
        hand, held = self._hands.setdefault(player, {}), player.held
        if len(hand) < 2:
            finger = pointer if pointer in held.touches else None
            hand[finger] = held.mouse if finger is None else held.touches[finger]

    def wants_wheel(self, player: PlayerCore, x: float, y: float) -> bool:
        return self._steered_by(player) is not None

    def wheel(self, player: PlayerCore, x: float, y: float) -> None:
        if camera := self._steered_by(player):
            factor = _ZOOM_PER_NOTCH ** max(-_MOST_NOTCHES, min(_MOST_NOTCHES, y))
            self._steer(camera, player, player.held.mouse, player.held.mouse, factor)

    def settle(self) -> None:
        for player in tuple(self._hands):
            self._follow_hand(player)
        (real_time, time), self._frame = self._frame, (self._clock.real_time, self._clock.time)
        if real_time != self._clock.real_time:
            for camera in tuple(self.cameras):
                if camera.alive:
                    self.aim(camera, self._clock.time - time)
                else:
                    del self.cameras[camera]

    def work(self) -> Sequence[Sized]:
        return [[camera for camera in self.cameras if not _has_arrived(camera)]]

    def rested(self, updates: int) -> None:
        self._frame = self._clock.real_time, self._clock.time

    def withdraw(self) -> None:
        self._hands = {p: hand for p, hand in self._hands.items() if self.scene in p.scenes()}

    def aim(self, camera: CameraNode, seconds: float) -> None:
        """Keep a camera on its target and inside its bounds."""
        target = camera.target
        if target is not None and not target.alive:
            camera.target = target = None
        if camera.parent is not None or camera.is_centred_on(centre := _centre(camera, seconds)):
            return
        camera.centre = centre
        while target is not None and self.scene.history is not None:
            if player := self.scene.history.leader(target.pose):
                self.scene.shown_ahead(camera.pose, player)
            target = target.outer

    def _steered_by(self, player: PlayerCore) -> CameraNode | None:
        seen = player.camera_in(self.scene)
        return next((c for c in self.cameras if c is seen and c.zooms and not c.parent), None)

    def _follow_hand(self, player: PlayerCore) -> None:
        held, hand, camera = player.held, self._hands[player], self._steered_by(player)
        mouse = held.mouse if MouseButton.LEFT in held.buttons else None
        places = {key: mouse if key is None else held.touches.get(key) for key in hand}
        now = {key: place for key, place in places.items() if place is not None}
        if not now or camera is None:
            del self._hands[player]
            return
        self._hands[player] = now
        before, after = [hand[key] for key in now], list(now.values())
        if before != after:
            spread = [max(1.0, pair[0].distance(pair[-1])) for pair in (before, after)]
            start, end = ((pair[0] + pair[-1]) / 2 for pair in (before, after))
            self._steer(camera, player, start, end, spread[1] / spread[0])

    def _steer(
        self, camera: CameraNode, player: PlayerCore, start: Vector2, end: Vector2, factor: float
    ) -> None:
        view = camera.handle
        if camera.zooms is None:
            return
        if camera.target is not None:
            start = end = Vector2()
        else:
            start, end = camera.from_centre(start), camera.from_centre(end)
        camera.centre, view.zoom = framing.zoom_about(
            (camera.centre, view.zoom), start, end, factor, camera.zooms, camera.half, view.bounds
        )
        self.scene.shown_ahead(camera.pose, player)


def _centre(camera: CameraNode, seconds: float) -> Vector2:
    """Where a camera should be centred after this much more time."""
    view, target, centre = camera.handle, camera.target, camera.centre
    # A view that has just grown, as on a turned phone, may start outside its bounds.
    centre = framing.keep_inside(centre, view.zoom, camera.half, view.bounds)
    if target is None:
        return centre
    goal = framing.keep_inside(target.handle.world_position, view.zoom, camera.half, view.bounds)
    return framing.approach(centre, goal, camera.smoothing, seconds)


def _has_arrived(camera: CameraNode) -> bool:
    if not camera.alive or (camera.target is not None and not camera.target.alive):
        return False
    return camera.parent is not None or camera.is_centred_on(_centre(camera, math.inf))
