"""A short cut for the statements of every blow, on which SQLAlchemy spends several times as long as SQLite."""

import sqlite3
from collections import namedtuple
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.dialects import sqlite

_NAMED = sqlite.dialect(paramstyle="named")


@lru_cache(maxsize=32)
def _compiled(statement: Any, names: tuple[str, ...]) -> tuple[str, dict[str, Any], Any]:
    compiled = statement.compile(dialect=_NAMED, column_keys=names).construct_expanded_state(dict.fromkeys(names))
    columns = getattr(statement, "selected_columns", {})
    return compiled.statement, dict(compiled.parameters), namedtuple("Row", columns.keys())


def _locked(connection: Connection) -> sqlite3.Connection | None:
    """The driver's own connection, if it is SQLite's and holds the write lock, so that nothing can make it wait."""
    raw = getattr(connection.connection.driver_connection, "_conn", None)
    return raw if isinstance(raw, sqlite3.Connection) and raw.in_transaction else None


def first(connection: Connection, query: Any, values: dict[str, Any]) -> Any:
    """For columns of integers, text and bytes only, since nothing is converted."""
    if raw := _locked(connection):
        sql, fixed, row = _compiled(query, tuple(values))
        return next(map(row._make, raw.execute(sql, fixed | values).fetchall()), None)
    return connection.execute(query, values).first()


def change(connection: Connection, statement: Any, values: dict[str, Any]) -> int:
    """Returns the number of rows changed. The errors may be sqlite3's own."""
    if raw := _locked(connection):
        sql, fixed, _ = _compiled(statement, tuple(values))
        return raw.execute(sql, fixed | values).rowcount
    return int(connection.execute(statement, values).rowcount)
