"""Sparks, smoke, rain and confetti."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Unpack

from tickwire.draw.particles import settings
from tickwire.draw.particles.plan import (
    MAX_LIFETIME,
    MAX_RATE,
    Corners,
    Plan,
    Track,
    particle_count,
    up_to,
)
from tickwire.draw.particles.settings import Curve, CurveSetting, Range, Setting, ends, span
from tickwire.draw.particles.source import Source, SourceNode
from tickwire.geometry import Color, ColorLike, Point, Vector2, checks
from tickwire.model import Exposed, Field, SceneCore, TextureField, flag_field
from tickwire.scene import ObjectOptions, Scene
from tickwire.scene.entity import set_options

_RangeSetting = Setting[Range, Range]
_LENGTH = span(up_to(1e9))
_ONCE_THROUGH = Track.through([(0, [0]), (1, [1])])


class EmitterOptions(ObjectOptions, total=False):
    """The keyword arguments of an `Emitter`. Each is also a property of it."""

    rate: float
    emitting: bool
    lifetime: Range
    max_particles: int
    seed: int
    local: bool
    time_scale: float
    area: Point
    radius: Range
    speed: Range
    direction: Range
    velocity: Point | tuple[Point, Point] | None
    gravity: Point
    drag: float
    size: Range | None
    color: ColorLike | tuple[ColorLike, ColorLike]
    palette: Sequence[ColorLike]
    particle_alpha: Range
    particle_rotation: Range
    spin: Range
    speed_curve: Curve[float] | None
    size_curve: Curve[float] | None
    color_curve: Curve[ColorLike] | None
    alpha_curve: Curve[float] | None
    rotation_curve: Curve[float] | None
    shape: str
    additive: bool
    smooth: bool
    sheet: Point
    animated: bool


class EmitterNode(SourceNode):
    handle: Emitter

    def __init__(self, handle: Emitter, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.settings: dict[str, Any] = {"seed": self.id}
        self.curves: dict[str, Track] = {}
        self.stale = True

    def refresh(self) -> None:
        if self.stale:
            self.stale, emitter = False, self.handle
            self.flow(_plan(emitter), emitter.rate * (emitter.emitting and not self.finishing))


class Emitter(Source, node=EmitterNode, kind="emitter"):
    """Particles that each page runs by itself, so that their number costs the server nothing.

    A setting that takes a range takes one number, or `(lowest, highest)` for a random one. A curve
    is a list of values spread over a particle's life, a dict from shares of that life to values,
    or a function of the share. A change of either reaches only the particles born after it.

    `texture` is an image in `assets/`, which each particle's colour tints. `burst` particles are
    born at once, and with a burst the `rate` is 0 unless one is given.
    """

    __slots__ = ()
    __core__: EmitterNode

    rate = Setting(20.0, up_to(MAX_RATE))
    """Births a second."""
    emitting: Setting[bool, bool] = Setting(True, bool)
    """Turn this off to stop the births at `rate`. Bursts still work."""
    lifetime: _RangeSetting = Setting(1.0, span(up_to(MAX_LIFETIME)))
    """A range of seconds."""
    max_particles = Setting(5000, particle_count)
    """While this many are alive, no more are born."""
    seed = Setting(0, settings.seed)
    """The same seed and settings give the same particles. At first it is the emitter's id."""
    local: Setting[bool, bool] = Setting(False, bool)
    """Whether particles move with the emitter. Otherwise it leaves them behind, as a trail."""
    time_scale = Exposed(check=up_to(1000), then="outdate")
    """How fast time passes for all its particles. 0 holds them still."""

    area: Setting[Vector2, Point] = Setting(Vector2(), settings.vector)
    """The width and height of the box, centred on the emitter, in which particles are born."""
    radius: _RangeSetting = Setting(0.0, _LENGTH)
    """Particles are born this far from their place in `area`: `(0, r)` fills a disc."""
    speed: _RangeSetting = Setting(60.0, span())
    """A range of units a second."""
    direction: _RangeSetting = Setting((0.0, 360.0), span())
    """A range of degrees from the x axis toward the y axis."""
    velocity = Setting(None, checks.optional(settings.vectors))
    """In place of `speed` and `direction`: a vector, or two that bound a random one."""
    gravity: Setting[Vector2, Point] = Setting(Vector2(), settings.vector)
    """Units a second squared, along the scene's axes unless the emitter is `local`."""
    drag = Setting(0.0, up_to(1000))
    """How quickly particles slow down: 1 leaves about a third of their speed after a second."""

    size: Setting[Range | None, Range | None] = Setting(None, checks.optional(_LENGTH))
    """A range of widths. None is the width of the texture's frame, or 8 with no texture."""
    color: Setting[Color | tuple[Color, Color], Any] = Setting(Color.of("white"), settings.colors)
    """A colour, or two for a random blend of them."""
    palette: Setting[tuple[Color, ...], Sequence[ColorLike]] = Setting((), settings.palette)
    """In place of `color`: colours of which each particle takes one."""
    particle_alpha: _RangeSetting = Setting(1.0, span(up_to(1)))
    """A range of opacities. `alpha` fades the whole emitter."""
    particle_rotation: _RangeSetting = Setting(0.0, span())
    """A range of degrees at birth. `rotation` turns the whole emitter."""
    spin: _RangeSetting = Setting(0.0, span())
    """A range of degrees a second."""

    speed_curve = CurveSetting()
    """Multiplies a particle's velocity."""
    size_curve = CurveSetting()
    """Multiplies a particle's size."""
    color_curve = CurveSetting(Color.of)
    """Multiplies a particle's colour, which is white unless `color` or `palette` is set."""
    alpha_curve = CurveSetting()
    """Multiplies a particle's opacity: `[1, 0]` fades it out."""
    rotation_curve = CurveSetting()
    """Degrees that are added to a particle's rotation."""

    sheet: Setting[tuple[int, int], Point] = Setting((1, 1), settings.grid)
    """The texture's columns and rows of frames. Each particle takes a random frame."""
    animated: Setting[bool, bool] = Setting(False, bool)
    """Whether each particle instead plays all the frames once, over its life."""
    texture = TextureField()
    """An image in `assets/`, or None for a plain `shape`. It changes living particles too."""
    shape = Field("circle", checks.one_of("circle", "square"))
    """What a particle with no texture is: "circle" or "square"."""
    additive = flag_field(False)
    """Whether particles add their light to what is behind them, as fire does."""
    smooth = flag_field(True)
    """Turn this off to keep pixel art sharp."""

    def __init__(
        self,
        scene: Scene,
        texture: str | None = None,
        *,
        burst: int | None = None,
        **options: Unpack[EmitterOptions],
    ) -> None:
        super().__init__(scene)
        if burst is not None:
            options.setdefault("rate", 0)
        set_options(self, EmitterOptions, options)
        with self.__core__.building():
            self.texture = texture
            if burst:
                self.burst(burst)

    @property
    def active(self) -> bool:
        """Whether it is emitting, or any particle may still be alive."""
        return self.alive and self.__core__.active

    def burst(self, count: int, at: Point | None = None) -> None:
        """Give birth to `count` particles now, at the emitter or else `at` a point of the scene."""
        self.__core__.require_alive()
        count = checks.checked(f"burst of {self!r}", particle_count, count)
        at = checks.checked(f"burst of {self!r}", checks.optional(settings.vector), at)
        if count:
            self.__core__.burst(count, at)

    def skip(self, seconds: float) -> None:
        """Jump `seconds` ahead, so that snow, for one, already fills the screen."""
        self.__core__.require_alive()
        self.__core__.advance(checks.checked(f"skip of {self!r}", up_to(MAX_LIFETIME), seconds))

    def clear(self) -> None:
        """Remove every living particle."""
        self.__core__.require_alive()
        self.__core__.clear()

    def finish(self) -> None:
        """Stop emitting, and destroy the emitter once its last particle has died."""
        self.__core__.require_alive()
        self.__core__.finishing = True
        self.__core__.outdate()


def _plan(emitter: Emitter) -> Plan:
    (x, y), (columns, rows) = emitter.area / 2, emitter.sheet
    cells = [(n % columns / columns, n // columns / rows) for n in range(columns * rows)]
    frames = tuple((*cell, 1 / columns, 1 / rows) for cell in cells) if len(cells) > 1 else ()
    blend = not emitter.palette and not isinstance(emitter.color, Color)
    colors: Any = emitter.palette or (emitter.color if blend else (emitter.color,))
    return Plan(
        seed=emitter.seed,
        most=emitter.max_particles,
        local=emitter.local,
        life=ends(emitter.lifetime),
        area="disc",
        corners=(-x, -y, x, y),
        radius=ends(emitter.radius),
        velocity=_corners(emitter.velocity or Vector2()),
        speed=ends(emitter.speed if emitter.velocity is None else 0),
        direction=ends(emitter.direction),
        acceleration=_corners(emitter.gravity),
        drag=emitter.drag,
        size=None if emitter.size is None else ends(emitter.size),
        rotation=ends(emitter.particle_rotation),
        spin=ends(emitter.spin),
        alpha=ends(emitter.particle_alpha),
        colors=tuple(map(Color.packed, colors)),
        mix="blend" if blend else "pick",
        frames=() if emitter.animated else frames,
        reel=frames if emitter.animated else (),
        curves=emitter.__core__.curves,
        modifiers={"frame": _ONCE_THROUGH} if emitter.animated else {},
    )


def _corners(value: Vector2 | tuple[Vector2, Vector2]) -> Corners:
    low, high = (value, value) if isinstance(value, Vector2) else value
    return low.x, low.y, high.x, high.y
