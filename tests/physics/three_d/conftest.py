import pytest

from tickwire import Body3D, BodyType, Engine, Primitive


class Yard:
    """A scene with a floor whose top is at y = 0, and a log of its 3D events."""

    def __init__(self, **options):
        self.engine = Engine(**{"crash_guard": False} | options)
        self.scene = self.engine.scene
        self.physics = self.scene.physics
        self.floor = self.box("floor", (0, -0.5, 0), BodyType.STATIC, size=(40, 1, 40))
        self.log = []

    def box(self, name, position, type=BodyType.DYNAMIC, size=(1, 1, 1), **options):
        made = Primitive(self.scene, name=name, position=position).create_box(*size)
        return Body3D(made, type, **options)

    def listen(self, *kinds):
        for kind in kinds or ("activated", "added", "removed", "deactivated"):
            subject = "body" if kind.endswith("activated") else "contact"

            def note(*args, kind=kind):
                names = [arg.object.name for arg in args if isinstance(arg, Body3D)]
                self.log.append(" ".join([kind, *names]))

            getattr(self.physics, f"on_{subject}_{kind}_3d").add("log", note)

    def step(self, frames=1, dt=1 / 60):
        for _ in range(frames):
            self.engine.system_draw(dt)


@pytest.fixture
def yard():
    return Yard()


@pytest.fixture
def guarded_yard():
    return Yard(crash_guard=True, development=True)
