"""The ship, its shots and its enemies."""

from typing import NamedTuple

from tickwire import EaseType, Object, Point, Polygon, Scene, Sprite, Vector2, tween
from tickwire.examples.starfall.look import AMBER, CYAN, PINK, TEXT, VIOLET, glow


class Breed(NamedTuple):
    corners: int
    radius: float
    speed: float
    health: int
    points: int
    color: str


DRONE = Breed(corners=4, radius=14, speed=58, health=1, points=10, color=PINK)
DART = Breed(corners=3, radius=11, speed=105, health=1, points=20, color=AMBER)
HULK = Breed(corners=6, radius=25, speed=32, health=6, points=50, color=VIOLET)
BREEDS = (DRONE, DART, HULK)


class Ship(Object):
    RADIUS = 11

    def __init__(self, scene: Scene, position: Point) -> None:
        super().__init__(scene, position=position, rotation=-90, name="ship", z=1)
        self.velocity = Vector2()
        glow(self, 110, CYAN, 0.45)
        self.flame = Polygon(scene, [(-7, -5), (-24, 0), (-7, 5)], parent=self, color=AMBER)
        hull = [(18, 0), (-13, -13), (-7, 0), (-13, 13)]
        Polygon(scene, hull, parent=self, color=CYAN, outline=TEXT, outline_width=1.5)


class Shot(Sprite):
    SPEED = 560

    def __init__(self, scene: Scene, position: Point, direction: Vector2) -> None:
        super().__init__(scene, size=(16, 4), pivot=(0.5, 0.5), color="#bff0ff", corner_radius=2)
        self.name, self.position, self.rotation = "shot", position, direction.angle()
        self.velocity = direction * self.SPEED


class Enemy(Object):
    def __init__(self, scene: Scene, position: Point, breed: Breed) -> None:
        super().__init__(scene, position=position, name="enemy", scale=0.2)
        self.breed, self.health = breed, breed.health
        glow(self, breed.radius * 5, breed.color, 0.4)
        corners = [
            Vector2(breed.radius).rotated(360 * n / breed.corners) for n in range(breed.corners)
        ]
        self.hull = Polygon(scene, corners, parent=self, color="#161d33", outline=breed.color)
        self.hull.outline_width = 3
        tween(self, 0.5, scale=(1, 1), ease=EaseType.BACK_OUT)

    def chase(self, target: Vector2, dt: float) -> None:
        way = (target - self.position).normalized()
        self.position += way * self.breed.speed * dt
        self.rotation = way.angle() if self.breed is DART else self.rotation + 70 * dt

    def flash(self) -> None:
        self.hull.color = TEXT
        tween(self.hull, 0.15, color="#161d33")
