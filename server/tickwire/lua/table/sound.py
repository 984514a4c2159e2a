"""Sounds, and the controls over all of them."""

from collections.abc import Callable, Iterator

from tickwire.actions import Sound, SoundComponent, SoundState, play_sound
from tickwire.engine import Engine
from tickwire.geometry import checks
from tickwire.lua.conventions import noted
from tickwire.lua.rows import Class, Enum, Extend, Method, New, Property, Signal, Static
from tickwire.lua.shadow import notes
from tickwire.lua.state import State
from tickwire.player import Player
from tickwire.scene import Scene

_ATTENUATIONS = ("NO_ATTENUATION", "INVERSE_DISTANCE", "LINEAR_DISTANCE", "EXPONENTIAL_DISTANCE")


def _sounds(engine: Engine) -> Iterator[Sound]:
    entities = [entity for scene in engine._all_scenes for entity in scene.entities]
    return (entity for entity in entities if isinstance(entity, Sound))


def _global_volume(engine: Engine) -> float:
    return float(State.of(engine).notes.get("globalVolume", 1.0))


def _volume(sound: Sound) -> float:
    """The sound's own volume. Python's is that times the global one, unless Python has set it."""
    State.of(sound.scene.engine).proxy(sound)
    given: dict[float, float] = notes(sound).get("volume", {})
    return given.get(sound.volume, sound.volume)


def _set_volume(sound: Sound, volume: float) -> None:
    sound.volume = volume * _global_volume(sound.scene.engine)
    notes(sound)["volume"] = {sound.volume: volume}


def _set_global_volume(engine: Engine, volume: float) -> None:
    clean = checks.checked("globalVolume", checks.not_negative, volume)
    State.of(engine).notes["globalVolume"] = clean
    for sound in _sounds(engine):
        _set_volume(sound, _volume(sound))


def _new(engine: Engine, scene: Scene, is_3d: bool = False) -> Sound:
    sound = Sound(scene)
    _set_volume(sound, _volume(sound))
    return sound


def _to_all(state: SoundState | None, request: Callable[[Sound], None]) -> Callable[..., None]:
    def ask(engine: Engine) -> None:
        for sound in _sounds(engine):
            if state in (None, sound.state if sound._request is None else sound._request):
                request(sound)

    return ask


def _effect(audience: Scene | Player, file: str, volume: float = 1, speed: float = 1) -> None:
    play_sound(audience, file, volume=volume * _global_volume(audience.engine), speed=speed)


_EFFECT = Method(
    "playSound(file: Asset, volume: number?, speed: number?)",
    _effect,
    doc="Plays a short effect once, at once. Effects overlap.",
)

_EVENTS = [
    Signal("onStart()", doc="It starts or resumes."),
    Signal("onPause()"),
    Signal("onStop()", doc="It is stopped, or reaches its end."),
]

_SOUND = [
    New("(scene: Scene)", _new),
    New("(scene: Scene, entity: Entity)", lambda engine, scene, found: found),
    New("(scene: Scene, is3D: boolean)", _new),
    Method("loadSound(file: Asset)"),
    *(Method(f"{name}()") for name in ("destroySound", "play", "pause", "stop")),
    Method("seek(seconds: number)"),
    Property("length: number", readonly=True),
    Property("playingTime: number", readonly=True),
    *(Method(f"is{state}(): boolean") for state in ("Playing", "Paused", "Stopped")),
    Property("volume: number", _volume, _set_volume),
    *(Property(f"{name}: number") for name in ("speed", "pan", "loopingPoint")),
    Property("looping: boolean"),
    *(noted(f"{name}: boolean", False) for name in ("sound3D", "clockedSound", "protectVoice")),
    *(noted(f"{name}: number", 1.0) for name in ("minDistance", "maxDistance", "dopplerFactor")),
    noted("attenuationModel: SoundAttenuation", _ATTENUATIONS[0]),
    Method("getSoundComponent(): SoundComponent", "_component"),
    *_EVENTS,
]

_AUDIO_SYSTEM = [
    Property(
        "globalVolume: number",
        _global_volume,
        _set_global_volume,
        doc="Scales the sounds that exist, and those that Lua makes later.",
    ),
    Method("pauseAll()", _to_all(SoundState.PLAYING, Sound.pause)),
    Method("resumeAll()", _to_all(SoundState.PAUSED, Sound.play)),
    Method("stopAll()", _to_all(None, Sound.stop)),
]

TABLE = [
    Class("Sound", Sound, _SOUND, base="EntityHandle"),
    Class(
        "SoundComponent",
        SoundComponent,
        [Property("state: SoundState", "object.state", readonly=True), *_EVENTS],
        doc="From `sound:getSoundComponent()`. A `Sound` has these events too.",
    ),
    Static("AudioSystem", lambda engine: engine, _AUDIO_SYSTEM, doc="Every sound in the room."),
    Extend("Scene", [_EFFECT]),
    Extend("Player", [_EFFECT]),
    Enum("SoundState", {state.name.title(): state for state in SoundState}),
    Enum("SoundAttenuation", {name: name for name in _ATTENUATIONS}),
]
