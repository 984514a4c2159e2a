"""What a game asks of the world outside its room."""

from tickwire.services.settings import Settings

__all__ = ["Settings"]
