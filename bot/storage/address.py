"""Database addresses as people write them."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgres": "postgresql+asyncpg", "postgresql": "postgresql+asyncpg"}


def async_url(text: str) -> str:
    """Name the driver that we use. The error never repeats the address, which may hold a password."""
    try:
        scheme = make_url(text).drivername
        return _DRIVERS[scheme.partition("+")[0]] + text.removeprefix(scheme)
    except (ArgumentError, KeyError, ValueError):
        raise ValueError("it should look like sqlite:///fights.db or postgresql://user:password@host/name") from None


def parse(text: str) -> URL:
    url = make_url(async_url(text))
    if "sslmode" in url.query:
        # Hosting providers hand out libpq's spelling, which asyncpg calls `ssl`.
        url = url.update_query_dict({"ssl": str(url.query["sslmode"])}).difference_update_query(["sslmode"])
    return url


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def in_memory(url: URL) -> bool:
    return is_sqlite(url) and (url.database or ":memory:") == ":memory:"


def file_of(url: URL) -> Path:
    return Path(url.database or "").expanduser().absolute()


def of_file(path: Path) -> URL:
    return URL.create(_DRIVERS["sqlite"], database=str(path))


def describe(url: URL) -> str:
    """Where the database is, for an operator, without user or password."""
    if is_sqlite(url):
        return str(file_of(url))
    return str(URL.create("postgresql", host=url.host, port=url.port, database=url.database))


def subject(url: URL) -> str:
    """How a sentence about this database begins."""
    return f"The database at {describe(url)}"
