"""Lists of points that are sent as they grow."""

from __future__ import annotations

from tickwire.geometry import Vector2
from tickwire.model import Drawable


class Trail(Drawable):
    """A node with a `points` field. New points go out as `more`: their first index, and them."""

    __slots__ = ()

    def append(self, point: Vector2) -> None:
        self.require_alive()
        scene, points = self.scene, self.look.get("points", ())
        self.look["points"] = (*points, point)
        # A page of wire version 1 knows only whole lists.
        if any(player.version == 1 for player in scene.context.roster.seated):
            self.changed("points")
        else:
            if "more" not in scene.changes.restyled.get(self, ()):
                scene.changes.grown[self] = len(points)
            self.changed("more")

    def encode(self, field: str) -> object:
        if field == "more":
            return self.points_from(self.scene.changes.grown[self])
        return super().encode(field)

    def points_from(self, start: int) -> object:
        points = self.look["points"]
        return min(start, len(points)), self.fields["points"].encode(points[start:])
