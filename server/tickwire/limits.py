"""Every bound on what a client or a game may use."""

from msgspec import Struct


class Limits(Struct, frozen=True, kw_only=True):
    """The limits of one server. Sizes are in bytes and times in seconds."""

    message_bytes: int = 16 * 1024
    messages_per_second: int = 1000
    fingers_per_player: int = 16
    players_per_room: int = 64
    rooms: int = 500
    silence_seconds: float = 2.0
    seat_seconds: float = 300.0
    handler_seconds: float = 1.0
    lua_bytes: int = 64 * 1024 * 1024
    settings_bytes: int = 1024 * 1024
    rooms_per_device: int = 4
    restore_seconds: float = 24 * 60 * 60.0

    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            if not getattr(self, name) > 0:
                raise ValueError(f"The limit {name} must be above 0, not {getattr(self, name)}.")
