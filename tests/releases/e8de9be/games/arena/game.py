"""Shared 2D physics: each player kicks a ball of their own at a pile of crates."""

from tickwire import (
    Body2D,
    BodyType,
    Camera,
    Circle,
    Engine,
    Game,
    Key,
    Player,
    Polygon,
    QRCode,
    Scene,
    Sprite,
    Text,
    play_sound,
)

COLORS = ["deepskyblue", "hotpink", "lightgreen"]


def setup(engine: Engine) -> None:
    scene = engine.scene
    camera = scene.camera = Camera(scene)
    for position, size in [((0, 0), (360, 20)), ((0, 20), (10, 600)), ((350, 20), (10, 600))]:
        Body2D(Sprite(scene, position=position, size=size, color="gray"))
    Body2D(Polygon(scene, [(10, 20), (90, 20), (10, 70)]))
    for floor in range(6):
        crate = Sprite(scene, position=(220 + 3 * floor, 30 + 34 * floor), size=(30, 30))
        Body2D(crate, BodyType.DYNAMIC)
    board = Scene(engine)
    QRCode(board, engine.room.join_link, position=(20, 40))
    news = Text(board, "Waiting", position=(20, 10))
    engine.add_scene_layer(board)
    balls: dict[Player, Body2D] = {}

    def joined(player: Player) -> None:
        place = (60 + 50 * player.index, engine.random.uniform(150, 200))
        ball = Circle(scene, 14, position=place, color=COLORS[player.index])
        balls[player] = Body2D(ball, BodyType.DYNAMIC, restitution=0.6, enable_hit_events=True)
        hand = Scene(engine)
        Text(hand, f"You are player {player.index}", position=(20, 600))
        player.add_layer(hand)
        if player.index == 1:
            player.camera = Camera(scene)
            player.camera.look_at((160, 300))

    def left(player: Player) -> None:
        balls.pop(player).object.destroy()
        news.text = f"{player.id} left"

    def kick(pointer: int, x: float, y: float) -> None:
        body = balls[engine.current_player]
        body.linear_velocity = (camera.to_world((x, y)) - body.position) * 2
        engine.settings["kicks"] = engine.settings.get("kicks", 0) + 1
        play_sound(engine.current_player, "click.wav")

    def thud(a, shape_a, b, shape_b, point, normal, speed: float) -> None:
        news.text = f"Hit at {speed:.0f}"

    def key(key: Key, repeat: bool, mods: int) -> None:
        camera.zoom = 1.5
        scene.physics.show_colliders = True

    def fade(player: Player) -> None:
        balls[player].object.alpha = 1 if player.connected else 0.4

    engine.on_player_joined.add("join", joined)
    engine.on_player_dropped.add("fade", fade)
    engine.on_player_resumed.add("fade", fade)
    engine.on_player_left.add("leave", left)
    engine.on_touch_start.add("kick", kick)
    engine.on_key_down.add("zoom", key)
    scene.physics.hit_contact_2d.add("thud", thud)


game = Game(setup, canvas=(360, 640), max_players=3, name="arena")
