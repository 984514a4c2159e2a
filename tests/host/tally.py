"""A game that says, in text that any client can read, what it has been told."""

from tickwire import Game, Scaling, Scene, Text


def setup(engine):
    label = Text(engine.scene, name="label")
    counts = dict.fromkeys(("starts", "ends", "cancels", "joins", "drops", "resumes", "leaves"), 0)

    def count(name):
        def counted(*arguments):
            counts[name] += 1
            label.text = " ".join(f"{key}={value};" for key, value in counts.items())

        return counted

    def deal(player):
        hand = Scene(engine)
        Text(hand, f"secret of seat {player.index}", position=(0, 100))
        Text(hand, f"saved={player.settings.get('taps', 0)};", position=(0, 200))
        player.add_layer(hand)

    def save(pointer, x, y):
        engine.settings["taps"] = engine.settings.get("taps", 0) + 1

    def shut_down():
        print("The game shut down.")
        for player in engine.players:
            player.settings["taps"] = player.settings.get("taps", 0) + 100

    engine.on_touch_start.add("save", save)
    engine.on_touch_start.add("count", count("starts"))
    engine.on_touch_end.add("count", count("ends"))
    engine.on_touch_cancel.add("count", count("cancels"))
    engine.on_player_joined.add("deal", deal)
    engine.on_player_joined.add("count", count("joins"))
    engine.on_player_dropped.add("count", count("drops"))
    engine.on_player_resumed.add("count", count("resumes"))
    engine.on_player_left.add("count", count("leaves"))
    engine.on_shutdown.add("farewell", shut_down)
    Text(engine.scene, engine.room.join_link, position=(0, 300))


game = Game(setup, canvas=(360, 640), scaling=Scaling.LETTERBOX, max_players=4)
