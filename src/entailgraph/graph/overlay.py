"""Lays an analyst's corrections over a built graph. No model runs, and nothing else moves."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from entailgraph.graph.corrections import Correction, Recount
from entailgraph.graph.draft import Draft
from entailgraph.graph.model import Edge, Graph, Mention, Node, Topic
from entailgraph.runtime.texts import canonical

_TOPIC_SUMMARY_LENGTH = 8


def corrected(graph: Graph, corrections: Sequence[Correction | Recount]) -> Graph:
    """Where two corrections disagree, the later one holds."""
    if not corrections:
        return graph
    overlay, renamed = _Overlay(graph), dict[str, str]()
    for correction in standing(corrections):
        if isinstance(correction, Recount):
            overlay.recount(correction)
        elif correction.action == "rename-topic":
            renamed[correction.first[0]] = correction.text
        else:
            overlay.apply(correction)
    nodes = dict(sorted(overlay.draft.nodes.items(), key=lambda item: -item[1].count))
    themes = [node for key, node in nodes.items() if key in overlay.themes and not node.hidden]
    topics = (replace(t, label=renamed.get(canonical(t.label), t.label)) for t in graph.topics)
    return replace(
        graph,
        nodes=nodes,
        edges=overlay.draft.edges,
        top=tuple(node.id for node in themes),
        topics=summed_up(topics, themes),
    )


def standing(corrections: Sequence[Correction | Recount]) -> list[Correction | Recount]:
    """The corrections without the pins that were taken out again."""
    unpinned: set[str] = set()
    kept = []
    for one in reversed(corrections):
        if isinstance(one, Correction) and one.action == "unpin":
            unpinned.add(one.first[0])
        if isinstance(one, Recount) or one.action != "pin" or one.first[0] not in unpinned:
            kept.append(one)
    return kept[::-1]


def summed_up(topics: Iterable[Topic], themes: Sequence[Node]) -> tuple[Topic, ...]:
    """Each topic with its themes. A theme is worth less to it the more it is said elsewhere."""

    def own_themes(members: set[str]) -> tuple[str, ...]:
        inside = {node.id: len(members.intersection(node.interactions)) for node in themes}
        worth = {node.id: inside[node.id] ** 2 / node.count for node in themes if inside[node.id]}
        return tuple(sorted(worth, key=lambda key: -worth[key])[:_TOPIC_SUMMARY_LENGTH])

    return tuple(replace(topic, top=own_themes(set(topic.interactions))) for topic in topics)


def wordings_of(node: Node) -> set[str]:
    return {canonical(text) for text in (node.label, *node.statements)}


class _Overlay:
    def __init__(self, graph: Graph) -> None:
        self.draft = Draft(graph.nodes, graph.edges)
        self.themes = set(graph.top)

    def apply(self, correction: Correction) -> None:
        """A correction whose statements nobody makes at present changes nothing."""
        first_id, second_id = (*correction.nodes, "", "")[:2]
        first = self._holder(correction.first, first_id)
        second = self._holder(correction.second, second_id)
        if correction.action == "pin":
            self._pin(correction, first)
        elif first and correction.action == "split":
            self._split(correction, first)
        elif first and not correction.second:
            self._change(correction, first)
        elif first and second and first != second:
            self._relate(correction, first, second)
        self.draft.settle()

    def recount(self, recount: Recount) -> None:
        draft, node = self.draft, recount.node
        if node in draft.nodes:
            held = set(draft.nodes[node].interactions)
            self._exclude(node, held - {mention.interaction for mention in recount.members})
            added = (mention for mention in recount.members if mention.interaction not in held)
            draft.state(node, (*draft.nodes[node].mentions, *added))
            draft.update(node, estimate=recount.estimate, by_model=recount.by_model)
            draft.settle()

    def _holder(self, keys: Sequence[str], hint: str) -> str | None:
        """The node that it was, if that still holds one of the statements, else their new one."""
        nodes = self.draft.nodes
        if not keys:
            return None
        if hint in nodes and not wordings_of(nodes[hint]).isdisjoint(keys):
            return hint
        holders: Mapping[str, str] = {
            key: node.id
            for node in sorted(nodes.values(), key=lambda one: (one.id in self.themes, one.count))
            for key in wordings_of(node).intersection(keys)
        }
        return next((holders[key] for key in keys if key in holders), None)

    def _change(self, correction: Correction, node: str) -> None:
        draft = self.draft
        match correction.action:
            case "rename":
                draft.update(node, label=correction.text, form=1.0)
            case "hide" | "unhide":
                draft.update(node, hidden=correction.action == "hide")
            case "side":
                draft.update(node, kind=correction.kind)
            case "unpin" if draft.nodes[node].pinned:
                draft.update(node, pinned=False)
                if not draft.nodes[node].mentions:
                    self.themes.discard(node)
            case "include":
                draft.state(node, (*draft.nodes[node].mentions, *correction.members))
            case "exclude":
                self._exclude(node, {mention.interaction for mention in correction.members})

    def _relate(self, correction: Correction, first: str, second: str) -> None:
        draft = self.draft
        # The theme now means something else than what was reviewed.
        draft.update(first if correction.action == "merge" else second, estimate=None)
        if correction.action == "merge":
            self._merge(first, second, correction.text)
        elif correction.action == "remove-edge":
            self._take_out(first, second)
        elif second not in draft.below(first):
            draft.link(Edge(first, second, 1.0, "user"))

    def _pin(self, correction: Correction, held: str | None) -> None:
        draft, members = self.draft, set(correction.members)
        if held in self.themes:
            draft.update(held, pinned=True, hidden=False)
            return
        text = correction.text
        node = Node(correction.nodes[0], text, correction.kind, (text,), (), (), 1.0)
        if held:
            # It grows to all that the count finds, so the nodes above it keep only what they had.
            node, members = draft.nodes[held], members | draft.mentions(held)
            for parent in draft.parents[held]:
                draft.hand_over(held, parent)
            draft.remove(held)
            draft.settle()
        draft.put(replace(node, interactions=(), mentions=(), pinned=True, hidden=False))
        draft.gather(node.id, members, "estimate")
        self.themes.add(node.id)

    def _merge(self, kept: str, gone: str, label: str) -> None:
        draft = self.draft
        for lower, upper in ((kept, gone), (gone, kept)):
            # What lies between the two keeps its evidence, and stays below them.
            for parent in sorted(draft.parents[lower].keys() & draft.below(upper)):
                if parent != upper:
                    draft.hand_over(lower, parent)
                draft.unlink(lower, parent)
        draft.hand_over(gone, kept)
        for edge in draft.parents[gone].values():
            draft.link(replace(edge, source=kept))
        first, second = draft.nodes[kept], draft.nodes[gone]
        draft.remove(gone)
        draft.update(
            kept,
            label=label or first.label,
            statements=tuple(dict.fromkeys(first.statements + second.statements)),
            pinned=first.pinned or second.pinned,
            code=first.code or second.code,
        )
        if gone in self.themes:
            self.themes.add(kept)

    def _split(self, correction: Correction, held: str) -> None:
        draft, members = self.draft, set(correction.members)
        node = draft.nodes[held]
        leaving = tuple(text for text in node.statements if canonical(text) in correction.first)
        staying = tuple(text for text in node.statements if text not in leaving)
        if not leaving or not staying:
            return
        new = correction.nodes[0]
        mentions = tuple(one for one in node.mentions if one in members)
        draft.put(Node(new, leaving[0], node.kind, leaving, (), mentions, node.form))
        label = staying[0] if node.label in leaving else node.label
        draft.update(held, label=label, statements=staying)
        draft.state(held, set(node.mentions) - members)
        for edge in draft.parents[held].values():
            draft.link(replace(edge, source=new))
        for child, edge in list(draft.children[held].items()):
            if not members.isdisjoint(draft.nodes[child].mentions):
                draft.unlink(child, held)
                draft.link(replace(edge, target=new))

    def _take_out(self, specific: str, general: str) -> None:
        """The nodes above `general` keep `specific`: only the one step was called wrong."""
        draft = self.draft
        leaving = draft.below(specific)
        inside = draft.below(general) - leaving
        cut = [
            (node, one) for node in sorted(leaving) for one in draft.parents[node] if one in inside
        ]
        for source, target in cut:
            draft.unlink(source, target)
        if cut:
            for edge in draft.parents[general].values():
                origin = "user" if edge.origin == "user" else "estimate"
                draft.link(replace(edge, source=specific, origin=origin))

    def _exclude(self, node: str, ids: set[str]) -> None:
        """Take interactions from a node and all below it. Every other node keeps them."""
        draft = self.draft
        inside = {
            one for one in draft.below(node) if not ids.isdisjoint(draft.nodes[one].interactions)
        }
        # These say nothing else, so they leave whole.
        leaving = {
            one
            for one in inside - {node} - self.themes
            if ids.issuperset(draft.nodes[one].interactions)
        }
        theirs = {one: _of(draft.mentions(one), ids) for one in inside - leaving}
        for one, mentions in theirs.items():
            for parent in draft.parents[one].keys() - inside:
                draft.state(parent, {*draft.nodes[parent].mentions, *mentions})
            for child in draft.children[one].keys() & leaving:
                draft.unlink(child, one)
            draft.state(one, set(draft.nodes[one].mentions) - mentions)


def _of(mentions: Iterable[Mention], ids: set[str]) -> set[Mention]:
    return {mention for mention in mentions if mention.interaction in ids}
