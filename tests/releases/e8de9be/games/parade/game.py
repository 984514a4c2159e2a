"""Enough marchers for their poses to be packed, a dot for a finger, and a count that is saved."""

from tickwire import Batch, Button, Circle, Engine, Game, Sprite, Text, play_sound


def setup(engine: Engine) -> None:
    scene, settings = engine.scene, engine.settings
    scene.background = "#000040"
    Text(scene, f"Came with {settings.get('cheers', 0)}", position=(20, 10))
    status = Text(scene, "Untouched", position=(20, 40))
    cheer = Button(scene, "Cheer", position=(20, 560))
    dot = Circle(scene, 20, color="lime", visible=False)
    marchers = [Sprite(scene, "sheet.png", position=(40.3 * n, 100)) for n in range(8)]
    confetti = Batch(scene, 6, size=(4, 4), position=(0, 160))
    confetti.positions = [(50.1 * n, 0) for n in range(6)]

    def march() -> None:
        for n, marcher in enumerate(marchers):
            marcher.set_pose((marcher.x + 0.37) % 360, marcher.y, marcher.rotation - 1.3 * n)
        confetti.positions[:, 0] = (confetti.positions[:, 0] + 0.21) % 360

    def follow(pointer: int, x: float, y: float) -> None:
        dot.position, dot.visible = (x, y), True
        status.text = f"Held at {x:.0f}, {y:.0f}"

    def lift(pointer: int, x: float, y: float) -> None:
        status.text = "Lifted"

    def count(x: float, y: float) -> None:
        settings["cheers"] = settings.get("cheers", 0) + 1
        status.text = f"Cheered {settings['cheers']}"
        play_sound(scene, "click.wav")
        if marchers:
            marchers.pop().destroy()

    engine.on_update.add("march", march)
    engine.on_touch_start.add("follow", follow)
    engine.on_touch_move.add("follow", follow)
    engine.on_touch_end.add("lift", lift)
    engine.on_touch_cancel.add("cancel", lambda *_: setattr(status, "text", "Cancelled"))
    engine.on_key_down.add("key", lambda key, *_: setattr(status, "text", f"Key {int(key)}"))
    engine.on_mouse_scroll.add("wheel", lambda x, y, _: setattr(status, "text", f"Wheel {y}"))
    cheer.on_click.add("count", count)


game = Game(setup, canvas=(360, 640), name="parade")
