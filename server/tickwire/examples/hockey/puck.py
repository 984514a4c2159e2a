"""How the puck slides and bounces."""

from tickwire import Circle, Scene, Vector2, play_sound
from tickwire.examples.hockey.rink import CENTRE, GOAL, HOMES, MALLET, PUCK, SIZE, WALL, piece

TOP_SPEED = 1100


class Puck:
    def __init__(self, scene: Scene) -> None:
        self.disc = piece(scene, PUCK, "#eef2ff", "puck")
        self.velocity = Vector2()

    @property
    def scorer(self) -> int | None:
        """The side that has scored, if the puck is in a goal."""
        return 0 if self.disc.y < -PUCK else 1 if self.disc.y > SIZE.y + PUCK else None

    def serve(self, side: int) -> None:
        self.disc.position, self.velocity = CENTRE + (HOMES[side] - CENTRE) * 0.3, Vector2()

    def slide(self, dt: float) -> None:
        self.velocity *= 0.7**dt
        self.disc.position += self.velocity * dt

    def strike(self, mallet: Circle, swing: Vector2) -> None:
        gap = self.disc.position - mallet.position
        if gap.length() < PUCK + MALLET:
            normal = gap.normalized()
            self.disc.position = mallet.position + normal * (PUCK + MALLET)
            closing = (swing - self.velocity).dot(normal)
            if closing > 0:
                self.velocity = (self.velocity + normal * closing * 1.7).limited(TOP_SPEED)
                self.knock("hit.wav", closing)

    def bounce(self) -> None:
        (x, y), (across, along), edge = self.disc.position, self.velocity, WALL + PUCK
        inside_x = clamp(x, edge, SIZE.x - edge)
        inside_y = y if abs(x - CENTRE.x) < GOAL / 2 else clamp(y, edge, SIZE.y - edge)
        if (inside_x - x) * across < 0:
            self.knock("thud.wav", abs(across))
            across *= -0.9
        if (inside_y - y) * along < 0:
            self.knock("thud.wav", abs(along))
            along *= -0.9
        self.disc.position, self.velocity = (inside_x, inside_y), Vector2(across, along)

    def knock(self, sound: str, speed: float) -> None:
        if speed > 80:
            play_sound(self.disc.scene, sound, volume=min(1, speed / 900))


def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
