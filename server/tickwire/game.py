"""A game: the recipe that each room is made from."""

import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from tickwire.engine import Engine
from tickwire.engine.canvas import check_canvas, check_display_canvas
from tickwire.geometry import Point, Scaling, checks
from tickwire.model import Assets
from tickwire.services.vendors import GoogleAds, Product, Vendors, WebPortalType


class Resources(NamedTuple):
    """What all of a game's rooms share."""

    folder: Path
    assets: Assets
    vendors: Vendors


class Game:
    """What to run in every room. `setup(engine)` runs once in each, with its first player seated.

    Keep a room's state inside `setup` or its scripts: module globals are shared by all rooms.

    - `scaling` defaults to `FITWIDTH`, or to `LETTERBOX` when `max_players` is above 1.
    - `display_canvas` gives the screens that only watch, such as a TV, a canvas of their own.
    - `send_rate` is how many frames a second players are sent. By default, one for every tick.
    - `assets` defaults to the folder `assets` beside the file that defines `setup`.
    - `name` is what players' saves are stored under, so keep it once they have some.
    - `run_unattended` keeps a room updating while every page is hidden or gone.
    - `products`, `ads` and `portal` are for `InAppPurchase`, `AdMob` and `WebPortal`.
    """

    def __init__(
        self,
        setup: Callable[[Engine], object],
        *,
        canvas: Point = (1000, 480),
        scaling: Scaling | None = None,
        max_players: int = 1,
        title: str = "",
        name: str = "",
        assets: Path | str | None = None,
        run_unattended: bool = False,
        products: Iterable[Product] = (),
        ads: GoogleAds | None = None,
        portal: WebPortalType | str = WebPortalType.NONE,
        display_canvas: Point | None = None,
        send_rate: float | None = None,
    ) -> None:
        if not callable(setup) or inspect.iscoroutinefunction(setup):
            raise TypeError(f"Game needs a plain function setup(engine), not {setup!r}.")
        if not isinstance(max_players, int) or max_players < 1:
            raise ValueError(f"max_players must be a whole number from 1, not {max_players!r}.")
        if scaling is None:
            scaling = Scaling.LETTERBOX if max_players > 1 else Scaling.FITWIDTH
        if scaling not in list(Scaling):
            raise ValueError(f"scaling must be a Scaling, such as Scaling.CROP, not {scaling!r}.")
        source = _source_of(setup)
        self.setup = setup
        self.scaling = Scaling(scaling)
        self.canvas = check_canvas(canvas, self.scaling, shared=max_players > 1)
        self.display_canvas = check_display_canvas(display_canvas)
        self.send_rate = checks.checked("send_rate", checks.optional(_rate), send_rate)
        self.max_players = max_players
        self.name = name or _name_of(source)
        self.title = title or self.name
        self.run_unattended = run_unattended
        files = Assets(source.parent / assets if assets else assets_in(source.parent))
        self.__core__ = Resources(source.parent, files, Vendors(products, ads, portal))

    def __repr__(self) -> str:
        return f"<Game {self.name!r}>"


def _rate(rate: float) -> float:
    if checks.number(rate) < 5:
        raise ValueError(f"expected 5 or more frames a second, not {rate!r}")
    return float(rate)


def assets_in(folder: Path) -> Path:
    """A game folder's `assets`, in whatever letter case it was made."""
    return next(iter(sorted(folder.glob("[Aa][Ss][Ss][Ee][Tt][Ss]"))), folder / "assets")


def _source_of(setup: Callable[..., object]) -> Path:
    """The file that defines a function, a partial of one, or a class's constructor."""
    setup = inspect.unwrap(getattr(setup, "func", setup))
    code = getattr(setup.__init__ if inspect.isclass(setup) else setup, "__code__", None)
    return Path(code.co_filename if code else "game.py").resolve()


def _name_of(source: Path) -> str:
    return source.parent.name if source.stem in ("game", "main", "__init__") else source.stem
