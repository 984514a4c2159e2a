"""Recipes that are registered under a number and a name, and found by either."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from tickwire.errors import suggest
from tickwire.model import Advice


@dataclass(frozen=True)
class Recipe:
    id: int
    name: str


R = TypeVar("R", bound=Recipe)


class Catalog(Generic[R]):
    """Recipes in the order registered. One with the same id or name replaces the earlier."""

    def __init__(self, noun: str, advice: Advice) -> None:
        self._advice = advice
        self._noun = noun
        self.by_id: dict[int, R] = {}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(recipe.name for recipe in self.by_id.values())

    def add(self, recipe: R, factory: Callable[..., object] | None) -> None:
        noun, number, name = self._noun, recipe.id, recipe.name
        if not isinstance(name, str) or not name or not callable(factory):
            raise TypeError(f"A {noun} needs a name and a function, not {name!r} and {factory!r}.")
        if not isinstance(number, int) or number < 1:
            raise ValueError(f"The id of the {noun} {name!r} must be 1 or more, not {number!r}.")
        if self.id_of(name) not in (0, number):
            del self.by_id[self.id_of(name)]
        self.by_id[number] = recipe

    def id_for(self, name: str) -> int:
        """The id that this name has, or else a free one."""
        return self.id_of(name) or max(self.by_id, default=0) + 1

    def id_of(self, name: str) -> int:
        return next((recipe.id for recipe in self.by_id.values() if recipe.name == name), 0)

    def name_of(self, id: int) -> str:
        return self.by_id[id].name if id in self.by_id else ""

    def find(self, key: str | int) -> R | None:
        """The recipe with this name or id. If there is none, say so."""
        recipe = self.by_id.get(key if isinstance(key, int) else self.id_of(key))
        if recipe is None:
            hint = suggest(str(key), self.names) or f" Those registered are {list(self.names)}."
            self._advice.warn(f"No {self._noun} is registered as {key!r}.{hint}")
        return recipe
