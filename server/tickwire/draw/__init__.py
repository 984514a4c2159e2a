"""Turns scenes into the patches that the client draws from, and draws things in bulk."""

from tickwire.draw.batch import Batch
from tickwire.draw.particles.emitter import Emitter
from tickwire.draw.qr_code import QRCode

__all__ = ["Batch", "Emitter", "QRCode"]
