"""Scenes, the entities in them, and the objects that are drawn."""

from tickwire.scene.assets import Assets
from tickwire.scene.camera import Camera, CameraType
from tickwire.scene.entity import Component, Entity
from tickwire.scene.node import Drawn, Node
from tickwire.scene.object import Box, Object, ObjectOptions
from tickwire.scene.scene import Scene, UIEventState
from tickwire.scene.shapes import Circle, Line, Polygon
from tickwire.scene.space.camera import Camera3D
from tickwire.scene.space.light import Light, LightType
from tickwire.scene.space.object import Object3D, Object3DOptions
from tickwire.scene.space.primitive import Primitive
from tickwire.scene.sprite import Sprite
from tickwire.scene.system import Grab, InputSystem, System
from tickwire.scene.text import Text

__all__ = [
    "Assets",
    "Box",
    "Camera",
    "Camera3D",
    "CameraType",
    "Circle",
    "Component",
    "Drawn",
    "Entity",
    "Grab",
    "InputSystem",
    "Light",
    "LightType",
    "Line",
    "Node",
    "Object",
    "Object3D",
    "Object3DOptions",
    "ObjectOptions",
    "Polygon",
    "Primitive",
    "Scene",
    "Sprite",
    "System",
    "Text",
    "UIEventState",
]
