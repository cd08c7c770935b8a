"""The file in which a running bot reports on itself, for `calledshot health` to read."""

import time
from pathlib import Path

from pydantic import BaseModel, ValidationError

INTERVAL_SECONDS = 5
_STALE_SECONDS = 60


class Report(BaseModel):
    gateway: bool
    database: bool
    written_at: float


def write(file: Path, *, gateway: bool, database: bool) -> None:
    """Replace the report in one move, so that a reader never sees half of it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f"{file.name}.partial")
    partial.write_text(Report(gateway=gateway, database=database, written_at=time.time()).model_dump_json())
    partial.replace(file)


def problem(file: Path) -> str | None:
    """One sentence on what is wrong, or None when all is well."""
    try:
        report = Report.model_validate_json(file.read_bytes())
    except (OSError, ValidationError):
        return f"The bot is not running: there is no report at {file}."
    if (age := time.time() - report.written_at) > _STALE_SECONDS:
        return f"The bot has stopped or is stuck: its last report is {age:.0f} seconds old."
    if not report.database:
        return "The bot is running, but its database does not answer."
    if not report.gateway:
        return "The bot is running, but is not connected to Discord."
    return None
