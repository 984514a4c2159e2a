"""A process's copy of one device's settings, or of one game's."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from tickwire.protocol.saves import Texts
from tickwire.replicas.records import Edit, edited, fold_edits


class SettingsReplica:
    def __init__(self, *, empty: bool) -> None:
        self.loaded = empty
        """Whether `current` can be given to a room."""
        self.synced = empty
        """Whether the database's later changes are enough to keep it up to date."""
        self.current: dict[str, str] = {}
        self.listeners: list[Callable[[list[str]], object]] = []
        """Each is told the keys that may have changed."""
        self.pending: dict[int, dict[str, Edit]] = {}
        """This process's edits that no reading has shown yet, by batch."""
        self._stored: dict[str, str] = {}

    def write(self, batch: int, edits: Mapping[str, Edit]) -> None:
        fold_edits(self.pending.setdefault(batch, {}), edits)
        self._recompute(edits)

    def load(self, stored: dict[str, str], confirmed: int) -> None:
        self.loaded = self.synced = True
        self.update(dict.fromkeys(self._stored) | stored, confirmed)

    def update(self, changes: Texts, confirmed: int) -> None:
        """Take the database's changes, which include this process's batches up to `confirmed`."""
        keys = dict.fromkeys(changes)
        for key, text in changes.items():
            _put(self._stored, key, text)
        for batch in [batch for batch in self.pending if batch <= confirmed]:
            keys |= dict.fromkeys(self.pending.pop(batch))
        self._recompute(keys)

    def _recompute(self, keys: Iterable[str]) -> None:
        changed = []
        for key in keys:
            text = self._stored.get(key)
            for edits in self.pending.values():
                if key in edits:
                    text = edited(text, edits[key])
            if text != self.current.get(key):
                _put(self.current, key, text)
                changed.append(key)
        if changed:
            for listener in self.listeners:
                listener(changed)


def _put(texts: dict[str, str], key: str, text: str | None) -> None:
    if text is None:
        texts.pop(key, None)
    else:
        texts[key] = text
