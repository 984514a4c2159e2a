"""Air hockey. Start reading at `game.py`."""
