"""Tickwire: a game runtime served to browsers. The names here are its public interface."""

import importlib as _importlib
import typing as _typing

from tickwire.actions import *
from tickwire.draw import *
from tickwire.engine import Engine as Engine
from tickwire.errors import AssetError as AssetError
from tickwire.errors import DestroyedError as DestroyedError
from tickwire.errors import TickwireError as TickwireError
from tickwire.events import *
from tickwire.game import Game as Game
from tickwire.geometry import *
from tickwire.input import *
from tickwire.limits import Limits as Limits
from tickwire.physics import *
from tickwire.player import Player as Player
from tickwire.room import Room as Room
from tickwire.scene import *
from tickwire.script import *
from tickwire.services import *
from tickwire.ui import *

if _typing.TYPE_CHECKING:
    from tickwire.host import create_app as create_app
    from tickwire.lua import LuaScript as LuaScript
else:
    _ON_DEMAND = {"create_app": "tickwire.host", "LuaScript": "tickwire.lua"}

    def __getattr__(name: str) -> object:
        """The web server and Lua are slow to import, so only their users pay for them."""
        if name not in _ON_DEMAND:
            raise AttributeError(f"module 'tickwire' has no attribute {name!r}")
        return getattr(_importlib.import_module(_ON_DEMAND[name]), name)
