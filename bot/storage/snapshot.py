"""Whole-file copies of a SQLite database."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkstemp


@contextmanager
def whole_or_absent(target: Path) -> Iterator[Path]:
    """A private scratch file that becomes `target` once it is complete."""
    target.parent.mkdir(parents=True, exist_ok=True)
    handle, name = mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=".partial")
    os.close(handle)
    partial = Path(name)
    try:
        yield partial
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def copy_file(source: Path, target: Path) -> None:
    """Copy what is committed at this instant, into one file that needs no -wal beside it."""
    with (
        whole_or_absent(target) as partial,
        closing(sqlite3.connect(source)) as reading,
        closing(sqlite3.connect(partial)) as writing,
    ):
        reading.backup(writing)
        writing.execute("PRAGMA journal_mode=DELETE")


def spare_name(database: Path, occasion: str) -> Path:
    return database.with_name(f"{database.name}.{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.{occasion}.bak")
