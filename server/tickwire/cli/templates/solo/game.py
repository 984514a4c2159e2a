"""Catch the falling stars: hold a finger down, and steer its net under them."""

from tickwire import Circle, Engine, Game, Polygon, Scaling, Text, Vector2, tween

WIDTH, HEIGHT, LIVES = 360, 640, 3
STAR = [Vector2(0, -9 if point % 2 else -20).rotated(36 * point) for point in range(10)]


def setup(engine: Engine) -> None:
    """Runs once in each room. Keep the game's state in here, not in globals."""
    scene, dice = engine.scene, engine.random
    scene.background = "#10163a"
    for _ in range(40):
        Circle(scene, 1, position=(dice.uniform(0, WIDTH), dice.uniform(0, HEIGHT)), alpha=0.5)
    star = Polygon(scene, STAR, position=(180, 240), color="gold", name="star")
    label = Text(scene, "Catch the star", position=(20, 20), bold=True, name="label")
    hearts = Text(scene, "♥" * LIVES, position=(20, 52), color="#f72585", name="hearts")
    nets: dict[int, Circle] = {}
    score, lives = 0, LIVES

    def press(pointer: int, x: float, y: float) -> None:
        nets[pointer] = Circle(scene, 48, position=(x, y), color="#4cc9f080", name="net")

    def move(pointer: int, x: float, y: float) -> None:
        nets[pointer].position = (x, y)

    def let_go(pointer: int, x: float, y: float) -> None:
        nets.pop(pointer).destroy()

    def catch() -> None:
        nonlocal score
        score += 1
        best = engine.settings["best"] = max(score, engine.settings.get("best", 0))
        label.text = f"Score {score}, best {best}"
        ring = Circle(scene, 20, position=star.position, color="gold")
        tween(ring, 0.3, scale=(3, 3), alpha=0, then=ring.destroy)
        star.position = (dice.uniform(30, WIDTH - 30), -20)

    def miss() -> None:
        nonlocal score, lives
        lives -= 1
        star.position = (dice.uniform(30, WIDTH - 30), -20)
        if lives == 0:
            label.text = f"You caught {score}. Again?"
            score, lives, star.position = 0, LIVES, (180, 240)
        hearts.text = "♥" * lives

    def update() -> None:
        star.rotation += 90 * engine.deltatime
        if score:  # The first star waits to be caught. Each one after it falls faster.
            star.y += (150 + 15 * score) * engine.deltatime
        if any(net.position.distance(star.position) < net.radius for net in nets.values()):
            catch()
        elif star.y > HEIGHT + 20:
            miss()

    engine.call_touch_in_mouse_event = True
    engine.on_touch_start.add("press", press)
    engine.on_touch_move.add("move", move)
    engine.on_touch_end.add("lift", let_go)
    engine.on_touch_cancel.add("cancel", let_go)  # a call or an edge swipe takes the finger away
    engine.on_update.add("update", update)


game = Game(setup, canvas=(WIDTH, HEIGHT), scaling=Scaling.LETTERBOX)
