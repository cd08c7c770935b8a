"""Brings a database up to this release's format. Everything here blocks."""

import logging
import threading
import time
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, inspect
from sqlalchemy.exc import OperationalError

from bot.storage import address, engines
from bot.storage.errors import LOCKED, StorageError, cause_of, explained
from bot.storage.snapshot import copy_file, spare_name

log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).parent.parent
SCRIPTS = _PACKAGE / "_migrations" if (_PACKAGE / "_migrations").is_dir() else _PACKAGE.parent / "migrations"
# Alembic keeps the running migration in module globals.
_ALEMBIC = threading.Lock()


def migrate(url: URL) -> None:
    """Create or upgrade the database in one transaction, and prove that it can be written.

    Processes that start together take turns, and all but the first find nothing to do.
    """
    subject = address.subject(url)
    with explained(subject):
        if address.is_sqlite(url):
            _migrate_sqlite(address.file_of(url), subject)
        else:
            engines.on_postgres(url, lambda connection: migrate_postgres(connection, subject))


def stored_format(connection: Connection, subject: str) -> str | None:
    """The revision that the database is at, if any. One that this release does not know is refused."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if found is not None and found not in _formats():
        raise StorageError(
            f"{subject} comes from a newer release of Called Shot (format {found}) and was left untouched, "
            "so upgrade the bot."
        )
    return found


def newest_format() -> str:
    return _formats()[0]


def migrate_postgres(connection: Connection, subject: str) -> None:
    # The two-number form of the lock has its own key space, apart from the servers' locks.
    connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('calledshot'), 0)")
    if stored_format(connection, subject) != newest_format():
        _upgrade(connection)
    _prove_writable(connection)


def _migrate_sqlite(path: Path, subject: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with engines.sqlite_file(path) as connection:
        # Asked before the journal mode is set, since that is already a change to the file.
        stored_format(connection, subject)
        _use_wal(connection)
        # With foreign keys on, rebuilding a table would cascade and delete its children.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        if stored_format(connection, subject) != newest_format():
            if inspect(connection).get_table_names():
                copy_file(path, spare := spare_name(path, "before-upgrade"))
                log.info("Upgrading the database, after saving a copy as %s", spare)
            _upgrade(connection)
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise StorageError(
                    f"{subject} would hold broken references after an upgrade, so it was left as it was."
                )
        _prove_writable(connection)
        connection.commit()


def _use_wal(connection: Connection) -> None:
    # Changing the journal mode does not wait for a lock as other statements do.
    for tries_left in reversed(range(200)):
        try:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL").all()
            return
        except OperationalError as error:
            if cause_of(error) != LOCKED or not tries_left:
                raise
            time.sleep(0.05)


def _prove_writable(connection: Connection) -> None:
    connection.exec_driver_sql("DELETE FROM alembic_version WHERE 1 = 0")


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    return config


def _formats() -> list[str]:
    """Every revision that this release knows, newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def _upgrade(connection: Connection) -> None:
    config = _config()
    config.attributes["connection"] = connection
    with _ALEMBIC:
        command.upgrade(config, "head")
