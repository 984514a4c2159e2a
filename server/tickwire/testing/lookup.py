"""Finds what a player sees, by name or by text."""

from collections.abc import Callable, Iterable

from tickwire.engine import Player
from tickwire.errors import suggest
from tickwire.geometry import Vector2
from tickwire.scene import Camera, Camera3D, Entity, Object, Object3D
from tickwire.scene.entity import handle_of

_MOST_LISTED = 40


class NotFound(LookupError):
    """The player sees no such thing, or not yet."""


def find_all(player: Player, name: str | None, text: str | None) -> list[Entity]:
    """Every match: shown before hidden, then from the top layer down, then oldest first."""
    if name is None and text is None:
        raise TypeError('Say what to find: a name, or text="...".')
    found = [
        entity
        for entity in _entities(player)
        if name in (None, entity.name) and text in (None, _text_of(entity))
    ]
    return sorted(found, key=lambda entity: isinstance(entity, Object) and not entity.shown)


def find(player: Player, name: str | None, text: str | None) -> Entity:
    """The first match. Raises LookupError, listing what there is instead."""
    __tracebackhide__ = True
    if found := find_all(player, name, text):
        return found[0]
    entities = _entities(player)
    names = [entity.name for entity in entities]
    pending = player.engine.scene_manager.load_pending
    later = " A scene is waiting to load, which takes a step()." if pending else ""
    if name is not None and name not in names:
        hint = suggest(name, names)
        if find_all(player, None, name):
            hint = f" Did you mean text={name!r}?"
        raise NotFound(f"Nothing is named {name!r}.{hint} The names are: {_listed(names)}.{later}")
    texts = [_text_of(entity) for entity in entities if name in (None, entity.name)]
    raise NotFound(
        f"Nothing{f' named {name!r}' if name else ''} has the text {text!r}."
        f"{suggest(text or '', texts)} The texts are: {_listed(texts)}.{later}"
    )


def holds(condition: Callable[[], object]) -> bool:
    """Whether a condition is true. One that looks for something that is not there yet is not."""
    __tracebackhide__ = True
    try:
        return bool(condition())
    except NotFound:
        return False


def centre_of(player: Player, entity: Entity) -> Vector2:
    """The middle of an object in canvas units, through the camera that this player has."""
    __tracebackhide__ = True
    camera = handle_of(player.__core__.camera_in(entity.scene.__core__))
    if isinstance(entity, Object3D) and isinstance(camera, Camera3D):
        if (seen := camera.to_canvas(entity.world_position)) is None:
            raise LookupError(f"{entity!r} is behind the camera.")
        return seen
    if not isinstance(entity, Object):
        raise LookupError(f"{entity!r} has no place on a flat canvas. Use at=(x, y).")
    point = entity.world_transform.apply(entity.__core__.bounds().center)
    return camera.to_canvas(point) if isinstance(camera, Camera) else point


def _entities(player: Player) -> list[Entity]:
    return [
        entity for scene in reversed(player.__core__.scenes()) for entity in scene.handle.entities
    ]


def _text_of(entity: Entity) -> str:
    labels = (getattr(entity, field, None) for field in ("text", "label"))
    return next((label for label in labels if isinstance(label, str)), "")


def _listed(words: Iterable[str]) -> str:
    known = sorted(set(words) - {""})
    rest = f" and {len(known) - _MOST_LISTED} more" if len(known) > _MOST_LISTED else ""
    return ", ".join(map(repr, known[:_MOST_LISTED])) + rest or "(none)"
