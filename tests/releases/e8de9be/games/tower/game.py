"""3D: a tower of crates, and balls thrown at it."""

from tickwire import (
    Body3D,
    BodyType,
    Camera3D,
    Engine,
    Game,
    Key,
    Light,
    LightType,
    Object3D,
    Primitive,
    Text,
    tween,
)


def setup(engine: Engine) -> None:
    scene = engine.scene
    camera = scene.camera = Camera3D(scene, position=(4, 4, 8), target=(0, 1, 0))
    Light(scene, direction=(1, -2, -1), shadows=True)
    lamp = Light(scene, LightType.POINT, color="orange", position=(0, 5, 2))
    Body3D(Primitive(scene, color="slategray", position=(0, -0.5, 0)).create_box(12, 1, 12))
    for floor in range(3):
        crate = Primitive(scene, color="tomato", position=(0, floor + 0.5, 0), name=f"crate{floor}")
        Body3D(crate, BodyType.DYNAMIC, mass=2)
    mobile = Object3D(scene, position=(-3, 2, 0))
    Primitive(scene, parent=mobile).create_torus(0.6, 0.1)
    Primitive(scene, parent=mobile, position=(1, 0, 0)).create_capsule(0.2, 0.5)
    Primitive(scene, parent=mobile, position=(-1, 0, 0)).create_cylinder(0.3, 1, top_radius=0)
    Primitive(scene, parent=mobile).create_convex_hull([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)])
    tween(mobile, 1, rotation=(0, 90, 20), scale=(1.5, 1.5, 1.5))
    status = Text(scene, "Tap a crate", position=(20, 20))
    balls: list[Primitive] = []

    def throw(pointer: int, x: float, y: float) -> None:
        ray = camera.screen_to_ray(x, y)
        if hit := scene.physics.ray_cast_3d(ray):
            hit.body.object.color = "gold"
        ball = Primitive(scene, position=ray.origin).create_sphere(0.3)
        body = Body3D(ball, BodyType.DYNAMIC, mass=3)
        body.linear_velocity = ray.direction.normalized() * engine.random.uniform(24, 28)
        balls.append(ball)
        engine.settings["throws"] = len(balls)

    def touched(a, b, contact) -> None:
        status.text = f"{a.object.name} met {b.object.name}"

    def key(key: Key, repeat: bool, mods: int) -> None:
        camera.orbit(25, 5)
        lamp.intensity = 2
        balls[0].destroy()
        scene.physics.show_colliders = True

    engine.on_touch_start.add("throw", throw)
    engine.on_key_down.add("look", key)
    scene.physics.on_contact_added_3d.add("touch", touched)


game = Game(setup, canvas=(360, 640), name="tower")
