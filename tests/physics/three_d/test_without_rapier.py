import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("linux", "armv7l", False),
        ("darwin", "x86_64", False),
        ("win32", "ARM64", False),
    ],
)
def test_rapier_is_required_only_where_it_has_a_wheel(pytestconfig, system, machine, has_wheel):
    project = tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text("utf-8"))
    needs = map(Requirement, project["project"]["dependencies"])
    platform = {"sys_platform": system, "platform_machine": machine}
    names = [need.name for need in needs if not need.marker or need.marker.evaluate(platform)]
    assert ("rapier3d" in names) == has_wheel


def test_without_rapier_only_3d_bodies_are_lost_and_the_error_says_why():
    code = """if True:
        import sys
        sys.modules["rapier3d"] = None
        import tickwire as t, tickwire.cli, tickwire.lua, tickwire.testing
        engine = t.Engine()
        t.Camera3D(engine.scene)
        box, ball = t.Primitive(engine.scene), t.Circle(engine.scene, 10)
        t.Body2D(ball, t.BodyType.DYNAMIC)
        for _ in range(2):
            try:
                t.Body3D(box)
            except t.TickwireError as error:
                print(error)
        for _ in range(5):
            engine.system_draw(0.1)
        assert ball.position.y != 0
        box.destroy()
    """
    printed = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=120)
    assert printed.count("3D physics needs the package rapier3d") == 2
