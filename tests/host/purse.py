"""A game that saves on each key, and shows what it holds in text that any client can read."""

from tickwire import Game, Text

ADD, WRITE, SUBMIT, REPORT = 65, 66, 67, 68


def setup(engine):
    label = Text(engine.scene)
    board = engine.leaderboard("keys")
    done = []

    def show(*_):
        top = ",".join(f"{entry.name}:{entry.score!r}" for entry in board.top(5))
        own, total = engine.settings.get("gems", 0), engine.game_settings.get("total", 0)
        label.text = f"done={len(done)}; gems={own}; total={total}; top={top};"

    def press(key, repeat, number):
        done.append(key)
        if key == ADD:
            engine.settings.add("gems", 1)
            engine.game_settings.add("total", 1)
        elif key == SUBMIT:
            board.submit(engine.current_player, number, name="Zoë")
        show()

    def write(pointer, x, y):
        done.append(WRITE)
        engine.settings[f"slot {x:g}"] = int(y)
        show()

    def keep_best():
        engine.settings["best"] = max(len(done), engine.settings.get("best", 0))

    engine.on_key_down.add("press", press)
    engine.on_touch_start.add("write", write)
    engine.on_shutdown.add("best", keep_best)
    engine.on_setting_changed.add("show", show)
    engine.on_game_setting_changed.add("show", show)
    engine.on_leaderboard_changed.add("show", show)
    show()


game = Game(setup, name="purse", canvas=(360, 640))
