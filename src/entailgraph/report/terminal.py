"""A project as a terminal shows it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from entailgraph.graph.display import SIDE_TITLES, model_note, telling
from entailgraph.graph.model import Graph, Mention, Node, Topic
from entailgraph.project.editing import find_node
from entailgraph.project.project import Count, Project
from entailgraph.report.contents import Report
from entailgraph.report.text import one_line, printable

_CHILDREN = 3
_CONTEXT = 70


def accounting(graph: Graph) -> str:
    rows = graph.rows
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in rows.skipped.items())
    return (
        f"{rows.read:,} rows read: {rows.used:,} used, {rows.read - rows.used:,} skipped"
        + f" ({reasons})" * bool(reasons)
        + f". {len(graph.nodes):,} statements in {len(graph.topics):,} topics."
    )


def overview(report: Report, top: int) -> RenderableType:
    graph = report.graph
    parts: list[RenderableType] = [Text(accounting(graph))]
    if report.scale:
        parts.append(Text(str(report.scale)))
    themes = graph.themes
    general = [n for n in themes if not any(e.target in graph.top for e in graph.parents(n.id))]
    # The side with the largest theme comes first.
    for kind in dict.fromkeys(node.kind for node in general):
        nodes = [node for node in general if node.kind == kind]
        title = SIDE_TITLES[kind] + f" ({top} of {len(nodes)})" * (len(nodes) > top)
        parts += [_heading(title), _tree(report, nodes[:top])]
    if graph.topics:
        parts += [_heading("Topics"), _topics(graph, graph.topics[:top])]
        uncovered = len(graph.uncovered)
        parts.append(
            Text(
                f"\nShares are of the {graph.rows.used:,} used. {uncovered:,}"
                f" ({uncovered / graph.rows.used:.0%}) are under no theme.\n"
                f"{_checking(themes)}{model_note(themes)}\n"
                "A line under a theme is counted among that theme's interactions.\n"
                "For more, add to `show` an id, or one of: topics, questions, drivers, trends,"
                " groups, uncovered, skipped.",
                "dim",
            )
        )
    return Group(*parts)


def reviewed(project: Project) -> RenderableType:
    """Each theme's count beside what the review makes of it."""
    themes = project.graph.themes
    table = Table("", box=None, pad_edge=False)
    for name in ("Counted", "Corrected", "95% range", "Precision", "Recall"):
        table.add_column(name, justify="right", no_wrap=True)
    table.add_column("Theme")
    for node in themes:
        figures = ["", "" if node.by_model else "unchecked", "", ""]
        if found := node.estimate:
            figures = [f"{found.count:,}", f"{found.low:,} to {found.high:,}"]
            figures += [
                "" if one is None else f"{one:.0%}" for one in (found.precision, found.recall)
            ]
        table.add_row(
            node.id, f"{node.count:,}", *figures, Text(one_line(node.label)) + _mark(node)
        )
    by = Counter(answer.model for answer in project.answers.values())
    note = f"\n{len(project.answers):,} rows are reviewed"
    if any(by):
        note += ": " + ", ".join(f"{n:,} by {one_line(m) or 'a person'}" for m, n in by.items())
    note += "." + model_note(themes)
    if not any(node.estimate for node in themes):
        note += " A range needs at least 20 rows of the random sample that `review next` serves."
    return Group(table, Text(note, "dim"))


def _checking(themes: Sequence[Node]) -> str:
    if not any(node.estimate for node in themes):
        return "The counts are unchecked. `review` gives each a range that you can quote."
    return "≈ is the count as corrected by the review, with its 95% range. Others are unchecked."


def _title(graph: Graph, node: Node) -> Text:
    title = Text(one_line(node.label), "bold")
    if found := node.estimate:
        title.append(f"  ≈{found.count:,} ({found.low:,} to {found.high:,})", "not bold")
    title += _mark(node)
    if graph.is_new(node):
        title.append("  new", "not bold yellow")
    return title


def _mark(node: Node) -> Text:
    return Text("  model-reviewed" * node.by_model, "not bold yellow")


def detail(report: Report, name: str, top: int) -> RenderableType:
    graph = report.graph
    if name == "topics":
        return _topics(graph, graph.topics)
    if name in ("uncovered", "skipped"):
        skipped = [key for key, row in report.interactions.items() if row.skipped]
        ids = graph.uncovered if name == "uncovered" else skipped
        return Group(*_quotes(report, name.title(), [Mention(one, ()) for one in ids], top))
    for topic in graph.topics:
        if name.lower() == topic.id:
            title = f"{one_line(topic.label)}: {len(topic.interactions):,} interactions"
            nodes = [graph.nodes[node] for node in topic.top[:top]]
            mentions = [Mention(one, ()) for one in topic.interactions]
            note = Text("Its statements, counted over the whole project:", "dim")
            quotes = _quotes(report, "Quotes", mentions, top)
            return Group(Text(title, "bold"), note, _tree(report, nodes), *quotes)
    return _node(report, find_node(graph, name), top)


def counted(report: Report, found: Count, top: int) -> RenderableType:
    graph, used = report.graph, report.graph.rows.used
    parts: list[RenderableType] = [
        Text(f"{found.count:,} of {used:,} interactions say: {one_line(found.statement)}", "bold")
    ]
    same = (
        n for n in graph.themes if n.review != "unchecked" and n.interactions == found.supporting
    )
    theme = next(same, None)
    parts.append(_title(graph, theme) if theme else Text("This count is unchecked.", "dim"))
    for title, ids in (("Supporting", found.supporting), ("Contradicting", found.contradicting)):
        wanted = set(ids)
        parts += _quotes(report, title, [m for m in found.mentions if m.interaction in wanted], top)
    return Group(*parts)


def _node(report: Report, node: Node, top: int) -> RenderableType:
    graph = report.graph
    parts: list[RenderableType] = [_rows(graph, [(node, _title(graph, node))])]
    if node.id not in graph.top:
        note = "Not a theme: this counts its wordings among the interactions of those above it."
        parts += [Text(note, "dim")] * bool(graph.parents(node.id))
    elif node.review == "unchecked":
        parts.append(Text("This count is unchecked.", "dim"))
    if others := [text for text in node.statements if text != node.label]:
        more = f" and {len(others) - top:,} more" * (len(others) > top)
        parts += [_heading("Also worded"), Text(one_line(" · ".join(others[:top])) + more)]
    general = [graph.nodes[edge.target] for edge in graph.parents(node.id)]
    specific = [graph.nodes[edge.source] for edge in graph.children(node.id)]
    for title, nodes in (("More general", general), ("More specific", specific)):
        if nodes := [one for one in nodes if not one.hidden]:
            lines = [(one, Text(one_line(one.label))) for one in nodes[:top]]
            parts += [_heading(f"{title} ({len(nodes):,})"), _rows(graph, lines)]
    return Group(*parts, *_quotes(report, "Quotes", graph.mentions(node.id), top))


def _tree(report: Report, nodes: Sequence[Node]) -> Table:
    graph = report.graph
    lines: list[tuple[Node | None, Text]] = []
    for node in nodes:
        lines.append((node, _title(graph, node)))
        below = [one for one in graph.below(node.id)[1:] if not one.hidden]
        parts = [one for one in below if one.id in graph.top]
        smaller = (one for one in below if one.count < node.count or node.count == 1)
        others = islice(telling(smaller, parts), max(0, _CHILDREN - len(parts)))
        for child in sorted([*parts, *others], key=lambda one: -one.count):
            lines.append((child, Text("├ ") + _title(graph, child)))
            lines[-1][1].stylize("not bold")
        if mention := _typical(report, node):
            lines.append((None, Text("└ ", "dim") + _quote(report, mention)))
    return _rows(graph, lines, is_cropped=True)


def _typical(report: Report, node: Node) -> Mention | None:
    """A quote that uses the label's words, fits on a line, and says a little more."""
    words = set(node.label.lower().split())

    def fault(mention: Mention) -> float:
        text = report.interactions[mention.interaction].text
        said = " ".join(text[start:end] for start, end in mention.spans).lower().split()
        shared = sum(map(len, words.intersection(said))) / len(node.label)
        return abs(len(text) - 58) - 100 * shared

    return min(report.graph.mentions(node.id), key=fault, default=None)


def _rows(
    graph: Graph, lines: Iterable[tuple[Node | Topic | None, Text]], is_cropped: bool = False
) -> Table:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(style="dim", no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_column(justify="right", style="dim", no_wrap=True)
    table.add_column(no_wrap=is_cropped, overflow="ellipsis" if is_cropped else "fold", ratio=1)
    for item, text in lines:
        count = len(item.interactions) if item else 0
        figures = item and (item.id, f"{count:,}", f"{count / max(1, graph.rows.used):.1%}")
        table.add_row(*(figures or ("", "", "")), text)
    return table


def _topics(graph: Graph, topics: Sequence[Topic]) -> Table:
    return _rows(graph, [(one, Text(one_line(one.label))) for one in topics], is_cropped=True)


def _heading(title: str) -> Text:
    return Text(f"\n{title}", "bold underline")


def _quotes(report: Report, title: str, mentions: Sequence[Mention], top: int) -> list[Text]:
    first: dict[str, Mention] = {}
    for mention in mentions:
        first.setdefault(mention.interaction, mention)
    shown = f"{top:,} of " * (len(first) > top)
    lines = [_heading(f"{title} ({shown}{len(first):,})")]
    for mention in list(first.values())[:top]:
        row = report.interactions[mention.interaction]
        facts = (row.id, row.date, *((row.origin, row.skipped) if row.skipped else ()))
        lines.append(Text(f"[{one_line(', '.join(filter(None, facts)))}] ", "dim"))
        lines[-1].append(_quote(report, mention))
    return lines


def _quote(report: Report, mention: Mention) -> Text:
    """The fragment in its surroundings."""
    row = report.interactions[mention.interaction]
    whole, spans = row.text, mention.spans
    # A respondent's other answers are no context for this one.
    if len(answers := [one for one in row.answers if one.holds(spans)]) == 1:
        whole, shift = answers[0].text, answers[0].start
        spans = tuple((first - shift, last - shift) for first, last in spans)
    start = max(0, spans[0][0] - _CONTEXT) if spans else 0
    end = spans[-1][1] + _CONTEXT if spans else 4 * _CONTEXT
    quote = Text(
        printable(whole[start:end]).replace("\n", " ").replace("\t", " "), "not dim italic"
    )
    for first, last in spans:
        quote.stylize("cyan", first - start, last - start)
    return Text.assemble("“", "…" * (start > 0), quote, "…" * (end < len(whole)), "”")
