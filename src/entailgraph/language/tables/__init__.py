"""What the rules know about each language."""

from entailgraph.errors import InputError
from entailgraph.language.tables.english import ENGLISH
from entailgraph.language.tables.german import GERMAN
from entailgraph.language.tables.italian import ITALIAN
from entailgraph.language.tables.table import LanguageTable

__all__ = ["TABLES", "LanguageTable", "table_for"]

TABLES = {table.code: table for table in (ENGLISH, GERMAN, ITALIAN)}


def table_for(language: str) -> LanguageTable:
    """The table for a code such as "de" or "en-GB", or for a language's English name."""
    wanted = language.strip().lower().replace("_", "-").partition("-")[0]
    for table in TABLES.values():
        if wanted in (table.code, table.name.lower()):
            return table
    choices = ", ".join(f"{table.code} ({table.name})" for table in TABLES.values())
    raise InputError(f"The language {language!r} is not supported. Choose from: {choices}.")
