"""Hit-location tables in other tools' formats, in both directions. `docs/tables.md` describes them."""

from bot.parsing.tables.reading import Imported, read_table
from bot.parsing.tables.writing import FORMATS, Exported, write_table

__all__ = ["FORMATS", "Exported", "Imported", "read_table", "write_table"]
