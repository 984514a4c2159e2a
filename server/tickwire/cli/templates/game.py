"""Hold a finger down, and steer the net over the stars."""

from tickwire import Circle, Engine, Game, Scaling, Text


def setup(engine: Engine) -> None:
    """Runs once in each room. Keep the game's state in here, not in globals."""
    star = Circle(engine.scene, 16, position=(180, 240), color="gold", name="star")
    label = Text(engine.scene, "Drag to catch the star", position=(20, 20), name="label")
    nets: dict[int, Circle] = {}
    score = 0

    def press(pointer: int, x: float, y: float) -> None:
        nets[pointer] = Circle(engine.scene, 48, position=(x, y), color="#4cc9f080", name="net")

    def move(pointer: int, x: float, y: float) -> None:
        nets[pointer].position = (x, y)

    def let_go(pointer: int, x: float, y: float) -> None:
        nets.pop(pointer).destroy()

    def update() -> None:
        nonlocal score
        if any(net.position.distance(star.position) < net.radius for net in nets.values()):
            score += 1
            best = engine.settings["best"] = max(score, engine.settings.get("best", 0))
            label.text = f"Score {score}, best {best}"
            star.position = (engine.random.uniform(30, 330), engine.random.uniform(90, 600))

    engine.call_touch_in_mouse_event = True
    engine.on_touch_start.add("press", press)
    engine.on_touch_move.add("move", move)
    engine.on_touch_end.add("lift", let_go)
    engine.on_touch_cancel.add("cancel", let_go)  # a call or an edge swipe takes the finger away
    engine.on_update.add("update", update)


game = Game(setup, canvas=(360, 640), scaling=Scaling.LETTERBOX)
