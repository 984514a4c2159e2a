"""Things that run over time: tweens, timelines and sounds."""

__all__: list[str] = []
