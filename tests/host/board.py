"""A game that keeps its moves in the room's settings, and tells each page who it is."""

from tickwire import Game, Scaling, Scene, Text


def setup(engine):
    room = engine.room
    Text(engine.scene, f"restored={room.restored}; opened at {room.settings.get('moves', 0)};")
    moves = Text(engine.scene, f"moves={room.settings.get('moves', 0)};", position=(0, 50))

    def greet(player):
        hand = Scene(engine)
        Text(hand, f"index={player.index}; id={player.id};", position=(0, 100))
        player.add_layer(hand)

    def move(pointer, x, y):
        moves.text = f"moves={room.settings.add('moves')};"
        room.locked = x > 300

    engine.on_player_joined.add("greet", greet)
    engine.on_touch_start.add("move", move)
    Text(engine.scene, room.join_link, position=(0, 300))


game = Game(setup, canvas=(360, 640), scaling=Scaling.LETTERBOX, max_players=30, name="board")
