"""A face that the gallery's widgets push about."""

from tickwire import Circle, Line, Object, Point, Sprite, tween

RADIUS, INK = 24, "#0b1020"


class Mascot:
    """Stands on `feet`, a point in its parent."""

    def __init__(self, parent: Object, feet: Point) -> None:
        scene = parent.scene
        self.body = Object(scene, parent=Object(scene, parent=parent, position=feet), name="mascot")
        head = Object(scene, position=(0, -RADIUS), parent=self.body)
        Sprite(scene, "glow.png", size=(130, 130), pivot=(0.5, 0.5), color="#4cc9f0", parent=head)
        Circle(scene, RADIUS, color="#4cc9f0", parent=head)
        self.face = Object(scene, parent=head)
        self.pupils = Object(scene, parent=self.face, z=1, name="pupils")
        for x in (-9, 9):
            Circle(scene, 7, position=(x, -4), parent=self.face)
            Circle(scene, 3.5, position=(x, -4), color=INK, parent=self.pupils)
        smile = [(-7, 8), (-4, 11), (0, 12), (4, 11), (7, 8)]
        Line(scene, smile, color=INK, width=2.5, parent=self.face)

    def look(self, x: float, y: float) -> None:
        self.face.position, self.pupils.position = (5 * x, 5 * y), (3 * x, 3 * y)

    def crouch(self) -> None:
        tween(self.body, 0.4, scale=(1.25, 0.6), ease="quad_out")

    def stand(self) -> None:
        tween(self.body, 0.6, scale=1, ease="elastic_out")

    def hop(self) -> None:
        self.stand()
        tween(self.body, 0.12, y=-14, ease="quad_out", then=self._land)

    def _land(self) -> None:
        tween(self.body, 0.4, y=0, ease="bounce_out")
