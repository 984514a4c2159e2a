"""A game in which touches, chance, time and saves all matter."""

import os

from tickwire import Circle, Engine, Game, Text

CHANGE = os.environ.get("SPARKS_CHANGE", "")


def setup(engine: Engine, change: str = CHANGE) -> None:
    label = Text(engine.scene, "0", name="score")
    sparks: dict[Circle, float] = {}

    def light(pointer: int, x: float, y: float) -> None:
        for color in ("red", "gold"):
            sparks[Circle(engine.scene, 4, color=color, position=(x, y))] = engine.random.random()
        engine.settings["lit"] = engine.settings.get("lit", 0) + 1
        label.text = str(engine.settings["lit"])

    def fall() -> None:
        for spark, speed in list(sparks.items()):
            spark.y += 300 * (1 + speed) * engine.deltatime
            if spark.y > 640:
                del sparks[spark]
                spark.destroy()
        if change and engine.frame_count == 100:
            CHANGES[change](engine)

    engine.on_touch_start.add("light", light)
    engine.on_update.add("fall", fall)


CHANGES = {
    "nudge": lambda engine: setattr(engine.scene.find("score"), "x", 1e-9),
    "colour": lambda engine: setattr(engine.scene.find("score"), "color", "red"),
    "extra": lambda engine: Circle(engine.scene),
    "missing": lambda engine: engine.scene.find("score").destroy(),
    "backdrop": lambda engine: setattr(engine.scene, "background", "navy"),
    "chance": lambda engine: engine.random.random(),
    "pause": lambda engine: engine.system_pause(),
    "save": lambda engine: engine.settings.update(cheat=True),
    "crash": lambda engine: 1 / 0,
}

game = Game(setup, canvas=(360, 640), max_players=2)
