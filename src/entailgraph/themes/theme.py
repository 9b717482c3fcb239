"""A statement of the summary, before it is counted."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    """It is found, typed by the analyst, or read from a codebook."""

    statement: str
    kind: str
    """complaint, praise or remark, or subject where every side counts."""
    code: str | None = None
    parent: str = ""
    """The code of the theme that the codebook puts it under."""
    description: str = ""
    examples: tuple[str, ...] = ()
    shown_as: str = ""
    worded_by: str = ""
    """The language model that wrote the statement, if one did."""

    @property
    def label(self) -> str:
        return self.shown_as or self.statement
