"""Small games that show what they were told."""

from tickwire import Engine, Game, Scaling, Sprite, Text

HEARD = (
    *("touch_start", "touch_move", "touch_end", "touch_cancel"),
    *("mouse_down", "mouse_up", "mouse_scroll", "key_down", "key_up", "char_input"),
    *("pause", "resume"),
)


def board(engine: Engine) -> None:
    """Two boxes, a label, and a dot that follows the newest finger."""
    scene = engine.scene
    scene.background = "black"
    Sprite(scene, position=(20, 400), size=(100, 100), color="blue", name="stick")
    Sprite(scene, position=(240, 400), size=(100, 100), color="lime", name="fire")
    Text(scene, "Ready", position=(20, 20), size=(200, 40), name="status")
    dot = Sprite(
        scene, position=(-50, -50), size=(20, 20), pivot=(0.5, 0.5), color="red", name="dot"
    )

    def follow(pointer: int, x: float, y: float) -> None:
        dot.position = (x, y)
        engine.settings["touches"] = engine.settings.get("touches", 0) + 1

    engine.on_touch_start.add("follow", follow)


def make_game(setup=board, **options) -> Game:
    return Game(setup, canvas=(360, 640), scaling=Scaling.LETTERBOX, **options)


def listen(player) -> list[tuple]:
    """A list that grows with each input event, its numbers rounded."""
    heard = []
    for name in HEARD:
        event = getattr(player.engine, f"on_{name}")
        event.add("listen", lambda *args, name=name: heard.append((name, *map(round, args))))
    return heard
