"""The engine: a facade for games, the frame order, and the parts that it is made of."""

from tickwire.engine.core import EngineCore
from tickwire.engine.engine import Engine
from tickwire.engine.loading.bundles import BundleManager
from tickwire.engine.loading.scene_manager import SceneManager
from tickwire.engine.player import Player
from tickwire.engine.roster import RoomInfo
from tickwire.engine.scripts import ScriptComponent

# fmt: off
__all__ = [
    "BundleManager", "Engine", "EngineCore", "Player", "RoomInfo", "SceneManager",
    "ScriptComponent",
]
# fmt: on
