"""Knock the bricks off the table in 3D, with as few balls as you can."""

from tickwire import AnchorPreset, Engine, Game, Object, Scaling, Scene, Sprite
from tickwire.examples.tower.level import Level

SHORT_SIDE = 420


def sky(scene: Scene) -> None:
    """A 2D layer, which shows wherever the 3D one above it has nothing."""
    scene.background = "#121838"
    middle = Object(scene, anchor_preset=AnchorPreset.CENTER)
    for color, position in (("#4338cab0", (-150, -170)), ("#f7258560", (170, 40))):
        glow = Sprite(scene, "glow.png", color=color, size=(1100, 1100), pivot=(0.5, 0.5))
        glow.parent, glow.position = middle, position


def setup(engine: Engine) -> None:
    def fill_the_screen() -> None:
        width, height = engine.current_player.view.screen
        engine.scaling_mode = Scaling.FITWIDTH if width < height else Scaling.FITHEIGHT

    engine.call_touch_in_mouse_event = True
    engine.on_view_changed.add("fill the screen", fill_the_screen)
    fill_the_screen()
    sky(engine.scene)
    Level.open(engine, engine.settings.get("level", 1))


game = Game(setup, canvas=(SHORT_SIDE, SHORT_SIDE), title="Tower")
