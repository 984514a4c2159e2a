"""Starfall, the first demo. Start reading at `game.py`."""
