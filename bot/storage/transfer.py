"""Copies every row between a SQLite file and PostgreSQL. Everything here blocks."""

from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, insert, select, text

from bot.storage import address, engines
from bot.storage.errors import StorageError
from bot.storage.migrate import migrate, migrate_postgres, newest_format, stored_format
from bot.storage.schema import metadata
from bot.storage.snapshot import copy_file, whole_or_absent

_BATCH_ROWS = 500
# Their counters travel too: an id that was used and deleted must not come back to an old button.
_COUNTED = [table.name for table in metadata.sorted_tables if table.dialect_options["sqlite"]["autoincrement"]]


def into_postgres(file: Path, url: URL) -> int:
    """Fill an empty PostgreSQL database in one transaction, leaving the file as it is. Returns the rows copied."""
    subject = address.subject(url)

    def fill(source: Connection, target: Connection) -> int:
        migrate_postgres(target, subject)
        if any(target.execute(select(table).limit(1)).first() for table in metadata.sorted_tables):
            raise StorageError(f"{subject} already holds data, so nothing was copied: name an empty database.")
        rows = _copy_rows(source, target)
        for name, last in source.exec_driver_sql("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
            target.execute(text("SELECT setval(pg_get_serial_sequence(:t, 'id'), :last)"), {"t": name, "last": last})
        return rows

    with TemporaryDirectory(prefix="calledshot-") as folder:
        copy_file(file, upgraded := Path(folder, "upgraded.db"))
        migrate(address.of_file(upgraded))
        with engines.sqlite_file(upgraded) as source:
            return engines.on_postgres(url, lambda target: fill(source, target))


def out_of_postgres(url: URL, file: Path) -> None:
    """Write one instant of a PostgreSQL database as a SQLite file."""
    subject = address.subject(url)

    def drain(source: Connection, target: Connection) -> None:
        if stored_format(source, subject) != newest_format():
            raise StorageError(f"{subject} is empty or in an older format, so back it up with pg_dump.")
        _copy_rows(source, target)
        target.exec_driver_sql("DELETE FROM sqlite_sequence")
        for name in _COUNTED:
            counter = text("SELECT pg_sequence_last_value(pg_get_serial_sequence(:t, 'id')::regclass)")
            last = source.execute(counter, {"t": name}).scalar()
            target.exec_driver_sql("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, last or 0))

    with whole_or_absent(file) as partial:
        migrate(address.of_file(partial))
        with engines.sqlite_file(partial) as target:
            target.exec_driver_sql("PRAGMA journal_mode=DELETE").all()
            target.exec_driver_sql("BEGIN")
            engines.on_postgres(url, lambda source: drain(source, target), isolation="REPEATABLE READ")
            target.commit()


def _copy_rows(source: Connection, target: Connection) -> int:
    copied = 0
    for table in metadata.sorted_tables:
        for batch in source.execute(select(table).execution_options(yield_per=_BATCH_ROWS)).partitions():
            target.execute(insert(table), [row._asdict() for row in batch])
            copied += len(batch)
    return copied
