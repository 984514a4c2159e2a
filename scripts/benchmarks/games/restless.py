"""The soak's game. It counts each device's taps in its saves, and reports any stuck finger.

The key S makes a room slow for good, and L gives it twenty handlers that never return.
"""

import time

from tickwire import Engine, Game, Key, Player, Scene, Sprite, Text

# No player holds a finger for over a second, and a silent link is let go of after two.
STUCK_FRAMES = 5 * 60
SLOW_FRAME_SECONDS = 0.03


def _run_away() -> None:
    while True:
        pass


def setup(engine: Engine) -> None:
    sprites = [Sprite(engine.scene, size=(8, 8)) for _ in range(40)]
    labels: dict[Player, Text] = {}
    held: dict[int, tuple[Player, int]] = {}

    def joined(player: Player) -> None:
        layer = Scene(engine)
        labels[player] = Text(layer)
        Text(layer, f"seat={player.id}/{player.index};")
        player.add_layer(layer)
        show_taps()

    def show_taps(key: str = "") -> None:
        labels[engine.current_player].text = f"taps={engine.settings.get('taps', 0)};"

    def spoil(key: int, repeat: bool, mods: int) -> None:
        if key == Key.S:
            engine.room.settings["slow"] = True
        elif key == Key.L:
            for number in range(20):
                engine.on_update.add(f"runaway {number}", _run_away)

    def press(pointer: int, x: float, y: float) -> None:
        if pointer in held:
            print("STUCK: a pointer started twice.")
        held[pointer] = engine.current_player, engine.frame_count
        engine.settings.add("taps")
        show_taps()

    def dropped(player: Player) -> None:
        if any(owner is player for owner, _ in held.values()):
            print("STUCK: a finger outlived its connection.")

    def update() -> None:
        if "slow" in engine.room.settings:
            time.sleep(SLOW_FRAME_SECONDS)
        if engine.frame_count % 10:
            return
        for sprite in sprites[::4]:
            sprite.position = (engine.random.uniform(0, 800), engine.random.uniform(0, 600))
        for pointer, (owner, since) in held.items():
            if engine.frame_count - since > STUCK_FRAMES:
                print("STUCK: a finger was held for five seconds.")
                held[pointer] = owner, engine.frame_count

    engine.on_player_joined.add("label", joined)
    engine.on_player_dropped.add("check", dropped)
    engine.on_player_left.add("label", labels.pop)
    engine.on_touch_start.add("hold", press)
    # An end with no start raises KeyError, which the soak counts.
    engine.on_touch_end.add("lift", lambda pointer, x, y: held.pop(pointer))
    engine.on_touch_cancel.add("cancel", lambda pointer, x, y: held.pop(pointer))
    engine.on_setting_changed.add("label", show_taps)
    engine.on_key_down.add("spoil", spoil)
    engine.on_update.add("update", update)


game = Game(setup, canvas=(800, 600), max_players=4)
