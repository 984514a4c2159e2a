"""Doriax's `Particles`: an action that gives the orders of a source under its target."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from tickwire.actions import Action, ActionState
from tickwire.actions.action import ROUNDING, ActionNode
from tickwire.draw.particles.copies import Instances, Points, PointsNode
from tickwire.draw.particles.plan import Plan, Track
from tickwire.draw.particles.source import Source, SourceNode
from tickwire.geometry import Color, Rect
from tickwire.model import Node, SceneCore
from tickwire.scene import Entity, Sprite
from tickwire.scene.sheet import WHOLE, Part

_WHITE = Color(1, 1, 1).packed()


class TimedBurst(NamedTuple):
    time: float
    fewest: int
    most: int


def instances_of(sprite: Sprite) -> Instances | None:
    return next((child for child in sprite.children if isinstance(child, Instances)), None)


def make_instanced(sprite: Sprite) -> Instances:
    return instances_of(sprite) or Instances(sprite.scene, parent=sprite)


def clear_particles(holder: Entity) -> None:
    for child in holder.children:
        if type(child) is Source:
            child.__core__.clear()


class ParticlesNode(ActionNode):
    def __init__(self, handle: Particles, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.plan = Plan(
            seed=self.id,
            most=100,
            rigid=True,
            life=(10, 10),
            colors=(_WHITE, _WHITE),
            mix="channels",
        )
        self.rate, self.loop, self.emitter = 5.0, True, False
        self.frames: list[int] = []
        self.reel: list[int] = []
        self.bursts: list[TimedBurst] = []
        self.gradient: tuple[tuple[float, Color], ...] = ()
        self.gradient_in_srgb = True
        self._source: SourceNode | None = None
        self._aimed_at: Node | None = None
        self._fired_until = -1.0
        self._fresh = True
        self._inputs: object = None
        self._sent = self.plan
        self._random = Random(self.id)

    def set(self, **fields: Any) -> None:
        self.require_alive()
        self.plan = replace(self.plan, **fields)

    def check_target(self, target: Entity) -> None:
        if not isinstance(target, Points | Sprite):
            raise TypeError(f"Particles are drawn by a Points or a Sprite, not by {target!r}.")

    def reset(self) -> None:
        self._fired_until, self.count = -1.0, 0.0
        if self._source is not None and self._source.alive:
            self._source.clear()

    def lap(self) -> float:
        """The time after which its bursts repeat."""
        if not self.loop:
            return 0.0
        filling = self.plan.most / self.rate if self.rate else 0.0
        return max(filling, *(burst.time for burst in self.bursts), 0) or self.plan.life[1]

    def wrap(self) -> None:
        if (source := self._aim()) is not None:
            self._fire(source, self.lap())
        self._fired_until = -1.0

    def sample(self, count: float) -> None:
        if (source := self._aim()) is None:
            return
        self._fire(source, count)
        waiting = any(burst.time > self._fired_until for burst in self.bursts)
        if not self.loop and not waiting and not source.active and (self.rate or self.bursts):
            self.emitter = False
        if not self.emitter and not source.active:
            self.enter(ActionState.STOPPED)

    def entered(self, state: ActionState) -> None:
        if state is ActionState.RUNNING and self._fresh:
            self.emitter = True
            self.reset()
        self._fresh = state is ActionState.STOPPED
        if state is not ActionState.RUNNING and self._source is not None:
            self._source.time_scale = 0.0

    def destroyed(self) -> None:
        super().destroyed()
        if self._source is not None:
            self._source.destroy()

    def _aim(self) -> SourceNode | None:
        """The source under the present target, brought up to date."""
        source, target = self._source, self.target
        if source is None or not source.alive or self._aimed_at is not target:
            if source is not None:
                source.destroy()
            if target is None:
                self._source = None
                return None
            if isinstance(target.handle, Sprite):
                make_instanced(target.handle)
            source = Source(target.scene.handle, parent=target.handle).__core__
            self._source, self._aimed_at = source, target
        assert target is not None
        total = max(0, self.plan.most - sum(burst.fewest for burst in self.bursts))
        source.time_scale = self.speed
        plan = self._plan_for(target.handle)
        source.flow(plan, self.rate * self.emitter, None if self.loop else total)
        return source

    def _fire(self, source: SourceNode, count: float) -> None:
        until = count + ROUNDING
        for time, fewest, most in self.bursts:
            if self.emitter and self._fired_until < time <= until:
                source.burst(self._random.randint(fewest, most))
        self._fired_until = until

    def _plan_for(self, target: Points | Sprite) -> Plan:
        core = target.__core__
        parts: Mapping[Any, Part]
        parts = core.frames if isinstance(core, PointsNode) else core.sheet.frames
        frames, reel = (
            tuple(parts[id].rect if id in parts else WHOLE for id in ids)
            for ids in (self.frames, self.reel)
        )
        inputs = (
            self.plan,
            core,
            target.texture,
            frames,
            reel,
            self.gradient,
            self.gradient_in_srgb,
        )
        if inputs != self._inputs:
            self._inputs, self._sent = inputs, self._fitted(target, frames, reel)
        return self._sent

    def _fitted(
        self, target: Points | Sprite, frames: tuple[Rect, ...], reel: tuple[Rect, ...]
    ) -> Plan:
        """Points have a size and no scale, and a sprite's instances a scale and no size."""
        plan = replace(self.plan, frames=frames, reel=reel)
        unused = "size"
        if isinstance(target, Points):
            unused, plan = "scale", replace(plan, scale=Plan().scale)
            if not any(plan.size or ()):
                assets = self.scene.context.assets
                side = max(assets.image_size(target.texture)) if target.texture else 0
                plan = replace(plan, size=(side, side) if side else None)
        modifiers = {name: track for name, track in plan.modifiers.items() if name != unused}
        if self.gradient:
            shown = (lambda color: color) if self.gradient_in_srgb else _from_linear
            modifiers["color"] = Track.through((at, shown(color)) for at, color in self.gradient)
        return replace(plan, modifiers=modifiers)


class Particles(Action, node=ParticlesNode):
    """Emits particles that are drawn as its target's points, or as instances of a sprite."""

    __core__: ParticlesNode


def _from_linear(color: Color) -> Color:
    channels = (12.92 * n if n <= 0.0031308 else 1.055 * n ** (1 / 2.4) - 0.055 for n in color[:3])
    return Color(*channels)
