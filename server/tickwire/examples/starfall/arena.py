"""The rules of one round."""

from tickwire import (
    AnchorPreset,
    Button,
    Rect,
    Script,
    Sound,
    Text,
    Vector2,
    play_sound,
    tween,
)
from tickwire.examples.starfall import records
from tickwire.examples.starfall.controls import Controls
from tickwire.examples.starfall.fleet import BREEDS, Enemy, Ship, Shot
from tickwire.examples.starfall.look import CYAN, PINK, RAISED, TEXT, Sparks, sky

LIVES = 3
SHIP_SPEED = 210
MARGIN = 16
RELOAD_SECONDS = 0.14
SHIELD_SECONDS = 2.0
MENU_SIZE, MENU_GAP = 44, 6
"""The demo server's button in the top right corner, and the space around it, in CSS pixels."""


class Arena(Script):
    def init(self) -> None:
        scene = self.scene
        sky(scene)
        self.controls = Controls(scene)
        self.ship = Ship(scene, self.engine.canvas_size / 2)
        self.shots: list[Shot] = []
        self.enemies: list[Enemy] = []
        self.sparks = {color: Sparks(scene, color) for color in (CYAN, *(b.color for b in BREEDS))}
        self.score, self.lives = 0, LIVES
        self.best_before = self.engine.settings.get("best", 0)
        self.age = self.reload = self.shield = 0.0
        self.next_enemy = 1.0
        self.music = Sound(scene, "music.wav", looping=True, volume=0.35)
        self.music.play()
        self.build_display()
        self.on_view_changed()
        self.register_engine_event("on_update")
        self.register_engine_event("on_view_changed")

    def on_view_changed(self) -> None:
        self.confine_ship()
        self.place_pause_button()

    def confine_ship(self) -> None:
        """The stick, the keys and a gamepad move the ship, and the phone shows that at once."""
        width, height = self.engine.canvas_size
        inside = Rect(MARGIN, MARGIN, width - 2 * MARGIN, height - 2 * MARGIN)
        self.ship.position = (
            min(self.ship.x, width - MARGIN),
            min(self.ship.y, height - MARGIN),
        )
        ship = self.ship if self.ship.visible else None
        self.controls.move_stick.drive(ship, speed=SHIP_SPEED, bounds=inside)

    def build_display(self) -> None:
        scene = self.scene
        self.score_text = Text(scene, "0", name="score", font_size=30, bold=True, color=TEXT, z=6)
        self.lives_text = Text(scene, "◆ " * LIVES, name="lives", font_size=15, color=PINK, z=6)
        pause = self.pause_button = Button(scene, "II", name="pause", accessible_label="Pause", z=6)
        pause.color, pause.label_color = RAISED, TEXT
        pause.on_click.add("pause", lambda x, y: self.engine.system_pause())
        for part, corner, offset in [
            (self.score_text, AnchorPreset.TOP_LEFT, (18, 10)),
            (self.lives_text, AnchorPreset.TOP_LEFT, (18, 48)),
            (pause, AnchorPreset.TOP_RIGHT, (0, 0)),
        ]:
            part.anchor_preset, part.position_offset = corner, offset

    def place_pause_button(self) -> None:
        """Put it beside the menu's button, which keeps its size while the canvas is scaled."""
        view, button = self.engine.current_player.view, self.pause_button
        pixel = view.canvas.x / view.rect.width
        size, gap = MENU_SIZE * pixel, MENU_GAP * pixel
        button.size, button.corner_radius = (size, size), size / 2
        button.label_font_size = size * 0.4
        button.position_offset = (-size - 3 * gap, gap)

    def on_update(self) -> None:
        dt = self.engine.deltatime
        if self.lives:
            self.age += dt
            self.fly(dt)
            self.fire(dt)
            self.send_enemies(dt)
        self.move_shots(dt)

    def fly(self, dt: float) -> None:
        ship, stick = self.ship, self.controls.move_stick
        ship.velocity, heading = stick.velocity, stick.heading
        ship.flame.visible = heading.length() > 0
        if ship.flame.visible:
            ship.rotation = heading.angle()
        self.shield = max(0.0, self.shield - dt)
        ship.alpha = 0.35 if self.shield % 0.25 > 0.125 else 1

    def fire(self, dt: float) -> None:
        ship = self.ship
        self.reload -= dt
        aim = self.controls.aim(ship.position, Vector2(1).rotated(ship.rotation))
        if aim is not None:
            ship.rotation = aim.angle()
            if self.reload <= 0:
                self.reload = RELOAD_SECONDS
                self.shots.append(Shot(self.scene, ship.position + aim * 18, aim))
                play_sound(self.scene, "shoot.wav", volume=0.25)

    def send_enemies(self, dt: float) -> None:
        chance, (width, height) = self.engine.random, self.engine.canvas_size
        self.next_enemy -= dt
        if self.next_enemy <= 0:
            self.next_enemy = max(0.3, 1.2 - self.age / 80)
            x, y = chance.uniform(0, width), chance.uniform(0, height)
            edges = [
                Vector2(x, -10),
                Vector2(x, height + 10),
                Vector2(-10, y),
                Vector2(width + 10, y),
            ]
            start = max(chance.sample(edges, 2), key=self.ship.position.distance)
            [breed] = chance.choices(BREEDS, (10, min(6, self.age / 6), min(3, self.age / 15)))
            self.enemies.append(Enemy(self.scene, start, breed))
        for enemy in list(self.enemies):
            enemy.chase(self.ship.position, dt)
            if enemy.position.distance(self.ship.position) < enemy.breed.radius + Ship.RADIUS:
                self.explode(enemy)
                self.lose_life()

    def move_shots(self, dt: float) -> None:
        sky = Rect(0, 0, *self.engine.canvas_size)
        for shot in list(self.shots):
            at = shot.position = shot.position + shot.velocity * dt
            hit = next(
                (e for e in self.enemies if at.distance(e.position) < e.breed.radius + 8), None
            )
            if hit is not None:
                self.damage(hit)
            if hit is not None or not sky.contains(at):
                self.shots.remove(shot)
                shot.destroy()

    def damage(self, enemy: Enemy) -> None:
        enemy.health -= 1
        if enemy.health:
            enemy.flash()
            play_sound(self.scene, "hit.wav", volume=0.4)
            return
        self.score += enemy.breed.points
        self.score_text.text = str(self.score)
        records.keep(self.engine, self.score)
        points = Text(self.scene, f"+{enemy.breed.points}", align="center", font_size=15, bold=True)
        points.position, points.color = enemy.position, enemy.breed.color
        tween(points, 0.6, y=points.y - 34, alpha=0, then=points.destroy)
        self.explode(enemy)

    def explode(self, enemy: Enemy) -> None:
        self.sparks[enemy.breed.color].burst(enemy.position, int(enemy.breed.radius * 1.3))
        play_sound(self.scene, "explode.wav", volume=0.5)
        self.enemies.remove(enemy)
        enemy.destroy()

    def lose_life(self) -> None:
        if self.shield:
            return
        self.lives, self.shield = self.lives - 1, SHIELD_SECONDS
        self.lives_text.text = "◆ " * self.lives + "◇ " * (LIVES - self.lives)
        self.sparks[CYAN].burst(self.ship.position, 50)
        if not self.lives:
            self.ship.visible = False
            self.controls.move_stick.drive(None)
            self.music.stop()
            play_sound(self.scene, "game_over.wav")
            tween(
                self.ship, 0.8, then=lambda: self.engine.scene_manager.add_child_scene("game over")
            )
