"""A game that does nothing, and a list of all that a service then says."""

from tests.listening import listen
from tickwire import Game, Product, Scaling
from tickwire.events import EventField

PRODUCTS = [Product("gems", "100 gems", "1.99"), Product("hat", "Hat", 300, "jpy")]


def quiet(**options):
    return Game(
        lambda engine: None, canvas=(360, 640), scaling=Scaling.LETTERBOX, name="quiet", **options
    )


def hear(service):
    fields = vars(type(service)).items()
    return listen(service, *(name for name, field in fields if isinstance(field, EventField)))


def take(heard):
    """Empty the list, and return what was in it."""
    taken, heard[:] = heard[:], []
    return taken
