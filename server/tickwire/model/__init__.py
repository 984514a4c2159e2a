"""What stands behind the objects that a game holds: the tree, poses, fields and changes.

A game holds handles, such as a `Sprite`, a `Scene` or a `Player`. Each has one hidden attribute,
`__core__`, which leads here. Systems work on the cores, whose names are ordinary, and so a game's
subclass can use any attribute names that it likes.
"""

from tickwire.model.advice import Advice
from tickwire.model.assets import Assets
from tickwire.model.channels import Channels
from tickwire.model.context import Context
from tickwire.model.drawable import Drawable
from tickwire.model.fields import (
    Exposed,
    Field,
    FontField,
    TextureField,
    color_field,
    flag_field,
    optional_color_field,
)
from tickwire.model.node import Node
from tickwire.model.placement import Placed, Pose3D, world_placement
from tickwire.model.player import PlayerCore
from tickwire.model.pose import Pose, PoseWatcher
from tickwire.model.scene import SceneCore, UIEventState
from tickwire.model.system import Grab, InputSystem, System

# fmt: off
__all__ = [
    "Advice", "Assets", "Channels", "Context", "Drawable", "Exposed", "Field", "FontField", "Grab",
    "InputSystem", "Node", "Placed", "PlayerCore", "Pose", "Pose3D", "PoseWatcher", "SceneCore",
    "System", "TextureField", "UIEventState", "color_field", "flag_field", "optional_color_field",
    "world_placement",
]
# fmt: on
