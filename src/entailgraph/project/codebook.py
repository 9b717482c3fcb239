"""A project's themes as a codebook, which counts the next wave as they counted this one."""

import re
from collections import defaultdict
from dataclasses import replace

from entailgraph.graph.model import Graph
from entailgraph.graph.overlay import wordings_of
from entailgraph.project.records import Contents
from entailgraph.runtime.texts import canonical
from entailgraph.themes.theme import Theme

# As many as a codebook may have.
_MOST_EXAMPLES = 50


def codebook_of(contents: Contents) -> dict[str, Theme]:
    """By their nodes' ids. Each has a code, and the statement and kind that were counted."""
    graph = contents.shown
    assert graph
    counted = _counted(contents, graph)
    codes = _codes(graph)
    below = {key: {node.id for node in graph.below(key)[1:]} & counted.keys() for key in graph.top}
    parent_of = {}
    for key in graph.top:
        if above := [one for one in graph.top if key in below[one]]:
            parent_of[key] = min(above, key=lambda one: len(below[one]))
    themes = {}
    for key in graph.top:
        node = graph.nodes[key]
        first, *merged = counted.get(key) or [Theme(node.statements[0], node.kind)]
        # A codebook gives a theme one parent, and has no hidden ones.
        apart = [one for one in sorted(below[key]) if not _descends(one, key, parent_of)]
        others = [*merged, *(theme for one in apart for theme in counted[one])]
        texts = [text for one in others for text in (one.statement, one.description, *one.examples)]
        examples = (re.sub("[;|]", ",", text) for text in (*first.examples, *texts) if text)
        themes[key] = replace(
            first,
            code=codes[key],
            parent=codes[parent_of[key]] if key in parent_of else "",
            examples=tuple(dict.fromkeys(examples))[:_MOST_EXAMPLES],
            shown_as=node.label,
        )
    return themes


def _counted(contents: Contents, graph: Graph) -> dict[str, list[Theme]]:
    """The themes whose counts each node holds: its own first, then those merged into it."""
    themes = dict(contents.themes)
    kept_as: dict[str, str] = {}
    pinned = {text: n.id for n in graph.nodes.values() if n.pinned for text in wordings_of(n)}
    for one in contents.corrections:
        if one.action == "merge" and len(one.nodes) == 2 and one.nodes[1] not in graph.nodes:
            kept_as[one.nodes[1]] = one.nodes[0]
        if one.action == "pin" and (holder := pinned.get(canonical(one.text))):
            # A pin that is filed as a remark may be a bare subject, which no kind must narrow.
            pin = Theme(one.text, "" if one.kind == "remark" else one.kind)
            own = contents.themes.get(holder)
            if not own or canonical(own.statement) != canonical(one.text):
                key = one.nodes[0] if one.nodes else holder
                themes[key] = pin
                if key != holder:
                    kept_as.setdefault(key, holder)
    found = defaultdict(list)
    for key, theme in sorted(themes.items(), key=lambda item: item[0] in kept_as):
        seen = set()
        while key in kept_as and key not in seen:
            seen.add(key)
            key = kept_as[key]
        if key in graph.nodes:
            found[key].append(theme)
    return dict(found)


def _codes(graph: Graph) -> dict[str, str]:
    """An uncoded theme takes its id, unless that is a code from an earlier wave."""
    codes = {key: code for key in graph.top if (code := graph.nodes[key].code)}
    taken = set(map(canonical, codes.values()))
    for key in (one for one in graph.top if one not in codes):
        code = key
        while code in taken:
            code += "b"
        codes[key] = code
    return codes


def _descends(key: str, ancestor: str, parent_of: dict[str, str]) -> bool:
    while key in parent_of and key != ancestor:
        key = parent_of[key]
    return key == ancestor
