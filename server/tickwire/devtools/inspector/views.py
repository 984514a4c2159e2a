"""What the inspector's page is told about rooms, players and events, as plain data."""

from collections.abc import Iterator
from typing import Any

from tickwire.devtools.agents import name_device
from tickwire.devtools.inspector.tracing import Call, Cost, EventTracer, name_of
from tickwire.engine import Engine, Player
from tickwire.events import EventSource, subscribers
from tickwire.events.delegate import Delegate
from tickwire.host.live import LiveRoom, Seat
from tickwire.scene import Component

MAX_SUBSCRIBERS = 300

Data = dict[str, Any]
Owners = dict[Delegate[Any], str]


def describe_room(live: LiveRoom) -> Data:
    players = live.room.players
    seats = [seat for seat in live.seats.values() if seat.number in players]
    return {
        "id": live.id,
        "code": live.code,
        "players": [_describe_player(seat, players[seat.number]) for seat in seats],
    }


def describe_fingers(player: Player) -> list[tuple[int, float, float]]:
    return [(pointer, x, y) for pointer, (x, y) in player.__core__.held.touches.items()]


def find_events(engine: Engine) -> Owners:
    """Every event that exists in the engine, with the name of what it belongs to."""
    return {
        event: name for name, source in _sources(engine) for event in source.__events__.values()
    }


def describe_call(call: Call, owners: Owners) -> Data:
    return {
        "frame": call.frame,
        "time": call.time,
        "player": call.player,
        "event": call.event.name,
        "owner": owners.get(call.event, ""),
        "arguments": call.arguments,
        "subscribers": call.subscribers,
    }


def describe_subscribers(owners: Owners, tracer: EventTracer) -> Data:
    """The subscribers of each event in running order, up to a limit, and how many there are."""
    rows: list[Data] = []
    for event, owner in owners.items():
        for subscriber in subscribers(event)[: MAX_SUBSCRIBERS - len(rows)]:
            cost = tracer.costs.get(subscriber) or Cost()
            rows.append(
                {
                    "event": event.name,
                    "owner": owner,
                    "enabled": event.enabled,
                    "tag": subscriber.tag,
                    "calls": cost.calls,
                    "total": cost.total,
                    "worst": cost.worst,
                }
            )
    return {"rows": rows, "count": sum(map(len, owners))}


def _describe_player(seat: Seat, player: Player) -> Data:
    status = "dropped" if not player.connected else "hidden" if player.hidden else "live"
    return {
        "seat": seat.number,
        "device": name_device(seat.agent),
        "display": player.is_display,
        "status": status,
        "screen": tuple(player.view.screen),
        "gamepads": [player.input.get_gamepad_name(pad) for pad in player.__core__.held.gamepads],
    }


def _sources(engine: Engine) -> Iterator[tuple[str, EventSource]]:
    yield "Engine", engine
    scenes = (
        source for scene in engine.__core__.stack.everything for source in scene.event_sources()
    )
    for source in (*engine.__core__.services.event_sources(), *scenes):
        if source.__events__:
            yield (
                name_of(source.object) if isinstance(source, Component) else type(source).__name__,
                source,
            )
