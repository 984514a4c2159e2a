"""Scripts on entities, bundles of entities, and named scenes."""

from tickwire.script.bundles import BundleManager
from tickwire.script.component import ScriptComponent
from tickwire.script.properties import Reference
from tickwire.script.python import Script
from tickwire.script.scene_manager import SceneManager

__all__ = ["BundleManager", "Reference", "SceneManager", "Script", "ScriptComponent"]
