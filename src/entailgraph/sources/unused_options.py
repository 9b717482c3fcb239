"""Refuses an option that changed nothing in any of the sources."""

from collections.abc import Sequence

from entailgraph.errors import InputError
from entailgraph.sources.interaction import Reading, Source
from entailgraph.sources.speakers import is_called
from entailgraph.sources.table import listed

_COLUMNS = ("text", "id", "date", "topic", "rating", "question")
_OPTIONS = {
    **{name: (f"--{name}", "tables and JSON") for name in _COLUMNS},
    "day_first": ("--day-first or --month-first", "a column of dates or a dated chat log"),
    "sheet": ("--sheet", "workbooks"),
    "has_header": ("--no-header", "delimited text and workbooks"),
    "clean": ("--no-clean", "tables, JSON, lists and e-mails"),
    "speech_model": ("--speech-model", "recordings"),
    "customer_only": ("--customer-only", "recordings with one channel"),
}


def refuse_unused(reading: Reading, sources: Sequence[Source]) -> None:
    # A scheduled job may meet an empty export, which says nothing about its options.
    if not any(source.interactions for source in sources):
        return
    place = sources[0].name if len(sources) == 1 else "these files"
    used = {option for source in sources for option in source.options}
    for option, (flag, scope) in _OPTIONS.items():
        if getattr(reading, option) != getattr(Reading(), option) and option not in used:
            raise InputError(f"{flag} has no effect on {place}: it is for {scope}. Leave it out.")
    present = {speaker for source in sources for speaker in source.speakers if speaker}
    for flag, names in (("--speaker", reading.speakers), ("--agent", reading.agents)):
        for name in names:
            if not present:
                raise InputError(
                    f"{flag} has no effect on {place}: no speakers were found. They are read from"
                    " senders, a column such as 'speaker', lines that start 'Name:' and the"
                    " channels of a stereo recording."
                )
            if not any(is_called(speaker, name) for speaker in present):
                raise InputError(
                    f"Nobody in {place} is called {name!r}, so {flag} has no effect."
                    f" The speakers are: {listed(sorted(present))}."
                )
