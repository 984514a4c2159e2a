"""Where one frame had everything, so that a test aims at what a lagging player sees."""

from tickwire.engine import Player
from tickwire.geometry import Transform, Vector2
from tickwire.model import Drawable, Pose, SceneCore
from tickwire.scene import Camera, Entity, Node2D, Object, Object3D
from tickwire.scene.entity import handle_of
from tickwire.testing import lookup


class Sight:
    """A copy of the poses and cameras that a player is about to be sent.

    The room's own history will not do: it holds only what can be hit, and only for half a second.
    """

    def __init__(self, player: Player) -> None:
        self._player = player
        self._poses: dict[Pose, tuple[float, float, float]] = {}
        self._scrolls: dict[Drawable, tuple[tuple[str, object], ...]] = {}
        self._projections: dict[SceneCore, Transform] = {}
        self._solids: dict[Entity, Vector2] = {}
        for scene in player.__core__.scenes():
            camera = handle_of(player.__core__.camera_in(scene))
            flat = camera.__core__.projection() if isinstance(camera, Camera) else Transform()
            self._projections[scene] = flat
            for node in scene.nodes.values():
                if isinstance(node, Node2D):
                    pose = node.pose
                    self._poses[pose] = pose.x, pose.y, pose.rotation
                    if scrolled := node.scrolled():
                        self._scrolls[node] = scrolled
                elif isinstance(node.handle, Object3D):
                    self._note_solid(node.handle)

    def centre_of(self, entity: Entity) -> Vector2:
        """The middle of an object in that frame, or its present one if it was not in the frame."""
        __tracebackhide__ = True
        if entity in self._solids:
            return self._solids[entity]
        if not isinstance(entity, Object) or entity.__core__.pose not in self._poses:
            return lookup.centre_of(self._player, entity)
        node = entity.__core__
        chain = [each.pose for each in (node, *node.ancestors()) if isinstance(each, Node2D)]
        # The page shows what is being dragged at the finger, without waiting for a frame.
        chain = [p for p in chain if not (p.node.look.get("held") and p.node.look.get("draggable"))]
        present = {pose: pose.swap(*self._poses[pose]) for pose in chain if pose in self._poses}
        looks = {pose.node: pose.node.look for pose in chain if self._waits_for_frames(pose)}
        for view, look in looks.items():
            view.look = look | dict(self._scrolls[view])
        try:
            point = entity.world_transform.apply(node.bounds().center)
        finally:
            for pose, numbers in present.items():
                pose.swap(*numbers)
            for view, look in looks.items():
                view.look = look
        return self._projections[node.scene].apply(point)

    def _waits_for_frames(self, pose: Pose) -> bool:
        """Whether this is a list that the player's page is not scrolling by itself."""
        history = pose.node.scene.history
        led = history is not None and history.leader(pose) is self._player.__core__
        return pose.node in self._scrolls and not led

    def _note_solid(self, solid: Object3D) -> None:
        try:
            self._solids[solid] = lookup.centre_of(self._player, solid)
        except LookupError:  # It is behind the camera.
            return
