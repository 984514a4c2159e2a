"""Nodes that the client keeps a copy of."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from tickwire.model.fields import Field
from tickwire.model.node import Node

if TYPE_CHECKING:
    from tickwire.model.scene import SceneCore


class Drawable(Node):
    """A node that is sent to every player who sees its scene.

    The client draws it with `web/src/kinds/<kind>.js`. If `feature` is set, the client first
    installs `web/src/<feature>/index.js`.
    """

    __slots__ = ("look",)

    kind: ClassVar[str]
    feature: ClassVar[str] = ""
    bulky: ClassVar[bool] = False
    """Whether its record is so large that a player who missed a change gets only that field."""
    fields: ClassVar[dict[str, Field[Any, Any]]] = {}
    """The kind's schema: every field of its node and its handle, by name."""
    shaping: ClassVar[frozenset[str]] = frozenset(("visible", "parent", "z", "order"))
    """The fields that layout and hit testing keep conclusions about."""

    @property
    def scroll(self) -> tuple[float, float]:
        """How far back from their positions its children are shown."""
        return 0.0, 0.0

    def scrolled(self) -> tuple[tuple[str, object], ...]:
        """Each field that `scroll` comes from, with its value."""
        return ()

    def __init__(self, handle: Any, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.look: dict[str, Any] = {}
        """The value of each field that has been changed from its default."""
        scene.changes.created[self] = None
        scene.kinds.add(self.kind)

    @classmethod
    def declare(cls, *holders: type) -> None:
        """Add the fields of these classes, and of their bases, to this kind's schema."""
        members = (m for holder in holders for c in holder.__mro__[::-1] for m in vars(c).values())
        cls.fields = cls.fields | {
            field.name: field for field in members if isinstance(field, Field)
        }

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        fields = {name: field.encode(field.default) for name, field in cls.fields.items()}
        return fields | {"feature": cls.feature}

    def changed(self, field: str) -> None:
        """Note that a field must be sent again. A kind overrides this to react."""
        changes = self.scene.changes
        if self not in changes.created:
            changes.restyled.setdefault(self, {})[field] = None
        if field in self.shaping and self.scene.input_system is not None:
            self.scene.input_system.reshaped(self, field)

    def encode(self, field: str) -> object:
        """A field's value as the client gets it."""
        if field == "parent":
            return self.parent.id if isinstance(self.parent, Drawable) else 0
        declared = self.fields[field]
        return declared.encode(self.look.get(field, declared.default))

    def record(self) -> dict[str, Any]:
        """Everything that the client needs to make its copy, less the defaults of the kind."""
        record = {"kind": self.kind} | {field: self.encode(field) for field in self.look}
        if self.parent is not None:
            record["parent"] = self.encode("parent")
        return record

    def hashed(self) -> dict[str, Any]:
        """What a recording's hash covers."""
        return self.record()

    def points_from(self, start: int) -> object:
        """For a node whose points grow, the `more` for a page that has this many of them."""
        raise NotImplementedError

    def sharpen(self) -> None:
        """Send again whatever was sent rounded: the scene is now shown too large for that."""

    def reparented(self) -> None:
        self.changed("parent")

    def destroyed(self) -> None:
        self.scene.changes.forget(self)
