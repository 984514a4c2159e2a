"""A scene with y up, and short ways to put bodies in it and to hear its 2D events."""

from tickwire import Body2D, BodyType, Camera, Circle, Engine, Sprite

EVENTS = (
    "begin_contact",
    "end_contact",
    "hit_contact",
    "begin_sensor_contact",
    "end_sensor_contact",
)


class Yard:
    def __init__(self, *, gravity=None, crash_guard=False, **options):
        self.engine = Engine(crash_guard=crash_guard, **options)
        self.scene = self.engine.scene
        self.scene.camera = Camera(self.scene)
        self.physics = self.scene.physics
        if gravity is not None:
            self.physics.gravity_2d = gravity

    def box(self, name, at, size=(32, 32), type=BodyType.DYNAMIC, **options):
        sprite = Sprite(self.scene, position=at, size=size, pivot=(0.5, 0.5), name=name)
        return Body2D(sprite, type, **options)

    def ball(self, name="ball", at=(0, 50), radius=8, type=BodyType.DYNAMIC, **options):
        return Body2D(Circle(self.scene, radius, position=at, name=name), type, **options)

    def floor(self, **options):
        """Its top is at y = 0."""
        return self.box("floor", (0, -10), (2000, 20), BodyType.STATIC, **options)

    def step(self, frames=1, dt=1 / 60):
        for _ in range(frames):
            self.engine.system_update(dt)

    def listen(self, tag="listener"):
        """Return a list that gains entries such as "begin floor ball"."""
        heard = []
        for name in EVENTS:

            def note(a, shape_a, b, shape_b, *details, word=name.removesuffix("_contact")):  # noqa: B008
                heard.append(f"{word} {a.object.name} {b.object.name}")

            getattr(self.physics, f"{name}_2d").add(tag, note)
        return heard
