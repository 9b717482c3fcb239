"""The corrections in an analyst's words, and what it takes to remove one."""

from dataclasses import dataclass, replace

from entailgraph.errors import InputError
from entailgraph.graph.corrections import Correction
from entailgraph.project.records import Contents
from entailgraph.runtime.texts import digest

_SENTENCES = {
    "rename": "Renamed “{first}” to “{text}”",
    "rename-topic": "Renamed the topic “{first}” to “{text}”",
    "merge": "Merged “{second}” into “{first}”",
    "split": "Split “{first}” off “{second}”",
    "hide": "Hid “{first}”",
    "unhide": "Showed “{first}” again",
    "add-edge": "Put “{first}” under “{second}”",
    "remove-edge": "Took “{first}” from under “{second}”",
    "pin": "Pinned “{text}”",
    "unpin": "Unpinned “{first}”",
    "include": "Put {rows} in “{first}”",
    "exclude": "Took {rows} out of “{first}”",
    "side": "Filed “{first}” as {kind}",
}
_MOST_IDS = 3


@dataclass(frozen=True)
class HistoryEntry:
    name: str
    """What `undo` takes. It stays the same while other corrections come and go."""
    description: str
    """With the labels as they were at the time."""


def name_of(correction: Correction) -> str:
    # A pin's members change with each build, so they are no part of its name.
    parts = (correction.action, correction.text, correction.kind, *correction.nodes)
    return digest(*parts, *correction.first, *_rows(correction))[:12]


def steps(contents: Contents, *further: Correction) -> list[HistoryEntry]:
    """One for each of the project's corrections, and then for each of `further`."""
    assert contents.graph
    labels = {key: node.label for key, node in contents.graph.nodes.items()}
    labels |= {topic.id: topic.label for topic in contents.graph.topics}
    found = []
    for one in (*contents.corrections, *further):
        ids = (*one.nodes, "", "")
        first, second = (
            labels.get(key) or "".join(keys[:1]).capitalize()
            for key, keys in zip(ids, (one.first, one.second), strict=False)
        )
        rows = _rows(one)
        named = ", ".join(f"#{key}" for key in rows)
        description = _SENTENCES[one.action].format(
            first=first,
            second=second,
            text=one.text,
            kind=one.kind,
            rows=named if len(rows) <= _MOST_IDS else f"{len(rows):,} interactions",
        )
        if one.action == "merge" and one.text not in ("", first):
            description += f", now “{one.text}”"
        if one.text and one.nodes:
            labels[one.nodes[0]] = one.text
        found.append(HistoryEntry(name_of(one), description))
    return found


def place_of(contents: Contents, name: str | None) -> int:
    """The latest correction of that name, or the latest of all."""
    places = [at for at, one in enumerate(contents.corrections) if name in (None, name_of(one))]
    if not places:
        gone = "That correction is not in the history. It may have been undone already."
        raise InputError("There is no correction to undo." if name is None else gone)
    return places[-1]


def without(contents: Contents, name: str | None) -> Contents:
    at, corrections = place_of(contents, name), contents.corrections
    after = contents.settings.get("recounted_after", 0)
    contents = contents.with_settings(recounted_after=after - (at < after))
    return replace(contents, corrections=corrections[:at] + corrections[at + 1 :])


def _rows(correction: Correction) -> list[str]:
    by_hand = correction.action in ("include", "exclude")
    return [mention.interaction for mention in correction.members if by_hand]
