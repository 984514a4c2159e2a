"""Sounds. The server keeps their time and fires their events; each browser plays along."""

from __future__ import annotations

from collections.abc import Sequence, Sized
from enum import IntEnum
from typing import Protocol

from tickwire.actions.action import ROUNDING
from tickwire.actions.playback import PlaybackComponent
from tickwire.actions.sound_files import find_sound
from tickwire.errors import TickwireError
from tickwire.geometry import checks
from tickwire.model import Drawable, Exposed, Field, PlayerCore, SceneCore, System, flag_field
from tickwire.scene import ComponentEvent, Entity, Scene


class SoundState(IntEnum):
    PLAYING = 0
    PAUSED = 1
    STOPPED = 2


class SoundComponent(PlaybackComponent):
    """A sound's events. They fire whether or not any device can play it."""

    __slots__ = ()


class SoundSystem(System):
    """Updates the sounds that play or have a request."""

    priority = 40

    def __init__(self, scene: SceneCore) -> None:
        super().__init__(scene)
        self.active: dict[SoundNode, None] = {}

    def work(self) -> Sequence[Sized]:
        return [self.active]

    def update(self, dt: float) -> None:
        for sound in tuple(self.active):
            if sound.alive:
                # Browsers play on through a slow frame, so its time is not capped as `dt` is.
                sound.update(self.scene.context.clock.elapsed)

    def pause(self, paused: bool) -> None:
        for sound in self.active:
            sound.cut()


def _pan(value: float) -> float:
    return min(1.0, max(-1.0, checks.number(value)))


class SoundNode(Drawable):
    handle: Sound
    component: SoundComponent
    feature = "sound"

    state = SoundState.STOPPED
    request: SoundState | None = None
    rewind = False
    length = position = 0.0
    _mixed = (1.0, 1.0)
    file = Field(None, checks.optional(checks.text))
    take: Field[int, int] = Field(0, int)
    """Counts the times that browsers had to drop what they were playing."""
    at = Field(None, checks.optional(checks.number))
    """The playing time, or None while silent. It is read as it is sent, so it is never stale."""

    def __init__(self, handle: Sound, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.system = scene.get(SoundSystem)
        self.look["at"] = None

    @property
    def playing(self) -> bool:
        return self.state is SoundState.PLAYING

    @property
    def own_volume(self) -> float:
        """Its volume before any master volume that `mix` applied."""
        own, mixed = self._mixed
        return own if mixed == self.handle.volume else self.handle.volume

    def mix(self, own: float, master: float) -> None:
        self.handle.volume = own * master
        self._mixed = own, self.handle.volume

    def ask(self, state: SoundState, *, rewind: bool) -> None:
        self.require_alive()
        self.request, self.rewind = state, rewind
        self.system.active[self] = None

    def update(self, elapsed: float) -> None:
        request, self.request = self.request, None
        if self.rewind:
            self.position, self.rewind = 0.0, False
        if request is not None and self.applies(request):
            self.cut()
            self.enter(request)
        elif self.playing:
            self.advance(elapsed * self.handle.speed)
        if not self.playing and self.request is None:
            self.system.active.pop(self, None)

    def applies(self, request: SoundState) -> bool:
        if request is SoundState.PAUSED:
            return self.playing
        return request is SoundState.PLAYING or self.state is not SoundState.STOPPED

    def advance(self, seconds: float) -> None:
        self.position += seconds
        if self.position < self.length - ROUNDING:
            return
        if self.handle.looping:
            first = self.handle.looping_point if self.handle.looping_point < self.length else 0.0
            past_end = max(0.0, self.position - self.length)
            self.position = first + past_end % (self.length - first)
        else:
            # No cut: a browser that started a moment late plays the tail out.
            self.position = 0.0
            self.changed("at")
            self.enter(SoundState.STOPPED)

    def enter(self, state: SoundState) -> None:
        self.state = state
        component = self.component
        (component.on_start, component.on_pause, component.on_stop)[state].call()

    def cut(self) -> None:
        self.take += 1
        self.changed("at")

    def encode(self, field: str) -> object:
        if field == "at":
            return self.position if self.playing and not self.scene.context.pause.paused else None
        return super().encode(field)

    def destroyed(self) -> None:
        super().destroyed()
        self.state = SoundState.STOPPED
        self.system.active.pop(self, None)


class Sound(Entity, node=SoundNode, kind="sound"):
    """One voice that plays a file from `assets/` to every player who sees its scene.

    `play`, `pause` and `stop` are requests, and the last one wins. It takes effect, and its event
    fires, between the next `on_update` and `on_post_update`. A player who joins or reloads hears
    it from where it has got to. For effects that may overlap, use `play_sound`.
    """

    __core__: SoundNode

    on_start = ComponentEvent(SoundComponent, SoundComponent.on_start)
    """It started or resumed."""
    on_pause = ComponentEvent(SoundComponent, SoundComponent.on_pause)
    on_stop = ComponentEvent(SoundComponent, SoundComponent.on_stop)
    """It was stopped, or reached the end of its file."""

    file = Exposed[str | None]()
    """The name of its file in `assets/`, or None."""
    length = Exposed[float]()
    """The file's seconds at a speed of 1."""
    playing_time = Exposed[float]("position")
    """How far into the file it is, in seconds."""
    state = Exposed[SoundState]()
    is_playing = Exposed[bool]("playing")
    volume = Field(1.0, checks.not_negative)
    """0 is silent, and 1 is as loud as the file."""
    speed = Field(1.0, checks.positive)
    """Changes the pitch too: 2 is an octave up."""
    pan = Field(0.0, _pan)
    """From -1, left, to 1, right."""
    looping = flag_field(False)
    looping_point = Field(0.0, checks.not_negative)
    """The second at which every lap but the first begins."""

    def __init__(
        self,
        scene: Scene,
        file: str | None = None,
        *,
        volume: float = 1.0,
        looping: bool = False,
        name: str = "",
        parent: Entity | None = None,
    ) -> None:
        super().__init__(scene, name=name)
        self.__core__.component = SoundComponent(self)
        with self.__core__.building():
            self.volume, self.looping, self.parent = volume, looping, parent
            if file is not None:
                self.load_sound(file)

    def load_sound(self, file: str) -> None:
        """Use a WAV, OGG or MP3 file, and stop the one before. Raises AssetError."""
        self.__core__.file, self.__core__.length = find_sound(
            self.__core__.scene.context.assets, file
        )
        self.stop()

    def destroy_sound(self) -> None:
        """Stop, and forget the file."""
        self.__core__.file, self.__core__.length = None, 0.0
        self.stop()

    def play(self) -> None:
        """Resume if paused, restart if playing, and otherwise start from `playing_time`."""
        self.__core__.require_alive()
        if self.__core__.file is None:
            raise TickwireError(f"{self!r} has no file to play. Call load_sound(name) first.")
        self.__core__.ask(SoundState.PLAYING, rewind=self.__core__.rewind or self.is_playing)

    def pause(self) -> None:
        """Ask it to hold where it is. `play` resumes it."""
        self.__core__.ask(SoundState.PAUSED, rewind=False)

    def stop(self) -> None:
        """Ask it to stop, and go back to its start."""
        self.__core__.ask(SoundState.STOPPED, rewind=True)

    def seek(self, seconds: float) -> None:
        """Jump to a time in the file, at once."""
        self.__core__.require_alive()
        wanted = checks.checked(f"seek of {self!r}", checks.not_negative, seconds)
        self.__core__.position, self.__core__.rewind = min(wanted, self.__core__.length), False
        self.__core__.cut()

    @property
    def is_paused(self) -> bool:
        return self.__core__.state is SoundState.PAUSED

    @property
    def is_stopped(self) -> bool:
        return self.__core__.state is SoundState.STOPPED


class Audience(Protocol):
    """A `Scene` or a `Player`."""

    @property
    def __core__(self) -> SceneCore | PlayerCore: ...


def play_sound(
    audience: Audience,
    file: str,
    *,
    volume: float = 1.0,
    speed: float = 1.0,
    pan: float = 0.0,
) -> None:
    """Play a short effect once, to one player or to all who see a scene. Raises AssetError.

    It is sent at once, overlaps others and outlasts its scene. A player who cannot hear it on time
    never hears it.
    """
    core = getattr(audience, "__core__", None)
    if not isinstance(core, SceneCore | PlayerCore):
        raise TypeError(f"play_sound needs a scene or a player first, not {audience!r}.")
    effect = {
        "file": find_sound(core.context.assets, file)[0],
        "volume": checks.checked("volume", checks.not_negative, volume),
        "speed": checks.checked("speed", checks.positive, speed),
        "pan": checks.checked("pan", _pan, pan),
    }
    if isinstance(core, SceneCore):
        core.require_alive()
    for player in core.context.roster.seated:
        if (player is core or core in player.scenes()) and not player.hidden:
            player.flash("sound.effect", effect)
