"""What is kept between visits: a device's settings, a room's, the game's, and leaderboards."""

from collections.abc import Iterator
from typing import Any

from tickwire.lua.rows import Class, Extend, Method, Property, Signal, Static
from tickwire.services import Leaderboard, LeaderboardEntry, Settings


def _setting(name: str, kind: str, zero: Any) -> Iterator[Method]:
    def read(settings: Settings, key: str, default: Any = zero) -> Any:
        return settings.get(key, default)

    yield Method(f"get{name}ForKey(key: string, default: {kind}?): {kind}", read)
    yield Method(f"set{name}ForKey(key: string, value: {kind})", "__setitem__")


SETTINGS = [
    *_setting("Bool", "boolean", False),
    *_setting("Integer", "integer", 0),
    *_setting("Long", "integer", 0),
    *_setting("Float", "number", 0.0),
    *_setting("Double", "number", 0.0),
    *_setting("String", "string", ""),
    *_setting("Data", "bytes", b""),
    Method("removeKey(key: string)", lambda settings, key: settings.pop(key, None)),
    Method(
        "add(key: string, amount: any?): any",
        doc="Raises a number, and returns the sum. It loses nothing that another room adds.",
    ),
]
_ENTRANT = "Player|LeaderboardEntry|string"

TABLE = [
    Static(
        "UserSettings",
        lambda engine: engine.settings,
        SETTINGS,
        doc="What the current player's device keeps between visits. Data is a string of bytes.",
    ),
    Static(
        "GameSettings",
        lambda engine: engine.game_settings,
        SETTINGS,
        doc="Saved settings that every room of the game shares.",
    ),
    Static(
        "RoomSettings",
        lambda engine: engine.room.settings,
        SETTINGS,
        doc="Saved settings that last as long as the room, through any restart of the server.",
    ),
    Class(
        "PlayerSettings",
        Settings,
        SETTINGS,
        doc="From `player.settings`, `Engine.roomSettings` or `Engine.gameSettings`.",
    ),
    Extend(
        "Engine",
        [
            Property("roomSettings: PlayerSettings", "room.settings", readonly=True),
            Property("gameSettings: PlayerSettings", readonly=True),
            Method(
                "leaderboard(name: string, lowestFirst: boolean?): Leaderboard",
                lambda engine, name, lowest=None: engine.leaderboard(name, lowest_first=lowest),
            ),
            Signal("onSettingChanged(key: string)", doc="Another room changed the player's key."),
            Signal("onGameSettingChanged(key: string)"),
            Signal("onLeaderboardChanged(board: Leaderboard)"),
        ],
    ),
    Class(
        "Leaderboard",
        Leaderboard,
        [
            Property("name: string", readonly=True),
            Property("lowestFirst: boolean", readonly=True),
            Property("loaded: boolean", readonly=True),
            Method(f"submit(player: {_ENTRANT}, score: any, name: string?): boolean"),
            Method("top(n: integer?): LeaderboardEntry[]"),
            Method(f"entry(player: {_ENTRANT}): LeaderboardEntry?"),
            Method(f"rank(player: {_ENTRANT}): integer?"),
            Method(f"remove(player: {_ENTRANT})"),
        ],
        doc="Each device's best score, shared by all of the game's rooms.",
    ),
    Class(
        "LeaderboardEntry",
        LeaderboardEntry,
        [
            Property("name: string", readonly=True),
            Property("score: any", readonly=True),
            Property("rank: integer", readonly=True),
            Property("deviceId: string", readonly=True),
        ],
    ),
]
