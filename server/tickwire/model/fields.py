"""How a kind declares its fields, and how a handle shows what its core holds."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from tickwire.geometry import Color, ColorLike, checks

if TYPE_CHECKING:
    from tickwire.model.drawable import Drawable

Out = TypeVar("Out")
In = TypeVar("In")

_FONT_FILES = (".ttf", ".otf", ".woff", ".woff2")


class Field(Generic[Out, In]):
    """Declares a value that is checked when set, and sent to the client when it changes.

    Declared on a handle, it is a property for games. Declared on a node, it is Tickwire's own.
    `wire` turns a value other than None into what is sent.
    """

    def __init__(
        self, default: Out, check: Callable[[In], Out], wire: Callable[[Any], object] | None = None
    ) -> None:
        self.default = default
        self.check = check
        self.wire = wire

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, holder: None, owner: type) -> Self: ...
    @overload
    def __get__(self, holder: object, owner: type | None = None) -> Out: ...
    def __get__(self, holder: Any, owner: type | None = None) -> Any:
        return self if holder is None else holder.__core__.look.get(self.name, self.default)

    def __set__(self, holder: Any, value: In) -> None:
        node: Drawable = holder.__core__
        node.require_alive()
        try:
            clean = self.clean(node, value)
        except (TypeError, ValueError) as error:
            raise type(error)(f"{self.name} of {node!r}: {error}") from None
        if clean != node.look.get(self.name, self.default):
            node.look[self.name] = clean
            node.changed(self.name)

    def clean(self, node: Drawable, value: In) -> Out:
        return self.check(value)

    def encode(self, value: Out) -> object:
        return value if self.wire is None or value is None else self.wire(value)


class TextureField(Field[str | None, str | None]):
    """Declares the name of an image in `assets/`, or None. A bad file is refused when set."""

    def __init__(self) -> None:
        super().__init__(None, checks.optional(checks.text))

    def clean(self, node: Drawable, value: str | None) -> str | None:
        if (name := self.check(value)) is None:
            return None
        node.scene.context.assets.image_size(name)
        return node.scene.context.assets.find(name)


class FontField(Field[str, str]):
    """Declares a CSS font family, or the name of a font file in `assets/`."""

    def __init__(self) -> None:
        super().__init__("", checks.text)

    def clean(self, node: Drawable, value: str) -> str:
        name = self.check(value)
        return node.scene.context.assets.find(name) if name.lower().endswith(_FONT_FILES) else name


def color_field(default: ColorLike = "white") -> Field[Color, ColorLike]:
    return Field(Color.of(default), Color.of, Color.packed)


def optional_color_field() -> Field[Color | None, ColorLike | None]:
    return Field(None, checks.optional(Color.of), Color.packed)


def flag_field(default: bool) -> Field[bool, bool]:
    return Field(default, bool)


class Exposed(property, Generic[Out]):
    """A property of a handle whose value its core holds, at the dotted `path`.

    A path that is empty, or ends with a dot, is completed by the property's own name.
    It is read-only unless it is `writable`, or has a `check` for new values. `then` names a method
    of the core to call after each write.
    """

    def __init__(
        self,
        path: str = "",
        *,
        writable: bool = False,
        check: Callable[[Any], Out] | None = None,
        then: str = "",
    ) -> None:
        self._path, self._check, self._then = path, check, then
        self._writable = writable or bool(check)

    def __set_name__(self, owner: type, name: str) -> None:
        path, check = f"__core__.{self._path}", self._check
        path += name if path.endswith(".") else ""
        holder, _, attribute = path.rpartition(".")
        reach = attrgetter(holder)

        def write(handle: Any, value: Any) -> None:
            if check is not None:
                handle.__core__.require_alive()
                value = checks.checked(f"{name} of {handle!r}", check, value)
            setattr(reach(handle), attribute, value)
            if self._then:
                getattr(handle.__core__, self._then)()

        super().__init__(attrgetter(path), write if self._writable else None, doc="")
        super().__set_name__(owner, name)  # type: ignore[misc]

    if TYPE_CHECKING:

        @overload
        def __get__(self, handle: None, owner: type, /) -> Self: ...
        @overload
        def __get__(self, handle: object, owner: type | None = None, /) -> Out: ...
        def __get__(self, handle: Any, owner: type | None = None, /) -> Any: ...
