"""Tickwire: a game runtime served to browsers. The names here are its public interface."""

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
