"""A race for up to four phones: the first to tap five stars wins."""

from tickwire import Engine, Game, Player, Polygon, QRCode, Scaling, Scene, Text, Vector2

COLORS = ["#4cc9f0", "#f72585", "#4ade80", "#a78bfa"]
GOAL = 5
STAR = [Vector2(0, -24 if point % 2 else -46).rotated(36 * point) for point in range(10)]


def setup(engine: Engine) -> None:
    """Runs once in each room. Friends join it by its code or its link."""
    scene, dice = engine.scene, engine.random
    scene.background = "#10163a"
    QRCode(scene, engine.room.join_link, size=110, position=(20, 510))
    Text(scene, f"Scan to join\nRoom {engine.room.code}", position=(146, 540), font_size=18)
    news = Text(scene, "Tap the star first", position=(180, 60), align="center", name="news")
    scores: dict[Player, int] = {}
    labels: dict[Player, Text] = {}

    def show_scores() -> None:
        for player, label in labels.items():
            label.text = f"P{player.index + 1}: {scores[player]}"

    def joined(player: Player) -> None:
        color, place = COLORS[player.index], (60 + 66 * player.index, 16)
        scores[player] = 0
        labels[player] = Text(scene, position=place, color=color, font_size=18, name="score")
        show_scores()
        own = Scene(engine)  # No other phone is sent this layer.
        Text(own, f"You are P{player.index + 1}", position=(146, 594), color=color, font_size=18)
        player.add_layer(own)

    def left(player: Player) -> None:
        del scores[player]
        labels.pop(player).destroy()

    def add_star(x: float, y: float) -> None:
        star = Polygon(scene, STAR, position=(x, y), color="gold", name="star")
        star.ui.on_click.add("score", lambda x, y: take(star))

    def take(star: Polygon) -> None:
        player = engine.current_player  # whose finger this is
        scores[player] += 1
        news.text = f"Point to P{player.index + 1}"
        if scores[player] == GOAL:
            news.text = f"P{player.index + 1} wins!"
            scores.update(dict.fromkeys(scores, 0))
        show_scores()
        # A tap hits what its player saw, so a star that only moved could be taken twice.
        star.destroy()
        add_star(dice.uniform(50, 310), dice.uniform(150, 450))

    engine.on_player_joined.add("seat", joined)
    engine.on_player_left.add("seat", left)
    add_star(180, 300)


game = Game(setup, canvas=(360, 640), scaling=Scaling.LETTERBOX, max_players=4)
