"""Widgets, their layout, and the pointers that they capture."""

__all__: list[str] = []
