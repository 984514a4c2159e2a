"""Keys as the engine, a test and a browser name them."""

from collections.abc import Iterable

from tickwire.errors import suggest
from tickwire.input import Key, Modifier

_SYMBOLS = {
    Key.SPACE: ("Space", "  "),
    Key.APOSTROPHE: ("Quote", "'\""),
    Key.COMMA: ("Comma", ",<"),
    Key.MINUS: ("Minus", "-_"),
    Key.PERIOD: ("Period", ".>"),
    Key.SLASH: ("Slash", "/?"),
    Key.SEMICOLON: ("Semicolon", ";:"),
    Key.EQUAL: ("Equal", "=+"),
    Key.LEFT_BRACKET: ("BracketLeft", "[{"),
    Key.BACKSLASH: ("Backslash", "\\|"),
    Key.RIGHT_BRACKET: ("BracketRight", "]}"),
    Key.GRAVE_ACCENT: ("Backquote", "`~"),
    **{Key(48 + n): (f"Digit{n}", f"{n}{shifted}") for n, shifted in enumerate(")!@#$%^&*(")},
    **{Key(n): (f"Key{chr(n)}", chr(n).lower() + chr(n)) for n in range(Key.A, Key.Z + 1)},
}
"""Each printing key's browser code, and what it types on a US keyboard without and with Shift."""


def choose_key(key: Key | int | str) -> Key:
    """Read `Key.LEFT`, its number, or its name in any letter case."""
    if not isinstance(key, str):
        return Key(key)
    name = f"DIGIT_{key}" if key.isdigit() else key.upper()
    if name not in Key.__members__:
        raise LookupError(f"No key is called {key!r}.{suggest(name, Key.__members__)}")
    return Key[name]


def browser_code(key: Key) -> str:
    """The key's `KeyboardEvent.code`."""
    if key in _SYMBOLS:
        return _SYMBOLS[key][0]
    first, *rest = key.name.title().replace("Super", "Meta").split("_")
    if first in ("Left", "Right", "Up", "Down"):
        return rest[0] + first if rest else f"Arrow{first}"
    return {"Kp": "Numpad", "Menu": "ContextMenu"}.get(first, first) + "".join(rest)


def modifiers(held: Iterable[Key]) -> Modifier:
    mods = Modifier(0)
    for key in held:
        if Key.LEFT_SHIFT <= key <= Key.RIGHT_SUPER:
            mods |= 1 << (key - Key.LEFT_SHIFT) % 4
    return mods


def character(key: Key, mods: Modifier) -> str:
    """What pressing a key types, or "" if it types nothing."""
    if key not in _SYMBOLS or mods & ~Modifier.SHIFT:
        return ""
    return _SYMBOLS[key][1][bool(mods)]


def key_typing(typed: str) -> Key | None:
    """The key that has this character on it, if one does."""
    if typed == "\n":
        return Key.ENTER
    return next((key for key, (_, faces) in _SYMBOLS.items() if typed in faces), None)
