"""A shop on a real server, worked through a game's own names."""

from contextlib import closing, contextmanager
from queue import SimpleQueue

from tests.calling import PATIENCE, Caller
from tickwire import Game, Product
from tickwire.testing import serve

STAGES = ["consumed", "kept", "unsettled", "refunded", "declined", "cancelled", "pending", "open"]
"""The products. Each is named for how far its order in a pinned database has come."""

_EVENTS = [
    "initialized",
    "products_queried",
    "purchase_updated",
    "purchase_failed",
    "purchases_queried",
    "purchase_acknowledged",
    "purchase_consumed",
]


class Shopper:
    """One device, in a room of its own, with the store open.

    `greeting` holds the purchases that were reported unasked, by product.
    """

    def __init__(self, server, engine, device):
        self.device, self.url = device, server.url
        self._call, self._engine, self._events = server.call, engine, SimpleQueue()
        self._reported = []
        server.call(self._listen)
        self.ask("initialize", until="initialized")
        self.ask("query_products", STAGES, until="products_queried")
        self.greeting = self.news()

    @property
    def saves(self):
        return self._call(lambda: dict(self._engine.settings))

    def change_saves(self, change):
        self._call(lambda: change(self._engine.settings))

    def tell(self, method, *args):
        self._call(getattr(self._engine.in_app_purchase, method), *args)

    def ask(self, method, *args, until):
        self.tell(method, *args)
        return self.hear(until)

    def hear(self, wanted):
        """Wait for an event of the store, and return its arguments."""
        while True:
            event, args = self._events.get(timeout=PATIENCE)
            if event == "purchase_updated":
                self._reported += args
            if event == wanted:
                return args

    def news(self):
        """The purchases reported since the last call, by product."""
        reported, self._reported = self._reported, []
        by_product = {purchase.product_id: purchase for purchase in reported}
        assert len(by_product) == len(reported), reported
        return by_product

    def owned(self):
        self.news()
        self.ask("query_purchases", until="purchases_queried")
        return self.news()

    def consume(self, token):
        return self.ask("consume_purchase", token, until="purchase_consumed")[1]

    def _listen(self):
        for name in _EVENTS:
            event = getattr(self._engine.in_app_purchase, f"on_{name}")
            event.add("shopper", lambda *args, name=name: self._events.put((name, args)))


@contextmanager
def visit(folder, device="", game="shop"):
    """Start a server on a data folder, and seat a device. Both stop at the end of the block."""
    engines = SimpleQueue()
    products = [Product(stage, stage.title(), "1.99") for stage in STAGES]
    shop = Game(lambda engine: engines.put(engine), name=game, products=products)
    with (
        serve(shop, data=folder, sandbox=False) as server,
        closing(Caller(server.url)) as caller,
    ):
        token = caller.hello(device=device).device
        yield Shopper(server, engines.get(timeout=PATIENCE), token)
