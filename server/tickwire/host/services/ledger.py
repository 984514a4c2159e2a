"""The durable record of purchases: one row for each checkout, shared by every process."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection
from typing import Any, NamedTuple, TypeVar, get_args

import sqlalchemy as sql

from tickwire.host.database import create_tables
from tickwire.host.storage import Storage
from tickwire.host.tables.schema import insert
from tickwire.services.currencies import minor_units
from tickwire.services.orders import OWNED, Order, Stage
from tickwire.services.vendors import Product

T = TypeVar("T")

_STAGES: tuple[Stage, ...] = get_args(Stage)

# The database's format number, in `tickwire_format`, covers this table too.
tables = sql.MetaData()
_orders = sql.Table(
    "tickwire_orders",
    tables,
    sql.Column("token", sql.Text, primary_key=True),
    sql.Column("session", sql.Text, nullable=False, unique=True),
    sql.Column("game", sql.Text, nullable=False),
    sql.Column("device", sql.Text, nullable=False),
    sql.Column("product", sql.Text, nullable=False),
    sql.Column("amount", sql.BigInteger, nullable=False),
    sql.Column("currency", sql.Text, nullable=False),
    sql.Column("stage", sql.Text, nullable=False),
    sql.Column("payment", sql.Text, nullable=False),
    sql.Column("time", sql.BigInteger, nullable=False),
    sql.Column("acknowledged", sql.Boolean, nullable=False),
    sql.Column("consumed", sql.Boolean, nullable=False, default=False),
    sql.Column("account", sql.Text, nullable=False),
    sql.Column("profile", sql.Text, nullable=False),
    sql.Index("tickwire_orders_by_device", "game", "device"),
)
_column = _orders.c
# Which seat was last told of an unsettled order, and until when the others wait for it.
_claims = sql.Table(
    "tickwire_order_claims",
    tables,
    sql.Column("token", sql.Text, primary_key=True),
    sql.Column("holder", sql.Text, nullable=False),
    sql.Column("until", sql.BigInteger, nullable=False),
)


class Entry(NamedTuple):
    order: Order
    session: str
    consumed: bool


class Ledger:
    """Reads and writes one game's orders. Each method raises StorageError.

    Every update is one conditional SQL statement, so a repeated or concurrent update has no
    further effect.
    """

    def __init__(self, storage: Storage, game: str) -> None:
        self._storage = storage
        self._game = game
        self._created = False

    async def add(self, order: Order, session: str, device: str, product: Product) -> None:
        row = {name: getattr(order, name) for name in order.__struct_fields__}
        row |= {"session": session, "game": self._game, "device": device, "time": _now()}
        row |= {
            "amount": minor_units(product.price, product.currency),
            "currency": product.currency,
        }
        await self._change(_orders.insert().values(row))

    async def advance(self, session: str, stage: Stage, payment: str) -> bool:
        """Move a checkout's order to a later stage, and return whether the row changed.

        The order may be another game's, since games can share a database and a Stripe account.
        """
        earlier = _STAGES[: _STAGES.index(stage)]
        behind = _orders.update().where(_column.session == session, _column.stage.in_(earlier))
        return await self._change(behind.values(stage=stage, payment=payment, time=_now()))

    async def settle(self, device: str, token: str, *, consume: bool) -> bool:
        """Acknowledge or consume a device's paid order, and return whether it had one."""
        owned = _orders.update().filter_by(
            game=self._game, device=device, token=token, stage="paid", consumed=False
        )
        return await self._change(owned.values(acknowledged=True, consumed=consume))

    async def claim(self, token: str, holder: str, seconds: float) -> bool:
        """Take an order for a while, unless somebody else has. Returns whether it was taken."""

        def take(db: sql.Connection) -> bool:
            db.execute(_claims.delete().where(_claims.c.until <= _now()))
            row = {"token": token, "holder": holder, "until": _now() + round(seconds * 1000)}
            db.execute(insert(db, _claims).values(row).on_conflict_do_nothing())
            return bool(db.scalar(sql.select(_claims.c.holder).filter_by(token=token)) == holder)

        return await self._run(take)

    async def held_by(self, device: str) -> list[Entry]:
        """A device's open, pending and paid orders that are not consumed, oldest first."""
        current = _column.stage.in_(("open", *OWNED))
        return await self._select(_column.device == device, current, ~_column.consumed)

    async def find(self, tokens: Collection[str]) -> list[Entry]:
        return await self._select(_column.token.in_(tokens))

    async def _select(self, *conditions: sql.ColumnElement[bool]) -> list[Entry]:
        query = _orders.select().where(_column.game == self._game, *conditions)
        rows = await self._run(lambda db: db.execute(query.order_by(_column.time)).all())
        return [_entry(row) for row in rows]

    async def _change(self, statement: sql.Insert | sql.Update) -> bool:
        return await self._run(lambda db: db.execute(statement).rowcount > 0)

    async def _run(self, work: Callable[[sql.Connection], T]) -> T:
        if not self._created:
            await self._storage.run(lambda db: create_tables(db, tables))
            self._created = True
        return await self._storage.run(work)


def _entry(row: Any) -> Entry:
    order = Order(*(getattr(row, name) for name in Order.__struct_fields__))
    return Entry(order, row.session, row.consumed)


def _now() -> int:
    return int(time.time() * 1000)
