"""Touch Lab and the inspector. Neither is part of a production server."""

from tickwire.devtools.inspector.app import attach_inspector
from tickwire.devtools.lab.app import create_lab_app

__all__ = ["attach_inspector", "create_lab_app"]
