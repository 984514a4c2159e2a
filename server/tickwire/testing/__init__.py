"""The test kit: the `play` and `phone` fixtures, and trusted multi-touch for any page.

Importing it needs neither pytest nor Playwright.
"""

from tickwire.testing.async_fingers import AsyncFinger, AsyncFingers
from tickwire.testing.devices import DEVICES, Device
from tickwire.testing.failures import HandlerFailed
from tickwire.testing.finger import Finger
from tickwire.testing.fingers import Fingers
from tickwire.testing.launcher import Launcher
from tickwire.testing.phone import PhoneVisitor
from tickwire.testing.play import PlayLauncher
from tickwire.testing.proxy import Proxy
from tickwire.testing.sandbox import Sandbox
from tickwire.testing.server import Server, serve
from tickwire.testing.shaker import Finding, ShakeFailed, ShakeReport, observe, shake
from tickwire.testing.visitor import Visitor

__all__ = [
    "DEVICES",
    "AsyncFinger",
    "AsyncFingers",
    "Device",
    "Finding",
    "Finger",
    "Fingers",
    "HandlerFailed",
    "Launcher",
    "PhoneVisitor",
    "PlayLauncher",
    "Proxy",
    "Sandbox",
    "Server",
    "ShakeFailed",
    "ShakeReport",
    "Visitor",
    "observe",
    "serve",
    "shake",
]
