"""What every view of a graph shares, and the HTML for a notebook, which holds no quotes."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from entailgraph.graph.model import Graph, Node

SIDE_TITLES = {
    "complaint": "Complaints and requests",
    "praise": "Praise",
    "remark": "Other remarks",
}
COLOURS = {"complaint": "#c8431a", "praise": "#0c7d70", "remark": "#5b6784"}
_MOST_THEMES, _MOST_WORDINGS = 10, 5
_READABLE = 0.4
# A notebook would otherwise typeset what stands between two dollar signs.
_OPENING = '<div class="tex2jax_ignore mathjax_ignore">'
_LEFT = 'style="text-align:left"'


def telling(nodes: "Iterable[Node]", beside: "Iterable[Node]" = ()) -> "Iterator[Node]":
    """The statements to show first: well worded, and no echo of each other or of those `beside`.

    `explorer/findings.js` has the same rule, since a filter changes the counts.
    """
    seen = {key for one in beside for key in one.interactions}
    for node in sorted(nodes, key=lambda one: -one.count * one.form**0.5):
        if node.form >= _READABLE and len(set(node.interactions) - seen) * 2 > node.count:
            seen.update(node.interactions)
            yield node


def graph_html(graph: "Graph", title: str) -> str:
    themes, used = graph.themes, graph.rows.used
    most = max((node.count for node in themes), default=0) or 1
    rows = []
    for kind, heading in SIDE_TITLES.items():
        own = [node for node in themes if node.kind == kind]
        part = f" ({_MOST_THEMES} of {len(own)})" * (len(own) > _MOST_THEMES)
        rows += [f'<tr><th colspan="6" {_LEFT}>{heading}{part}</th></tr>'] * bool(own)
        for node in own[:_MOST_THEMES]:
            bar = f"height:8px;width:{100 * node.count / most:.0f}px;background:{COLOURS[kind]}"
            new = " <i>new</i>" * graph.is_new(node)
            rows.append(
                f"<tr><td>{node.id}</td><td {_LEFT}>{escape(node.label)}{new}</td>"
                f'<td><div style="{bar}"></div></td><td>{node.count:,}</td>'
                f"<td>{node.count / max(1, used):.1%}</td><td {_LEFT}>{checked(node)}</td></tr>"
            )
    return (
        f"{_OPENING}<p><b>{escape(title)}</b>: {len(themes):,} themes. Shares are of the {used:,}"
        f" interactions used, of {graph.rows.read:,} read.</p><table>{''.join(rows)}</table></div>"
    )


def node_html(node: "Node") -> str:
    others = [text for text in node.statements if text != node.label]
    facts = [node.id, node.kind, *([f"coded {node.code}"] if node.code else [])]
    wordings = "".join(f"<li>{escape(text)}</li>" for text in others[:_MOST_WORDINGS])
    return (
        f"{_OPENING}<p><b>{escape(node.label)}</b> ({escape(', '.join(facts))})<br>"
        f"Interactions: {node.count:,}; {checked(node)}</p>"
        f"{f'<p>Also worded:</p><ul>{wordings}</ul>' * bool(others)}</div>"
    )


def checked(node: "Node") -> str:
    if not (estimate := node.estimate):
        return node.review
    measures = {"precision": estimate.precision, "recall": estimate.recall}
    known = (f", {name} {value:.0%}" for name, value in measures.items() if value is not None)
    lead = "model-reviewed:" if node.by_model else "corrected to"
    return f"{lead} {estimate.count:,} ({estimate.low:,}–{estimate.high:,}){''.join(known)}"


def model_note(nodes: "Iterable[Node]") -> str:
    """A sentence to append wherever counts are explained."""
    note = (
        " Model-reviewed counts take a language model's answers as right: no person checked them."
    )
    return note * any(node.by_model for node in nodes)
