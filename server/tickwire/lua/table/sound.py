"""Sounds, and the controls over all of them."""

from collections.abc import Callable, Iterator

from tickwire.actions import Sound, SoundComponent, SoundState, play_sound
from tickwire.engine import Engine, Player
from tickwire.geometry import checks
from tickwire.lua.conventions import inert
from tickwire.lua.rows import Class, Enum, Extend, Method, New, Property, Signal, Static
from tickwire.lua.state import State
from tickwire.scene import Scene

_ATTENUATIONS = ("NO_ATTENUATION", "INVERSE_DISTANCE", "LINEAR_DISTANCE", "EXPONENTIAL_DISTANCE")


def _sounds(engine: Engine) -> Iterator[Sound]:
    entities = [e for scene in engine.__core__.stack.everything for e in scene.handle.entities]
    return (entity for entity in entities if isinstance(entity, Sound))


def _set_volume(sound: Sound, volume: float) -> None:
    sound.__core__.mix(volume, State.of(sound.scene.engine).master_volume)


def _set_global_volume(engine: Engine, volume: float) -> None:
    State.of(engine).master_volume = checks.checked("globalVolume", checks.not_negative, volume)
    for sound in _sounds(engine):
        _set_volume(sound, sound.__core__.own_volume)


def _new(engine: Engine, scene: Scene, is_3d: bool = False) -> Sound:
    sound = Sound(scene)
    _set_volume(sound, sound.volume)
    return sound


def _to_all(state: SoundState | None, request: Callable[[Sound], None]) -> Callable[..., None]:
    def ask(engine: Engine) -> None:
        for sound in _sounds(engine):
            if state in (
                None,
                sound.state if sound.__core__.request is None else sound.__core__.request,
            ):
                request(sound)

    return ask


def _effect(audience: Scene | Player, file: str, volume: float = 1, speed: float = 1) -> None:
    play_sound(audience, file, volume=volume * State.of(audience.engine).master_volume, speed=speed)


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
    Property("volume: number", "__core__.own_volume", _set_volume),
    *(Property(f"{name}: number") for name in ("speed", "pan", "loopingPoint")),
    Property("looping: boolean"),
    *(inert(f"{name}: boolean", False) for name in ("sound3D", "clockedSound", "protectVoice")),
    *(inert(f"{name}: number", 1.0) for name in ("minDistance", "maxDistance", "dopplerFactor")),
    inert("attenuationModel: SoundAttenuation", _ATTENUATIONS[0]),
    Method("getSoundComponent(): SoundComponent", "__core__.component"),
    *_EVENTS,
]

_AUDIO_SYSTEM = [
    Property(
        "globalVolume: number",
        lambda engine: State.of(engine).master_volume,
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
