"""Sounds. The server keeps their time and fires their events; each browser plays along."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING

from tickwire.actions.action import ROUNDING
from tickwire.actions.playback import ComponentEvent, PlaybackComponent
from tickwire.actions.sound_files import find_sound
from tickwire.errors import TickwireError
from tickwire.geometry import checks
from tickwire.scene import Drawn, Entity, Node, Scene, System

if TYPE_CHECKING:
    from tickwire.player import Player


class SoundState(IntEnum):
    PLAYING = 0
    PAUSED = 1
    STOPPED = 2


class SoundComponent(PlaybackComponent):
    """A sound's events. They fire whether or not any device can play it."""

    __slots__ = ()


class SoundSystem(System):
    """Updates the sounds that play or have a request."""

    _priority = 40

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.active: dict[Sound, None] = {}

    def _update(self, dt: float) -> None:
        for sound in tuple(self.active):
            if sound._alive:
                # Browsers play on through a slow frame, so its time is not capped as `dt` is.
                sound._update(self.scene.engine._elapsed)

    def _pause(self, paused: bool) -> None:
        for sound in self.active:
            sound._cut()


def _pan(value: float) -> float:
    return min(1.0, max(-1.0, checks.number(value)))


class Sound(Node):
    """One voice that plays a file from `assets/` to every player who sees its scene.

    `play`, `pause` and `stop` are requests, and the last one wins. It takes effect, and its event
    fires, between the next `on_update` and `on_post_update`. A player who joins or reloads hears
    it from where it has got to. For effects that may overlap, use `play_sound`.
    """

    _kind = "sound"
    _feature = "sound"

    on_start = ComponentEvent()
    on_pause = ComponentEvent()
    on_stop = ComponentEvent()

    volume = Drawn(1.0, checks.not_negative)
    speed = Drawn(1.0, checks.positive)
    """Changes the pitch too: 2 is an octave up."""
    pan = Drawn(0.0, _pan)
    """From -1, left, to 1, right."""
    looping: Drawn[bool, bool] = Drawn(False, bool)
    looping_point = Drawn(0.0, checks.not_negative)
    """The second at which every lap but the first begins."""
    _file = Drawn(None, checks.optional(checks.text))
    _take: Drawn[int, int] = Drawn(0, int)
    """Counts the times that browsers had to drop what they were playing."""
    _at = Drawn(None, checks.optional(checks.number))
    """The playing time, or None while silent. It is read as it is sent, so it is never stale."""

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
        self._component = SoundComponent(self)
        self._system = scene.get_system(SoundSystem)
        self._state = SoundState.STOPPED
        self._request: SoundState | None = None
        self._rewind = False
        self._length = self._position = 0.0
        self._look["at"] = None
        try:
            self.volume, self.looping, self.parent = volume, looping, parent
            if file is not None:
                self.load_sound(file)
        except Exception:
            self.destroy()
            raise

    def load_sound(self, file: str) -> None:
        """Use a WAV, OGG or MP3 file, and stop the one before. Raises AssetError."""
        self._file, self._length = find_sound(self.scene.engine._assets, file)
        self.stop()

    def destroy_sound(self) -> None:
        """Stop, and forget the file."""
        self._file, self._length = None, 0.0
        self.stop()

    def play(self) -> None:
        """Resume if paused, restart if playing, and otherwise start from `playing_time`."""
        self._require_alive()
        if self._file is None:
            raise TickwireError(f"{self!r} has no file to play. Call load_sound(name) first.")
        self._ask(SoundState.PLAYING, rewind=self._rewind or self.is_playing)

    def pause(self) -> None:
        self._ask(SoundState.PAUSED, rewind=False)

    def stop(self) -> None:
        self._ask(SoundState.STOPPED, rewind=True)

    def seek(self, seconds: float) -> None:
        """Jump to a time in the file, at once."""
        self._require_alive()
        wanted = checks.checked(f"seek of {self!r}", checks.not_negative, seconds)
        self._position, self._rewind = min(wanted, self._length), False
        self._cut()

    @property
    def file(self) -> str | None:
        return self._file

    @property
    def length(self) -> float:
        """The file's seconds at a speed of 1."""
        return self._length

    @property
    def playing_time(self) -> float:
        """How far into the file it is, in seconds."""
        return self._position

    @property
    def state(self) -> SoundState:
        return self._state

    @property
    def is_playing(self) -> bool:
        return self._state is SoundState.PLAYING

    @property
    def is_paused(self) -> bool:
        return self._state is SoundState.PAUSED

    @property
    def is_stopped(self) -> bool:
        return self._state is SoundState.STOPPED

    def _ask(self, state: SoundState, *, rewind: bool) -> None:
        self._require_alive()
        self._request, self._rewind = state, rewind
        self._system.active[self] = None

    def _update(self, elapsed: float) -> None:
        request, self._request = self._request, None
        if self._rewind:
            self._position, self._rewind = 0.0, False
        if request is not None and self._applies(request):
            self._cut()
            self._enter(request)
        elif self.is_playing:
            self._advance(elapsed * self.speed)
        if not self.is_playing and self._request is None:
            self._system.active.pop(self, None)

    def _applies(self, request: SoundState) -> bool:
        if request is SoundState.PAUSED:
            return self.is_playing
        return request is SoundState.PLAYING or not self.is_stopped

    def _advance(self, seconds: float) -> None:
        self._position += seconds
        if self._position < self._length - ROUNDING:
            return
        if self.looping:
            first = self.looping_point if self.looping_point < self._length else 0.0
            past_end = max(0.0, self._position - self._length)
            self._position = first + past_end % (self._length - first)
        else:
            # No cut: a browser that started a moment late plays the tail out.
            self._position = 0.0
            self._restyled("at")
            self._enter(SoundState.STOPPED)

    def _enter(self, state: SoundState) -> None:
        self._state = state
        component = self._component
        (component.on_start, component.on_pause, component.on_stop)[state].call()

    def _cut(self) -> None:
        self._take += 1
        self._restyled("at")

    def _encode(self, field: str) -> object:
        if field == "at":
            return self._position if self.is_playing and not self.scene.engine.paused else None
        return super()._encode(field)

    def _destroyed(self) -> None:
        super()._destroyed()
        self._state = SoundState.STOPPED
        self._system.active.pop(self, None)


def play_sound(
    audience: Scene | Player,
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
    if not isinstance(audience, Scene) and not hasattr(audience, "_flash"):
        raise TypeError(f"play_sound needs a scene or a player first, not {audience!r}.")
    engine = audience.engine
    effect = {
        "file": find_sound(engine._assets, file)[0],
        "volume": checks.checked("volume", checks.not_negative, volume),
        "speed": checks.checked("speed", checks.positive, speed),
        "pan": checks.checked("pan", _pan, pan),
    }
    if isinstance(audience, Scene):
        audience._require_alive()
    for player in engine._seated:
        if (player is audience or audience in player._scenes()) and not player.hidden:
            player._flash("sound.effect", effect)
