"""Scripts on entities, bundles of entities, and named scenes."""

from tickwire.script.scene_manager import SceneManager

__all__ = ["SceneManager"]
