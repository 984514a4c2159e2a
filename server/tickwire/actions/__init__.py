"""Things that run over time: tweens, timelines and sounds."""

from tickwire.actions.action import Action, ActionComponent, ActionState
from tickwire.actions.atlas import Atlas
from tickwire.actions.curves import EaseType
from tickwire.actions.ease import Ease
from tickwire.actions.properties import (
    AlphaAction,
    ColorAction,
    PositionAction,
    RotationAction,
    ScaleAction,
)
from tickwire.actions.sound import Sound, SoundComponent, SoundState, play_sound
from tickwire.actions.sprite_animation import SpriteAnimation
from tickwire.actions.timed import TimedAction
from tickwire.actions.timeline import ActionFrame, Animation
from tickwire.actions.tweens import Tween, tween

__all__ = [
    "Action",
    "ActionComponent",
    "ActionFrame",
    "ActionState",
    "AlphaAction",
    "Animation",
    "Atlas",
    "ColorAction",
    "Ease",
    "EaseType",
    "PositionAction",
    "RotationAction",
    "ScaleAction",
    "Sound",
    "SoundComponent",
    "SoundState",
    "SpriteAnimation",
    "TimedAction",
    "Tween",
    "play_sound",
    "tween",
]
