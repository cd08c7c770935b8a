"""Alembic's entry point.

The bot hands over a connection that is locked and in a transaction. Run by hand, to write a new
revision, Alembic works on `scratch.db` in the working folder and never on real data.
"""

from alembic import context
from sqlalchemy import Connection, create_engine

from bot.storage.schema import metadata


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    with create_engine("sqlite:///scratch.db").begin() as scratch:
        run(scratch)
