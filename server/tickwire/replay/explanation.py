"""Says which objects and fields differ between a recording and its replay."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import msgspec

from tickwire.model import Drawable, SceneCore
from tickwire.replay import clues
from tickwire.replay.digest import locate
from tickwire.replay.witness import RUNNING, WHAT, Key, Witness, default_of, encode, title
from tickwire.replay.wording import changes

_MOST_LINES = 8


class Explanation:
    """Compares one call's clues with a witness that agreed with the recording until that call."""

    def __init__(self, witness: Witness, scenes: list[SceneCore]) -> None:
        self._witness = witness
        self._scenes = {scene.id: scene for scene in scenes}
        self._nodes = {node.id: node for scene in scenes for node in scene.drawables()}

    def lines(self, texts: list[str], call: int, locator: tuple[int, int]) -> list[str]:
        found = list(self._differences(self._recorded(texts, call)))
        if not found:
            found = list(self._located(clues.read(texts, clues.LOCATORS, call), locator))
        more = len(found) - _MOST_LINES
        return found[:_MOST_LINES] + [f"and {more:,} more"] * (more > 0)

    def _recorded(self, texts: list[str], call: int) -> dict[Key, Any]:
        """The recorded value of each field that either side changed, where it is known."""
        witness = self._witness
        rare, busy = clues.read(texts, clues.RARE, call), clues.read(texts, clues.BUSY, call)
        recorded = rare.values | busy.values
        for key in witness.changed.keys() - recorded.keys():
            # An object's changes of one track share a row, so one that is there is whole.
            if (rare if key in witness.rare else busy).whole or (key[0], WHAT) in rare.values:
                node = self._nodes.get(key[0])
                recorded[key] = witness.before.get(key, node and default_of(node, key[1]))
        return recorded

    def _differences(self, recorded: dict[Key, Any]) -> Iterator[str]:
        witness, replaced = self._witness, set()
        for (id, field), was in sorted(recorded.items(), key=lambda item: item[0]):
            if field == RUNNING and bool(was) != bool(witness.now((id, field))):
                replaced.add(id)
                words = "running, and now is not" if was else "not running, and now is"
                yield f"scene {id} was {words}"
        titles = {id: (was, witness.now((id, f))) for (id, f), was in recorded.items() if f == WHAT}
        renamed = [pair for pair in titles.values() if pair[0] != pair[1]]
        # One object more or fewer moves the names of all later ones to other ids.
        shifted = {was for was, _ in renamed} & {now for _, now in renamed} - {None}
        for id, (was, now) in sorted(titles.items()):
            if _class_in(was) != _class_in(now) or (was != now and shifted & {was, now}):
                replaced.add(id)
                yield self._arrival(id, was, now)
        for (id, field), was in sorted(recorded.items(), key=lambda item: item[0]):
            node = self._nodes.get(id)
            if field not in (WHAT, RUNNING) and id not in replaced and (node or id in self._scenes):
                now = witness.now((id, field), node and default_of(node, field))
                for change in changes(field, _plain(was), _plain(now)):
                    yield f"{self._name(id)}: {change}"

    def _arrival(self, id: int, was: str | None, now: str | None) -> str:
        if was and now:
            return f"entity {id} was {was}, and is now {now}"
        if was:
            return f"{was} (entity {id}) was there, and now is not"
        return f"{now} (entity {id}) was not there, and now is"

    def _located(self, recorded: clues.Clues, now: tuple[int, int]) -> Iterator[str]:
        """With no values to go by, the sums still point to an object if it alone differs."""
        was = next(iter(recorded.values.values()), None)
        changed = self._witness.changed
        if isinstance(was, list) and [type(number) for number in was] == [int, int]:
            id, is_pose = locate((was[0], was[1]), now)
            if id in self._nodes:
                fields = [f for n, f in changed if n == id and f not in (WHAT, "pose")]
                what = "position or rotation" if is_pose else " or ".join(fields) or "look"
                pose = self._witness.now((id, "pose")) if is_pose else None
                value = ", and is now ({:g}, {:g}), {:g}°".format(*pose) if pose else ""
                yield f"{self._name(id)}: {what} differs{value}"
                return
        if suspects := list(dict.fromkeys(id for id, _ in changed if id in self._nodes)):
            names = ", ".join(map(self._name, suspects[:3]))
            rest = f" and {len(suspects) - 3:,} more" if len(suspects) > 3 else ""
            yield f"the recording had no space for these values; this frame changed {names}{rest}"

    def _name(self, id: int) -> str:
        node: Drawable | None = self._nodes.get(id)
        return f"{title(node)} (entity {id})" if node else repr(self._scenes[id])


def _class_in(title: str | None) -> str:
    """A name is no part of what is compared, so a game may change it."""
    return str(title).partition(" ")[0]


def _plain(value: object) -> Any:
    return msgspec.json.decode(encode(value))
