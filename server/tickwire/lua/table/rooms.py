"""Shared rooms, which Doriax does not have: players, and how friends join."""

from tickwire.draw import QRCode
from tickwire.engine import Player
from tickwire.lua.rows import Class, Extend, Method, New, Property, Signal

_EVENTS = {
    "PlayerJoined": "A seat is taken; for the first player, just after the game is set up.",
    "PlayerDropped": "The link is lost. Their input has been released, and the seat is kept.",
    "PlayerResumed": "The device reconnects, reloads, or opens the room again.",
    "PlayerLeft": "The seat is given up.",
    "PlayerAway": "The page is hidden, or its link is silent or lost.",
    "PlayerBack": "They can play again.",
    "DisplayJoined": "A screen that only watches arrives.",
    "DisplayLeft": "",
}
_RESTORED = "Whether the room was open before the server restarted."

TABLE = [
    Extend(
        "Engine",
        [
            Property("players: Player[]", readonly=True, doc="Longest-seated first."),
            Property("displays: Player[]", readonly=True, doc="The screens that only watch."),
            Property("currentPlayer: Player", readonly=True, doc="Whose event this is."),
            Property("currentPointer: integer?", readonly=True),
            Property("maxPlayers: integer", "room.max_players", readonly=True),
            Property("roomCode: string", "room.code", readonly=True),
            Property("joinLink: string", "room.join_link", readonly=True),
            Property("displayLink: string", "room.display_link", readonly=True),
            Property("roomLocked: boolean", "room.locked", doc="Turns newcomers away."),
            Property("roomRestored: boolean", "room.restored", readonly=True, doc=_RESTORED),
            *(Signal(f"on{name}(player: Player)", doc=doc) for name, doc in _EVENTS.items()),
        ],
    ),
    Class(
        "Player",
        Player,
        [
            Property("id: integer", readonly=True, doc="Never used again in this room."),
            Property("index: integer", readonly=True, doc="The lowest free seat, from 0."),
            Property("display: boolean", "is_display", readonly=True),
            Property("connected: boolean", readonly=True),
            Property("hidden: boolean", readonly=True),
            Property("away: boolean", readonly=True),
            Property("deviceId: string", readonly=True, doc="The same on every visit."),
            Property("canvas: Vector2", "view.canvas", readonly=True),
            Property("input: PlayerInput", readonly=True),
            Property("settings: PlayerSettings", readonly=True),
            Property("safeArea: Rect", "view.safe_area", readonly=True),
            Property("camera: Entity?", doc="Replaces the scene's camera for this player."),
            Property("layers: Scene[]", readonly=True),
            Method("addLayer(scene: Scene)", doc="No other player's device is sent any of it."),
            Method("removeLayer(scene: Scene)"),
            Method("setCanvasSize(width: number, height: number)", doc="For this player alone."),
            Method("releaseInput()"),
            Method("kick(reason: string?)", doc="Frees the seat, and shows the reason."),
        ],
        doc="A device seated in the room. It is the same value every time, so it can be a key.",
    ),
    Class(
        "QRCode",
        QRCode,
        [
            New("(scene: Scene)", lambda engine, scene: QRCode(scene, engine.room.join_link)),
            Property("text: string", doc="At first, `Engine.joinLink`."),
        ],
        base="UILayout",
        doc="A square that a phone can scan.",
    ),
]
