"""The ways in which a Python script subscribes. They stand in for Doriax's macros."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from tickwire import ui
from tickwire.errors import suggest
from tickwire.events import Delegate, subscribe, subscribers
from tickwire.events.source import DelegateField
from tickwire.scene import Component
from tickwire.script.instance import ScriptInstance

F = TypeVar("F", bound=Callable[..., object])
Method = Callable[..., object] | str
"""A callable, or the name of one of the script's methods."""


class Registering(ScriptInstance):
    """The `register_` and `unregister_` methods of `Script`.

    Where an event is given by name, the method defaults to the one of that same name. The tag
    defaults to `Class_number_method`, so registering a method again replaces it.
    """

    def register_event(self, event: Delegate[F], method: F | str, tag: str | None = None) -> None:
        """Subscribe a method to any event or filter, until this script ends."""
        self.__core__.require_alive()
        _require_event(event)
        fn = _method(self, method)
        subscribe(event, _tag_for(self, event, fn) if tag is None else tag, fn, self.__core__.owner)

    def unregister_event(self, event: Delegate[F], method: F | str, tag: str | None = None) -> None:
        """End this script's subscriptions of a method to an event, or only the one with `tag`."""
        _require_event(event)
        fn = _method(self, method)
        for subscriber in list(self.__core__.owner.subscribers):
            wanted = subscriber.fn == fn if tag is None else subscriber.tag == tag
            if wanted and subscriber.event is event:
                subscriber.remove()

    def register_engine_event(self, name: Method, tag: str | None = None) -> None:
        """Subscribe the method called `name` to the engine's event of that name."""
        self.register_event(_engine_event(self, name), name, tag)

    def unregister_engine_event(self, name: Method, tag: str | None = None) -> None:
        self.unregister_event(_engine_event(self, name), name, tag)

    def register_component_event(
        self,
        component: type[Component],
        event: str,
        method: Method | None = None,
        tag: str | None = None,
    ) -> None:
        """Subscribe to an event of a component of this entity. If it has none, only warn."""
        self.__core__.require_alive()
        found = _component_event(self, component, event)
        if found is None:
            kind = component.__name__
            message = f"{self!r} did not register for {event}: its entity has no {kind}."
            self.engine.__core__.advice.warn(message)
        else:
            self.register_event(found, method or event, tag)

    def unregister_component_event(
        self,
        component: type[Component],
        event: str,
        method: Method | None = None,
        tag: str | None = None,
    ) -> None:
        found = _component_event(self, component, event)
        if found is not None:
            self.unregister_event(found, method or event, tag)

    def register_ui_event(
        self, event: str, method: Method | None = None, tag: str | None = None
    ) -> None:
        """Subscribe a method to an event of this entity's `UIComponent`, by its name."""
        self.register_component_event(ui.UIComponent, event, method, tag)

    def unregister_ui_event(
        self, event: str, method: Method | None = None, tag: str | None = None
    ) -> None:
        self.unregister_component_event(ui.UIComponent, event, method, tag)

    def register_button_event(
        self, event: str, method: Method | None = None, tag: str | None = None
    ) -> None:
        """Subscribe a method to an event of this entity's `ButtonComponent`, by its name."""
        self.register_component_event(ui.ButtonComponent, event, method, tag)

    def unregister_button_event(
        self, event: str, method: Method | None = None, tag: str | None = None
    ) -> None:
        self.unregister_component_event(ui.ButtonComponent, event, method, tag)

    def register_scrollbar_event(
        self, event: str, method: Method | None = None, tag: str | None = None
    ) -> None:
        """Subscribe a method to an event of this entity's `ScrollbarComponent`, by its name."""
        self.register_component_event(ui.ScrollbarComponent, event, method, tag)

    def unregister_scrollbar_event(
        self, event: str, method: Method | None = None, tag: str | None = None
    ) -> None:
        self.unregister_component_event(ui.ScrollbarComponent, event, method, tag)

    def register_panel_event(
        self, event: str, method: Method | None = None, tag: str | None = None
    ) -> None:
        """Subscribe a method to an event of this entity's `PanelComponent`, by its name."""
        self.register_component_event(ui.PanelComponent, event, method, tag)

    def unregister_panel_event(
        self, event: str, method: Method | None = None, tag: str | None = None
    ) -> None:
        self.unregister_component_event(ui.PanelComponent, event, method, tag)


def _method(script: ScriptInstance, method: Method) -> Callable[..., object]:
    found = getattr(script, method, None) if isinstance(method, str) else method
    if callable(found):
        return found
    if isinstance(method, str):
        hint = suggest(method, (name for name in dir(script) if not name.startswith("_")))
        raise AttributeError(f"{script.__core__.class_name} has no method {method!r}.{hint}")
    raise TypeError(f"Register a method or its name, without calling it, not {method!r}.")


def _tag_for(script: ScriptInstance, event: Delegate[Any], fn: Callable[..., object]) -> str:
    """The default tag. Two lambdas share a name, but must not replace each other."""
    tag = script.__core__.default_tag(getattr(fn, "__name__", type(fn).__name__))
    while tag in event and all(s.fn != fn for s in subscribers(event) if s.tag == tag):
        tag += "+"
    return tag


def _engine_event(script: ScriptInstance, name: Method) -> Delegate[Any]:
    spelled = getattr(name, "__name__", name)
    _require_declared(type(script.engine), spelled)
    event: Delegate[Any] = getattr(script.engine, str(spelled))
    return event


def _component_event(
    script: ScriptInstance, kind: type[Component], name: str
) -> Delegate[Any] | None:
    _require_declared(kind, name)
    component = script.object.find_component(kind)
    return None if component is None else getattr(component, name)


def _require_event(event: object) -> None:
    if not isinstance(event, Delegate):
        raise TypeError(
            f"Expected an event such as button.on_press, not {event!r}. "
            'For an event of the engine by name, use register_engine_event("on_update").'
        )


def _require_declared(kind: type, name: object) -> None:
    if not isinstance(name, str):
        raise TypeError(f"Expected the name of an event of {kind.__name__}, not {name!r}.")
    if not isinstance(getattr(kind, name, None), DelegateField):
        known = [each for each in dir(kind) if isinstance(getattr(kind, each), DelegateField)]
        hint = suggest(name, known) or f" Its events are {', '.join(known)}."
        raise LookupError(f"{kind.__name__} has no event {name!r}.{hint}")
