"""Scenes, the entities in them, and the objects that are drawn."""

from tickwire.scene.assets import Assets
from tickwire.scene.camera import Camera, CameraType
from tickwire.scene.entity import Component, Entity
from tickwire.scene.node import Drawn, Node
from tickwire.scene.object import Box, Object, ObjectOptions
from tickwire.scene.scene import Scene, UIEventState
from tickwire.scene.shapes import Circle, Line, Polygon
from tickwire.scene.sprite import Sprite
from tickwire.scene.system import Grab, InputSystem, System
from tickwire.scene.text import Text

__all__ = [
    "Assets",
    "Box",
    "Camera",
    "CameraType",
    "Circle",
    "Component",
    "Drawn",
    "Entity",
    "Grab",
    "InputSystem",
    "Line",
    "Node",
    "Object",
    "ObjectOptions",
    "Polygon",
    "Scene",
    "Sprite",
    "System",
    "Text",
    "UIEventState",
]
