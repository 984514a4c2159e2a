"""The scenes, entities and objects that a game holds, each with the node behind it."""

from tickwire.scene.camera import Camera, CameraNode, CameraType
from tickwire.scene.entity import Component, ComponentEvent, Entity, set_options
from tickwire.scene.node2d import BoxNode, Node2D
from tickwire.scene.object import Box, Object, ObjectOptions
from tickwire.scene.scene import Scene
from tickwire.scene.shapes import Circle, Line, Polygon
from tickwire.scene.sprite import Sprite, SpriteNode
from tickwire.scene.text import Text
from tickwire.scene.three_d.camera import Camera3D
from tickwire.scene.three_d.light import Light, LightType
from tickwire.scene.three_d.object import Node3D, Object3D, Object3DOptions
from tickwire.scene.three_d.primitive import Primitive

# fmt: off
__all__ = [
    "Box", "BoxNode", "Camera", "Camera3D", "CameraNode", "CameraType", "Circle", "Component",
    "ComponentEvent", "Entity", "Light", "LightType", "Line", "Node2D", "Node3D", "Object",
    "Object3D", "Object3DOptions", "ObjectOptions", "Polygon", "Primitive", "Scene", "Sprite",
    "SpriteNode", "Text", "set_options",
]
# fmt: on
