"""The same few acts in each language, so that one suite can hold both to the same rules.

An event is named as Python names it, on its owner: the engine, a widget or a component.
"""

import re

from tickwire import Engine, LuaScript, Script
from tickwire.lua import eval_lua


class Python:
    def __init__(self, engine, folder):
        self.engine = engine

    def add(self, owner, event, tag, fn):
        return getattr(owner, event).add(tag, fn)

    def assign(self, owner, event, fn):
        setattr(owner, event, fn)

    def copy(self, source, target, event):
        setattr(target, event, getattr(source, event))

    def remove(self, owner, event, tag):
        return getattr(owner, event).remove(tag)

    def remove_by_substring(self, owner, event, text):
        return getattr(owner, event).remove_by_tag_substring(text)

    def clear(self, owner, event):
        getattr(owner, event).clear()

    def enable(self, owner, event, enabled):
        getattr(owner, event).enabled = enabled

    def call(self, owner, event, *args):
        getattr(owner, event)(*args)

    def add_broken(self, owner, event, tag):
        getattr(owner, event).add(tag, lambda *args: None + 1)

    def num_touches(self):
        return self.engine.input.num_touches()

    def attach(self, entity, owner, event, fn, tag=None):
        """Attach a script called Listener, whose method `hear` is registered and calls `fn`."""

        class Listener(Script):
            def init(self):
                self.register_event(getattr(owner, event), self.hear, tag)

            def hear(self, *args):
                fn(*args)

        return Listener(entity)


LISTENER = """
local Listener = {}
Listener.properties = { { name = "on" }, { name = "event" }, { name = "fn" }, { name = "tag" } }
function Listener:init() RegisterEvent(self, (self.on or Engine)[self.event], "hear", self.tag) end
function Listener:hear(...) self.fn(...) end
return Listener
"""


class Lua:
    """Each handler is a Lua function, which hands its arguments on to the test's."""

    def __init__(self, engine, folder):
        self.engine = engine
        self.script = folder / "Listener.lua"
        self.script.write_text(LISTENER)

    def _run(self, owner, event, source, *args):
        prologue = "local owner, name, a, b, c = ...; owner = owner or Engine; "
        return eval_lua(self.engine, prologue + source, *self._place(owner, event), *args)

    def _place(self, owner, event):
        name = re.sub(r"_(\w)", lambda match: match[1].upper(), event)
        return None if isinstance(owner, Engine) else owner, name

    def add(self, owner, event, tag, fn):
        return self._run(
            owner, event, "return owner[name]:add(a, function(...) b(...) end)", tag, quiet(fn)
        )

    def assign(self, owner, event, fn):
        self._run(owner, event, "owner[name] = a and function(...) a(...) end", fn and quiet(fn))

    def copy(self, source, target, event):
        self._run(target, event, "owner[name] = a[name]", source)

    def remove(self, owner, event, tag):
        return self._run(owner, event, "return owner[name]:remove(a)", tag)

    def remove_by_substring(self, owner, event, text):
        return self._run(owner, event, "return owner[name]:removeByTagSubstring(a)", text)

    def clear(self, owner, event):
        self._run(owner, event, "owner[name]:clear()")

    def enable(self, owner, event, enabled):
        self._run(owner, event, "owner[name].enabled = a", enabled)

    def call(self, owner, event, *args):
        self._run(owner, event, "owner[name](a, b, c)", *args)

    def add_broken(self, owner, event, tag):
        self._run(owner, event, "owner[name]:add(a, function() return nil + 1 end)", tag)

    def num_touches(self):
        return eval_lua(self.engine, "return Input.numTouches()")

    def attach(self, entity, owner, event, fn, tag=None):
        on, name = self._place(owner, event)
        return LuaScript(entity, self.script, on=on, event=name, fn=quiet(fn), tag=tag)


def quiet(fn):
    """A test's lambda may return anything, and not everything can go to Lua."""

    def call(*args):
        fn(*args)

    return call
