"""Bodies and their contact events, in two and three dimensions."""

__all__: list[str] = []
