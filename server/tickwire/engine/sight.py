"""A game's own picking, against the frame that was on a player's screen."""

from tickwire.geometry import Point, Vector2, checks
from tickwire.model import PlayerCore
from tickwire.scene import Node2D, Object
from tickwire.ui.picking import to_scene


def position_seen(player: PlayerCore, target: Object) -> Vector2:
    if not isinstance(target, Object):
        raise TypeError(f"Expected a 2D object, such as a Sprite, not {target!r}.")
    with target.__core__.scene.as_seen_by(player):
        return target.world_position


def pick(player: PlayerCore, point: Point) -> Object | None:
    point = checks.checked("pick", checks.point, point)
    for scene in reversed(player.scenes()):
        with scene.as_seen_by(player):
            inside = to_scene(player, scene, point)
            under = [
                node
                for node in scene.pickable
                if isinstance(node, Node2D) and inside is not None and node.shown
                if (local := node.pose.from_scene(inside)) is not None and node.covers(local)
            ]
        if under:
            return max(under, key=Node2D.draw_key).handle
    return None
