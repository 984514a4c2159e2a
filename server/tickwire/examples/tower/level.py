"""One attempt at one tower."""

import math

from tickwire import (
    Body3D,
    Body3DMotionQuality,
    BodyType,
    Camera3D,
    Contact3D,
    Engine,
    Light,
    LightType,
    Object3D,
    Primitive,
    Scene,
    Script,
    Vector2,
    play_sound,
    tween,
)
from tickwire.examples.tower import towers
from tickwire.examples.tower.hud import AMBER, Hud

BALL_SPEED = 24
FLOOR = -2.6
GOAL = 0.75
"""The share of the bricks that must reach the floor."""
REST = 0.75
"""How many seconds all must have been still before the level is lost."""
PATIENCE = 10
"""The most seconds that a rolling ball is waited for. A moving brick always is."""
TAP_SLOP = 12


class Level(Script):
    @classmethod
    def open(cls, engine: Engine, number: int) -> None:
        scene = Scene(engine, name="level")
        engine.add_scene_layer(scene)
        cls(scene, number)

    def __init__(self, scene: Scene, number: int) -> None:
        self.camera = scene.camera = Camera3D(scene, position=(3.5, 4.6, 11), target=(0, 1.2, 0))
        super().__init__(self.camera)
        self.number = number
        self.floor_sensor = self.build_stage()
        self.standing = set(towers.build(scene, number))
        self.goal = math.ceil(len(self.standing) * GOAL)
        self.balls = max(3, 6 - (number - 1) // len(towers.TOWERS))
        self.fallen = 0
        self.loose: set[Body3D] = set()
        """The balls that have not reached the floor."""
        self.thrown_at = self.stirred_at = self.thudded_at = 0.0
        self.over = False
        self.taps: dict[int, Vector2] = {}
        """Where each finger that has not yet dragged began."""
        self.fingers: dict[int, Vector2] = {}
        self.hud = Hud(scene, number, self.balls, start_over=lambda: self.go_to(1))
        self.hud.show(0, self.goal, self.balls)

        for event in ("start", "move", "end", "cancel"):
            self.register_engine_event(f"on_touch_{event}")
        self.register_engine_event("on_update")
        self.register_engine_event("on_view_changed")
        self.register_event(scene.physics.on_contact_added_3d, self.on_contact)
        self.on_view_changed()

    def build_stage(self) -> Body3D:
        scene = self.scene
        Light(scene, direction=(0.55, -1, -0.6), color="#fff4e0", intensity=0.85, shadows=True)
        Light(scene, direction=(-1, -0.2, 0.3), color="#f72585", intensity=0.3)
        Light(scene, LightType.AMBIENT, color="#b4c0ff", intensity=0.45)
        for color, radius, top, height in (
            ("#c9d2f2", 2.0, 0, 0.3),
            ("#5665a3", 0.6, -0.3, -0.3 - FLOOR),
            ("#33406b", 7.0, FLOOR, 0.5),
        ):
            part = Primitive(scene, color=color, position=(0, top - height / 2, 0))
            Body3D(part.create_cylinder(radius, height), friction=0.4)
        for radius, y in ((2.0, -0.15), (7.0, FLOOR)):
            rim = Primitive(scene, color="#4cc9f0", position=(0, y, 0)).create_torus(radius, 0.04)
            rim.receive_lights = rim.cast_shadows = False
        sensor = Body3D(Object3D(scene, position=(0, FLOOR - 4, 0)), sensor=True)
        sensor.create_box_shape(400, 8.4, 400)
        return sensor

    def on_view_changed(self) -> None:
        width, height = self.engine.canvas_size
        self.camera.yfov = math.degrees(2 * math.atan(max(0.42, 0.3 * height / width)))

    # Touch

    def on_touch_start(self, pointer: int, x: float, y: float) -> None:
        self.taps[pointer] = self.fingers[pointer] = Vector2(x, y)
        if len(self.fingers) > 1:  # Two fingers are a pinch, and neither throws.
            self.taps.clear()

    def on_touch_move(self, pointer: int, x: float, y: float) -> None:
        if pointer in self.taps and self.taps[pointer].distance((x, y)) > TAP_SLOP:
            del self.taps[pointer]
        if pointer in self.fingers and pointer not in self.taps:
            across, down = Vector2(x, y) - self.fingers[pointer]
            self.fingers[pointer] = Vector2(x, y)
            height = self.camera.position.y
            tilts = height < 9 if down > 0 else height > 2
            self.camera.orbit(-across * 0.4, max(-4, min(4, down * 0.2)) if tilts else 0)

    def on_touch_end(self, pointer: int, x: float, y: float) -> None:
        if pointer in self.taps and self.balls and not self.over:
            self.throw(x, y)
        self.on_touch_cancel(pointer, x, y)

    def on_touch_cancel(self, pointer: int, x: float, y: float) -> None:
        self.taps.pop(pointer, None)
        self.fingers.pop(pointer, None)

    def throw(self, x: float, y: float) -> None:
        """Lob a ball so that it lands on whatever is under the finger."""
        physics, ray = self.scene.physics, self.camera.screen_to_ray(x, y)
        hit = physics.ray_cast_3d(ray)
        start = ray.get_point(1.5) - (0, 0.9, 0)
        path = (hit.point if hit else ray.get_point(12)) - start
        seconds = path.length() / BALL_SPEED
        ball = Primitive(self.scene, name="ball", color=AMBER, position=start).create_sphere(0.36)
        ball.shine = 0.9
        body = Body3D(
            ball,
            BodyType.DYNAMIC,
            mass=9,
            restitution=0.2,
            linear_velocity=path / seconds - physics.gravity_3d * (seconds / 2),
            motion_quality=Body3DMotionQuality.LINEAR_CAST,
        )
        self.loose.add(body)
        self.balls -= 1
        self.thrown_at = self.stirred_at = self.engine.time
        self.hud.show(self.fallen, self.goal, self.balls)
        play_sound(self.scene, "jump.wav", volume=0.4, speed=0.8)

    # Physics

    def on_contact(self, a: Body3D, b: Body3D, contact: Contact3D) -> None:
        if self.floor_sensor in (a, b):
            self.land(b if a is self.floor_sensor else a)
        elif contact.impulse > 4 and self.engine.time > self.thudded_at + 0.06:
            self.thudded_at = self.engine.time
            loudness, pitch = min(1, contact.impulse / 30), self.engine.random.uniform(0.8, 1.4)
            play_sound(self.scene, "thud.wav", volume=loudness, speed=pitch)

    def land(self, body: Body3D) -> None:
        if body in self.standing:
            self.standing.remove(body)
            self.fallen += 1
            self.hud.show(self.fallen, self.goal, self.balls)
        elif body in self.loose:
            self.loose.remove(body)
        else:
            return
        tween(body.object, 0.4, delay=1.2, alpha=0, then=body.object.destroy)

    # The end

    def on_update(self) -> None:
        if self.over:
            return
        if self.fallen >= self.goal:
            self.engine.settings["level"] = self.number + 1
            spare = f"{self.balls} {'ball' if self.balls == 1 else 'balls'} to spare"
            self.finish("Down it goes!", spare, "Next level", self.number + 1, "pickup.wav")
        elif not self.balls and self.has_come_to_rest():
            short = f"{self.goal - self.fallen} more had to fall"
            self.finish("Out of balls", short, "Try again", self.number, "game_over.wav")

    def has_come_to_rest(self) -> bool:
        now = self.engine.time
        watched = self.standing | self.loose if now < self.thrown_at + PATIENCE else self.standing
        if any(body.active and body.linear_velocity.length() > 0.03 for body in watched):
            self.stirred_at = now
        return now > self.stirred_at + REST

    def finish(self, news: str, detail: str, label: str, following: int, sound: str) -> None:
        self.over = True
        self.hud.announce(news, detail, label, lambda: self.go_to(following))
        play_sound(self.scene, sound, volume=0.6)

    def go_to(self, number: int) -> None:
        engine = self.engine
        engine.settings["level"] = number
        self.scene.destroy()
        Level.open(engine, number)
