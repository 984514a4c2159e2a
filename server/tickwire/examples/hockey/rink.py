"""The rink's measurements and looks. Blue, side 0, defends the bottom goal."""

from tickwire import Batch, Circle, Line, Rect, Scene, Sprite, Vector2

SIZE, SIDEWAYS = Vector2(400, 720), Vector2(720, 400)
CENTRE = SIZE / 2
WALL, GOAL, PUCK, MALLET = 10, 150, 17, 31
COLORS, NAMES = ("#4cc9f0", "#f72585"), ("Blue", "Pink")
HOMES = (Vector2(200, 620), Vector2(200, 100))
HALVES = tuple(Rect(WALL, y, SIZE.x - 2 * WALL, CENTRE.y - WALL) for y in (CENTRE.y, WALL))


def draw_rink(scene: Scene) -> None:
    Sprite(scene, size=SIZE, color="#33406b", corner_radius=28)
    Sprite(scene, position=(WALL, WALL), size=SIZE - (20, 20), color="#11182e", corner_radius=20)
    air_holes = [(x, y) for x in range(40, int(SIZE.x), 40) for y in range(40, int(SIZE.y), 40)]
    Batch(scene, len(air_holes), size=(2.5, 2.5), color="#33406b").positions = air_holes
    Line(scene, [(WALL, CENTRE.y), (SIZE.x - WALL, CENTRE.y)], color="#33406b")
    Circle(scene, 62, position=CENTRE, color="#11182e", outline="#33406b")
    for color, y in zip(COLORS, (SIZE.y, 0), strict=True):
        mouth = (CENTRE.x, y)
        Sprite(
            scene, "glow.png", size=(420, 300), pivot=(0.5, 0.5), position=mouth, color=color
        ).alpha = 0.4
        Circle(scene, GOAL / 2, position=mouth, color="#0000", outline=color, alpha=0.5)
        Sprite(scene, size=(GOAL, 2 * WALL), pivot=(0.5, 0.5), position=mouth, color=color)


def piece(scene: Scene, radius: float, color: str, name: str) -> Circle:
    disc = Circle(scene, radius, color=color, name=name)
    halo = Sprite(scene, "glow.png", size=(radius * 5,) * 2, pivot=(0.5, 0.5), color=color)
    halo.parent, halo.alpha = disc, 0.6
    Circle(scene, radius * 0.55, parent=disc, color="#0b102033", outline="#0b102066")
    return disc
