"""What an operator does with the data as a whole. A backup is always a SQLite file. Everything here blocks."""

from pathlib import Path

from sqlalchemy.exc import DBAPIError

from bot.storage import address, engines, transfer
from bot.storage.errors import LOCKED, StorageError, cause_of, explained
from bot.storage.migrate import stored_format
from bot.storage.snapshot import copy_file, spare_name, whole_or_absent


def back_up(database_url: str, file: Path) -> None:
    """Take a consistent copy, without holding up a bot that is running."""
    url = address.parse(database_url)
    if file.exists():
        raise StorageError(f"{file} already exists, so choose another name for the backup.")
    with explained(f"Nothing was saved: {file}, or the database at {address.describe(url)},"):
        if address.is_sqlite(url):
            copy_file(_existing(address.file_of(url)), file)
        else:
            transfer.out_of_postgres(url, file)


def restore(database_url: str, file: Path) -> Path | None:
    """Put a backup in place. Returns where the database that it replaced was kept, if there was one."""
    url = address.parse(database_url)
    _require_sound(file)
    with explained(address.subject(url)):
        if not address.is_sqlite(url):
            transfer.into_postgres(file, url)
            return None
        database = address.file_of(url)
        _require_idle(database)
        with whole_or_absent(database) as partial:
            copy_file(file, partial)
            return _set_aside(database)


def move_to_postgres(database_url: str, postgres_url: str) -> int:
    """Copy the SQLite database into an empty PostgreSQL one. Returns the rows copied."""
    source = address.parse(database_url)
    try:
        target = address.parse(postgres_url)
    except ValueError:
        target = None
    if target is None or address.is_sqlite(target):
        raise StorageError("The new address should look like postgresql://user:password@host/name.")
    if not address.is_sqlite(source):
        raise StorageError("DATABASE_URL must still name the SQLite database that is to be moved.")
    file = address.file_of(source)
    _require_sound(file)
    _require_idle(file)
    with explained(address.subject(target)):
        return transfer.into_postgres(file, target)


def _existing(file: Path) -> Path:
    if not file.is_file():
        raise StorageError(f"There is no database at {file}.")
    return file


def _require_sound(file: Path) -> None:
    subject = f"The file {file}"
    with explained(subject), engines.sqlite_file(_existing(file)) as connection:
        if stored_format(connection, subject) is None:
            raise StorageError(f"{subject} is not a Called Shot database.")
        if connection.exec_driver_sql("PRAGMA integrity_check").scalar() != "ok":
            raise StorageError(f"{subject} is damaged.")


def _require_idle(database: Path) -> None:
    if not database.exists():
        return
    try:
        with engines.sqlite_file(database, wait=0.5) as connection:
            # This lock is refused while any other connection is open, even an idle one.
            connection.exec_driver_sql("PRAGMA locking_mode=EXCLUSIVE").all()
            connection.exec_driver_sql("BEGIN EXCLUSIVE")
    except DBAPIError as error:
        # Any other failure means damage, which is a reason to restore and not an obstacle.
        if cause_of(error) == LOCKED:
            raise StorageError(f"The database at {database} is in use, so stop the bot first.") from error


def _set_aside(database: Path) -> Path | None:
    spare = spare_name(database, "before-restore")
    existed = database.exists()
    # A log left beside the restored file would be replayed into it.
    for suffix in ("", "-wal", "-shm", "-journal"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.rename(f"{spare}{suffix}")
    return spare if existed else None
