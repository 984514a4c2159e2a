"""Joins the modules of the page's first load into one, as they are served.

Without HTTP/2 a browser fetches six files at a time, so each six cost a round trip. The sources
stay plain ES modules. This understands only the forms of import and export that they use.
"""

import posixpath
import re
from collections.abc import Callable, Iterable
from graphlib import TopologicalSorter

ENTRY = "main.js"

_IMPORT = re.compile(r'^import (?:(\w+)|\{([^}]*)\}) from "(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function\*?|class|const) (\w+))", re.MULTILINE)
_LAZY_IMPORT = re.compile(r'\bimport\((?=["`]\.)')
_COMMENT = re.compile(r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)
_PRELUDE = """export const modules = {};
const importFrom = (folder, path) => {
  const name = new URL(path, `file:///${folder}`).pathname.slice(1);
  return name in modules ? Promise.resolve(modules[name]) : import(`./${name}`);
};
"""


class Bundle:
    """`read(name)` gives a module's source, by its path under `src/`."""

    def __init__(self, read: Callable[[str], str], also: Iterable[str]) -> None:
        self._read = read
        needs: dict[str, list[str]] = {}
        waiting = [*also, ENTRY]
        while waiting:
            name = waiting.pop()
            needs[name] = [_resolve(name, found[3]) for found in _IMPORT.finditer(read(name))]
            waiting += [other for other in needs[name] if other not in needs]
        needs[ENTRY] += also
        self.members = list(TopologicalSorter(needs).static_order())

    def source(self, name: str) -> str:
        """The joined module for `ENTRY`. Any other module is made to import from that one."""
        if name == ENTRY:
            return _PRELUDE + "".join(map(self._member, self.members))
        entry = posixpath.relpath(ENTRY, posixpath.dirname(name) or ".")
        return f'import {{ modules }} from "./{entry}";' + self._rewired(name, self._read(name))

    def _member(self, name: str) -> str:
        text = self._rewired(name, without_comments(self._read(name)))
        names = _EXPORT.findall(text)
        text, defaults = re.subn(
            r"(?m)^export default ", "const exported = ", _EXPORT.sub("", text)
        )
        names += ["default: exported"] * defaults
        text = _LAZY_IMPORT.sub(f'importFrom("{name}", ', text)
        return f'{{\n{text}modules["{name}"] = {{ {", ".join(names)} }};\n}}\n'

    def _rewired(self, name: str, text: str) -> str:
        def take(found: re.Match[str]) -> str:
            source = _resolve(name, found[3])
            if source not in self.members:
                return found[0]
            names = f"default: {found[1]}" if found[1] else found[2].replace(" as ", ": ")
            return f'const {{ {names} }} = modules["{source}"];'

        return _IMPORT.sub(take, text)


def without_comments(module: str) -> str:
    """A module's source, less the comments that have lines to themselves."""
    return _COMMENT.sub("", module)


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))
