"""A `Camera` that can be flat or in perspective, as Doriax's one class of camera can."""

from __future__ import annotations

from tickwire.geometry import Point, Vector2, Vector3
from tickwire.scene.camera import CameraNode, CameraType
from tickwire.scene.scene import Scene
from tickwire.scene.three_d.camera import Camera3D


class Perspective:
    """A camera's settings for depth. While it is on, a `Camera3D` child is the camera's lens."""

    target, aimed = Vector3(), True
    yfov, near_clip, far_clip = 60.0, -10.0, 10.0
    clips_far = False
    """Whether `far_clip` has been set. Until then the lens keeps its own."""
    corner = Vector2()
    """While flat, where the corner of the view is from the camera's eye."""

    def __init__(self, camera: CameraNode) -> None:
        self._camera = camera

    def switch(self, flat: CameraType | None) -> None:
        """Become a flat camera of this type or, given None, one in perspective."""
        camera = self._camera
        camera.scene.get(UndecidedCameras).pop(camera, None)
        if flat is None:
            camera.lens = (
                camera.lens or Camera3D(camera.handle.scene, parent=camera.handle).__core__
            )
        elif camera.lens is not None:
            camera.lens.destroy()
            camera.lens = None
        camera.handle.type = CameraType.UI if flat is None else flat
        self.update()

    def update(self, **settings: object) -> None:
        vars(self).update(settings)
        self.clips_far |= "far_clip" in settings
        if self._camera.lens is not None:
            lens = self._camera.lens.handle
            lens.target, lens.yfov = self.target if self.aimed else None, self.yfov
            lens.near_clip = self.near_clip if self.near_clip > 0 else 0.1
            lens.far_clip = self.far_clip if self.clips_far and self.far_clip > 0 else 1000.0

    @property
    def eye(self) -> Vector3:
        return Vector3(*(self._camera.handle.position - self.corner), self._camera.pose.z)

    @eye.setter
    def eye(self, eye: Point) -> None:
        self._camera.handle.position, self._camera.pose.z = self.corner + eye, eye[2]

    @property
    def clips(self) -> list[float]:
        """Left, right, bottom and top, from the eye."""
        (x, y), (width, height) = self.corner, self._camera.span
        return [x, x + width, *((y, y + height) if self._camera.y_is_up else (y + height, y))]

    def frame(self, left: float, right: float, bottom: float, top: float) -> None:
        eye, self.corner = self.eye, Vector2(min(left, right), min(bottom, top))
        self._camera.handle.span = abs(right - left), abs(top - bottom)
        self.eye = eye


class UndecidedCameras(dict[CameraNode, None]):
    """A scene's cameras that have no type yet, and so get perspective with its first 3D shape."""

    def __init__(self, scene: Scene) -> None:
        pass

    def see_in_depth(self) -> None:
        while self:
            if (camera := self.popitem()[0]).alive:
                camera.get(Perspective).switch(None)
